"""A time trial, told: where the ghost is, and how this one ended."""

import bisect
from collections.abc import Sequence

from kart.host.best_runs import score_of
from kart.host.time_trial import GhostMove, TrialResult
from kart.language import _
from kart.rules.events import Flicked
from kart.rules.state import State
from kart.telling.names import points
from kart.telling.race.script import RaceMoment
from kart.track.geometry.pose import Pose


def ghost_at(ghost: Sequence[GhostMove], moment: RaceMoment) -> Pose | None:
    """Where that run was with the same score. It slides while the kart does."""
    if not ghost:
        return None
    now = score_of(moment.state)
    score, pose, trail, _progress = ghost[bisect.bisect(ghost, now, key=lambda m: m.score) - 1]
    sliding = score == now and isinstance(moment.event, Flicked)
    return trail.pose_at(moment.time) if trail and sliding else pose


def score_in_parts(state: State) -> str:
    moves = next(iter(state.players.values())).spent
    words = _("{moves} for moves, {falls} for falls")
    return words.format(moves=points(moves), falls=score_of(state) - moves)


def against(score: int, name: str, theirs: int) -> str:
    gap = points(abs(score - theirs))
    words = _("{name}: beaten by {gap}!") if score < theirs else _("{name}: still {gap} better.")
    return (_("{name}: level with you.") if score == theirs else words).format(name=name, gap=gap)


def headline_of(result: TrialResult) -> str:
    if not result.finished:
        return _("Time trial ended early")
    return _("Finished in {points}").format(points=points(result.score))


def verdict_of(result: TrialResult) -> str:
    if not result.finished:
        return _("Only a run to the finish counts.")
    if result.aided:
        return _(
            "A run with help doesn’t count: a take-back, a hint, the predicted path, a bot, "
            "or a start from a recording."
        )
    if result.trouble:
        return _("Your best run could not be saved: {cause}").format(cause=result.trouble)
    if result.best_before is None:
        return _("Your first run here, and so your best.")
    if result.score == result.best_before:
        return _("Level with your best.")
    gap = points(abs(result.score - result.best_before))
    if result.is_a_new_best:
        return _("A new best, by {gap}!").format(gap=gap)
    return _("Your best is {points}: this run took {gap} more.").format(
        points=points(result.best_before), gap=gap
    )
