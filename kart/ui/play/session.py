"""A game at the screen: the referee, the bots' worker, and the playback that trails them."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any, Generic

from kart.host.games import SomePlan
from kart.host.referee import State
from kart.host.roster import BotFailed
from kart.host.seats import HUMAN, Seat
from kart.host.sitting import Sitting
from kart.host.worker import BotWorker
from kart.match.game import Event, View
from kart.match.recorder import Recorder
from kart.match.refusal import IllegalAction
from kart.telling import names
from kart.track.pieces import Colour
from kart.ui.play.playback import Playback, Shown

HURRY = 4
"""How many times faster the bots' turns are shown, on request."""


@dataclass(frozen=True)
class Failure:
    colour: Colour
    cause: str


class Session(ABC, Generic[SomePlan, State, Event, View, Shown]):
    """The screen sees the game only through here, and so only as players and onlookers do."""

    def __init__(self, sitting: Sitting[SomePlan]) -> None:
        self.hurry = False
        self.skipping = False
        """Whether nothing is shown until a human is next to decide."""
        self.frozen = False
        """Whether nobody may move."""
        self.failure: Failure | None = None
        self.answers = 0
        """How many actions the humans have made at this screen."""
        self._sitting, self._race = sitting, sitting.race
        self._worker = BotWorker(self.plan.game) if any(map(self._is_bot, self.seats)) else None
        self._thinking: Colour | None = None
        self._start_showing()

    @abstractmethod
    def _playback_from(self, state: State) -> Playback[State, Event, Shown]: ...

    def name(self, colour: str) -> str:
        return names.name_among(self.seats, colour)

    @property
    def plan(self) -> SomePlan:
        return self._sitting.plan

    @property
    def seats(self) -> dict[str, Seat]:
        return {seat.colour: seat for seat in self.plan.seats}

    @property
    def recorder(self) -> Recorder:
        return self._sitting.recorder

    @property
    def actions(self) -> int:
        """How many the referee has taken, shown yet or not."""
        return len(self._race.match.steps)

    @property
    def state(self) -> State:
        """As far as the screen has got."""
        state: State = self.playback.moment.state
        return state

    @property
    def over(self) -> bool:
        return self.state.over

    @property
    def humans(self) -> list[Colour]:
        return [seat.colour for seat in self.seats.values() if seat.is_human]

    @property
    def mover(self) -> View | None:
        """The view of the human who is to decide now, once the screen has caught up."""
        colour = next((c for c in self._race.waiting if not self._is_bot(c)), None)
        held = self.playback.busy or self.frozen
        return None if held or colour is None else self.view(colour)

    def view(self, colour: Colour) -> View:
        if colour not in self._views:
            self._views[colour] = self._race.view(colour)
        return self._views[colour]

    def known_to(self, colour: Colour) -> State:
        """The state with that player's secrets, as far as the screen has got."""
        (state, known), shown = self._own[colour], len(self.playback.history)
        news = self._race.events(colour, len(self._race.match.opening) + known)[: shown - known]
        caught_up: State = reduce(self._race.match.game.evolve, news, state)
        self._own[colour] = (caught_up, shown)
        return caught_up

    def play(self, colour: Colour, action: Any) -> None:
        """Raises IllegalAction."""
        self._race.play(colour, action)
        self.answers += not self._is_bot(colour)
        self._catch_up()

    def stop(self) -> None:
        """End the race as it stands."""
        self._dismiss_bots()
        self.failure = None
        if self._race.waiting:
            self._race.stop()
            self._catch_up()
        while self.playback.busy:
            self.playback.skip()

    def update(self, seconds: float) -> bool:
        """True if there is something new to draw."""
        was_busy, shown = self.playback.busy, self._shown
        hurried = self.hurry and (self.state.active is None or self._is_bot(self.state.active))
        self.playback.advance(seconds * HURRY if hurried else seconds)
        while self.skipping and self.playback.busy:
            self.playback.skip()
        self.skipping &= self.mover is None
        if self.failure or self.frozen:
            return was_busy
        self._consult_bots()
        return was_busy or self._shown != shown or self.failure is not None

    def retry(self) -> None:
        """Give the bot that failed another go, in a new process."""
        self.failure = None

    def take_over(self) -> None:
        """A human takes the seat of the bot that failed."""
        if self.failure:
            seat = replace(self.seats[self.failure.colour], driver=HUMAN)
            self._sitting.reseat(tuple((self.seats | {seat.colour: seat}).values()))
            self.failure = None

    def close(self) -> None:
        self._dismiss_bots()
        self._sitting.close()

    def _start_showing(self) -> None:
        """From where the race stands, with all that came before already in the log."""
        race, match = self._race, self._race.match
        self.playback = self._playback_from(race.view(None).state)
        told = (pair for index in range(len(match.steps)) for pair in match.told(index))
        self.playback.history += [
            (match.game.view(state, None).state, match.game.seen(event, None))
            for state, event in told
        ]
        self._shown = len(race.events(None))
        self._own = {c: (race.view(c).state, len(self.playback.history)) for c in self.seats}
        """For each player, their own view after so many of the events that were shown."""
        self._views: dict[str, View] = {}

    def _dismiss_bots(self) -> None:
        if self._worker:
            self._worker.close()
        self._worker = self._thinking = None

    def _is_bot(self, colour: str) -> bool:
        return not self.seats[colour].is_human

    def _catch_up(self) -> None:
        news = self._race.events(None, self._shown)
        self._shown += len(news)
        self._views.clear()
        self.playback.add(news)

    def _consult_bots(self) -> None:
        """A bot thinks while the last move is still being shown, and moves when that is over."""
        if self._thinking is None:
            self._thinking = next(filter(self._is_bot, self._race.waiting), None)
            if self._thinking:
                self._worker = self._worker or BotWorker(self.plan.game)
                self._worker.ask((self.seats[self._thinking].driver, self.view(self._thinking)))
        elif self._worker and not self.playback.busy and self._worker.ready:
            colour, self._thinking = self._thinking, None
            try:
                self.play(
                    colour, self.plan.as_made(self._worker.answer(), self._race, self.seats[colour])
                )
            except (BotFailed, IllegalAction) as error:
                self._dismiss_bots()
                self.failure = Failure(colour, str(error))
