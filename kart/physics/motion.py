"""A piece in motion: where it is, where it has been, and how it slides when nothing is near.

A real sliding body shares one friction force between its slide and its spin, so both stop together
(Farkas et al., Phys. Rev. Lett. 90, 248302). Alone, it therefore keeps its direction, and slows
evenly. `coast` sums in one go the very steps that pymunk would take.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

import pymunk

from kart.physics import constants
from kart.physics.boxes import Extent, box_at, extent_of, gaps_between
from kart.physics.constants import GRAVITY, STEP
from kart.physics.slide import Flight, Keyframe, Trail
from kart.track.geometry.footprint import Footprint
from kart.track.geometry.pose import Pose, normal_heading, turn_between
from kart.track.model.pieces import Piece
from kart.track.model.track import Surface

NEVER = 10**9
_STEPS_A_KEYFRAME = 16
"""Between keyframes this far apart, playback on wood strays by 0.2 mm."""
_DECIMALS = 3
"""Of a resting pose. Recordings hold it exactly, and further digits would only fill them."""


@lru_cache(maxsize=1024)
def gyration(footprint: Footprint) -> float:
    """The radius of gyration, √(I/m), of a footprint of even density about its origin."""
    outlines = [shape.area.convex_hull.boundary.coords[:-1] for shape in footprint]
    areas = [shape.area.area for shape in footprint]
    moments = (
        pymunk.moment_for_poly(area, [(x, y) for x, y in outline])
        for area, outline in zip(areas, outlines, strict=True)
    )
    return math.sqrt(sum(moments) / sum(areas))


@lru_cache(maxsize=1024)
def _build_of(footprint: Footprint) -> tuple[float, Extent, float]:
    """With the arm by which a turn swings its box's corners. A disc has none."""
    box = extent_of(footprint)
    arm = math.hypot(abs(box.x) + box.half_length - box.corner, box.half_width - box.corner)
    return gyration(footprint), box, arm


class Motion:
    def __init__(self, name: str, piece: Piece, pose: Pose) -> None:
        self.name, self.piece, self.start = name, piece, pose
        self.gyration, self._outline, self._arm = _build_of(piece.footprint)
        self.x, self.y, self.angle = pose.x, pose.y, math.radians(pose.heading)
        self.right = self.down = self.spin = 0.0
        """Its velocity in mm/s, and radians a second."""
        self.height = 0.0
        self.friction = 0.0
        self.fell = False
        self.flights: list[Flight] = []
        self._keyframes = [Keyframe(0.0, pose)]

    @property
    def pose(self) -> Pose:
        return self._keyframes[-1].pose

    @property
    def box(self) -> Extent:
        return box_at(self.name, self._outline, self.x, self.y, self.angle)

    @property
    def pace(self) -> float:
        """Slide and spin as one speed, which friction wears down evenly."""
        return math.hypot(self.right, self.down, self.gyration * self.spin)

    @property
    def top_speed(self) -> float:
        """Of its fastest point, at most."""
        return math.hypot(self.right, self.down) + abs(self.spin) * self.piece.reach

    def launch(self, direction: float, distance: float, turn: float) -> None:
        """Set it off so that, alone on wood, it slides `distance` and turns by `turn` degrees."""
        radians = math.radians(turn)
        effort = math.hypot(distance, self.gyration * radians)
        braking = constants.FRICTION[Surface.WOOD] * GRAVITY
        # pymunk moves a body before it brakes it, which adds half a step of travel.
        rate = max(0.0, math.sqrt(2 * braking * effort) - braking * STEP / 2) / (effort or 1)
        self.right = rate * distance * math.cos(math.radians(direction))
        self.down = rate * distance * math.sin(math.radians(direction))
        self.spin = rate * radians

    def steps_to_rest(self) -> int:
        return math.ceil(self.pace / (self.friction * GRAVITY * STEP))

    def steps_within(self, seconds: float) -> int:
        """How many it can take, at least, before it has gone as far as it would in that time
        if it didn't slow down."""
        slowing = self.friction * GRAVITY / (self.pace or 1)
        start = 1 + slowing * STEP / 2
        left = start * start - 2 * slowing * seconds
        return int(2 * seconds / (start + math.sqrt(left)) / STEP) if left > 0 else NEVER

    def seconds_clear_of(self, boxes: Iterable[Extent]) -> float:
        """For how long, at its present speed, it can't touch these, which stand still."""
        own, swing, least = self.box, abs(self.spin) * self._arm, math.inf
        for box in boxes:
            most = 0.0
            for gap, right, down in gaps_between(own, box):
                closing = self.right * right + self.down * down + swing
                most = max(most, gap / closing if closing > 0 else math.inf)
            if not (least := min(least, most)):
                break
        return least

    def seconds_apart(self, other: "Motion") -> float:
        """For how long the two can't meet, though each slows down."""
        most = 0.0
        for gap, right, down in gaps_between(self.box, other.box):
            closing = slowing = 0.0
            for motion, side in ((self, 1), (other, -1)):
                rate = side * (motion.right * right + motion.down * down)
                rate += abs(motion.spin) * motion._arm
                closing += rate
                # That one slows on its way towards the other only helps.
                if rate < 0:
                    slowing -= rate * motion.friction * GRAVITY / motion.pace
            root = closing + math.sqrt(closing * closing + 2 * slowing * gap)
            most = max(most, 2 * gap / max(root, constants.STILL_SPEED))
        return most

    def coast(self, now: float, steps: int, rough: bool) -> None:
        """Take that many steps with nothing in the way. `now` counts the steps so far."""
        wear, to_rest = self.friction * GRAVITY * STEP / (self.pace or 1), self.steps_to_rest()
        steps, x, y, angle = min(steps, to_rest), self.x, self.y, self.angle
        between = () if rough else range(_STEPS_A_KEYFRAME, steps, _STEPS_A_KEYFRAME)
        for done in (*between, steps):
            seconds = STEP * done * (1 - wear * (done - 1) / 2)
            self.x, self.y = x + self.right * seconds, y + self.down * seconds
            self.angle = angle + self.spin * seconds
            self.note(now + done)
        left = 1 - wear * steps if steps < to_rest else 0.0
        self.right, self.down, self.spin = self.right * left, self.down * left, self.spin * left

    def note(self, now: float) -> None:
        pose = Pose(self.x, self.y, math.degrees(self.angle) % 360.0 % 360.0)
        self._keyframes.append(Keyframe(now * STEP, pose, self.height))

    def stood_until(self, then: float) -> None:
        if self._keyframes[-1].time < then * STEP:
            self._keyframes.append(Keyframe(then * STEP, self.pose))

    @property
    def stirred(self) -> bool:
        return len(self._keyframes) > 1

    @property
    def barely_moved(self) -> bool:
        frames = reversed(self._keyframes)
        return not self.fell and all(self._barely(frame.pose) for frame in frames)

    def trail(self) -> Trail:
        *way, end = self._keyframes
        x, y, heading = (round(n, _DECIMALS) for n in (end.pose.x, end.pose.y, end.pose.heading))
        rest = Keyframe(end.time, Pose(x, y, normal_heading(heading)), end.height)
        return Trail(self.name, (*way, rest), self.fell, tuple(self.flights))

    def _barely(self, end: Pose) -> bool:
        swing = math.radians(abs(turn_between(self.start.heading, end.heading))) * self.piece.reach
        return math.dist(self.start.at, end.at) + swing < constants.UNMOVED
