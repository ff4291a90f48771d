"""The commands that work on tracks."""

from collections.abc import Callable
from pathlib import Path

from rich.table import Table
from rich.text import Text

from kart import folders
from kart.cli import terminal
from kart.cli.carried import track_in
from kart.cli.errors import UsageError
from kart.cli.outputs import refuse_to_replace, save
from kart.match.chance import fresh_seed
from kart.track.building import generator
from kart.track.building.reversal import REVERSED
from kart.track.checks.warnings import warnings_of
from kart.track.file import pictures
from kart.track.file.library import known_tracks
from kart.track.file.reading import listed_track
from kart.track.file.writing import text_of
from kart.track.model.faults import TrackError, printable
from kart.track.model.track import Edges, Track
from kart.track.road.course import course_of, lap_of


def list_tracks() -> None:
    """A file that can't be read is told on stderr, and doesn't keep the others from the list."""
    best = _best_scores()
    table = Table(box=None, pad_edge=False)
    for heading in ("Track", "Name", "Laps", "Lap", "Best", "About"):
        table.add_column(heading, overflow="fold", no_wrap=heading == "Track")
    for name, path in known_tracks().items():
        try:
            track = listed_track(path)
        except TrackError as error:
            terminal.complain(str(error))
            continue
        figures = (str(track.laps_driven()), _lap(track), best(track))
        cells = (name, track.name, *figures, track.description)
        table.add_row(*(Text(printable(cell)) for cell in cells))
    terminal.Terminal().print(table)
    print(f"\nYour own tracks go in {folders.user_tracks()}")


def _best_scores() -> Callable[[Track], str]:
    """Gives a track's, by any driver, in words, for each number of laps and either way round."""
    from kart.career import profiles
    from kart.host import best_runs

    every = (run for each in profiles.everyone() for run in best_runs.listed_runs(each))
    best_last = sorted(every, key=lambda run: -run.score)
    runs = {(run.geometry, run.laps): run for run in best_last}.values()

    def of(track: Track) -> str:
        geometry, other_way = best_runs.geometry_of(track), REVERSED.format(track=track.name)
        own = sorted(
            (run.geometry != geometry, run.laps, run.score)
            for run in runs
            if run.geometry == geometry or run.track_name == other_way
        )
        return ", ".join(
            f"{score} in {laps} lap{'s' * (laps > 1)}{' reversed' * back}"
            for back, laps, score in own
        )

    return of


def check(name: str) -> tuple[Path, Track]:
    path, track = track_in(name)
    warn_of(path, track)
    print(printable(f"{path}: {track.name} can be raced. {length_in_words(track)}"), flush=True)
    return path, track


def warn_of(path: Path, track: Track) -> None:
    for warning in warnings_of(course_of(track)):
        terminal.complain(f"warning: {path}: {warning}")


def length_in_words(track: Track) -> str:
    return f"{'A lap' if track.route.closed else 'The stage'} is {_lap(track)}."


def generate(out: Path, seed: int | None, edges: str | None, force: bool) -> None:
    if pictures.is_a_picture(out):
        raise UsageError(f"{out}: a track is a .json file; `kart export` makes its picture")
    refuse_to_replace(out, force)
    seed = fresh_seed() % generator.SHORT_SEEDS if seed is None else seed
    track = generator.generate(seed, Edges(edges) if edges else None)
    out = save(out, text_of(track).encode(), force)
    print(f"Saved {out}: {track.name}, from the seed {seed}. {length_in_words(track)}")


def _lap(track: Track) -> str:
    return f"{lap_of(track) / 1000:.1f} m"
