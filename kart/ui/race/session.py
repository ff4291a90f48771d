"""A race at the screen: the referee, the bots' worker, and the playback that trails them."""

from dataclasses import dataclass

from kart.match.refusal import IllegalAction
from kart.rules.actions import Action
from kart.rules.events import CardsRevealed
from kart.rules.evolve import evolve_all
from kart.rules.kit import Card
from kart.rules.state import Phase, State
from kart.rules.view import View
from kart.runner.seats import HUMAN, Plan, Seat, shaken
from kart.runner.worker import BotFailed, BotWorker
from kart.track.pieces import Colour
from kart.ui.race.playback import Playback
from kart.ui.race.reveal import FACE_DOWN_TIME

HURRY = 4
"""How many times faster the bots' turns are shown, on request."""


@dataclass(frozen=True)
class Failure:
    colour: Colour
    cause: str


class Session:
    """The screen sees the race only through here, and so only as players and onlookers do."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.seats: dict[str, Seat] = {seat.colour: seat for seat in plan.seats}
        self.hurry = False
        self.failure: Failure | None = None
        self._race = plan.start()
        self.playback = Playback(self._race.view(None).state, self._is_bot)
        self._shown = len(self._race.events(None))
        self._first = self._shown
        self._own = {colour: (self._race.view(colour).state, 0) for colour in self.seats}
        """For each player, their own view after so many of the events that were shown."""
        self._views: dict[str, View] = {}
        self._worker = BotWorker() if any(map(self._is_bot, self.seats)) else None
        self._thinking: Colour | None = None

    @property
    def state(self) -> State:
        """What is on the screen now."""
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
        return None if self.playback.busy or colour is None else self.view(colour)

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
        self.close()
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
        self._hurry_to_an_offer()
        if self.failure:
            return was_busy
        self._consult_bots()
        return was_busy or self._shown != shown or self.failure is not None

    def retry(self) -> None:
        """Give the bot that failed another go, in a new process."""
        self.failure = None

    def take_over(self) -> None:
        """A human takes the seat of the bot that failed."""
        if self.failure:
            seat = self.seats[self.failure.colour]
            self.seats[seat.colour] = Seat(seat.colour, HUMAN, seat.name)
            self.failure = None

    def close(self) -> None:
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
                self._worker.ask(self.seats[self._thinking].driver, self.view(self._thinking))
        elif self._worker and not self.playback.busy:
            colour = self._thinking
            try:
                if (action := self._worker.answer()) is not None:
                    self._thinking = None
                    self.play(colour, shaken(action, self._race, self.seats[colour]))
            except (BotFailed, IllegalAction) as error:
                self.close()
                self.failure = Failure(colour, str(error))
