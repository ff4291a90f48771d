"""A host on loopback with a thread for its game, and guests that are plain sockets."""

import threading
import time

from kart.host.host import Host
from kart.host.seats import GUEST, Aim, Plan, Seat
from kart.track.pieces import Colour
from kart.web.live.guest_list import GuestList, ServerAddress
from kart.web.live.hosting import Hosting
from kart.web.looks import Looks
from tests.scenes import track
from tools.benchmarks.callers import PATIENCE


def no_looks(course):
    return Looks({}, b"", (0, 0, 1, 1), [], str, [], str.encode)


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def plan_for(*guests, on=None, **rest):
    bots = {colour: rest.pop(colour) for colour in list(rest) if colour in list(Colour)}
    seats = [Seat(Colour(c), driver) for c, driver in (dict.fromkeys(guests, GUEST) | bots).items()]
    return Plan(on or track(), tuple(seats), **{"seed": 1, **rest})


def host_of(race, aim=Aim.ARROW, **plan):
    """Every kart of a scene is a guest's."""
    seats = tuple(Seat(colour, GUEST, aim=aim) for colour in race.state.players)
    return Host(Plan(race.state.course.track, seats, **plan), race.match)


class Served:
    """Use it with `with` to do something in the place of the game's thread."""

    def __init__(self, plan, looks_of=no_looks, **address):
        self.hosting = Hosting(
            GuestList(ServerAddress(port=0, **address)), plan, looks_of, any_port=False
        )
        self.party = self.hosting.party
        self.link = self.party.links[-1]
        self._lock, self._stopped = threading.RLock(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def __enter__(self):
        self._lock.acquire()
        return self.party

    def __exit__(self, *error):
        self._lock.release()

    @property
    def host(self):
        return self.party.seating.host

    @property
    def state(self):
        with self:
            return self.host.match.state

    @property
    def actions(self):
        with self:
            return [step.action for step in self.host.match.steps]

    def start(self, host=None):
        with self as party:
            party.follow(host or Host(party.seating.plan))

    def close(self):
        alive = self._thread.is_alive()
        self._stopped.set()
        self._thread.join()
        self.hosting.close()
        assert alive, "the game's thread met an error"

    def _run(self):
        while not self._stopped.wait(0.002):
            with self as party:
                party.attend()
                if self.host:
                    self.host.run_bots()
