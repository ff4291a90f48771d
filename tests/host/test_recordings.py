import json
import math
import random
import shutil
from contextlib import closing
from typing import get_args

import pytest

import kart
from kart import folders
from kart.host import best_runs, starting
from kart.host.seats import USUAL_SEATS, Plan
from kart.match import lines
from kart.match.migrations import FORMAT
from kart.match.verify import first_difference
from kart.physics import constants
from kart.physics.slide import Slide
from kart.physics.world import simulate
from kart.rules.actions import Action
from kart.rules.events import Event
from kart.rules.file_forms import CODEC
from kart.rules.pending import Pending
from kart.track.file.library import find, known_tracks
from kart.track.file.reading import read_track
from kart.track.file.writing import data_of
from kart.track.geometry.pose import Pose, turn_between
from kart.track.model.track import Surface
from kart.track.road.course import course_of
from tests.effort import seeds
from tests.recorded import ALL_KEPT, KEPT, AtTheTable, record, summary
from tests.rules.random_play import play_something
from tests.scenes import track


@pytest.fixture
def path(tmp_path):
    return tmp_path / "race.jsonl"


def states_of(path):
    recording = kart.load_recording(path)
    return [recording.state_at(actions) for actions in range(len(recording) + 1)]


@pytest.mark.parametrize("seed", seeds(3, soak=150))
def test_the_replayed_state_equals_the_live_one_after_every_action(seed, path, monkeypatch):
    live = record(path, seed, actions=120)
    assert first_difference(kart.load_recording(path).story) is None
    for forbidden in (
        "kart.physics.world.World",
        "kart.rules.decide._run_on",
        "kart.match.chance.uniform",
    ):
        monkeypatch.setattr(forbidden, None)
    assert states_of(path) == live


def test_a_slide_plays_back_within_a_hair_and_rests_exactly():
    """Rounding a time to the millisecond shifts a fast piece by up to 1 mm."""
    lots, checked = random.Random(4), 0
    for name in ("desk", "jump", "rink"):
        state = kart.Race(kart.load_track(name), ["blue", "red", "green"], seed=1).state
        for _ in range(15):
            flick = lots.uniform(0.2, 1), lots.uniform(-30, 30), lots.uniform(-1, 1)
            live = simulate(state.course, state.poses, "red", *flick)
            read = CODEC.read(Slide, json.loads(json.dumps(CODEC.write(live))))
            for piece, trail in live.trails.items():
                played = read.trails[piece]
                assert (played.end.pose, played.fell) == (trail.end.pose, trail.fell)
                for time, pose, height, _ in trail.keyframes:
                    shown = played.pose_at(time)
                    assert math.dist(shown.at, pose.at) < 1.5
                    assert abs(turn_between(shown.heading, pose.heading)) < 1.5
                    assert played.height_at(time) == pytest.approx(height, abs=1)
                    checked += 1
    assert checked > 1000


def test_a_slide_that_meets_nothing_takes_two_keyframes():
    slide = simulate(course_of(track()), {"red": Pose(0, 0)}, "red", 0.3, 0, 1)
    written = CODEC.write(slide)
    first, last = written["trails"]["red"].pop("keyframes")
    assert written == {"trails": {"red": {"rest": pytest.approx([300, 0, 45], abs=0.1)}}}
    assert (first, last[-1]) == ([0, 0, 0, 0], pytest.approx(1, abs=0.01))


@pytest.mark.parametrize("kept", ALL_KEPT, ids=lambda kept: kept.stem)
def test_a_kept_recording_replays_to_the_kept_states(kept):
    """Each line of the states has what changed with one action."""
    expected, changes = {}, kept.with_suffix(".states").read_text().splitlines()
    for state, line in zip(states_of(kept), changes, strict=True):
        expected |= json.loads(line)
        assert summary(state) == expected


def test_the_kept_recordings_have_every_format_and_every_kind_of_event_action_and_line():
    texts = [kept.read_text() for kept in ALL_KEPT]
    assert [json.loads(text.splitlines()[0])["format"] for text in texts] == [*range(1, FORMAT + 1)]
    tags = [kind.tag for kind in (*Event.__subclasses__(), *get_args(Action | Pending))]
    tags += ["rewind", "seats", "aid"]
    assert [tag for tag in tags if f'"type":"{tag}"' not in "".join(texts)] == []


def test_an_unfinished_format_1_race_goes_on_in_its_file_with_the_new_actions(path):
    path.write_bytes(b"".join(KEPT.read_bytes().splitlines(keepends=True)[:30]))
    before = states_of(path)
    with closing(starting.resume(path)) as resumed:
        race, lots = AtTheTable(resumed), random.Random(1)
        while kart.Rescue not in race.view(race.waiting[0]).options:
            play_something(race, lots)
        race.play(race.waiting[0], kart.Rescue())
    header = json.loads(path.read_text().splitlines()[0])
    assert (header["format"], header["rules"]) == (FORMAT, 1)
    after = states_of(path)
    assert (after[: len(before)], after[-1]) == (before, race.state)


def test_a_best_run_of_format_1_is_still_the_best(home):
    shutil.copytree(KEPT.parent / "best-runs", folders.best_runs(), copy_function=shutil.copy)
    best = best_runs.best_run(kart.load_track("oval"), laps=1)
    assert best_runs.score_of(best.story.state) == 7


