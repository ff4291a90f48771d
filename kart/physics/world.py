"""One flick, played out until everything is at rest."""

import itertools
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from immutabledict import immutabledict

from kart.physics import constants
from kart.physics.boxes import CLEARANCE, Extent, Thing, box_round, free_run
from kart.physics.constants import LONGEST_STRIDE, STEP
from kart.physics.districts import HORIZON, districts_of
from kart.physics.motion import NEVER, Motion
from kart.physics.slide import Slide, Trail
from kart.physics.solver import Solver
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import Kind, token_shape
from kart.track.road.course import Course

_SPARE_REACH = 3.0
"""mm added to a body's neighbourhood, for what the solver shifts without giving it a speed."""
_SHORTEST_COAST = 4
"""Steps. For fewer, the solver is as quick."""
_FAR_ENOUGH = 2 * LONGEST_STRIDE
"""Steps. A piece that has so many clear before it needs no new look round."""


def simulate(
    course: Course,
    poses: Mapping[str, Pose],
    kart: str,
    power: float,
    angle: float,
    spin: float,
    tokens: Sequence[Point] = (),
    rough: bool = False,
) -> Slide:
    """Flick a kart and let everything come to rest.

    A `rough` slide has the same paths and ends, but too few keyframes to be played back.
    """
    world = World(course, poses, tokens, rough)
    world.flick(kart, power, angle, spin)
    while world.moving and world.time < constants.LONGEST_SLIDE:
        world.advance()
    return world.slide()


class _Outlook(NamedTuple):
    """What lies before a moving piece."""

    free: float
    """The step up to which it can't touch anything that stands still."""
    same_ground: float
    """The step before the one in which the ground under it may change."""
    near: list[Extent]


