"""The best time trial on each track, kept as a recording."""

import contextlib
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from kart import folders
from kart.folders import FIRST_PROFILE
from kart.host.recordings import Recording, whole_recording
from kart.host.seats import Plan
from kart.match.lines import RecordingError, line_of, read_lines
from kart.match.migrations import migrated
from kart.match.recorder import SUFFIX
from kart.rules import events
from kart.rules.game import RaceMatch
from kart.rules.state import State
from kart.rules.time_trial import FALL_PENALTY, score
from kart.saving import newest_first, write_atomically
from kart.track.model.prop_kind import PropKind
from kart.track.model.track import Edges, Track, WallKind


class ListedRun(NamedTuple):
    geometry: str
    track_name: str
    laps: int
    score: int


def score_of(state: State) -> int:
    return score(next(iter(state.players.values())))


def best_run(track: Track, laps: int, profile: str = FIRST_PROFILE) -> Recording | None:
    return best_run_on(geometry_of(track), laps, profile)


def best_run_on(geometry: str, laps: int, profile: str = FIRST_PROFILE) -> Recording | None:
    return run_in(_path(geometry, laps, profile))


def kept_runs(profile: str = FIRST_PROFILE) -> list[Path]:
    """The latest first."""
    return newest_first(folders.best_runs(profile).glob(f"*{SUFFIX}"))


def listed_runs(profile: str = FIRST_PROFILE) -> Iterator[ListedRun]:
    """Without those that are damaged or unfinished."""
    for path in kept_runs(profile):
        with contextlib.suppress(RecordingError, LookupError, TypeError, ValueError):
            if run := _listed(path):
                yield run


def _listed(path: Path) -> ListedRun | None:
    """Adds the score up from the lines. To replay and check them takes twenty times as long."""
    header, *steps = (entry for _number, entry in migrated(path, read_lines(path)).entries)
    total, finished = 0, False
    for event in (event for step in steps for event in step["events"]):
        match event:
            case {"type": events.PointsSpent.tag, "points": int(points)}:
                total += points
            case {"type": events.LeftTrack.tag, "pushed": False} | {"type": events.Rescued.tag}:
                total += FALL_PENALTY
            case {"type": events.Finished.tag}:
                finished = True
    geometry, _dash, laps = path.stem.partition("-")
    name = str(header["set_up"]["track"]["name"])
    return ListedRun(geometry, name, int(laps), total) if finished else None


def run_in(path: Path) -> Recording | None:
    """None if it is missing or damaged."""
    try:
        best = Recording(path)
    except RecordingError:
        return None
    return best if isinstance(best.plan, Plan) and best.story.state.winners else None


def best_score(track: Track, laps: int, profile: str = FIRST_PROFILE) -> int | None:
    best = best_run(track, laps, profile)
    return score_of(best.story.state) if best else None


def keep(plan: Plan, run: RaceMatch) -> None:
    """Raises OSError."""
    path = _path(geometry_of(plan.track), run.state.settings.laps, plan.seats[0].profile)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, b"".join(map(line_of, whole_recording(plan, run))))


def _path(geometry: str, laps: int, profile: str) -> Path:
    return folders.best_runs(profile) / f"{geometry}-{laps}{SUFFIX}"


def geometry_of(track: Track) -> str:
    """A digest. What is hashed here must never change, or best runs would be lost."""
    props = [
        (_shape_of(p.kind), p.at, p.angle, p.size, p.mass, p.height, p.fixed) for p in track.props
    ]
    geometry: list[object] = [
        (track.table.outline, track.table.holes, track.table.surface),
        [(p.x, p.y, p.width or track.route.width) for p in track.route.points],
        [(wall.points, wall.thickness, wall.height) for wall in track.walls],
        props,
        [(patch.surface, patch.outline) for patch in track.patches],
        [(ramp.at, ramp.angle, ramp.size, ramp.rise) for ramp in track.ramps],
    ]
    # A later format's key counts only where it is used, so that an older track keeps its hash.
    if any(wall.smooth or wall.kind is not WallKind.WALL for wall in track.walls):
        geometry.append([(wall.kind, wall.smooth) for wall in track.walls])
    if track.route.edges is Edges.THINGS:
        geometry.append("things")
    if not track.route.closed:
        geometry.append("stage")
    for branch in track.route.branches:
        geometry.append([(p.x, p.y, p.width or branch.width) for p in branch.points])
    if track.route.chalk:
        geometry.append({"chalk": track.route.chalk})
    text = json.dumps(json.loads(json.dumps(geometry), parse_int=float))
    return hashlib.sha256(text.encode()).hexdigest()[:20]


def _shape_of(kind: PropKind) -> object:
    return (kind.own.outline, kind.material) if kind.own else kind.key
