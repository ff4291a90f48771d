import json
import random
import re
from pathlib import Path

import pytest

import kart
from kart.track.file.schema import ENTRIES
from kart.track.model.track import Track
from kart.track.road.course import course_of
from tests.track.samples import FULL, edited, plain, read, refusal

MANUAL = (Path(__file__).parents[2] / "docs" / "tracks.md").read_text(encoding="utf-8")
ODD_VALUES = [None, True, 0, -1, 1e-9, 3.5, 9999, 1e308, 10**30, "", "x", "nan", "\ud800", "{x}"]
ODD_VALUES += [[], [[]], [0, 0], [[0, 0]], [None], {}, {"kind": 1}, float("nan")]
ODD_BYTES = [bytes([byte]) for byte in b"\"'\\,:[]{}/*#-.e0 \n\0\xff"] + [b"", b"0x", b"\\u"]


@pytest.mark.parametrize(
    ("usual", "typed", "message"),
    [
        ('"width"', '"widht"', 'route.widht: unknown key; did you mean "width"?'),
        ('"author"', '"auther"', 'auther: unknown key; did you mean "author"?'),
        ('"rise"', '"z"', "ramps[0].z: unknown key; choose from at, angle, size, rise"),
        ('"laps"', '"width"', 'width: unknown key; it belongs inside "route"'),
        ('"width"', '"laps"', "route.laps: unknown key; it belongs at the top level, so check"),
        ('"colour": "grey", ', "", "gates[0].colour: is required, but missing"),
    ],
)
def test_a_wrong_key_is_named_with_what_to_do(usual, typed, message):
    assert refusal(edited(usual, typed)).startswith(message)


def test_an_empty_object_is_told_what_is_required():
    assert refusal({}) == "table: is required, but missing\nroute: is required, but missing"


@pytest.mark.parametrize("number", [4, "99"])
def test_a_newer_format_is_the_only_fault_told(number):
    assert refusal(plain(format=number, tunnels=[])) == (
        f"format {number} needs a newer version of Kart sur Glace; this one reads format 3"
    )


def test_faults_are_told_together():
    text = edited('"laps": 2', '"laps": 2, "laps": 0').replace("felt", "fur")
    places = [line.split(":")[0] for line in refusal(text).splitlines()]
    assert places == ["laps", "laps", "table.surface"]


def test_a_file_that_cannot_be_opened_is_a_track_error(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "Permission denied")

    path = tmp_path / "locked.json"
    path.touch()
    monkeypatch.setattr(Path, "open", locked)
    with pytest.raises(kart.TrackError, match=r"locked\.json: can't be read: Permission denied"):
        kart.load_track(path)


def test_a_file_past_the_size_limit_is_not_cut_short_and_read(tmp_path):
    path = tmp_path / "huge.json"
    path.write_bytes(FULL.encode().ljust(2_000_100))
    with pytest.raises(kart.TrackError, match="2 MB"):
        kart.load_track(path)


def slots(node):
    """Every (container, key) in some data."""
    if isinstance(node, list | dict):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from slots(node[key])


def with_an_odd_value(chance):
    data = json.loads(FULL)
    container, key = chance.choice(list(slots(data)))
    container[key] = chance.choice(ODD_VALUES)
    return json.dumps(data).encode()


def with_odd_bytes(chance):
    content = bytearray(FULL.encode())
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content))
        content[at : at + chance.randint(0, 3)] = chance.choice(ODD_BYTES)
    return bytes(content)


@pytest.mark.parametrize(("mutate", "count"), [(with_an_odd_value, 200), (with_odd_bytes, 50)])
def test_a_mutated_file_gives_a_track_or_a_track_error(mutate, count):
    outcomes = set()
    for seed in range(count):
        try:
            outcome = read(mutate(random.Random(seed)))
        except kart.TrackError as error:
            outcome = error
        outcomes.add(type(outcome))
        assert str(outcome).replace("\n", "").isprintable(), seed
    assert outcomes == {Track, kart.TrackError}


def test_the_example_in_the_manual_loads_with_room_for_five():
    (example,) = re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL)
    track = read(example)
    assert track.name == json.loads(example)["name"]
    assert course_of(track).start.room >= 5


def test_the_manual_names_every_key():
    for parent, entry in ENTRIES.items():
        for name, field in entry.model_fields.items():
            key = re.escape(field.alias or name)
            assert re.search(rf"`{parent}(\[\]|\.\*)?\.?{key}[`.\[]", MANUAL), (parent, name)