def test_after_a_change_of_friction_it_plays_as_recorded_and_verify_names_the_difference(
    path, monkeypatch
):
    live = record(path)
    monkeypatch.setitem(constants.FRICTION, Surface.WOOD, 0.16)
    monkeypatch.setattr(constants, "FULL_SLIDE", 990)
    assert states_of(path) == live
    story = kart.load_recording(path).story
    difference = first_difference(story)
    flicks = [n for n, step in enumerate(story.steps) if isinstance(step.action, kart.Flick)]
    assert difference.step == flicks[0]
    assert "(flicked).slide.trails" in difference.cause


def test_differences_in_the_last_digits_pass_verify(path, monkeypatch):
    record(path, actions=12)
    monkeypatch.setattr(constants, "FULL_SLIDE", 1000 + 1e-9)
    assert first_difference(kart.load_recording(path).story) is None


def test_a_recording_outlives_its_track_file(tmp_path, path):
    copy = tmp_path / "mine.json"
    copy.write_bytes(find("jump").read_bytes())
    recorded = starting.start(Plan(kart.load_track(copy), USUAL_SEATS), path)
    recorded.close()
    copy.unlink()
    assert states_of(path) == [recorded.match.state]


@pytest.mark.parametrize("name", known_tracks())
def test_a_track_is_written_whole(name, path):
    track = kart.load_track(name)
    assert read_track(json.dumps(data_of(track)).encode(), path) == track


def test_a_bom_and_crlf_line_ends_change_nothing(path):
    live = record(path)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert states_of(path) == live


def test_a_cut_last_line_is_dropped_with_a_warning(path):
    live = record(path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.warns(UserWarning, match=f"line {len(live)} was cut short"):
        assert states_of(path) == live[:-1]


def edit_line(number, change):
    def edit(content):
        rows = content.split(b"\n")
        rows[number - 1] = change(rows[number - 1])
        return b"\n".join(rows)

    return edit


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (edit_line(5, lambda line: line[:-30]), "line 5: the line is damaged"),
        (edit_line(1, lambda line: line[:-30]), "line 1: the line is damaged"),
        (edit_line(5, lambda line: b"[" * 100_000), "line 5: the line is damaged"),
        (
            edit_line(2, lambda line: line.replace(b"card_chosen", b"x")),
            r"line 2: events\[0\]: unknown type 'x'",
        ),
        (
            edit_line(2, lambda line: b'{"type":"rewind","to":4}'),
            "line 2: can't rewind to action 4",
        ),
        (
            lambda text: text.replace(b'"power":0.', b'"power":NaN,"spin":0.'),
            r"action\.power: must be an ordinary number",
        ),
        (
            lambda text: text.replace(b'"keyframes":[', b'"keyframes":[[0,9,9,0,0,1.5],'),
            "keyframes are out of order, or out of range",
        ),
        (
            lambda text: text.replace(b'"format":3', b'"format":4', 1),
            "format 4 needs a newer version",
        ),
        (lambda text: text.replace(b'"format":3', b'"format":"3"'), "format '3' is unknown"),
        (lambda text: text.replace(b'"rules":', b'"laws":'), "line 1: rules: must be a whole"),
        (lambda text: text.replace(b'"game":"kart"', b'"game":"chess"'), "no game called 'chess'"),
        (lambda text: find("oval").read_bytes(), "not a recording"),
        (lambda text: b"\x89PNG\r\n\x1a\n\0\0", "not a recording"),
        (lambda text: text.decode().encode("utf-16"), "save it as UTF-8"),
        (lambda text: b"", "the file is empty"),
    ],
)
def test_a_bad_file_gets_its_cause_and_is_left_alone(path, damage, message):
    record(path)
    content = damage(path.read_bytes())
    path.write_bytes(content)
    for opening in (kart.load_recording, starting.resume):
        with pytest.raises(kart.RecordingError, match=message):
            opening(path)
    assert path.read_bytes() == content


def test_a_file_past_the_limit_is_refused_unread(path):
    with path.open("wb") as file:
        file.truncate(lines.MAX_BYTES + 1)
    with pytest.raises(kart.RecordingError, match="larger than the limit of 100 MB"):
        kart.load_recording(path)


def test_a_missing_file_a_folder_and_an_action_out_of_range_are_named(tmp_path):
    with pytest.raises(kart.RecordingError, match="no such file"):
        kart.load_recording(tmp_path / "none.jsonl")
    with pytest.raises(kart.RecordingError, match="this is a folder"):
        kart.load_recording(tmp_path)
    with pytest.raises(IndexError, match="no state after -1"):
        kart.load_recording(KEPT).state_at(-1)


def test_a_line_that_is_missing_from_the_middle_is_noticed(tmp_path):
    lines = KEPT.read_bytes().splitlines(keepends=True)
    (tmp_path / "gap.jsonl").write_bytes(b"".join(lines[:3] + lines[4:]))
    with pytest.raises(kart.RecordingError, match=r"line 4: this is action 4, but action 3 is due"):
        kart.load_recording(tmp_path / "gap.jsonl")
