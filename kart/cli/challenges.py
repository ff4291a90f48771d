"""The commands for medals, and for the pictures that carry a run or a puzzle."""

import json
from pathlib import Path

from kart.career.challenges import Challenge
from kart.career.medals import set_and_keep, shipped_targets
from kart.career.received import received_in
from kart.career.runs import cards
from kart.career.runs.run import RunChallenge, Unreadable
from kart.cli.carried import track_in
from kart.cli.errors import CommandError
from kart.track.file import pictures
from kart.track.model.faults import printable


def print_medals(name: str, as_json: bool) -> None:
    path, track = track_in(name)
    targets = shipped_targets(track) or set_and_keep((track, track.laps_driven()))
    if targets is None:
        raise CommandError(f"{path}: the bots can't finish this track, so it has no medals")
    figures = {key: getattr(targets, key) for key in ("laps", "gold", "silver", "bronze")}
    words = "laps {laps}; gold {gold}, silver {silver}, bronze {bronze} points or fewer"
    print(json.dumps(figures) if as_json else printable(f"{track.name}: {words.format(**figures)}"))


def received_at(path: Path) -> RunChallenge | Challenge | None:
    try:
        return received_in(path) if pictures.is_a_picture(path) and path.is_file() else None
    except Unreadable as cause:
        raise CommandError(f"{path}: {cause}") from None


def verify(path: Path, received: RunChallenge | Challenge) -> None:
    if isinstance(received, Challenge):
        if not received.solution:
            raise CommandError(f"{path}: it was made under other rules, so it is unchecked")
        print(printable(f"{path}: its solution solves it."))
        return
    for run, claimed in zip(received.runs, cards.claimed_scores(path), strict=True):
        whose = f"{path}: the run of {run.name}" if run.name else f"{path}: the run"
        if not run.is_checked:
            raise CommandError(f"{whose} was driven under other rules, so it is unchecked")
        if run.score != claimed:
            raise CommandError(f"{whose} claims {claimed} points, but its moves give {run.score}")
        print(printable(f"{whose} finishes in {run.score} points."))
