"""Hosting with no window. What a host would decide there is decided here by rule."""

import time
from collections.abc import Callable

from kart.host import starting
from kart.host.host import Host
from kart.host.roster import BotFailed
from kart.host.seats import Plan
from kart.host.starting import use_worker_processes
from kart.telling.playback import BRISK
from kart.telling.race.script import RACE_SCRIPT, RaceViewer
from kart.telling.viewer import Viewer
from kart.web.live.party import Party

_TICK = 0.02


def host_races(party: Party, resumed: Host | None, report: Callable[[Host], object]) -> None:
    """One after another, for ever. `report` is called often, and when a race has been closed.

    Raises BotFailed.
    """
    party.pace, party.attendance.headless = BRISK, True
    while not (resumed or party.attendance.all_are_ready):
        party.attend(_TICK)
    host = resumed or starting.start(party.seating.plan)
    while True:
        try:
            race = HeadlessRace(party, host)
            while not race.is_done:
                report(host)
                race.play_on(_TICK)
        finally:
            host.close()
            report(host)
        host = starting.start(race.next_plan())


class HeadlessRace:
    def __init__(self, party: Party, host: Host) -> None:
        self._party, self._host = party, host
        party.follow(host)
        use_worker_processes(host)
        self._viewer: RaceViewer = Viewer(host, RACE_SCRIPT, seats=())
        """Nobody sees it. It holds each bot back until the pages have shown the last move."""
        self._viewer.pace = party.pace
        self._now = time.monotonic()

    @property
    def is_done(self) -> bool:
        """Whether it is over, and every guest wants another."""
        return self._viewer.over and self._party.attendance.all_are_ready

    def next_plan(self) -> Plan:
        plan = self._party.seating.plan
        so_far = plan.championship and plan.championship.after(self._viewer.state.standings)
        return plan.next_race(so_far) if so_far and not so_far.over else plan.again()

    def play_on(self, patience: float) -> None:
        self._party.attend(patience)
        before, self._now = self._now, time.monotonic()
        self._viewer.advance(self._now - before)
        self._viewer.catch_up()
        if self._viewer.at_rest and self._party.present:
            self._host.let_time_pass(self._now - before)
        self._host.run_bots(may_move=self._viewer.at_rest)
        self._viewer.catch_up()
        if failure := self._host.failure:
            raise BotFailed(f"the bot of {failure.seat.colour} failed: {failure.cause}")
        for colour, seconds in self._party.attendance.until_a_bot_drives.items():
            if seconds <= 0:
                self._party.attendance.lend(colour)
