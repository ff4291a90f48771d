"""What the commands say about tracks."""

import sys

from rich.table import Table
from rich.text import Text

from kart import folders
from kart.cli.terminal import Terminal
from kart.track.course import course_of
from kart.track.faults import TrackError, printable
from kart.track.library import known_tracks
from kart.track.reading import load_track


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
