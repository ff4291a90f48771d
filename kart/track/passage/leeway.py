"""How much room for error a way round the track must leave."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from kart.track.geometry.footprint import Shape
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import IMMOVABLE, KART_WIDTH
from kart.track.road.course import Course


@dataclass(frozen=True)
class Leeway:
    """Lengths are mm, from a kart's centre."""

    berth: float
    """To anything solid."""
    brink: float
    """To the table's edge or a hole's."""
    inset: float
    """To the road's edge."""
    heavy: float
    """g. A heavier prop counts as solid."""
    wedged: float | None
    """A lighter prop counts too, if it lies this close to something solid."""
    ramp_side: float
    """To the side of a ramp."""
    askew: float
    """Degrees between a jump and its ramp."""
    power: float
    """The most that a jump may take, from the ramp's very foot."""
    headroom: float
    """Between a kart in the air and what it passes over."""
    wings: float = 0.0
    """To what it flies past."""


DOUBTFUL = Leeway(KART_WIDTH / 2 - 3, 3, -6, IMMOVABLE, None, 0, 25, 1, headroom=-0.15)
"""Less than any kart needs, so that no open road is ever called closed."""
TIGHT = Leeway(KART_WIDTH / 2 + 2, 4, 1, IMMOVABLE, None, 4, 25, 1, headroom=0.5, wings=5)
"""What a perfect hand needs."""
EASY = Leeway(KART_WIDTH / 2 + 7, 10, 8, 60, KART_WIDTH, 20, 6, 0.8, headroom=1, wings=12)
"""What a beginner needs."""


class Obstacle(NamedTuple):
    name: str
    shape: Shape
    height: float
    """0 for chalk and for a ramp, on which a kart may land."""


def obstacles_of(course: Course, props: Mapping[str, Pose], leeway: Leeway) -> list[Obstacle]:
    """The fixtures, drawn chalk, and the loose props that a kart can't be expected to shift."""
    heavy = {name: pose for name, pose in props.items() if course.pieces[name].mass > leeway.heavy}
    found = [Obstacle(f.name, f.shape, 0.0 if f.slope else f.height) for f in course.fixtures]
    for number, line in enumerate(course.track.route.chalk_in_force):
        found += [Obstacle(f"chalk-{number}", Shape(ends, 1), 0.0) for ends in pairwise(line)]
    for name, pose in props.items():
        if name in heavy or _is_wedged(course, heavy, name, pose, leeway.wedged):
            piece = course.pieces[name]
            found += [Obstacle(name, shape, piece.height) for shape in piece.shapes_at(pose)]
    return found


def _is_wedged(
    course: Course, heavy: Mapping[str, Pose], name: str, pose: Pose, within: float | None
) -> bool:
    """Only what is longer than a kart is wide can bar a gap that the kart would get through."""
    piece = course.pieces[name]
    if within is None or piece.reach < KART_WIDTH:
        return False
    near = course.solids_near(heavy, pose.at, piece.reach + within)
    shapes = piece.shapes_at(pose)
    return any(shape.gap(solid) < within for _name, solid in near for shape in shapes)
