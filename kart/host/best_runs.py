"""The best time trial on each track, kept as a recording."""

import hashlib
import json
from pathlib import Path

from kart import folders
from kart.host.race import RaceMatch
from kart.host.recordings import Recording, whole_recording
from kart.host.seats import Plan
from kart.match.lines import RecordingError, line_of
from kart.match.recorder import SUFFIX
from kart.rules.state import State
from kart.rules.time_trial import score
from kart.saving import write_atomically
from kart.track.model import Edges, Track, WallKind


def score_of(state: State) -> int:
    return score(next(iter(state.players.values())))


def best_run(track: Track, laps: int) -> Recording | None:
    try:
        best = Recording(_path(track, laps))
    except RecordingError:
        return None
    return best if isinstance(best.plan, Plan) and best.story.state.winners else None


def best_score(track: Track, laps: int) -> int | None:
    best = best_run(track, laps)
    return score_of(best.story.state) if best else None


def keep(plan: Plan, run: RaceMatch) -> None:
    """Raises OSError."""
    path = _path(plan.track, run.state.settings.laps)
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, b"".join(map(line_of, whole_recording(plan, run))))


def _path(track: Track, laps: int) -> Path:
    """By its geometry alone. What is hashed here must never change, or best runs would be lost."""
    props = [(p.kind, p.at, p.angle, p.size, p.mass, p.height, p.fixed) for p in track.props]
    geometry: list[object] = [
        (track.table.outline, track.table.holes, track.table.surface),
        [(p.x, p.y, p.width or track.route.width) for p in track.route.points],
        [(wall.points, wall.thickness, wall.height) for wall in track.walls],
        props,
        [(patch.surface, patch.outline) for patch in track.patches],
        [(ramp.at, ramp.angle, ramp.size, ramp.rise) for ramp in track.ramps],
    ]
    # A key of format 2 counts only where it is used, so that a track of format 1 keeps its hash.
    if any(wall.smooth or wall.kind is not WallKind.WALL for wall in track.walls):
        geometry.append([(wall.kind, wall.smooth) for wall in track.walls])
    if track.route.edges is Edges.THINGS:
        geometry.append("things")
    if not track.route.closed:
        geometry.append("stage")
    for branch in track.route.branches:
        geometry.append([(p.x, p.y, p.width or branch.width) for p in branch.points])
    text = json.dumps(json.loads(json.dumps(geometry), parse_int=float))
    return folders.best_runs() / f"{hashlib.sha256(text.encode()).hexdigest()[:20]}-{laps}{SUFFIX}"
