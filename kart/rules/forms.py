"""How poses and slides are written in recordings."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from immutabledict import immutabledict

from kart.match.codec import Codec, Form, Malformed
from kart.physics.slide import Contact, Flight, Keyframe, Slide, Touch, Trail
from kart.track.pose import Pose, blend, turn_between

_STRAY = 0.4
"""mm or degrees by which playback may stray from the keyframes that are left out."""
_LONGEST_SLIDE = 60.0
_HIGHEST_JUMP = 500.0


@dataclass(frozen=True)
class _WrittenTrail:
    rest: Pose
    """Exact. The keyframes are rounded, and only for show."""
    fell: bool
    flights: tuple[Flight, ...]
    keyframes: tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class _WrittenSlide:
    trails: immutabledict[str, _WrittenTrail]
    contacts: tuple[Contact, ...]
    touches: tuple[Touch, ...]


def _write_slide(slide: Slide) -> _WrittenSlide:
    trails = {
        name: _WrittenTrail(trail.end.pose, trail.fell, trail.flights, _thinned(trail.keyframes))
        for name, trail in slide.trails.items()
    }
    contacts = tuple(
        replace(
            c,
            time=round(c.time, 3),
            at=(round(c.at[0], 2), round(c.at[1], 2)),
            impulse=round(c.impulse, 2),
        )
        for c in slide.contacts
    )
    return _WrittenSlide(immutabledict(trails), contacts, slide.touches)


def _thinned(keyframes: Sequence[Keyframe]) -> tuple[tuple[float, ...], ...]:
    kept, start = [keyframes[0]], 0
    for end in range(2, len(keyframes)):
        between = keyframes[start + 1 : end]
        if any(_strays(keyframes[start], keyframes[end], frame) for frame in between):
            start = end - 1
            kept.append(keyframes[start])
    return tuple(
        (
            round(time, 3),
            round(pose.x, 1),
            round(pose.y, 1),
            round(pose.heading, 1),
            *([round(height, 1)] if height else []),
        )
        for time, pose, height in (*kept, keyframes[-1])
    )


def _strays(start: Keyframe, end: Keyframe, frame: Keyframe) -> bool:
    share = (frame.time - start.time) / (end.time - start.time or 1)
    pose = blend(start.pose, end.pose, share)
    height = start.height + (end.height - start.height) * share
    turn = abs(turn_between(pose.heading, frame.pose.heading))
    return max(math.dist(pose.at, frame.pose.at), turn, abs(height - frame.height)) > _STRAY


def _read_slide(written: _WrittenSlide) -> Slide:
    trails = {name: _read_trail(name, trail) for name, trail in written.trails.items()}
    poses = {name: trail.end.pose for name, trail in trails.items()}
    return Slide(immutabledict(poses), immutabledict(trails), written.contacts, written.touches)


def _read_trail(name: str, written: _WrittenTrail) -> Trail:
    if len(written.keyframes) < 2 or any(len(row) not in (4, 5) for row in written.keyframes):
        raise Malformed("a trail needs keyframes of [time, x, y, heading], and perhaps a height")
    frames = [Keyframe(row[0], Pose(*row[1:4]), *row[4:]) for row in written.keyframes]
    times = [0, *(frame.time for frame in frames), _LONGEST_SLIDE]
    if times != sorted(times) or any(abs(frame.height) > _HIGHEST_JUMP for frame in frames):
        raise Malformed("a trail's keyframes are out of order, or out of range")
    frames[-1] = frames[-1]._replace(pose=written.rest)
    return Trail(name, tuple(frames), written.fell, written.flights)


CODEC = Codec(
    {
        Pose: Form(tuple[float, float, float], lambda p: (p.x, p.y, p.heading), lambda n: Pose(*n)),
        Slide: Form(_WrittenSlide, _write_slide, _read_slide),
    }
)
