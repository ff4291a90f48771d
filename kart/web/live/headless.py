"""Hosting with no window. What a host would decide there is decided here by rule."""

import time
from collections.abc import Callable
from contextlib import closing

from kart.host import starting
from kart.host.host import Host
from kart.host.roster import BotFailed
from kart.host.seats import Plan
from kart.telling.playback import BRISK
from kart.telling.race.script import RACE_SCRIPT, RaceViewer
from kart.telling.viewer import Viewer
from kart.web.live.party import Party
from kart.web.live.room import missing

LONGEST_ABSENCE = 120.0
"""s for which a race waits for a guest who is away, while another is there. A bot then drives."""
_TICK = 0.02


def host_races(party: Party, resumed: Host | None, on_start: Callable[[Host], object]) -> None:
    """One after another, for ever. Raises BotFailed."""
    party.pace, party.for_a_rematch = BRISK, set()
    while party.seating.free and not resumed:
        party.attend(_TICK)
    host = resumed or starting.start(party.seating.plan)
    while True:
        with closing(host):
            race = HeadlessRace(party, host)
            on_start(host)
            while not race.is_done:
                race.play_on(_TICK)
        host = starting.start(race.next_plan())


class HeadlessRace:
    def __init__(
        self, party: Party, host: Host, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._party, self._host, self._clock = party, host, clock
        party.follow(host)
        host.think_apart()
        self._viewer: RaceViewer = Viewer(host, RACE_SCRIPT, seats=())
        """Nobody sees it. It holds each bot back until the pages have shown the last move."""
        self._viewer.pace = party.pace
        self._now, self._waited = clock(), 0.0

    @property
    def is_done(self) -> bool:
        """Whether it is over, and every guest who is there wants another."""
        present, wishes = self._party.present, self._party.for_a_rematch or set()
        return self._viewer.over and bool(present) and present <= wishes

    def next_plan(self) -> Plan:
        plan = self._party.seating.plan
        so_far = plan.championship and plan.championship.after(self._viewer.state.standings)
        return plan.next_race(so_far) if so_far and not so_far.over else plan.again()

    def play_on(self, patience: float) -> None:
        self._party.attend(patience)
        before, self._now = self._now, self._clock()
        self._viewer.advance(self._now - before)
        self._viewer.catch_up()
        self._host.run_bots(may_move=self._viewer.at_rest)
        self._viewer.catch_up()
        if failure := self._host.failure:
            raise BotFailed(f"the bot of {failure.seat.colour} failed: {failure.cause}")
        self._mind_the_absent(self._now - before)

    def _mind_the_absent(self, seconds: float) -> None:
        seating, present = self._party.seating, self._party.present
        for colour in present:
            if seating.guests[colour].lent:
                seating.lend(colour, False)
        seat = missing(seating, present) if present else None
        self._waited = self._waited + seconds if seat else 0
        if seat and self._waited > LONGEST_ABSENCE:
            seating.lend(seat.colour)
            self._waited = 0
