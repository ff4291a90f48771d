"""The commands that work on tracks."""

import math
import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from rich.table import Table
from rich.text import Text

from kart import folders
from kart.cli import terminal
from kart.cli.errors import CommandError
from kart.editor.document import Document
from kart.match.chance import fresh_seed
from kart.runner import playtest
from kart.runner.pool import in_order
from kart.runner.roster import BotFailed
from kart.saving import is_a_device, write_atomically
from kart.track import generator
from kart.track.course import course_of
from kart.track.faults import TrackError, printable, written
from kart.track.layouts import o_track
from kart.track.library import find, known_tracks, readable
from kart.track.model import Track
from kart.track.pose import Point
from kart.track.reading import load_track
from kart.track.slips import slips_of
from kart.track.writing import text_of

_SAME_SPOT = 120.0
_MOST_SPOTS = 3


def list_tracks() -> None:
    """A file that can't be read is told on stderr, and doesn't keep the others from the list."""
    table = Table(box=None, pad_edge=False)
    for heading in ("Track", "Name", "Laps", "Lap", "About"):
        table.add_column(heading, overflow="fold", no_wrap=heading == "Track")
    for name, path in known_tracks().items():
        try:
            track = load_track(path)
        except TrackError as error:
            terminal.complain(str(error))
            continue
        cells = (name, track.name, str(track.laps), _lap(track), track.description)
        table.add_row(*(Text(printable(cell)) for cell in cells))
    terminal.Terminal().print(table)
    print(f"\nYour own tracks go in {folders.user_tracks()}")


def check(name: str, with_bots: bool) -> None:
    try:
        path = find(name)
        track = load_track(path)
    except TrackError as error:
        raise CommandError(str(error)) from None
    slips = slips_of(course_of(track))
    for slip in slips:
        terminal.complain(f"warning: {path}: {slip}")
    print(printable(f"{path}: {track.name} can be raced. A lap is {_lap(track)}."), flush=True)
    if with_bots:
        _playtest(path, track)


def generate(out: Path, seed: int | None) -> None:
    if os.path.lexists(out) and not is_a_device(out):
        raise CommandError(f"{out}: there is a file of that name already; choose another")
    seed = fresh_seed() % generator.SHORT_SEEDS if seed is None else seed
    track = generator.generate(seed)
    try:
        write_atomically(out, text_of(track).encode())
    except OSError as error:
        raise CommandError(f"{out}: can't be written: {error.strerror}") from None
    print(f"Saved {out}: {track.name}, from the seed {seed}. A lap is {_lap(track)}.")


def to_edit(name: str) -> Document:
    try:
        if name.lower().endswith(".json") and not os.path.lexists(name):
            return Document.new(o_track(readable(Path(name).stem)), Path(name))
        return Document.open(find(name))
    except TrackError as error:
        raise CommandError(str(error)) from None


def _lap(track: Track) -> str:
    return f"{course_of(track).centreline.length / 1000:.1f} m"


def _playtest(path: Path, track: Track) -> None:
    tasks, trials = [(track, seed) for seed in range(playtest.RACES)], []
    outcomes = in_order(playtest.try_out, tasks, min(os.cpu_count() or 1, len(tasks) // 2))
    try:
        with closing(outcomes), terminal.progress("Playtesting", len(tasks)) as show:
            for trial in outcomes:
                trials.append(trial)
                show(len(trials))
    except BotFailed as error:
        raise CommandError(f"{path}: the playtest stopped: {error}") from None
    result = playtest.Playtest(trials)
    pace = f" A lap took {result.rounds_a_lap:.1f} rounds." if result.rounds_a_lap else ""
    print(f"{result.finished} of {len(tasks)} races finished.{pace}")
    print(f"Falls: {len(result.falls)} in {result.flicks} flicks{_hot_spots(result.falls)}")
    print(f"Turns spent stuck: {len(result.stuck)}{_hot_spots(result.stuck)}")
    if result.finished < len(tasks):
        raise CommandError(f"{path}: the bots could not finish every race")


def _hot_spots(places: Sequence[Point]) -> str:
    spots: list[str] = []
    while places and len(spots) < _MOST_SPOTS:
        crowds = ([p for p in places if math.dist(p, at) < _SAME_SPOT] for at in places)
        crowd = max(crowds, key=len)
        xs, ys = zip(*crowd, strict=True)
        spots.append(f"{len(crowd)} near {written((sum(xs) / len(xs), sum(ys) / len(ys)))}")
        places = [place for place in places if place not in crowd]
    return "; " + ", ".join(spots) + "." if spots else "."
