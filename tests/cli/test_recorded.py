import errno
import random
from contextlib import closing

import av
import numpy as np
import pytest
from PIL import Image

import kart
from kart.cli import main
from kart.host import starting
from kart.match.recorder import Recorder
from kart.physics import constants
from tests.recorded import KEPT, AtTheTable, record
from tests.rules.random_play import play_something


@pytest.fixture
def run(capsys):
    def run(*words):
        status = main([str(word) for word in words])
        printed = capsys.readouterr()
        return status, printed.out + printed.err

    return run


@pytest.fixture
def path(tmp_path):
    record(tmp_path / "race.jsonl", actions=20)
    return tmp_path / "race.jsonl"


def first_flick(path):
    steps = kart.load_recording(path).story.steps
    return next(n for n, step in enumerate(steps) if isinstance(step.action, kart.Flick))


def test_simulate_records_a_file_a_race_that_verifies(run, tmp_path):
    flags = ["--players", "red=rookie", "--laps", 1, "--races", 2, "--seed", 5]
    assert run("simulate", "--record", tmp_path / "new", *flags)[0] == 0
    files = sorted((tmp_path / "new").iterdir())
    assert [kart.load_recording(file).state_at(0).seed for file in files] == [5, 6]
    assert run("verify", files[0])[0] == 0


def test_a_folder_for_recordings_that_is_a_file_is_refused(run, path):
    status, said = run("simulate", "--record", path)
    assert (status, "can't be a folder for recordings" in said) == (1, True)


def test_verify_fails_with_the_first_difference(run, path, monkeypatch):
    monkeypatch.setattr(constants, "FULL_SLIDE", 900)
    status, said = run("verify", path)
    assert status == 1
    assert f"line {first_flick(path) + 2}, action {first_flick(path) + 1}: " in said
    assert "the file is damaged" in said


def test_verify_tells_older_rules_from_damage_even_in_one_file(run, tmp_path, monkeypatch):
    path = tmp_path / "old.jsonl"
    path.write_bytes(b"".join(KEPT.read_bytes().splitlines(keepends=True)[:30]))
    monkeypatch.setattr(constants, "FULL_SLIDE", 900)
    with closing(starting.resume(path)) as resumed:
        before, lots = resumed.match.state.flicks, random.Random(1)
        while resumed.match.state.flicks == before:
            play_something(AtTheTable(resumed), lots)
    status, said = run("verify", path)
    assert (status, "made under older rules" in said, "damaged" in said) == (1, True, False)
    assert "added under these rules are sound" in said
    monkeypatch.setattr(constants, "FULL_SLIDE", 800)
    status, said = run("verify", path)
    assert (status, "made under older rules" in said, "damaged" in said) == (1, False, True)
    assert f"action {len(resumed.match.steps)}: " in said


def test_simulate_fails_and_says_which_recordings_were_lost(run, tmp_path, monkeypatch):
    def write(recorder, file):
        if "seed 1" in recorder.path.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        really_write(recorder, file)

    really_write = Recorder._write
    monkeypatch.setattr(Recorder, "_write", write)
    flags = ["--players", "red=rookie", "--laps", 1, "--races", 3]
    status, said = run("simulate", "--record", tmp_path, *flags)
    assert status == 1
    assert "seed 1.jsonl is incomplete: No space left" in said
    assert "1 of 3 recordings are missing or incomplete" in said


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["resume"], 1, "there is no recording yet"),
        (["replay", "none.jsonl"], 1, "none.jsonl: no such file"),
        (["resume", KEPT], 1, "this race is over"),
        (["export", KEPT, "out.avi"], 2, "must end in .html, .mp4, .gif or .png"),
        (["export", KEPT, "out.gif", "--to", 99999], 2, "must be in order, from 0 to"),
        (["export", KEPT, "out.gif", "--from", 5, "--to", 4], 2, "must be in order"),
        (["export", KEPT, "out.gif", "--width", 9], 2, "--width must be from 160 to 3840"),
        (["export", KEPT, "out.html", "--to", 4], 2, "--to is not for a .html"),
        (["export", KEPT, "out.png", "--upright"], 2, "--upright is not for a .png"),
        (["export", "oval", "out.png", "--highlights"], 2, "--highlights is for a recording"),
        (["export", KEPT, "out.gif", "--highlights", "--to", 4], 2, "not both"),
        (["export", KEPT, "out.gif", "--follow", "pink"], 2, "--follow must be a colour of this"),
        (["export", KEPT, "gone/out.png"], 1, "can't be written"),
    ],
)
def test_a_mistake_gets_one_message(run, words, status, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome, said = run(*words)
    assert (outcome, message in said, said.count("\n")) == (status, True, 1)
    assert list(tmp_path.iterdir()) == []


def test_a_gif_and_an_mp4_show_the_same_moving_picture(run, path):
    start = first_flick(path)
    for name in ("out.gif", "out.mp4"):
        assert (
            run(
                "export",
                path,
                path.with_name(name),
                "--from",
                start,
                "--to",
                start + 1,
                "--width",
                320,
            )[0]
            == 0
        )
    with av.open(path.with_name("out.mp4")) as video:
        frames = [frame.to_ndarray(format="rgb24").astype(int) for frame in video.decode(video=0)]
    with Image.open(path.with_name("out.gif")) as gif:
        milliseconds = 0
        for index in range(gif.n_frames):
            gif.seek(index)
            milliseconds += gif.info["duration"]
        last = np.asarray(gif.convert("RGB"))
    assert milliseconds == 40 * len(frames) > 1500
    assert last.shape[1] == 320
    assert np.abs(last - frames[-1]).mean() < 7
    assert (np.abs(frames[0] - frames[-1]) > 60).sum() > 100


def test_a_chart_has_the_width_asked_for_and_each_karts_colour(run, tmp_path):
    assert run("export", KEPT, tmp_path / "chart.PNG", "--width", 801)[0] == 0
    with Image.open(tmp_path / "chart.PNG") as chart:
        colours = {colour for _, colour in chart.convert("RGB").getcolors(10**6)}
        assert chart.width == 801
    assert {(0x2F, 0x7D, 0xE1), (0x2F, 0xA8, 0x5A), (0xE0, 0x37, 0x2F)} <= colours
