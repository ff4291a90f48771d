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
    """The best run, as an onlooker saw it."""
    aided: bool = False
    result: TrialResult | None = None


def trial_of(plan: Plan, laps: int) -> Trial:
    if (best := best_run(plan.track, laps, plan.seats[0].profile)) is None:
        return Trial(None, ())
    run, ghost = best.story, []
    for state, events in zip(run.states, [(), *(step.events for step in run.steps)], strict=True):
        view = run.game.view(state, None)
        [colour] = view.players
        slides = (e.slide for e in run.seen(events, None) if isinstance(e, Flicked))
        trail = next((slide.trails.get(colour) for slide in slides), None)
        if colour in view.poses:
            ghost.append(GhostMove(score_of(view.state), view.poses[colour], trail))
    return Trial(score_of(run.state), tuple(ghost))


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
