"""The folder of recordings: which race Continue means, and renaming."""

import os
import shutil
from contextlib import closing

import pytest

import kart
from kart import folders
from kart.host import archive, starting
from kart.host.championship import Championship
from kart.host.games import SIDE_GAMES, SidePlan
from kart.host.seats import USUAL_SEATS, Plan

OVAL = kart.load_track("oval")
RACE = Plan(OVAL, USUAL_SEATS, laps=1)


def played(name, plan=RACE, *, over, at):
    """A recording that was last written at that second."""
    with closing(starting.start(plan, folders.user_recordings() / f"{name}.jsonl")) as recorded:
        if over:
            recorded.stop()
    os.utime(recorded.recorder.path, (1e9 + at, 1e9 + at))
    return recorded.recorder.path


def championship(races):
    """Its first so many races, all over."""
    so_far, paths = Championship((OVAL,) * 3), []
    for number in range(races):
        paths.append(played(f"race {number}", RACE.next_race(so_far), over=True, at=number))
        so_far = kart.load_recording(paths[-1]).championship
    return paths


def to_continue():
    recording = archive.latest_unfinished()
    return recording and recording.path


def test_continue_finds_the_latest_unfinished_race_and_reads_no_finished_one(monkeypatch):
    played("older", over=False, at=0)
    wanted = played("wanted", over=False, at=1)
    plans = [RACE, *(SidePlan(game, USUAL_SEATS) for game in SIDE_GAMES)]
    for index, plan in enumerate(plans):
        finished = played(f"finished {index}", plan, over=True, at=2)
        for copy in range(10):
            shutil.copy(finished, finished.with_stem(f"copy {index} {copy}"))
    for index, content in enumerate([b"", b"[]", b"[" * 100_000, b'{"game": []}', b"\xff"]):
        wanted.with_stem(f"damaged {index}").write_bytes(content)
    read, really_read = [], archive.Recording
    monkeypatch.setattr(archive, "Recording", lambda path: read.append(path) or really_read(path))
    assert to_continue() == wanted
    assert read == [wanted]


def test_a_race_whose_end_was_taken_back_or_cut_short_is_unfinished():
    path = played("race", over=True, at=0)
    whole = path.read_bytes()
    assert to_continue() is None
    for content in (whole + b'{"type":"rewind","to":0}\n', whole[:-4]):
        path.write_bytes(content)
        assert to_continue() == path


@pytest.mark.parametrize("races", [1, 2, 3])
def test_a_championship_goes_on_from_its_furthest_race_whatever_the_names_and_times(races):
    paths = championship(races)
    paths[0] = archive.rename(paths[0], "The first of three")
    os.utime(paths[0])
    assert to_continue() == (paths[-1] if races < 3 else None)


def test_a_rename_may_change_only_the_case():
    renamed = archive.rename(played("race", over=True, at=0), "RACE")
    assert [path.name for path in renamed.parent.iterdir()] == [renamed.name] == ["RACE.jsonl"]


@pytest.mark.parametrize(
    ("typed", "stem"),
    [("nul", "nul_"), ("CON.old", "CON_.old"), ("com1 .x", "com1_ .x"), ("Console", "Console")],
)
def test_a_name_that_windows_keeps_for_a_device_becomes_an_ordinary_one(typed, stem):
    renamed = archive.rename(played("race", over=True, at=0), typed)
    assert archive.recordings() == [renamed]
    assert renamed.stem == stem
