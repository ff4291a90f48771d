"""The one authority over a match in progress. It needs no window, and any thread may call it."""

import contextlib
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from kart.host.bot_seats import BotSeats, Failure
from kart.host.games import AnyPlan
from kart.host.hints import Adviser
from kart.host.recordings import recorded_seats
from kart.host.roster import STAND_IN
from kart.host.seats import Aim, Plan, Seat, is_not_worth_asking, shaken
from kart.host.step_ids import StepIds
from kart.host.time_trial import Trial, judged, trial_of
from kart.host.turn_clock import TurnClock
from kart.host.updates import Move, Start, Update
from kart.host.worker import InlineBots, Thinker
from kart.match import recording
from kart.match.match import AnyMatch, Step
from kart.match.recorder import Recorder
from kart.match.refusal import IllegalAction, Refusal
from kart.match.secret import HIDDEN
from kart.rules.actions import Decline, Flick, Rescue
from kart.rules.driving import slide_of
from kart.track.model.pieces import Colour

STALE = Refusal("stale", "the game has moved on since that step")
NOT_YOUR_SEAT = Refusal("not_your_seat", "no human has that seat")
NOT_ALLOWED = Refusal("aid_not_allowed", "that help is not on offer now")


class Host:
    """Players reach it by `submit`, `take_back`, `ask_for_a_hint` and `updates`.

    The rest is for whoever started it. Close it, to let another have its file.
    """

    def __init__(
        self,
        plan: AnyPlan,
        match: AnyMatch | None = None,
        recorder: Recorder | None = None,
        aided: bool = False,
        first_step: int = 0,
    ) -> None:
        """`first_step` must be past all the ids that an earlier host of this match gave out."""
        self.plan, self.recorder = plan, recorder
        self.match: AnyMatch = match or plan.start()
        self._drivers = plan.seats
        """Whoever comes or goes after the finish didn't drive the race, and is not among these."""
        self._aided = aided
        """Whether a human has had help, which voids a time trial."""
        self._lock, self._ids = threading.RLock(), StepIds(first_step)
        self._views: dict[str | None, object] = {}
        self._closed = False
        self._thinks: Callable[[str], Thinker] = InlineBots
        self._bots = BotSeats(self._new_thinker)
        self._advisers = {str(seat.colour): Adviser(self._new_thinker) for seat in plan.seats}
        self._clock = TurnClock(plan.turn_limit)
        self._follow_the_turn()
        self._trial: Trial | None = None
        if isinstance(plan, Plan) and plan.time_trial:
            self._trial = trial_of(plan, self.match.state.settings.laps)
        self._mind_the_trial()

    def submit(self, seat: str, step: int, action: object) -> None:
        """`step` is that of the update that the player was looking at. Raises IllegalAction."""
        with self._lock:
            self._admit(seat, step)
            self._play(seat, action)

    def take_back(self, seat: str, step: int) -> None:
        """Undo the seat's last flick, and all that followed it. Raises IllegalAction."""
        with self._lock:
            self._admit(seat, step)
            if (steps := self._step_to_take_back(seat)) is None:
                raise IllegalAction(NOT_ALLOWED)
            self._aided = True
            self._record(recording.rewind_line(steps))
            self.match.rewind(steps)
            self._ids.take_back()
            self._bots.start_afresh()
            self._ask_anew(but=set())

    def ask_for_a_hint(self, seat: str, step: int) -> None:
        """It comes in that seat's updates, until they have decided. Raises IllegalAction."""
        with self._lock:
            self._admit(seat, step)
            if not (self.plan.allows_hints and seat in self.match.state.waiting):
                raise IllegalAction(NOT_ALLOWED)
            self._record_aid()
            self._mind_the_trial()
            self._advisers[seat].ask(self._view(seat))

    def updates(self, seat: str | None, since: int | None = None) -> Update[Any, Any, Any]:
        """What that seat, or with None an onlooker, may know of all that followed the step."""
        with self._lock:
            match, start, view = self.match, None, self._view(seat)
            if (new := None if since is None else self._ids.steps_since(since)) is None:
                new = len(match.steps)
                bare = match.game.view(match.bare, seat).state
                start = Start(bare, match.seen(match.opening, seat))
            return Update(
                step=self._ids.now,
                view=view,
                moves=tuple(self._as_seen(s, seat) for s in match.steps[len(match.steps) - new :]),
                start=start,
                taken_back=start is not None and since is not None,
                seats=self._drivers,
                offers_take_backs=self.plan.allows_take_back,
                may_take_back=seat is not None and self._step_to_take_back(seat) is not None,
                offers_hints=self.plan.allows_hints,
                hint=self._advisers[seat].hint() if seat else None,
                trial=self._trial,
            )

    def actions_of(self, seat: str) -> int:
        """How many that seat has made in this match."""
        with self._lock:
            return sum(step.player == seat for step in self.match.steps)

    @property
    def failure(self) -> Failure | None:
        """No bot moves until it is retried, or its seat is taken."""
        return self._bots.failure

    @property
    def closed(self) -> bool:
        return self._closed

    def think_with(self, thinker: Callable[[str], Thinker]) -> None:
        """It is given the game's name. At first, bots think in the thread that runs them."""
        with self._lock:
            self._thinks = thinker
            self._bots.close()
            if not all(seat.is_human for seat in self.plan.seats):
                self._bots.wake()

    def run_bots(self, may_move: bool = True) -> bool:
        """Set the next bot thinking, and let it move if it has decided. True if one has moved."""
        with self._lock:
            if self._closed:
                return False
            if self._bots.idle and (seat := next(iter(self._waiting(humans=False)), None)):
                self._bots.ask(seat, self._view(seat.colour))
            if not may_move:
                self._bots.get_ready(self._prepare)
            return may_move and self._bots.move_if_ready(self._play_as_made)

    def let_time_pass(self, seconds: float) -> None:
        """For the turn's time limit. Call it only while the players see the table at rest."""
        with self._lock:
            self._clock.run(seconds, [seat.colour for seat in self._waiting(humans=True)])

    @property
    def seconds_left(self) -> dict[Colour, int]:
        """For each human who is to decide, if there is a limit. At 0, a bot decides for them."""
        with self._lock:
            waiting = self.match.state.waiting
            humans = (s.colour for s in self.plan.seats if s.is_human and s.colour in waiting)
            return {c: left for c in humans if (left := self._clock.left(c)) is not None}

    def retry(self) -> None:
        with self._lock:
            self._bots.start_afresh()

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        with self._lock:
            if seats != self.plan.seats:
                self.plan = _reseated(self.plan, seats)
                if not self.match.state.over:
                    self._drivers = seats
                    self._record(recording.seats_line(recorded_seats(seats)))
                self._bots.start_afresh()
                self._mind_the_trial()

    def save_again(self) -> None:
        """Try to write what the recording lacks, without waiting for the next action."""
        with self._lock:
            if self.recorder and not self._closed:
                self.recorder.append([])

    def stop(self) -> None:
        """End the match as it stands."""
        with self._lock:
            self._bots.start_afresh()
            if not (self._closed or self.match.state.over):
                self.match.stop()
                self._stepped(still_asked=set())

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._bots.close()
            for adviser in self._advisers.values():
                adviser.close()
            if self.recorder:
                self.recorder.close()

    def _admit(self, seat: str, step: int) -> None:
        if not any(each.colour == seat and each.is_human for each in self.plan.seats):
            raise IllegalAction(NOT_YOUR_SEAT)
        if self._closed or not self._ids.is_fresh(seat, step) or self._clock.left(seat) == 0:
            raise IllegalAction(STALE)

    def _prepare(self, seat: Seat, meant: Any) -> None:
        """A flick's slide is worked out ahead, so that no one frame does all of a move."""
        with contextlib.suppress(IllegalAction):
            if isinstance(self.plan, Plan) and isinstance(meant, Flick):
                made = shaken(meant, self.match.state, seat)
                assert isinstance(made, Flick)
                slide_of(self.match.state, seat.colour, made)

    def _play_as_made(self, seat: Seat, meant: Any) -> None:
        in_a_race = isinstance(self.plan, Plan)
        self._play(seat.colour, shaken(meant, self.match.state, seat) if in_a_race else meant)

    def _play(self, seat: str, action: object) -> None:
        others = set(self.match.state.waiting) - {seat}
        self.match.play(seat, action)
        self._stepped(others.intersection(self.match.state.waiting))
        if isinstance(self.plan, Plan) and is_not_worth_asking(self.match.state):
            for human in self._waiting(humans=True):
                self._play(human.colour, Decline())

    def _stepped(self, still_asked: set[str]) -> None:
        if self.recorder:
            self.recorder.append([recording.step_line(self.match, len(self.match.steps))])
        self._ids.move_on(still_asked)
        self._ask_anew(but=still_asked)

    def _ask_anew(self, but: set[str]) -> None:
        self._views.clear()
        self._follow_the_turn()
        for seat in self._advisers.keys() - but:
            self._advisers[seat].drop()
        self._mind_the_trial()

    def _follow_the_turn(self) -> None:
        self._clock.follow((self.match.state.round, self.match.state.active))

    def _mind_the_trial(self) -> None:
        if self._trial is None or self._trial.result or not isinstance(self.plan, Plan):
            return
        if any(seat.aim is Aim.PATH or not seat.is_human for seat in self.plan.seats):
            self._record_aid()
        self._trial = replace(self._trial, aided=self._aided)
        if self.match.state.over:
            self._trial = judged(self._trial, self.plan, self.match)

    def _record_aid(self) -> None:
        if not self._aided:
            self._aided = True
            self._record(recording.aid_line())

    def _record(self, line: dict[str, Any]) -> None:
        if self.recorder:
            self.recorder.append([line])

    def _step_to_take_back(self, seat: str) -> int | None:
        """Only the last human to have flicked may, and a result stands."""
        if self.plan.allows_take_back and not self.match.state.over:
            humans = [each.colour for each in self.plan.seats if each.is_human]
            for number in reversed(range(len(self.match.steps))):
                step = self.match.steps[number]
                if step.player in humans and isinstance(step.action, Flick | Rescue):
                    return number if step.player == seat else None
        return None

    def _waiting(self, humans: bool) -> list[Seat]:
        """A human whose time is up counts as a bot."""
        seats = (seat for seat in self.plan.seats if seat.colour in self.match.state.waiting)
        late = {colour for colour, seconds in self.seconds_left.items() if seconds == 0}
        driven = (replace(s, driver=STAND_IN) if s.colour in late else s for s in seats)
        return [seat for seat in driven if seat.is_human == humans]

    def _view(self, seat: str | None) -> object:
        """The same one until the next step, since a view keeps the options that it works out."""
        if seat not in self._views:
            self._views[seat] = self.match.view(seat)
        return self._views[seat]

    def _as_seen(self, step: Step[object, object], seat: str | None) -> Move[object]:
        secret = step.player != seat and isinstance(step.action, self.match.game.secret_actions)
        action = HIDDEN if secret else step.action
        return Move(step.player, action, self.match.seen(step.events, seat))

    def _new_thinker(self) -> Thinker:
        return self._thinks(self.plan.game)


def _reseated(plan: AnyPlan, seats: tuple[Seat, ...]) -> AnyPlan:
    """A player gets no hints just because a bot now drives for the others."""
    after = replace(plan, seats=seats)
    if isinstance(after, Plan) and after.hints is None and any(s.is_guest for s in plan.seats):
        return replace(after, hints=plan.allows_hints)
    return after
