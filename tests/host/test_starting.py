import errno
import os
import random
import signal
import subprocess
import sys
from contextlib import closing
from itertools import islice

import pytest

import kart
from kart.host import archive, starting
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play
from kart.track.model.pieces import Colour
from tests.effort import seeds
from tests.recorded import AtTheTable, random_host, record
from tests.rules.random_play import play_something

RESUME = """
import sys, pathlib
from kart.host import simulate, starting
recorded = starting.resume(pathlib.Path(sys.argv[1]))
simulate.simulate(recorded.plan, recorded)
"""
PLAY_FOR_EVER = """
import sys, pathlib
from tests.recorded import AtTheTable, play_something, random_host
recorded, lots = random_host(int(sys.argv[2]), pathlib.Path(sys.argv[1]))
while recorded.match.state.waiting:
    play_something(AtTheTable(recorded), lots)
    print(flush=True)
input()
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "race.jsonl"


def play(recorded, actions):
    lots = random.Random(1)
    for _ in range(actions):
        play_something(AtTheTable(recorded), lots)


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(2, soak=30))
def test_a_race_resumed_in_a_new_process_ends_as_the_unbroken_one_does(seed, path):
    plan = Plan(kart.load_track("oval"), tuple(Seat(c, "rookie") for c in Colour), 1, seed)
    with closing(starting.start(plan, path)) as unbroken:
        actions = len(list(bots_play(unbroken)))
    kept = path.read_bytes().splitlines(keepends=True)[: random.Random(seed).randrange(8, actions)]
    path.write_bytes(b"".join(kept))
    environment = {**os.environ, "PYTHONHASHSEED": str(seed + 1)}
    subprocess.run([sys.executable, "-c", RESUME, path], env=environment, check=True)
    assert kart.load_recording(path).story.states == unbroken.match.states


@pytest.mark.skipif(sys.platform == "win32", reason="there is no SIGKILL")
@pytest.mark.filterwarnings("ignore:.*cut short")
@pytest.mark.parametrize("seed", seeds(2, soak=30))
def test_after_sigkill_the_file_has_every_completed_action_and_is_free(seed, path, request):
    command = [sys.executable, "-c", PLAY_FOR_EVER, path, str(seed)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, cwd=request.config.rootpath, **pipes) as game:
        told = game.stdout.read(random.Random(seed).randrange(1, 12))
        with pytest.raises(kart.RecordingError, match="being played in another window"):
            starting.resume(path)
        game.send_signal(signal.SIGKILL)
        told += game.stdout.read()
    assert len(kart.load_recording(path)) - len(told) in (0, 1)
    starting.resume(path).close()


@pytest.mark.parametrize("cut", [1, 2, 40], ids=["line end", "bracket", "more"])
def test_resuming_after_a_cut_leaves_a_sound_file(path, cut):
    record(path, actions=20)
    path.write_bytes(path.read_bytes()[:-cut])
    with closing(starting.resume(path)) as resumed:
        play(resumed, 3)
    recording = kart.load_recording(path)
    assert (recording.warning, len(recording)) == (None, 23 if cut == 1 else 22)
    assert recording.story.state == resumed.match.state


def test_two_races_never_share_a_file_and_one_in_play_cannot_be_renamed_or_deleted(path):
    first, second = (random_host(1, path)[0] for _ in range(2))
    assert second.recorder.path.name == "race (2).jsonl"
    for change in (archive.delete, lambda path: archive.rename(path, "other")):
        with pytest.raises(kart.RecordingError, match="another window"):
            change(path)
    first.close()
    second.close()
    assert archive.rename(path, "race (2)").name == "race (2) (2).jsonl"


@pytest.mark.skipif(sys.platform == "win32", reason="there are no resource limits")
def test_on_a_full_disk_the_race_goes_on_and_the_file_catches_up_afterwards(path):
    import resource

    recorded, _ = random_host(1, path)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (path.stat().st_size + 3000, limits[1]))
    try:
        play(recorded, 24)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert recorded.recorder.trouble == os.strerror(errno.EFBIG)
    assert 0 < len(kart.load_recording(path)) < 24
    play(recorded, 1)
    recorded.close()
    assert (recorded.recorder.trouble, len(kart.load_recording(path))) == (None, 25)


def test_a_take_back_is_one_more_line_and_forgets_what_followed(path):
    recorded, _ = random_host(1, path, take_back=True)
    play(recorded, 20)
    before, steps = path.read_bytes(), recorded.match.steps
    flick = max(number for number, step in enumerate(steps) if type(step.action) is kart.Flick)
    recorded.take_back(steps[flick].player, recorded.updates(None).step)
    play(recorded, 2)
    recorded.close()
    assert path.read_bytes().startswith(before + b'{"type":"rewind","to":%d}\n' % flick)
    assert kart.load_recording(path).story.states == recorded.match.states
    assert len(recorded.match.steps) == flick + 2


def test_taking_over_makes_a_new_file_and_leaves_the_original(path):
    live = record(path)
    before, original = path.read_bytes(), kart.load_recording(path)
    seats = tuple(Seat(seat.colour, "rookie") for seat in original.plan.seats)
    with closing(starting.take_over(original, 25, seats)) as new:
        list(islice(bots_play(new), 5))
    [copy] = map(kart.load_recording, archive.recordings())
    assert (len(copy), copy.state_at(25), copy.plan.seats) == (30, live[25], seats)
    assert path.read_bytes() == before
