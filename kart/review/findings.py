"""One player's review: their costliest moves, and their best flick."""

from dataclasses import dataclass, replace
from functools import cache, partial

from kart.host.recordings import Recording
from kart.language import _, decimal, spoken
from kart.review import words
from kart.review.remedies import figures_of
from kart.review.verdicts import PlayedMove, Verdict, is_judged, moves_of
from kart.rules import actions
from kart.rules.game import KART
from kart.telling import names
from kart.telling.race.results import spoils_a_flick
from kart.telling.race.table.marks import landing, ring
from kart.telling.race.table.shapes import Mark
from kart.theme import WHITE
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import Colour

_COSTLIEST = 3
_WORTH_SAYING = 0.3
"""Points. Par itself is no surer than this."""


@dataclass(frozen=True)
class Landing:
    """Where a move takes the kart."""

    path: tuple[Point, ...]
    """Empty for a steer."""
    end: Pose


@dataclass(frozen=True)
class Finding:
    number: int
    """The action's."""
    colour: Colour
    start: Point
    heading: str
    points: str
    """What was lost. Empty for the best flick."""
    text: str
    played: Landing | None
    better: Landing | None = None
    figures: str = ""
    """The better move in numbers, for whoever asks."""

    @property
    def places(self) -> list[Point]:
        """All that must be in sight to show it."""
        ways = filter(None, (self.played, self.better))
        return [*(point for way in ways for point in (*way.path, way.end.at)), self.start]

    def marks(self) -> list[Mark]:
        """The move that was played, and the better one beside it."""
        played = self.played and landing(self.played.path, self.played.end, WHITE, dashed=False)
        return ring(self.colour, self.start) + (played or []) + self.marks_of_the_better()

    def marks_of_the_better(self) -> list[Mark]:
        return landing(self.better.path, self.better.end) if self.better else []


def objection_to(recording: Recording) -> str:
    """Why it has no review and no page, if so."""
    is_a_race = recording.header.game == KART.name
    return "" if is_a_race else _("Only a kart race has a review, highlights or a page.")


def caveat_of(recording: Recording) -> str:
    older = any(step.rules != KART.rules for step in recording.story.steps)
    return _("This race had other rules. Better moves go by today’s.") * older


class Review:
    """It fills up as verdicts are added, which may be made anywhere, by `judge`."""

    def __init__(self, recording: Recording, colour: Colour) -> None:
        self.colour = colour
        self.verdicts: list[Verdict] = []
        self._name = partial(names.name_among, recording.plan.seats)
        moves = filter(is_judged, moves_of(recording.story, colour))
        # Par is quickest to work out near the finish, so the first findings come sooner.
        self._moves = list(moves)[::-1]
        self._beaten = recording.over and recording.story.state.standings[0] != colour
        self._by_number = {move.number: move for move in self._moves}
        self._fault, self._praise = cache(self._word_a_fault), cache(self._word_praise)
        self._merit = cache(_merit_of)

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

    def summary(self) -> str:
        if not self._moves:
            return _("No move to review.")
        return _("{number} action points lost in all").format(number=decimal(self.total))

    def findings(self) -> list[Finding]:
        """So far: the costliest first, and last the best flick, if possible another one."""
        worth_saying = (verdict for verdict in self.verdicts if verdict.loss >= _WORTH_SAYING)
        costliest = sorted(worth_saying, key=self._rank)[:_COSTLIEST]
        findings = [self._fault(verdict, spoken()) for verdict in costliest]
        blamed = {verdict.number for verdict in costliest}
        clean = filter(self._merit, self._moves)
        best = max(clean, key=lambda m: (m.number not in blamed, self._merit(m)), default=None)
        return [*findings, self._praise(best, spoken())] if best else findings

    def _rank(self, verdict: Verdict) -> tuple[bool, float, int]:
        """A win that was thrown away comes first, however few points it was."""
        decisive = self._beaten and words.would_win(self._by_number[verdict.number], verdict)
        return not decisive, -verdict.loss, verdict.number

    def _word_a_fault(self, verdict: Verdict, _language: str) -> Finding:
        move = self._by_number[verdict.number]
        points = "−" + names.some_points(verdict.loss)
        found = _finding(move, _when(move), points, words.fault_of(move, verdict, self._name))
        better = _landing_of(move.replaced_by(verdict.better)) if verdict.better else None
        return replace(found, better=better, figures=figures_of(move, verdict.better))

    def _word_praise(self, move: PlayedMove, _language: str) -> Finding:
        heading = _("Best flick") + " · " + _when(move)
        return _finding(move, heading, "", words.praise_of(move, self._name))


def _finding(move: PlayedMove, heading: str, points: str, text: str) -> Finding:
    start = move.view.poses[move.colour].at
    return Finding(move.number, move.colour, start, heading, points, text, _landing_of(move))


def _merit_of(move: PlayedMove) -> float:
    """As on the podium, the best flick is the one that got furthest."""
    clean = move.flicked and not any(spoils_a_flick(event, move.colour) for event in move.events)
    return max(0, words.ground_gained(move)) if clean else 0


def _when(move: PlayedMove) -> str:
    state = move.view.state
    if state.settings.time_trial:
        return _("Move {number}").format(number=move.number)
    return _("Round {number}").format(number=state.round)


def _landing_of(move: PlayedMove) -> Landing | None:
    if move.flicked and (trail := move.flicked.slide.trails.get(move.colour)):
        return Landing(tuple(frame.pose.at for frame in trail.keyframes), trail.end.pose)
    if isinstance(move.action, actions.Steer):
        return Landing((), Pose(*move.view.poses[move.colour].at, move.action.heading))
    return None
