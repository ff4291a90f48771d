"""One piece as a pymunk body that rubs on the table."""

import math
from functools import lru_cache

import pymunk

from kart.physics import constants
from kart.physics.constants import GRAVITY, STEP
from kart.physics.slide import Keyframe, Trail
from kart.track.catalogue import Material
from kart.track.footprint import Footprint, Shape
from kart.track.ground import Ground
from kart.track.model import Surface
from kart.track.pieces import Piece
from kart.track.pose import Point, Pose, normal_heading, turn_between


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

    def __init__(self, space: pymunk.Space, name: str, piece: Piece, pose: Pose) -> None:
        self.name = name
        self.piece = piece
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

    def look(self, time: float, ground: Ground) -> None:
        """Note where it is now, and set the friction for the steps to come."""
        x, y = self._body.position
        angle = self._body.angle
        run = math.dist((x, y), self.at)
        shift = run + abs(angle - self._angle) * self.piece.reach
        self.at, self._angle = (x, y), angle
        if shift > 0:
            self._keep(Keyframe(time, Pose(x, y, normal_heading(math.degrees(angle)))))
        self._still_until = time
        self.safe_run -= run
        if self.safe_run <= 0:
            self._feel(ground, (x, y))
        slide, spin = self._body.velocity.length, abs(self._body.angular_velocity)
        self.speed = slide + spin * self.piece.reach
        self.moving = self.speed > constants.STILL_SPEED or shift > constants.STILL_SHIFT
        self._share_friction(slide, spin * self._gyration)

    def trail(self) -> Trail | None:
        """None if it barely moved."""
        start = self._keyframes[0].pose
        if not self.fell and all(self._barely(start, pose) for _, pose in self._keyframes):
            return None
        return Trail(self.name, tuple(self._keyframes), self.fell)

    def _keep(self, keyframe: Keyframe) -> None:
        last = self._keyframes[-1]
        if last.time < self._still_until:
            self._keyframes.append(Keyframe(self._still_until, last.pose))
        self._keyframes.append(keyframe)

    def _feel(self, ground: Ground, at: Point) -> None:
        surface = ground.surface_at(at)
        if surface is None:
            self.fell = True
        else:
            self._grip = constants.FRICTION[surface] * self.piece.mass * GRAVITY
            self.safe_run = ground.unchanged_within(at)

    def _share_friction(self, slide: float, rim_speed: float) -> None:
        total = math.hypot(slide, rim_speed)
        at_rest = total < constants.STILL_SPEED
        self._pivot.max_force = self._grip * (1 if at_rest else slide / total)
        self._gear.max_force = self._grip * self._gyration * (1 if at_rest else rim_speed / total)

    def _barely(self, start: Pose, end: Pose) -> bool:
        swing = math.radians(abs(turn_between(start.heading, end.heading))) * self.piece.reach
        return math.dist(start.at, end.at) + swing < constants.UNMOVED
