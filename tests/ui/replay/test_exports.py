"""Films and charts: their colours, their cost, and what a failure leaves."""

import errno
import os
import subprocess
import sys
import tempfile

import av
import numpy as np
import pygame
import pytest
from PIL import Image, ImageSequence

import kart
from kart.telling.showing import Clip
from kart.ui.draw import grain
from kart.ui.export import job
from kart.ui.export.frames import Film, frames
from kart.ui.export.gif import gif
from kart.ui.export.mp4 import mp4
from kart.ui.race.chart import chart
from kart.ui.sound.soundtrack import Soundtrack
from kart.ui.widgets.screen import Screen
from tests.recorded import KEPT

ON_A_FULL_DISK = """
import resource, sys
from kart.cli import main

sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(scope="module")
def recording():
    return kart.load_recording(KEPT)


@pytest.mark.parametrize("colour", [(224, 55, 47), (47, 168, 90), (47, 125, 225)])
def test_an_mp4_is_converted_to_bt709_and_says_so(tmp_path, colour):
    surface = pygame.Surface((64, 64), 0, 32, (0xFF0000, 0xFF00, 0xFF, 0))
    surface.fill(colour)
    with mp4(tmp_path / "plain.mp4", surface.size, Soundtrack()) as add:
        add(surface)
    with av.open(tmp_path / "plain.mp4") as video:
        [frame] = video.decode(video=0)
        codec = video.streams.video[0].codec_context
        tags = (codec.colorspace, codec.color_primaries, codec.color_trc, codec.color_range)
    # By the standard's own formula, so that a decoder's guess can't hide a wrong conversion.
    y, cb, cr = (bytes(plane)[0] for plane in frame.planes)
    luma = (y - 16) / 219
    red, blue = luma + 1.5748 * (cr - 128) / 224, luma + 1.8556 * (cb - 128) / 224
    green = (luma - 0.2126 * red - 0.0722 * blue) / 0.7152
    assert 255 * np.array([red, green, blue]) == pytest.approx(colour, abs=4)
    assert tags == (1, 1, 1, 1)


@pytest.mark.parametrize("still", [0, 1, 6])
def test_a_gif_lasts_as_long_as_its_frames_however_it_ends(tmp_path, still):
    surface = pygame.Surface((64, 64), depth=32)
    with gif(tmp_path / "out.gif") as add:
        for place in [0, 10, 20, 30, 40, *[40] * still]:
            surface.fill("white", (place, 0, 9, 9))
            add(surface)
    with Image.open(tmp_path / "out.gif") as film:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(film)]
    assert sum(durations) == 40 * (5 + still)


def test_the_table_of_the_widest_film_is_painted_once(recording, monkeypatch):
    film = frames(Film(recording, [Clip(0, 1)]), job.WIDTHS[-1])
    next(film)
    painted, texture = [], grain.texture
    monkeypatch.setattr(grain, "texture", lambda *what: painted.append(what) or texture(*what))
    next(film)
    assert len(painted) == 0


def test_the_chart_of_a_clip_within_one_round_plots_each_of_its_actions(recording, monkeypatch):
    written, text = [], Screen.text
    monkeypatch.setattr(Screen, "text", lambda *what: written.append(what[1]) or text(*what))
    rounds = [state.round for state in recording.story.states]
    first = rounds.index(3)
    assert rounds[first + 4] == 3
    chart(recording, first, first + 4, 400)
    assert [int(word) for word in written if word.isdigit()] == [*range(first, first + 5)]
    written.clear()
    chart(recording, 0, len(recording), 400)
    assert [word for word in written if word.isdigit()][:3] == ["1", "2", "3"]


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't limit the size of a file")
@pytest.mark.parametrize("name", ["out.png", "out.gif", "out.mp4"])
def test_a_full_disk_is_told_in_one_line_and_the_old_file_stays(tmp_path, name):
    out = tmp_path / name
    out.write_bytes(b"old")
    words = ["export", str(KEPT), str(out), "--to", "12", "--width", "480", "--force"]
    done = subprocess.run(
        [sys.executable, "-c", ON_A_FULL_DISK, *words], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    assert line.endswith(f"can't be written: {os.strerror(errno.EFBIG)}")
    assert (list(tmp_path.iterdir()), out.read_bytes()) == ([out], b"old")


def test_a_folder_that_cannot_be_written_is_tried_once(recording, tmp_path, monkeypatch):
    """On Windows, tempfile takes a refusal for a name that is in use, and tries another."""
    tries = []

    def refuse(*what, **how):
        tries.append(what)
        raise PermissionError(errno.EACCES, "Access is denied")

    monkeypatch.setattr(tempfile, "mkdtemp", lambda *what, **how: pytest.fail("it would hang"))
    monkeypatch.setattr(type(tmp_path), "open", refuse)
    with pytest.raises(job.ExportError, match="Access is denied"):
        next(job.export(Film(recording, [Clip(0, 1)]), tmp_path / "out.gif"))
    assert len(tries) == 1


@pytest.mark.parametrize("name", ["out.gif", "out.mp4", "out.html"])
@pytest.mark.parametrize("interruption", [KeyboardInterrupt, SystemExit])
def test_an_interrupted_export_leaves_nothing(recording, tmp_path, name, interruption):
    work = job.export(Film(recording, [Clip(0, 20)]), tmp_path / name, 160)
    next(work)
    assert len(list(tmp_path.iterdir())) == 1
    with pytest.raises(interruption):
        work.throw(interruption())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.long
@pytest.mark.parametrize("kind", [".gif", ".mp4", ".html"])
@pytest.mark.parametrize("leave", [lambda d: d.app.abandon(), lambda d: d.screens.title()])
def test_closing_the_window_or_the_viewer_in_mid_export_leaves_nothing(desk, home, kind, leave):
    desk.post(pygame.DROPFILE, file=str(KEPT))
    desk.click("export")
    desk.click(kind)
    viewer = desk.scene
    assert len(list((home / "exports").iterdir())) == 1
    leave(desk)
    assert desk.scene is not viewer
    assert list((home / "exports").iterdir()) == []
