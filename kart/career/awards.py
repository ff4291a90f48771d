"""What a race that has ended wins."""

import contextlib
from datetime import date, datetime

from kart.career import daily, wins
from kart.career.cups import cup_of
from kart.career.medals import all_targets, targets_for
from kart.career.wins import Contest, Metal, Win
from kart.host import best_runs
from kart.host.host import Host
from kart.host.seats import Plan
from kart.match.lines import glance

TRIES_UNAIDED = 3


def win_of(host: Host) -> Win | None:
    plan, state, trial = host.plan, host.match.state, host.updates(None).trial
    if not (isinstance(plan, Plan) and state.over and state.finishers):
        return None
    if trial and trial.result and not trial.aided:
        best = min(trial.result.score, trial.result.best_before or trial.result.score)
        return _for_a_trial(plan, state.settings.laps, best, _day_begun(host))
    cup, so_far = cup_of(plan), plan.championship
    if cup and so_far and (whole := so_far.after(state.standings)).over:
        [player] = [seat.colour for seat in plan.seats if seat.is_human]
        metal = max(Metal.NONE, Metal.GOLD - whole.table.index(player))
        return Win(Contest.CUP, cup.id, metal)
    return None


def stars_for(misses: int) -> int:
    """For a puzzle: three at the first try, and two before the solution is on offer."""
    return 1 + (misses < TRIES_UNAIDED) + (misses == 0)


def stars_of(won: wins.Wins, puzzle: str) -> int:
    """One that was solved before there were stars has one."""
    win = won.get((Contest.CHALLENGE, puzzle))
    return max(1, win.metal) if win else 0


def _for_a_trial(plan: Plan, laps: int, best: int, began: date) -> Win | None:
    """Any other track's medal follows from its best run, so it is no win to keep."""
    targets = targets_for(plan.track, laps)
    metal = int(targets.metal_for(best)) if targets else Metal.NONE
    if targets and targets.name:
        return Win(Contest.MEDAL, targets.key, metal, best)
    day = daily.day_of(plan.track) if laps == daily.LAPS else None
    return Win(Contest.DAILY, daily.key_of(day, began), metal, best) if day else None


def _day_begun(host: Host) -> date:
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
        if host.recorder:
            return datetime.fromisoformat(glance(host.recorder.path)[0]["created"]).date()
    return date.today()


def honour_best_runs(profile: str) -> None:
    """Each earns its medal, even if it was driven before there were any, or came from a backup."""
    earned = []
    for targets in all_targets():
        if best := best_runs.best_run_on(targets.geometry, targets.laps, profile):
            score = best_runs.score_of(best.story.state)
            earned.append(Win(Contest.MEDAL, targets.key, int(targets.metal_for(score)), score))
    with contextlib.suppress(OSError):
        wins.add(*earned, profile=profile)
