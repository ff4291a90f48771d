"""One player's review: their costliest moves, and their best flick."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from kart.host.recordings import Recording
from kart.language import _, speaking
from kart.review import words
from kart.review.verdicts import PlayedMove, Verdict, is_judged, moves_of
from kart.rules import actions
from kart.rules.game import KART
from kart.telling import names
from kart.track.pieces import Colour
from kart.track.pose import Point, Pose

_COSTLIEST = 3
_WORTH_SAYING = 0.3
"""Points. Par itself is no surer than this."""


@dataclass(frozen=True)
class Route:
    """Where a move takes the kart."""

    path: tuple[Point, ...]
    """Empty for a steer."""
    end: Pose


@dataclass(frozen=True)
class Finding:
    number: int
    """The action's."""
    colour: Colour
    heading: str
    points: str
    """What was lost. Empty for the best flick."""
    text: str
    played: Route | None
    better: Route | None = None


def objection_to(recording: Recording) -> str:
    """Why it has no review and no page, if so."""
    is_a_race = recording.header.game == KART.name
    return "" if is_a_race else _("Only a kart race has a review, highlights or a page.")


def caveat_of(recording: Recording) -> str:
    older = any(step.rules != KART.rules for step in recording.story.steps)
    return _("It was raced under other rules. Better moves go by today’s.") * older


class Review:
    """It fills up as verdicts are added, which may be made anywhere, by `judge`."""

    def __init__(self, recording: Recording, colour: Colour) -> None:
        self.colour = colour
        self.verdicts: list[Verdict] = []
        self._name = partial(names.name_among, {str(s.colour): s for s in recording.plan.seats})
        moves = filter(is_judged, moves_of(recording.story, colour))
        # Par is quickest to work out near the finish, so the first findings come sooner.
        self._moves = list(moves)[::-1]
        self._by_number = {move.number: move for move in self._moves}

    @property
    def next_move(self) -> PlayedMove | None:
        """That awaits its verdict."""
        judged = len(self.verdicts)
        return self._moves[judged] if judged < len(self._moves) else None

    @property
    def done(self) -> float:
        """From 0 to 1."""
        return len(self.verdicts) / len(self._moves) if self._moves else 1.0

    @property
    def total(self) -> float:
        return sum(verdict.loss for verdict in self.verdicts)

    def summary(self, language: str) -> str:
        with speaking(language):
            if not self._moves:
                return _("No move to review.")
            return _("{points} lost in all").format(points=names.some_points(self.total))

    def findings(self, language: str) -> list[Finding]:
        """So far: the costliest first, and the best flick last."""
        with speaking(language):
            return list(self._findings())

    def _findings(self) -> Iterator[Finding]:
        by_loss = sorted(self.verdicts, key=lambda verdict: (-verdict.loss, verdict.number))
        costliest = [each for each in by_loss[:_COSTLIEST] if each.loss >= _WORTH_SAYING]
        for verdict in costliest:
            move = self._by_number[verdict.number]
            instead = PlayedMove.instead_of(move, verdict.better) if verdict.better else None
            better = _route_of(instead) if instead else None
            points = "−" + names.some_points(verdict.loss)
            text = words.fault_of(move, verdict, self._name)
            yield Finding(
                move.number, self.colour, _when(move), points, text, _route_of(move), better
            )
        for verdict in sorted(self.verdicts, key=lambda verdict: (-verdict.gain, verdict.number)):
            move = self._by_number[verdict.number]
            if verdict not in costliest and _is_praiseworthy(move):
                heading = _("Best flick") + " · " + _when(move)
                text = words.praise_of(move, self._name)
                yield Finding(move.number, self.colour, heading, "", text, _route_of(move))
                return


def _is_praiseworthy(move: PlayedMove) -> bool:
    return bool(move.flicked) and not words.mishap_of(move) and words.ground_gained(move) > 0


def _when(move: PlayedMove) -> str:
    state = move.view.state
    if state.settings.time_trial:
        return _("Move {number}").format(number=move.number)
    return _("Round {number}").format(number=state.round)


def _route_of(move: PlayedMove) -> Route | None:
    if move.flicked and (trail := move.flicked.slide.trails.get(move.colour)):
        return Route(tuple(frame.pose.at for frame in trail.keyframes), trail.end.pose)
    if isinstance(move.action, actions.Steer):
        return Route((), Pose(*move.view.poses[move.colour].at, move.action.heading))
    return None
