"""Generated and sketched tracks, the JSON Schema, and the lines of a file."""

import json
import math
import random
from pathlib import Path

import jsonschema
import pytest

from kart import folders
from kart.host.playtest import try_out
from kart.track.building import layouts
from kart.track.building.generator import generate
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.file.json_positions import line_of, lines_of_places
from kart.track.file.library import SHIPPED
from kart.track.file.reading import read_draft, read_track
from kart.track.file.schema import SCHEMA_FILE, json_schema
from kart.track.file.writing import text_of
from kart.track.model.faults import TrackError
from kart.track.road.centreline import Centreline
from kart.track.road.course import course_of
from tests.effort import seeds
from tests.generated import generated, is_finished_by_bots
from tests.scenes import track

OVAL = (folders.SHIPPED_TRACKS / "oval.json").read_text("utf-8")


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(2, soak=200))
def test_a_generated_track_is_clean_furnished_repeatable_and_gets_finished(seed):
    made = generated(seed)
    assert errors_of(made) == warnings_of(course_of(made)) == []
    assert len(made.props) >= 3
    assert len(made.gates) >= 2
    assert read_draft(text_of(made).encode(), Path("x")) == generate(seed) != generated(seed + 1)
    assert is_finished_by_bots(made)


def test_a_shaky_loop_that_overshoots_becomes_a_smooth_route_of_few_points():
    lots, turns = random.Random(1), [step / 60 for step in range(400)]
    stroke = [
        (600 * math.cos(t) + lots.gauss(0, 5), 300 * math.sin(t) + lots.gauss(0, 5)) for t in turns
    ]
    route = layouts.route_along(stroke)
    line = Centreline(route)
    assert len(route.points) <= 20
    assert max(abs(math.hypot(p.real / 600, p.imag / 300) - 1) for p in line.points) < 0.05
    assert abs(line.pose(0).x) < 200
    assert (line.points[20] / line.points[0]).imag > 0


@pytest.mark.parametrize("make", [layouts.o_track, layouts.eight_track])
def test_the_plain_shapes_are_clean(make):
    assert errors_of(make("x")) == warnings_of(course_of(make("x"))) == []


@pytest.mark.long
def test_a_playtest_finds_where_karts_get_stuck_and_gives_up():
    trial = try_out((track(walls=[{"points": [[0, -130], [0, 130]]}]), 0))
    assert not trial.finished
    assert sum(-150 < x < 0 for x, _ in trial.stuck) > 0.8 * len(trial.stuck) > 10


def test_the_shipped_schema_is_the_models_and_knows_good_from_bad():
    schema = json.loads((folders.SHIPPED_TRACKS / SCHEMA_FILE).read_text("utf-8"))
    assert schema == json_schema(), "remake it with tools/track_schema.py"
    checker = jsonschema.Draft7Validator(schema)
    checker.check_schema(schema)
    for name in SHIPPED:
        checker.validate(json.loads((folders.SHIPPED_TRACKS / f"{name}.json").read_bytes()))
    slips = [
        ("width", "widht"),
        ("plate", "plat"),
        ('"laps": 5', '"laps": 100'),
        ("[660, 620]", "[660]"),
        ("[1020, 378]", "[1, 2, 3]"),
        ('"width": 220', '"width": 2'),
    ]
    assert not any(checker.is_valid(json.loads(OVAL.replace(*slip))) for slip in slips)


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        ('"width"', '"Widht"'),
        ("[1230, 257]", "[1230]"),
        ('"toast"', '"tost"'),
        ('"laps": 5,', '"laps" 5,'),
    ],
)
def test_a_fault_is_found_on_its_line(good, bad):
    text = "/* a [ comment,\n { */ " + OVAL.replace(good, bad)
    with pytest.raises(TrackError) as caught:
        read_draft(text.encode(), Path("x"))
    assert bad in text.splitlines()[line_of(caught.value.faults[0], lines_of_places(text)) - 1]


@pytest.mark.parametrize("seed", seeds(2, soak=100))
def test_a_mutated_file_is_read_or_refused_but_never_crashes(seed):
    lots, outcomes = random.Random(seed), set()
    source = (folders.SHIPPED_TRACKS / f"{lots.choice(['jump', 'cafe'])}.json").read_text("utf-8")
    numbers = [
        at for at in range(1, len(source)) if source[at].isdigit() > source[at - 1].isdigit()
    ]
    for tried in range(200):
        if tried >= 25 and len(outcomes) == 2:
            break
        text = source
        for _ in range(lots.randint(1, 3)):
            at = lots.choice([lots.choice(numbers)] * 4 + [lots.randrange(len(text))])
            text = (
                text[:at]
                + lots.choice(["", "-", "9", "0.0", "1e9", "[", "}", '"', ",", "\0"])
                + text[at + lots.randint(0, 1) :]
            )
        lines_of_places(text)
        try:
            warnings_of(course_of(read_track(text.encode(), Path("x"), errors_of)))
            outcomes.add("read")
        except TrackError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}
