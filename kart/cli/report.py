"""What the commands print."""

import json
import sys
from dataclasses import asdict, replace
from pathlib import Path

from rich.table import Table
from rich.text import Text

from kart import folders
from kart.cli.errors import CommandError
from kart.cli.terminal import Terminal
from kart.runner.seats import Plan
from kart.runner.simulate import Result, simulate_into
from kart.track.course import course_of
from kart.track.faults import TrackError, printable
from kart.track.library import known_tracks
from kart.track.reading import load_track


def simulate_races(plan: Plan, races: int, folder: Path | None, as_json: bool) -> None:
    try:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CommandError(
            f"{folder}: can't be a folder for recordings: {error.strerror}"
        ) from None
    for index in range(races):
        result, trouble = simulate_into(folder, replace(plan, seed=(plan.seed or 0) + index))
        if trouble:
            print(f"kart: warning: {trouble}", file=sys.stderr)
        print(json.dumps(asdict(result)) if as_json else _in_words(result), flush=True)


def _in_words(result: Result) -> str:
    outcome = f"{result.ranking[0]} wins in" if result.finished else "given up after"
    return (
        f"Seed {result.seed}: {outcome} {result.rounds} rounds. "
        f"Ranking: {', '.join(result.ranking)}. "
        f"Flicks: {result.flicks}, of which {result.off_track} off the track."
    )


def list_tracks() -> None:
    """A file that can't be read is told on stderr, and doesn't keep the others from the list."""
    table = Table(box=None, pad_edge=False)
    for heading in ("Track", "Name", "Laps", "Lap", "About"):
        table.add_column(heading, overflow="fold", no_wrap=heading == "Track")
    for name, path in known_tracks().items():
        try:
            track = load_track(path)
        except TrackError as error:
            print(f"kart: {error}", file=sys.stderr)
            continue
        lap = f"{course_of(track).centreline.length / 1000:.1f} m"
        cells = (name, track.name, str(track.laps), lap, track.description)
        table.add_row(*(Text(printable(cell)) for cell in cells))
    Terminal().print(table)
    print(f"\nYour own tracks go in {folders.user_tracks()}")
