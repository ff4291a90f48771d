"""The pymunk space in which one flick is played out."""

import math
from collections.abc import Mapping, Sequence

import pymunk
from immutabledict import immutabledict

from kart.physics import constants
from kart.physics.body import Owner, SlidingBody, solid
from kart.physics.constants import LONGEST_STRIDE, STEP
from kart.physics.heights import Heights
from kart.physics.sensors import Sensors
from kart.physics.slide import Contact, Slide
from kart.track.course import Course
from kart.track.pieces import Kind
from kart.track.pose import Point, Pose

_SPARE_REACH = 6.0
"""mm added to a body's neighbourhood, for what the solver shifts without giving it a speed."""
_FIXTURE_RANGE = 100.0
"""mm that a body travels between two searches for walls."""
_ECHO = 0.05
"""s within which further impulses between the same two things are the same knock."""


def simulate(
    course: Course,
    poses: Mapping[str, Pose],
    kart: str,
    power: float,
    angle: float,
    spin: float,
    tokens: Sequence[Point] = (),
) -> Slide:
    """Flick a kart and let everything come to rest."""
    world = World(course, poses, tokens)
    world.flick(kart, power, angle, spin)
    while world.moving and world.time < constants.LONGEST_SLIDE:
        world.advance()
    return world.slide()


class World:
    """Used for one flick only: a reused space gives other results than a fresh one.

    A piece or a wall enters the space when something moving comes near it. Every knock is followed
    by a new look round before anything moves again, so a struck piece can't outrun its neighbours.
    """

    def __init__(
        self, course: Course, poses: Mapping[str, Pose], tokens: Sequence[Point] = ()
    ) -> None:
        self._course = course
        self._poses = poses
        self._asleep = dict(poses)
        self._bodies: list[SlidingBody] = []
        self._on_table: list[SlidingBody] = []
        self._fixtures: set[int] = set()
        self._searched: dict[str, tuple[tuple[float, float], float]] = {}
        self._owners: dict[pymunk.Shape, Owner] = {}
        self._contacts: list[Contact] = []
        self._last_knock: dict[frozenset[str], float] = {}
        self._knocked = False
        self._steps = 0
        self._space = pymunk.Space()
        self._space.iterations = constants.ITERATIONS
        self._space.collision_bias = constants.COLLISION_BIAS
        self._space.collision_slop = constants.COLLISION_SLOP
        self._space.on_collision(post_solve=self._after_contact)
        self._heights = Heights(self._space, self._owners) if course.ground.slopes else None
        self._sensors = (
            Sensors(self._space, self._owners, tokens, lambda: self.time) if tokens else None
        )

    @property
    def time(self) -> float:
        return self._steps * STEP

    @property
    def moving(self) -> bool:
        return any(body.moving for body in self._on_table)

    @property
    def energy(self) -> float:
        return sum(body.energy for body in self._on_table)

    def flick(self, kart: str, power: float, angle: float, spin: float) -> None:
        self._wake(kart).launch(
            self._poses[kart].heading + angle,
            power * constants.FULL_SLIDE,
            spin * constants.FULL_TURN,
        )
        self._look()

    def advance(self) -> None:
        """Take a few steps: fewer near an edge or a change of surface, and none past a knock."""
        self._knocked = False
        for _ in range(self._stride()):
            self._steps += 1
            if self._heights:
                self._heights.next_step()
            self._space.step(STEP)
            if self._knocked:
                break
        self._look()

    def slide(self) -> Slide:
        trails = {body.name: trail for body in self._bodies if (trail := body.trail())}
        rest = {name: trail.end.pose for name, trail in trails.items()}
        poses = immutabledict({**self._poses, **rest})
        touches = tuple(self._sensors.touches.values()) if self._sensors else ()
        return Slide(poses, immutabledict(trails), tuple(self._contacts), touches)

    def _stride(self) -> int:
        sliding = (body for body in self._on_table if body.speed > constants.STILL_SPEED)
        limits = (body.safe_run / (body.speed * STEP) for body in sliding)
        return max(1, int(min(LONGEST_STRIDE, min(limits, default=LONGEST_STRIDE))))

    def _look(self) -> None:
        for body in list(self._on_table):
            body.look(self.time)
            onto = self._heights and self._heights.came_down_on(body)
            if onto:
                body.stop_on(onto)
            if body.fell or onto:
                self._on_table.remove(body)
                self._space.remove(*body.parts)
            elif body.moving:
                self._wake_around(body)

    def _wake_around(self, body: SlidingBody) -> None:
        reach = body.piece.reach + body.speed * STEP * LONGEST_STRIDE + _SPARE_REACH
        pieces = self._course.pieces
        for name, pose in list(self._asleep.items()):
            if math.dist(body.at, (pose.x, pose.y)) < reach + pieces[name].reach:
                self._wake(name).look(self.time)
        if self._sensors and body.piece.kind is Kind.KART:
            self._sensors.watch(body, reach)
        centre, radius = self._searched.get(body.name, (body.at, 0.0))
        if math.dist(centre, body.at) + reach > radius:
            self._searched[body.name] = (body.at, reach + _FIXTURE_RANGE)
            for index in self._course.fixtures_near(body.at, reach + _FIXTURE_RANGE):
                self._add_fixture(index)

    def _wake(self, name: str) -> SlidingBody:
        piece = self._course.pieces[name]
        body = SlidingBody(self._space, name, piece, self._asleep.pop(name), self._course.ground)
        self._space.add(*body.parts)
        self._owners |= dict.fromkeys(body.shapes, Owner(name, piece.material, piece.height, body))
        self._bodies.append(body)
        self._on_table.append(body)
        return body

    def _add_fixture(self, index: int) -> None:
        if index not in self._fixtures:
            self._fixtures.add(index)
            fixture = self._course.fixtures[index]
            shape = solid(self._space.static_body, fixture.shape, fixture.material)
            self._owners[shape] = Owner(
                fixture.name, fixture.material, fixture.height, slope=fixture.slope
            )
            self._space.add(shape)

    def _after_contact(self, arbiter: pymunk.Arbiter, _space: pymunk.Space, _data: object) -> None:
        impulse = arbiter.total_impulse.length
        if impulse < constants.FAINTEST_KNOCK:
            return
        self._knocked = True
        first, second = map(self._owners.__getitem__, arbiter.shapes)
        names, materials = (first.name, second.name), (first.material, second.material)
        if self.time - self._last_knock.get(frozenset(names), -math.inf) > _ECHO:
            x, y = arbiter.contact_point_set.points[0].point_a
            self._contacts.append(Contact(self.time, names, materials, (x, y), impulse))
        self._last_knock[frozenset(names)] = self.time
