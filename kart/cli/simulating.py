"""`kart simulate`: a line for each race, and a table at the end."""

import json
from contextlib import closing
from functools import partial
from pathlib import Path

from kart.cli import terminal
from kart.cli.errors import CommandError, UsageError
from kart.cli.scoreboard import print_scores
from kart.host.games import AnyPlan
from kart.host.roster import has_custom_bots, is_custom, with_these_bots
from kart.host.simulate import Outcome, Result, nth_race, simulate_into
from kart.processes import ProcessEnded, WorkFailed, collect_seldom, in_order


def simulate_races(
    plan: AnyPlan,
    races: int,
    jobs: int,
    rotate: bool,
    folder: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    if force and not folder:
        raise UsageError("--force replaces recordings, so it needs --record")
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"can't be a folder for recordings: {error.strerror}"
        raise CommandError(f"{folder}: {cause}") from None
    collect_seldom()
    plans = (nth_race(plan, index, rotate) for index in range(races))
    race = with_these_bots(partial(simulate_into, folder, replacing=force))
    outcomes = in_order(race, plans, min(jobs, races), isolated=has_custom_bots())
    results, lost = list[Outcome](), 0
    try:
        with closing(outcomes), terminal.progress("Racing", races) as show:
            for result, trouble in outcomes:
                if trouble:
                    terminal.complain(trouble)
                    lost += 1
                print(_in_json(result) if as_json else _in_words(result, rotate), flush=True)
                results.append(result)
                show(len(results))
    except WorkFailed as error:
        own = dict.fromkeys(seat.driver for seat in plan.seats if is_custom(seat.driver))
        whose = f" that ran the bot {' or '.join(own)}" if own else ""
        cause = (
            f"the process{whose} ended unexpectedly"
            if isinstance(error, ProcessEnded)
            else str(error)
        )
        raise CommandError(
            f"in the race of seed {(plan.seed or 0) + len(results)}, {cause}"
        ) from None
    if not as_json:
        print_scores(plan, results, by_driver=rotate)
    if lost:
        raise CommandError(f"{folder}: {lost} of {races} recordings are missing or incomplete")


def _in_json(result: Outcome) -> str:
    return json.dumps({key: getattr(result, key) for key in result.json_keys})


def _in_words(result: Outcome, with_drivers: bool) -> str:
    winners = (f"{c} ({result.drivers[c]})" if with_drivers else c for c in result.winners)
    won = " and ".join(winners) + (" wins" if len(result.winners) == 1 else " tie")
    words = f"Seed {result.seed}: {won if result.finished else 'given up'}. "
    words += f"Rounds: {result.rounds}. Ranking: {', '.join(result.ranking)}."
    if isinstance(result, Result):
        words += f" Flicks: {result.flicks}, of which {result.off_track} off the track."
    return words
