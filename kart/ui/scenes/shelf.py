"""What the library shows of a recording. Whole recordings are too large to keep."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from kart.match.lines import RecordingError
from kart.runner.recordings import Recording
from kart.track.model import Track
from kart.ui import names
from kart.ui.language import _


@dataclass(frozen=True)
class Summary:
    track: Track
    about: str
    players: str
    outcome: str
    can_go_on: bool


def summary_of(path: Path) -> Summary | str:
    """Or why the file can't be read."""
    try:
        status = path.stat()
    except OSError as error:
        return error.strerror or ""
    return _summary(path, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=64)
def _summary(path: Path, _modified: int, _size: int) -> Summary | str:
    try:
        recording = Recording(path)
    except RecordingError as error:
        return error.fault
    plan, state = recording.plan, recording.story.state
    seats = {str(seat.colour): seat for seat in plan.seats}
    about = [plan.track.name, names.date(recording.created)]
    if so_far := plan.championship:
        about.append(_("championship, race {number}").format(number=len(so_far.results) + 1))
    if not recording.over:
        outcome = _("Unfinished, in round {round}").format(round=state.round)
    else:
        outcome = _("{name} won") if state.finishers else _("Ended early, with {name} ahead")
        outcome = outcome.format(name=names.name_among(seats, state.standings[0]))
    players = ", ".join(names.name_among(seats, colour) for colour in state.standings)
    return Summary(plan.track, " · ".join(about), players, outcome, recording.can_go_on)
