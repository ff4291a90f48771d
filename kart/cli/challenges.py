"""The commands for medals, and for the pictures that carry a run or a puzzle."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

from kart.career.challenges import Challenge
from kart.career.medals import set_and_keep, shipped_targets
from kart.career.received import received_in
from kart.career.runs import cards
from kart.career.runs.run import Run, RunChallenge, Unreadable
from kart.cli import outputs, recorded
from kart.cli.carried import track_in
from kart.cli.errors import CommandError, UsageError
from kart.cli.flags import RaceFlags
from kart.host.seats import Plan
from kart.track.file import pictures
from kart.track.model.faults import printable

if TYPE_CHECKING:
    from kart.cli.exporting import Wanted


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


def refuse_flags(flags: RaceFlags | None) -> None:
    if flags not in (None, RaceFlags()):
        raise UsageError("a challenge or a puzzle brings its own set-up, so it takes no options")


def verify(path: Path) -> bool:
    """False if it is neither a challenge nor a puzzle."""
    if (received := received_at(path)) is None:
        return False
    if isinstance(received, Challenge):
        if not received.solution:
            raise CommandError(f"{path}: it was made under other rules, so it is unchecked")
        print(printable(f"{path}: its solution solves it."))
        return True
    for run, claimed in zip(received.runs, cards.claimed_scores(path), strict=True):
        whose = f"{path}: the run of {run.name}" if run.name else f"{path}: the run"
        if not run.is_checked:
            raise CommandError(f"{whose} was driven under other rules, so it is unchecked")
        if run.score != claimed:
            raise CommandError(f"{whose} claims {claimed} points, but its moves give {run.score}")
        print(printable(f"{whose} finishes in {run.score} points."))
    return True


def export(file: Path, out: Path, wanted: "Wanted", force: bool) -> None:
    from kart.ui.export.challenge_picture import file_to_send, picture_to_send

    if out.suffix.lower() != ".png" or wanted != type(wanted)(0, None, None, False, False, None):
        raise UsageError("--challenge makes a .png of a whole run, and takes no other option")
    recording = recorded.read(file)
    plan, state = recording.plan, recording.story.state
    if not (isinstance(plan, Plan) and plan.time_trial and state.finishers):
        raise CommandError(f"{file}: only a time trial that was finished can be a challenge")
    if recording.aided or not all(seat.is_human for seat in plan.seats):
        raise CommandError(f"{file}: this run had help, so it doesn't count")
    outputs.refuse_to_replace(out, force)
    run = Run.of(recording.story, plan.seats[0].name)
    challenge = RunChallenge(plan.track, state.settings.laps, (run,))
    try:
        content = file_to_send(challenge, picture_to_send(challenge.within_the_limits()))
    except Unreadable as cause:
        raise CommandError(f"{file}: {cause}") from None
    print(printable(f"Saved {outputs.save(out, content, force)}"))
