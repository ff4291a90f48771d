"""One piece as a pymunk body that rubs on the table."""

import math
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import pymunk

from kart.physics import constants
from kart.physics.constants import GRAVITY, STEP
from kart.physics.jumper import Jumper
from kart.physics.slide import Keyframe, Trail
from kart.track.catalogue import Material
from kart.track.footprint import Footprint, Shape
from kart.track.ground import Ground
from kart.track.model import Surface
from kart.track.pieces import Kind, Piece
from kart.track.pose import Point, Pose, normal_heading, turn_between
from kart.track.slope import Slope

KART, TOKEN = 1, 2
"""pymunk's collision types."""


class Owner(NamedTuple):
    """What a solid shape in the space is part of."""

    name: str
    material: Material
    height: float
    body: "SlidingBody | None" = None
    slope: Slope | None = None

    @property
    def top(self) -> float:
        return self.height + (self.body.jumper.height if self.body and self.body.jumper else 0)


def solid(body: pymunk.Body, shape: Shape, material: Material) -> pymunk.Shape:
    made: pymunk.Shape
    if len(shape.points) == 1:
        made = pymunk.Circle(body, shape.radius, shape.points[0])
    elif len(shape.points) == 2:
        made = pymunk.Segment(body, shape.points[0], shape.points[1], shape.radius)
    else:
        made = pymunk.Poly(body, shape.points, radius=shape.radius)
    made.elasticity = constants.BOUNCE[material]
    made.friction = constants.CONTACT_FRICTION
    return made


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


class SlidingBody:
    """Dry friction is a pivot joint and a gear joint to the table, with limited force.

    A real sliding body shares one friction force between its slide and its spin, so both stop
    together (Farkas et al., Phys. Rev. Lett. 90, 248302). `look` shares it out anew.
    """

    def __init__(
        self, space: pymunk.Space, name: str, piece: Piece, pose: Pose, ground: Ground
    ) -> None:
        self.name = name
        self.piece = piece
        self.start = pose
        self.at = pose.at
        self.speed = 0.0
        """Of its fastest point, at most, in mm/s."""
        self.moving = False
        self.fell = False
        self.safe_run = 0.0
        """mm that its centre can still go before the ground under it may change."""
        self._keyframes = [Keyframe(0.0, pose)]
        self._still_until = 0.0
        self._angle = math.radians(pose.heading)
        self._gyration = gyration(piece.footprint)
        self._ground = ground
        self._grip = 0.0
        self._body = pymunk.Body(piece.mass, piece.mass * self._gyration**2)
        self._body.position = pose.at
        self._body.angle = self._angle
        self._pivot = pymunk.PivotJoint(space.static_body, self._body, (0, 0), (0, 0))
        self._gear = pymunk.GearJoint(space.static_body, self._body, 0, 1)
        self._pivot.max_bias = self._gear.max_bias = 0
        self.shapes = [solid(self._body, shape, piece.material) for shape in piece.footprint]
        self.parts: list[pymunk.Body | pymunk.Constraint | pymunk.Shape]
        self.parts = [self._body, self._pivot, self._gear, *self.shapes]
        self.jumper: Jumper | None = None
        """Only karts climb ramps."""
        if piece.kind is Kind.KART:
            self.shapes[0].collision_type = KART
            self.jumper = Jumper(self._body, ground) if ground.slopes else None

    @property
    def position(self) -> Point:
        """Where it is in this very step; `at` is from the last look."""
        return self._body.position

    @property
    def pose(self) -> Pose:
        return self._keyframes[-1].pose

    @property
    def energy(self) -> float:
        """Kinetic energy, in g·mm²/s²."""
        rim_speed = self._gyration * self._body.angular_velocity
        return self.piece.mass * (self._body.velocity.length**2 + rim_speed**2) / 2

    def launch(self, direction: float, distance: float, turn: float) -> None:
        """Set it off so that, alone on wood, it slides `distance` and turns by `turn` degrees."""
        radians = math.radians(turn)
        effort = math.hypot(distance, self._gyration * radians)
        if effort == 0:
            return
        braking = constants.FRICTION[Surface.WOOD] * GRAVITY
        # pymunk moves a body before it brakes it, which adds half a step of travel.
        speed = max(0.0, math.sqrt(2 * braking * effort) - braking * STEP / 2)
        self._body.velocity = pymunk.Vec2d(speed * distance / effort, 0).rotated_degrees(direction)
        self._body.angular_velocity = speed * radians / effort

    def look(self, time: float) -> None:
        """Note where it is now, and set the friction for the steps to come."""
        x, y = self._body.position
        angle = self._body.angle
        run = math.dist((x, y), self.at)
        shift = run + abs(angle - self._angle) * self.piece.reach
        self.at, self._angle = (x, y), angle
        self.safe_run -= run
        if self.safe_run <= 0:
            self._feel(time)
        height = self.jumper.height if self.jumper else 0.0
        if shift > 0 or height:
            self._keep(Keyframe(time, Pose(x, y, normal_heading(math.degrees(angle))), height))
        self._still_until = time
        slide, spin = self._body.velocity.length, abs(self._body.angular_velocity)
        self.speed = slide + spin * self.piece.reach
        self.moving = self.speed > constants.STILL_SPEED or shift > constants.STILL_SHIFT
        self.moving |= height > 0
        self._share_friction(slide, spin * self._gyration)

    def trail(self) -> Trail | None:
        """None if it barely moved."""
        if not self.fell and all(self._barely(self.start, frame.pose) for frame in self._keyframes):
            return None
        flights = tuple(self.jumper.flights) if self.jumper else ()
        return Trail(self.name, tuple(self._keyframes), self.fell, flights)

    def stop_on(self, name: str) -> None:
        """It has come down on that thing, whether or not its wheels have reached the table."""
        if self.jumper and self.jumper.flying:
            self.jumper.come_down(name)
        elif self.jumper and self.jumper.flights:
            self.jumper.flights[-1] = replace(self.jumper.flights[-1], onto=name)

    def _keep(self, keyframe: Keyframe) -> None:
        last = self._keyframes[-1]
        if last.time < self._still_until:
            self._keyframes.append(Keyframe(self._still_until, last.pose))
        self._keyframes.append(keyframe)

    def _feel(self, time: float) -> None:
        if self.jumper:
            self.jumper.follow(time, self.at)
            if self.jumper.aloft:
                self._grip, self.safe_run = self.jumper.friction * self.piece.mass * GRAVITY, 0.0
                return
        surface = self._ground.surface_at(self.at)
        if surface is None:
            self.fell = True
        else:
            self._grip = constants.FRICTION[surface] * self.piece.mass * GRAVITY
            self.safe_run = self._ground.unchanged_within(self.at)

    def _share_friction(self, slide: float, rim_speed: float) -> None:
        total = math.hypot(slide, rim_speed)
        at_rest = total < constants.STILL_SPEED
        self._pivot.max_force = self._grip * (1 if at_rest else slide / total)
        self._gear.max_force = self._grip * self._gyration * (1 if at_rest else rim_speed / total)

    def _barely(self, start: Pose, end: Pose) -> bool:
        swing = math.radians(abs(turn_between(start.heading, end.heading))) * self.piece.reach
        return math.dist(start.at, end.at) + swing < constants.UNMOVED
