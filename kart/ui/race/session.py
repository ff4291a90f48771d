"""A race at the screen: with Bonus hands, flicks shown again, and flicks taken back."""

from kart.host.seats import Aim, Plan
from kart.host.sitting import Sitting
from kart.rules.actions import Decline, Flick, Rescue
from kart.rules.events import CardsRevealed, Event, Flicked
from kart.rules.kit import Card
from kart.rules.pending import RevealOffer
from kart.rules.state import State
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.ui.draw.moment import Moment
from kart.ui.play.session import Session
from kart.ui.race.playback import RacePlayback
from kart.ui.race.reveal import FACE_DOWN_TIME
from kart.ui.race.trial import Trial

_SLOW_MOTION = 0.3


class RaceSession(Session[Plan, State, Event, View, Moment]):
    def __init__(self, sitting: Sitting[Plan]) -> None:
        self._rerun: RacePlayback | None = None
        super().__init__(sitting)
        if self.plan.time_trial and any(
            seat.aim is Aim.PATH or not seat.is_human for seat in self.plan.seats
        ):
            sitting.note_aid()
        self.trial = Trial(sitting) if self.plan.time_trial else None
        if self.trial:
            self.trial.settle()

    @property
    def mover(self) -> View | None:
        return None if self._rerun else super().mover

    @property
    def moment(self) -> Moment:
        """What is on the table now."""
        return (self._rerun or self.playback).moment

    @property
    def rerunning(self) -> bool:
        return self._rerun is not None

    @property
    def offers_take_back(self) -> bool:
        """A result stands. That of a time trial is kept before its last slide has been shown."""
        decided = self.over or (self.trial is not None and self.trial.result is not None)
        return self.plan.allows_take_back and not decided

    def hand(self, colour: Colour) -> tuple[Card, ...]:
        """That player's Bonus cards, as far as the screen has got."""
        return self.known_to(colour).players[colour].bonus

    def stop(self) -> None:
        self._rerun = None
        super().stop()

    def update(self, seconds: float) -> bool:
        if self._rerun:
            self._rerun.advance(seconds * _SLOW_MOTION)
            self._rerun = self._rerun if self._rerun.busy else None
            return True
        changed = super().update(seconds)
        self._hurry_to_an_offer()
        return changed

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
            self._rerun = RacePlayback(flick[0], lambda colour: False)
            self._rerun.add([flick[1]])

    def flick_to_take_back(self) -> int | None:
        """How many actions came before the last flick or rescue by a human."""
        steps = list(enumerate(self._race.match.steps)) if self.offers_take_back else []
        own = (
            n
            for n, step in reversed(steps)
            if isinstance(step.action, Flick | Rescue) and step.player in self.humans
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

    def _playback_from(self, state: State) -> RacePlayback:
        return RacePlayback(state, self._is_bot)

    def _catch_up(self) -> None:
        super()._catch_up()
        if self.trial:
            self.trial.settle()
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
