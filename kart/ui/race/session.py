"""A race at the screen: the referee, the bots' worker, and the playback that trails them."""

from dataclasses import dataclass, replace

from kart.match.recorder import Recorder
from kart.match.refusal import IllegalAction
from kart.rules.actions import Action, Decline, Flick
from kart.rules.events import CardsRevealed, Flicked
from kart.rules.evolve import evolve_all
from kart.rules.kit import Card
from kart.rules.pending import RevealOffer
from kart.rules.state import Phase, State
from kart.rules.view import View, seen, view_of
from kart.runner.roster import BotFailed
from kart.runner.seats import HUMAN, Aim, Plan, Seat, shaken
from kart.runner.sitting import Sitting
from kart.runner.worker import BotWorker
from kart.track.pieces import Colour
from kart.ui.draw.moment import Moment
from kart.ui.race.playback import Playback
from kart.ui.race.reveal import FACE_DOWN_TIME

_SLOW_MOTION = 0.3
HURRY = 4
"""How many times faster the bots' turns are shown, on request."""


@dataclass(frozen=True)
class Failure:
    colour: Colour
    cause: str


class Session:
    """The screen sees the race only through here, and so only as players and onlookers do."""

    def __init__(self, sitting: Sitting) -> None:
        self.hurry = False
        self.skipping = False
        """Whether nothing is shown until a human is next to decide."""
        self.frozen = False
        """Whether nobody may move."""
        self.failure: Failure | None = None
        self._sitting, self._race = sitting, sitting.race
        self._worker = BotWorker() if any(map(self._is_bot, self.seats)) else None
        self._thinking: Colour | None = None
        self._rerun: Playback | None = None
        self._start_showing()
        if self.plan.time_trial and any(
            seat.aim is Aim.PATH or not seat.is_human for seat in self.plan.seats
        ):
            sitting.note_aid()

    @property
    def plan(self) -> Plan:
        return self._sitting.plan

    @property
    def seats(self) -> dict[str, Seat]:
        return {seat.colour: seat for seat in self.plan.seats}

    @property
    def recorder(self) -> Recorder:
        return self._sitting.recorder

    @property
    def moment(self) -> Moment:
        """What is on the table now."""
        return (self._rerun or self.playback).moment

    @property
    def actions(self) -> int:
        """How many the referee has taken, shown yet or not."""
        return len(self._race.match.steps)

    @property
    def rerunning(self) -> bool:
        return self._rerun is not None

    @property
    def state(self) -> State:
        """As far as the screen has got."""
        return self.playback.moment.state

    @property
    def over(self) -> bool:
        return self.state.phase is Phase.OVER

    @property
    def humans(self) -> list[Colour]:
        return [seat.colour for seat in self.seats.values() if seat.is_human]

    @property
    def mover(self) -> View | None:
        """The view of the human who is to decide now, once the screen has caught up."""
        colour = next((c for c in self._race.waiting if not self._is_bot(c)), None)
        held = self.playback.busy or self._rerun or self.frozen
        return None if held or colour is None else self.view(colour)

    def view(self, colour: Colour) -> View:
        if colour not in self._views:
            self._views[colour] = self._race.view(colour)
        return self._views[colour]

    def hand(self, colour: Colour) -> tuple[Card, ...]:
        """That player's Bonus cards, as far as the screen has got."""
        (state, known), shown = self._own[colour], len(self.playback.history)
        state = evolve_all(state, self._race.events(colour, self._first + known)[: shown - known])
        self._own[colour] = (state, shown)
        return state.players[colour].bonus

    def play(self, colour: Colour, action: Action) -> None:
        """Raises IllegalAction."""
        self._race.play(colour, action)
        self._catch_up()

    def stop(self) -> None:
        """End the race as it stands."""
        self._dismiss_bots()
        self.failure = self._rerun = None
        if self._race.waiting:
            self._race.stop()
            self._catch_up()
        while self.playback.busy:
            self.playback.skip()

    def update(self, seconds: float) -> bool:
        """True if there is something new to draw."""
        if self._rerun:
            self._rerun.advance(seconds * _SLOW_MOTION)
            self._rerun = self._rerun if self._rerun.busy else None
            return True
        was_busy, shown = self.playback.busy, self._shown
        hurried = self.hurry and (self.state.active is None or self._is_bot(self.state.active))
        self.playback.advance(seconds * HURRY if hurried else seconds)
        while self.skipping and self.playback.busy:
            self.playback.skip()
        self.skipping &= self.mover is None
        self._hurry_to_an_offer()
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

    def last_flick(self) -> tuple[State, Flicked] | None:
        shown = reversed(self.playback.history)
        return next(((state, event) for state, event in shown if isinstance(event, Flicked)), None)

    def note_aid(self) -> None:
        self._sitting.note_aid()

    def skip(self) -> None:
        """To the end of what is being shown."""
        if self._rerun:
            self._rerun = None
        else:
            self.playback.skip()

    def rerun(self, flick: tuple[State, Flicked] | None = None) -> None:
        """Show a flick again in slow motion, by default the last; or stop. The race waits."""
        flick, was_running, self._rerun = flick or self.last_flick(), self.rerunning, None
        if flick and not was_running:
            self._rerun = Playback(flick[0], lambda colour: False)
            self._rerun.add([flick[1]])

    def flick_to_take_back(self) -> int | None:
        """How many actions came before the last flick by a human."""
        steps = list(enumerate(self._race.match.steps)) if self.plan.allows_take_back else []
        own = (
            n
            for n, step in reversed(steps)
            if isinstance(step.action, Flick) and step.player in self.humans
        )
        return next(own, None)

    def take_back(self) -> None:
        """Whatever followed that flick is undone with it."""
        if (actions := self.flick_to_take_back()) is not None:
            if self._thinking:
                self._dismiss_bots()
            self._sitting.rewind(actions)
            self._rerun = None
            self._start_showing()

    def close(self) -> None:
        self._dismiss_bots()
        self._sitting.close()

    def _start_showing(self) -> None:
        """From where the race stands, with all that came before already in the log."""
        race, match = self._race, self._race.match
        self.playback = Playback(race.view(None).state, self._is_bot)
        told = (pair for index in range(len(match.steps)) for pair in match.told(index))
        self.playback.history += [
            (view_of(state, None).state, seen(event, None)) for state, event in told
        ]
        self._shown, self._first = len(race.events(None)), len(match.opening)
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
        state = self._race.view(None).state
        if (
            state.order
            and state.prompt == RevealOffer(state.order[0])
            and not self._is_bot(state.order[0])
        ):
            # Whoever plays first can use the ability in their turn just as well.
            self.play(state.order[0], Decline())

    def _hurry_to_an_offer(self) -> None:
        """A human who is offered an ability gets its button as soon as the cards are up."""
        moment = self.playback.moment
        if isinstance(moment.event, CardsRevealed) and moment.time > FACE_DOWN_TIME:
            prompt = self._race.view(None).state.prompt
            if prompt and not self._is_bot(prompt.colour):
                self.playback.skip()

    def _consult_bots(self) -> None:
        """A bot thinks while the last move is still being shown, and moves when that is over."""
        if self._thinking is None:
            self._thinking = next(filter(self._is_bot, self._race.waiting), None)
            if self._thinking:
                self._worker = self._worker or BotWorker()
                self._worker.ask((self.seats[self._thinking].driver, self.view(self._thinking)))
        elif self._worker and not self.playback.busy and self._worker.ready:
            colour, self._thinking = self._thinking, None
            try:
                self.play(colour, shaken(self._worker.answer(), self._race, self.seats[colour]))
            except (BotFailed, IllegalAction) as error:
                self._dismiss_bots()
                self.failure = Failure(colour, str(error))
