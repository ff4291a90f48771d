"""A time trial under way: the run to beat, and whether this one has beaten it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from kart.host.best_runs import best_run, best_score, keep, score_of
from kart.host.seats import Plan
from kart.physics.slide import Trail
from kart.rules.events import Flicked
from kart.rules.game import RaceMatch
from kart.track.geometry.pose import Pose


class GhostMove(NamedTuple):
    score: int
    pose: Pose
    trail: Trail | None
    """How it slid there."""
    progress: float


@dataclass(frozen=True)
class TrialResult:
    score: int
    best_before: int | None
    finished: bool
    aided: bool
    is_a_new_best: bool
    trouble: str
    """Why a run that was the best could not be saved."""


@dataclass(frozen=True)
class Trial:
    best: int | None
    ghost: tuple[GhostMove, ...]
    """Of the best run."""
    aided: bool = False
    result: TrialResult | None = None


def trial_of(plan: Plan, laps: int) -> Trial:
    if (best := best_run(plan.track, laps, plan.seats[0].profile)) is None:
        return Trial(None, ())
    return Trial(score_of(best.story.state), ghost_of(best.story))


def ghost_of(run: RaceMatch) -> tuple[GhostMove, ...]:
    ghost = []
    for state, events in zip(run.states, [(), *(step.events for step in run.steps)], strict=True):
        [player] = state.players.values()
        slides = (event.slide for event in events if isinstance(event, Flicked))
        trail = next((slide.trails.get(player.colour) for slide in slides), None)
        if pose := state.poses.get(player.colour) or (trail and trail.end.pose):
            ghost.append(GhostMove(score_of(state), pose, trail, player.progress))
    return tuple(ghost)


def judged(trial: Trial, plan: Plan, run: RaceMatch) -> Trial:
    """For a run that has just ended. It is kept if it is the best."""
    score, finished = score_of(run.state), bool(run.state.finishers)
    # Another window may have set a best since this run began.
    best = best_score(plan.track, run.state.settings.laps, plan.seats[0].profile)
    is_best, trouble = finished and not trial.aided and (best is None or score < best), ""
    try:
        if is_best:
            keep(plan, run)
    except OSError as error:
        is_best, trouble = False, error.strerror or str(error)
    return replace(trial, result=TrialResult(score, best, finished, trial.aided, is_best, trouble))