class World:
    """Pieces coast while none can touch anything; otherwise pymunk takes the steps.

    A piece or a wall enters pymunk's space when something moving comes near it. Every knock is
    followed by a new look round, so a struck piece can't outrun its neighbours.
    """

    def __init__(
        self,
        course: Course,
        poses: Mapping[str, Pose],
        tokens: Sequence[Point] = (),
        rough: bool = False,
    ) -> None:
        self._rough = rough
        self._course, self._poses, self._tokens = course, dict(poses.items()), tokens
        self._districts = districts_of(course)
        self._motions: dict[str, Motion] = {}
        self._moving: dict[str, Motion] = {}
        self._solver: Solver | None = None
        self._coasted: dict[str, Motion] = {}
        """Those whose bodies are behind their motions."""
        self._outlooks: dict[str, _Outlook] = {}
        """Each holds until its piece is touched, or another comes to rest."""
        self._now = 0.0
        """In steps."""
        laid_out = course.layout.get
        self._strays = {
            name: self._districts.box(name, pose)
            for name, pose in self._poses.items()
            if pose is not laid_out(name) and pose != laid_out(name)
        }
        """The pieces that stand still, but not where the track lays them out."""
        self._not_at_home = course.layout.keys() - self._poses.keys() | self._strays.keys()
        self._token_boxes = [box_round(at, token_shape(at)) for at in tokens]

    @property
    def time(self) -> float:
        return self._now * STEP

    @property
    def moving(self) -> bool:
        return bool(self._moving)

    def flick(self, kart: str, power: float, angle: float, spin: float) -> None:
        motion = self._motion_of(kart)
        motion.launch(
            motion.start.heading + angle, power * constants.FULL_SLIDE, spin * constants.FULL_TURN
        )
        self._sort(motion, motion.pace > constants.STILL_SPEED)

    def advance(self) -> None:
        """Coast as far as is safe; or else take a few steps, and none past a knock."""
        now, outlooks, free, same_ground = self._now, self._outlooks, math.inf, math.inf
        for name, motion in self._moving.items():
            outlook = outlooks.get(name)
            if outlook is None or min(outlook[:2]) < now + _FAR_ENOUGH:
                outlook = outlooks[name] = self._outlook(motion)
            free, same_ground = min(free, outlook.free), min(same_ground, outlook.same_ground)
        steps, most = self._steps_apart(int(free - now)), 1 + int(same_ground - now)
        if steps >= _SHORTEST_COAST:
            self._coast(min(steps, most, max(map(Motion.steps_to_rest, self._moving.values()))))
        else:
            self._solve(min(LONGEST_STRIDE, most))

    def slide(self) -> Slide:
        trails = self._trails()
        poses = immutabledict(
            self._poses | {name: trail.end.pose for name, trail in trails.items()}
        )
        solver = self._solver
        touches = tuple(solver.sensors.touches.values()) if solver and solver.sensors else ()
        return Slide(
            poses, immutabledict(trails), tuple(solver.contacts if solver else ()), touches
        )

    def _trails(self) -> dict[str, Trail]:
        """What barely moved keeps its pose, unless another piece has come to rest in it."""
        motions = self._motions
        trails = {name: each.trail() for name, each in motions.items() if not each.barely_moved}
        ends = {name: trail.end.pose for name, trail in trails.items()}
        for name, motion in motions.items():
            if motion.stirred and name not in ends:
                pressing = self._course.in_the_way(ends, motion.piece, motion.start)
                if not ends.keys().isdisjoint(pressing):
                    trails[name] = motion.trail()
        return trails

    def _outlook(self, motion: Motion) -> _Outlook:
        at, reach = (motion.x, motion.y), motion.piece.reach
        speed = math.hypot(motion.right, motion.down) or constants.STILL_SPEED
        direction = (motion.right / speed, motion.down / speed)
        district, away = self._districts.around(*at, reach), self._not_at_home
        boxes = [
            *district.fixtures,
            *self._strays.values(),
            *[box for box in district.pieces if box.thing not in away],
        ]
        boxes += self._token_boxes if motion.piece.kind is Kind.KART else ()
        close = speed * STEP * LONGEST_STRIDE + _SPARE_REACH
        to_rest = motion.steps_to_rest() if motion.friction else 0
        furthest = min(HORIZON, speed * STEP * (to_rest / 2 + 2))
        run, near = free_run(boxes, at, direction, reach + CLEARANCE, furthest, close)
        if motion.height:
            return _Outlook(self._now, self._now, near)
        same_ground = NEVER
        if district.borders:
            to_a_border = free_run(district.borders, at, direction, 0, furthest)[0]
            same_ground = motion.steps_within(to_a_border / speed)
        seconds = min(run / speed, motion.seconds_clear_of(near)) if near else run / speed
        free = motion.steps_within(seconds) if seconds else 0
        return _Outlook(self._now + free, self._now + same_ground, near)

    def _steps_apart(self, enough: int) -> int:
        """For how many steps, up to so many, no two moving pieces can meet."""
        steps = enough
        for one, other in itertools.combinations(self._moving.values(), 2):
            if steps < _SHORTEST_COAST:
                break
            right, down = other.x - one.x, other.y - one.y
            distance = math.hypot(right, down) or 1
            # Each only slows, so what it has of speed towards the other is the most it will have.
            closing = max(0, one.right * right + one.down * down) - min(
                0, other.right * right + other.down * down
            )
            gap = distance - one.piece.reach - other.piece.reach - CLEARANCE
            seconds = gap / (closing / distance + constants.STILL_SPEED)
            if seconds < steps * STEP:
                steps = min(steps, int(max(seconds, one.seconds_apart(other)) / STEP))
        return steps

    def _coast(self, steps: int) -> None:
        self._coasted |= self._moving
        for motion in list(self._moving.values()):
            if motion.pace:
                motion.coast(self._now, steps, self._rough)
            self._feel_the_ground(motion)
            self._sort(motion, motion.pace > 0)
        self._now += steps

    def _solve(self, steps: int) -> None:
        solver = self._solver = self._solver or Solver(self._course, self._tokens)
        for name in self._coasted:
            if name in solver.bodies:
                solver.bodies[name].place()
        self._coasted = {}
        in_play: set[Thing] = set(self._moving)
        for name, motion in self._moving.items():
            near = [box.thing for box in self._outlooks[name].near]
            self._bring_in(solver, motion, near)
            in_play.update(near)
        before, self._now = self._now, solver.step(self._now, steps, self._parts(in_play))
        for name in solver.touched:
            self._outlooks.pop(name, None)
        for name, body in (
            {name: solver.bodies[name] for name in self._moving} | solver.touched
        ).items():
            motion, shift, friction = body.motion, body.look(self.time), body.motion.friction
            if shift > 0 or motion.height:
                motion.stood_until(before)
                motion.note(self._now)
            if body.jumper and body.jumper.aloft:
                motion.friction = body.jumper.friction
            else:
                self._feel_the_ground(motion)
            moving = motion.pace > constants.STILL_SPEED or shift > constants.STILL_SHIFT
            if name in solver.touched or body.jumper or not moving or motion.friction != friction:
                body.share_friction()
            onto = solver.heights.came_down_on(body) if solver.heights else None
            if onto:
                body.stop_on(onto)
            self._sort(motion, moving or motion.height > 0, gone=bool(onto))

    def _parts(self, in_play: set[Thing]) -> int:
        """Into how many the steps must be divided, for the thinnest two things that are near."""
        depths = self._districts.depths
        pieces = sorted([depths[thing] for thing in in_play if isinstance(thing, str)])
        fixtures = [depths[thing] for thing in in_play if isinstance(thing, int)]
        depth = pieces[0] + min(pieces[1:2] + fixtures, default=math.inf)
        travel = max([motion.top_speed for motion in self._moving.values()]) * STEP
        return max(1, math.ceil(travel / depth / constants.DEEPEST_BITE))

    def _bring_in(self, solver: Solver, motion: Motion, near: list[Thing]) -> None:
        for thing in (motion.name, *near):
            if isinstance(thing, int):
                solver.add_fixture(thing)
            elif isinstance(thing, str) and thing not in solver.bodies:
                solver.add(self._motion_of(thing))
        if solver.sensors and motion.piece.kind is Kind.KART:
            solver.sensors.watch(motion, [thing for thing in near if isinstance(thing, tuple)])

    def _motion_of(self, name: str) -> Motion:
        if name not in self._motions:
            self._motions[name] = Motion(name, self._course.pieces[name], self._poses[name])
            self._feel_the_ground(self._motions[name])
        return self._motions[name]

    def _feel_the_ground(self, motion: Motion) -> None:
        surface = self._districts.around(motion.x, motion.y, 0).surface
        if surface := surface or self._course.ground.surface_at((motion.x, motion.y)):
            motion.friction = constants.FRICTION[surface]
        else:
            motion.fell = True

    def _sort(self, motion: Motion, moving: bool, gone: bool = False) -> None:
        """Put it among the moving pieces, or among those that stand still, or among neither."""
        name = motion.name
        self._not_at_home.add(name)
        self._strays.pop(name, None)
        if moving and not (gone or motion.fell):
            self._moving[name] = motion
            return
        if self._moving.pop(name, None):
            self._outlooks.clear()
        if not (gone or motion.fell):
            self._strays[name] = self._districts.box(name, motion.pose)
        elif self._solver:
            self._solver.remove(name)
