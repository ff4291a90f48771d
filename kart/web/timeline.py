"""A race as a page plays it: movements, sounds and words, each with its time in seconds.

`page/types.js` describes the data.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from kart.host.seats import Seat
from kart.rules.events import Event
from kart.rules.state import State
from kart.telling import names
from kart.telling.race.script import RACE_SCRIPT, RaceMoment
from kart.telling.race.table.motion import figures_at, passing_figures, token_figures
from kart.telling.race.table.pieces import Figure
from kart.telling.script import Moment
from kart.track.geometry.pose import Point
from kart.web.channels import shown_at
from kart.web.keyframes import Keyframes

_STEP = 1 / 50
"""s between looks at a movement."""
_TURNS_TEXT_ROUND = {"R", "AL", "AN", "RLE", "RLO", "LRE", "LRO", "RLI", "LRI", "FSI"}
"""Unicode's bidirectional classes."""


class TimedLine(NamedTuple):
    time: float
    colour: str | None
    text: str
    action: int


class Sequel(NamedTuple):
    """For a race under way, where the page knows the table already."""

    exits: tuple[Point, ...]
    pace: float
    """How many times faster all is shown but the humans' turns."""


class PageTimeline:
    """It is given only what its page may know, and words it in the language being spoken."""

    def __init__(
        self, state: State, seats: Mapping[str, Seat], sequel: Sequel | None = None
    ) -> None:
        """A sequel leaves out what stands still, and keeps nobody waiting for a human's flick."""
        self._moment: RaceMoment = Moment(state, exits=sequel.exits if sequel else ())
        self._seats = dict(zip(seats, with_names_isolated(seats.values()), strict=True))
        self._sequel, self._clock = sequel, 0.0
        self._keyframes = Keyframes(_on_the_table(self._moment) if sequel else {})
        self._channels: dict[str, list[tuple[float, object]]] = {}
        self._cues: list[tuple[float, str, float]] = []
        self.log: list[TimedLine] = []
        self.rests: list[float] = []
        """When the table is as it was after each number of actions."""
        self._rest()

    @property
    def drawings(self) -> list[str]:
        return self._keyframes.drawings

    @property
    def sounds(self) -> set[str]:
        return {name for _time, name, _loudness in self._cues}

    def add(self, happened: Iterable[Event]) -> None:
        """The events of one action."""
        for event in happened:
            self._play(event)
        self._rest()

    def end_with(self, caption: str) -> None:
        self._channels["caption"].append((self.rests[-1], caption))

    def as_data(self) -> dict[str, Any]:
        return {
            "rests": self.rests,
            "drawings": self.drawings,
            "figures": self._keyframes.as_data(),
            "channels": self._channels,
            "cues": sorted(self._cues),
            "log": self.log,
        }

    def _play(self, event: Event) -> None:
        state, moments = self._moment.state, list(self._moments_of(event))
        times = [round(self._clock + _STEP * index, 3) for index in range(len(moments))]
        if len(moments) > 1:
            self._keyframes.add(times, [_on_the_table(moment) for moment in moments])
            after_the_aim = next(index for index, each in enumerate(moments) if each.time >= 0)
            for index in (0, after_the_aim):
                self._show(times[index], moments[index])
        for cue in RACE_SCRIPT.cues(state, event):
            time = float(np.interp(cue.time, [moment.time for moment in moments], times))
            self._cues.append((round(time, 3), cue.name, round(cue.loudness, 2)))
        self._clock, self._moment = times[-1], RACE_SCRIPT.after(self._moment, event)
        name = partial(names.name_among, self._seats.values())
        for line in RACE_SCRIPT.lines(state, event, name):
            self.log.append(TimedLine(self._clock, line.colour, line.text, len(self.rests)))

    def _moments_of(self, event: Event) -> Iterator[RaceMoment]:
        """A step apart on the screen, which shows a jump slowly. The last is at its very end."""
        duration = RACE_SCRIPT.duration(event)
        live, active = self._sequel, self._moment.state.active
        time = -RACE_SCRIPT.lead_in(event, lambda each: bool(live) and self._seats[each].is_human)
        pace = live.pace if live and not (active and self._seats[active].is_human) else 1
        moment = replace(self._moment, event=event, time=time, duration=duration)
        while moment.time < duration:
            yield moment
            speed = RACE_SCRIPT.pace(moment) * RACE_SCRIPT.hurried(moment, pace)
            moment = replace(moment, time=moment.time + _STEP * speed)
        yield replace(moment, time=duration)

    def _rest(self) -> None:
        self._keyframes.add([self._clock], [_on_the_table(self._moment)])
        self._show(self._clock, self._moment)
        self.rests.append(self._clock)
        # So a page can stop here, with nothing of the next action shown.
        self._clock = round(self._clock + _STEP, 3)

    def _show(self, time: float, moment: RaceMoment) -> None:
        for name, value in shown_at(moment, self._seats).items():
            changes = self._channels.setdefault(name, [])
            if not changes or changes[-1][1] != value:
                changes.append((time, value))


def with_names_isolated(seats: Iterable[Seat]) -> list[Seat]:
    """A browser would let an Arabic or Hebrew name reorder the sentence that it stands in."""
    return [
        seat
        if _TURNS_TEXT_ROUND.isdisjoint(map(unicodedata.bidirectional, seat.name))
        else replace(seat, name=f"\N{FIRST STRONG ISOLATE}{seat.name}\N{POP DIRECTIONAL ISOLATE}")
        for seat in seats
    ]


def _on_the_table(moment: RaceMoment) -> dict[str, Figure]:
    tokens = {f"{each.art} {each.pose.at}": each for each in token_figures(moment)}
    passing = {f"passing {index}": each for index, each in enumerate(passing_figures(moment))}
    return {**tokens, **figures_at(moment), **passing}
