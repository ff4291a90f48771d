"""A run as its moves alone, and deciding it again from those."""

import contextlib
from dataclasses import dataclass, replace
from typing import Self

from kart.host.best_runs import score_of
from kart.host.seats import HUMAN, LONGEST_NAME, Plan, Seat
from kart.language import _
from kart.match.refusal import IllegalAction
from kart.rules.actions import Action
from kart.rules.game import KART, RaceMatch
from kart.track.model.pieces import Colour
from kart.track.model.track import MAX_LAPS, Track

MOST_MOVES, MOST_RUNS = 200, 2
"""In a challenge. Each move is decided again as it is opened, and that must be quick."""
_HIGHEST_SCORE = 9999


class Unreadable(ValueError):
    """A challenge or a puzzle that can't be opened or made. The message says why."""


@dataclass(frozen=True)
class Run:
    name: str
    score: int
    moves: tuple[Action, ...]
    rules: int = KART.rules
    """Those that it was driven under."""

    @classmethod
    def of(cls, match: RaceMatch, name: str) -> Self:
        steps = [step for step in match.steps if step.action is not None]
        moves = tuple(step.action for step in steps if step.action is not None)
        return cls(name, score_of(match.state), moves, min(step.rules for step in steps))

    @property
    def is_checked(self) -> bool:
        """Once it has been through `checked`."""
        return self.rules == KART.rules


@dataclass(frozen=True)
class RunChallenge:
    track: Track
    laps: int
    runs: tuple[Run, ...]
    """The sender's; and in a reply, the run that it answers."""

    def in_reply_to(self, run: Run) -> Self:
        """With that run too, if there is room for its moves."""
        runs = (*self.runs, run)
        return replace(self, runs=runs) if _moves_in(runs) <= MOST_MOVES else self

    def within_the_limits(self) -> Self:
        """Raises Unreadable."""
        if not (1 <= self.laps <= MAX_LAPS and 1 <= len(self.runs) <= MOST_RUNS):
            raise Unreadable(_("it must have 1 to 99 laps, and one run or two"))
        if _moves_in(self.runs) > MOST_MOVES:
            raise Unreadable(_("it can have at most {limit} moves").format(limit=MOST_MOVES))
        if not all(0 <= run.score <= _HIGHEST_SCORE and 0 < run.rules < 256 for run in self.runs):
            raise Unreadable(_("it is damaged"))
        return self

    def checked(self) -> Self:
        """With each score taken from its moves. Raises Unreadable."""
        runs = self.within_the_limits().runs
        laps = self.track.laps_driven(self.laps)
        return replace(self, laps=laps, runs=tuple(_checked(run, self.track, laps) for run in runs))


def driven(moves: tuple[Action, ...], track: Track, laps: int) -> RaceMatch | None:
    """Under this version's rules. None unless the last move finishes it."""
    match = Plan(track, (Seat(Colour.BLUE, HUMAN),), laps, seed=0, time_trial=True).start()
    with contextlib.suppress(IllegalAction):
        for move in moves:
            match.play(Colour.BLUE, move)
        return match if match.state.finishers else None
    return None


def _moves_in(runs: tuple[Run, ...]) -> int:
    return sum(len(run.moves) for run in runs)


def _checked(run: Run, track: Track, laps: int) -> Run:
    """One from other rules that ends otherwise here keeps those rules, and so is unchecked."""
    match, run = driven(run.moves, track, laps), replace(run, name=run.name[:LONGEST_NAME])
    if match and (run.is_checked or score_of(match.state) == run.score):
        return replace(run, score=score_of(match.state), rules=KART.rules)
    if run.is_checked:
        raise Unreadable(_("its moves don’t lead to the finish of this track"))
    return run
