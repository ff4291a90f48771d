"""What a flick did, as plain values."""

import bisect
import itertools
import math
from dataclasses import dataclass
from typing import NamedTuple

from immutabledict import immutabledict

from kart.track.catalogue import Material
from kart.track.pose import Point, Pose, blend


class Keyframe(NamedTuple):
    time: float
    pose: Pose


@dataclass(frozen=True, slots=True)
class Trail:
    """The way that one piece went, from where it stood to where it stopped or fell."""

    piece: str
    keyframes: tuple[Keyframe, ...]
    fell: bool
    """Whether it ends with the piece's centre going over an edge of the table."""

    @property
    def end(self) -> Keyframe:
        return self.keyframes[-1]

    @property
    def length(self) -> float:
        pairs = itertools.pairwise(self.keyframes)
        return sum(math.dist(start.pose.at, end.pose.at) for start, end in pairs)

    def pose_at(self, time: float) -> Pose:
        following = bisect.bisect_right(self.keyframes, time, key=lambda keyframe: keyframe.time)
        if following in (0, len(self.keyframes)):
            return self.keyframes[max(0, following - 1)].pose
        start, end = self.keyframes[following - 1 : following + 1]
        return blend(start.pose, end.pose, (time - start.time) / (end.time - start.time))


@dataclass(frozen=True, slots=True)
class Contact:
    """One thing knocked against another."""

    time: float
    pieces: tuple[str, str]
    materials: tuple[Material, Material]
    at: Point
    impulse: float
    """g·mm/s."""


@dataclass(frozen=True, slots=True)
class Slide:
    """All that follows from one flick, until everything is at rest."""

    poses: immutabledict[str, Pose]
    """Every piece afterwards. One that fell off the table is where it went over the edge."""
    trails: immutabledict[str, Trail]
    """The pieces that moved."""
    contacts: tuple[Contact, ...]

    @property
    def duration(self) -> float:
        return max((trail.end.time for trail in self.trails.values()), default=0.0)

    def hit_by(self, piece: str) -> tuple[str, ...]:
        """The things that this piece knocked against, each once, in order."""
        pairs = (contact.pieces for contact in self.contacts if piece in contact.pieces)
        return tuple(dict.fromkeys(name for pair in pairs for name in pair if name != piece))
