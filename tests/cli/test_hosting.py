"""`kart host`, and resuming a race with guests."""

import re
import signal
import socket
import sys
import threading
from contextlib import ExitStack

import pytest

import kart as library
from kart.host import archive, starting
from kart.host.seats import USUAL_SEATS, Plan
from tests.scenes import track
from tools.pretend_guests.callers import PATIENCE, Caller, hosted, simple_move

HEADLESS = "host --headless --port 0"


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def call(stack, link, token=""):
    stack.callback((caller := Caller(link, token)).cut)
    return caller


@pytest.mark.long
def test_a_host_that_is_killed_resumes_at_the_same_link_with_the_same_seats(stack):
    first = stack.enter_context(hosted(*HEADLESS.split()))
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{24}/", first.link)
    ann, bob = call(stack, first.link), call(stack, first.link)
    ann.take("blue", "Ann")
    assert archive.recordings() == []
    bob.take("green", "Bob")
    ann.until("seat")
    moment = ann.moment()
    assert ann.act(library.ChooseCard(4), **moment) == ""
    first.process.kill()
    first.process.wait()

    second = stack.enter_context(hosted("resume", "--headless"))
    assert second.link == first.link
    assert call(stack, second.link).take("blue") == "taken"
    ann, bob = (call(stack, second.link, each.token) for each in (ann, bob))
    assert ann.act(library.ChooseCard(4), **moment, made=0) == "stale"
    assert bob.act(library.ChooseCard(2), **moment, made=0) == "lost"
    assert bob.act(library.ChooseCard(2)) == ""
    assert bob.latest["sequel"]["status"] == ["blue", "Cards up! Ann plays first."]
    if sys.platform != "win32":
        second.process.send_signal(signal.SIGINT)
        assert second.process.wait(PATIENCE) == 128 + signal.SIGINT
        assert "Traceback" not in second.process.stderr.read()


def alone_on_a_stage(stack, own_track):
    stage = own_track("dash", route={"points": [[100, 300], [600, 300]], "closed": False})
    host = stack.enter_context(hosted(*HEADLESS.split(), stage, "--players", "red=guest"))
    guest = call(stack, host.link)
    guest.take("red")
    guest.until("seat")
    return host, guest


def drive_to_the_end(guest):
    while not (seat := guest.latest["seat"])["outcome"]:
        guest.ask("act", action=simple_move(seat, 0.5), **guest.moment())


@pytest.mark.long
def test_with_no_window_guests_ask_for_the_next_race(stack, own_track):
    _host, guest = alone_on_a_stage(stack, own_track)
    drive_to_the_end(guest)
    guest.say("race_again")
    assert guest.until("seat", lambda seat: not seat["outcome"])["offers"]["cards"]
    running, finished = archive.recordings()
    assert [archive.guests_file(each).exists() for each in (running, finished)] == [True, False]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{HEADLESS} --players blue=human", "--players blue=guest"),
        (f"{HEADLESS} --game emergency", "only the kart game"),
        (f"{HEADLESS} --bind my.computer", "'my.computer' is not an address"),
        (f"{HEADLESS} --public-url kart.example.org", "such as https://"),
        ("host --port 70000", "65535"),
        ("play --players blue=guest", "kart host"),
        ("simulate --players blue=guest", "kart host"),
    ],
)
def test_a_wrong_flag_is_named(kart, line, cause):
    assert cause in kart(line).complaint(2)


def test_a_port_that_is_taken_is_named(kart):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        complaint = kart(f"host --headless --port {port}").complaint(1)
    assert f"port {port}: another program has that port" in complaint


def test_a_race_with_no_guests_is_not_hosted(kart):
    starting.start(Plan(track(), USUAL_SEATS)).close()
    assert "has no guests" in kart("resume --headless").complaint(2)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux sets another process's limits")
def test_a_full_disk_is_told_at_once_and_at_the_end_and_room_that_is_made_is_used(stack, own_track):
    import resource

    def leave_room(size):
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    host, guest = alone_on_a_stage(stack, own_track)
    # A line that never comes must not be awaited for ever.
    stack.callback((watchdog := threading.Timer(PATIENCE, host.process.kill)).cancel)
    watchdog.start()
    onlooker = call(stack, host.link)
    [path] = archive.recordings()
    assert "is on, and is kept in" in next(
        line for line in host.process.stderr if "race is" in line
    )
    leave_room(path.stat().st_size)
    guest.act(library.ChooseCard(5))
    assert "is on, and can't be saved" in host.process.stderr.readline()
    during = {each.catch_up()["room"]["warning"] for each in (guest, onlooker)}
    drive_to_the_end(guest)
    assert "is over, and can't be saved" in host.process.stderr.readline()
    after = {each.catch_up()["room"]["warning"] for each in (guest, onlooker)}
    assert (len(during), len(after), len((during | after) - {""})) == (1, 1, 2)
    leave_room(resource.RLIM_INFINITY)
    assert "is over, and is kept in" in host.process.stderr.readline()
    assert guest.catch_up()["room"]["warning"] == ""
    assert library.load_recording(path).over
