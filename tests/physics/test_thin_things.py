"""The smallest props and the thinnest walls that the format allows."""

import cmath
import itertools
import random
from functools import lru_cache

import pymunk
import pytest
import shapely

from kart.physics.world import simulate
from kart.track.file.thing_entries import KINDS
from kart.track.geometry.pose import Pose
from kart.track.road.course import course_of
from tests.effort import seeds
from tests.scenes import rectangle, track

FLICKS_A_SEED = 10


def small_prop(lots, at):
    kind = lots.choice(list(KINDS))
    size = {"radius": 2} if KINDS[kind].round else {"size": [lots.choice([4, 12, 45, 90]), 4]}
    mass = lots.choice([1, 1, 1, 1, 3, 12, 100, 1_000_000])
    fixed = lots.random() < 0.1
    angle = lots.choice([0, 90, lots.uniform(0, 360)])
    return {"kind": kind, "at": at, "angle": angle, "mass": mass, "fixed": fixed, **size}


def sunk_into(course, poses, piece, pose, depth):
    insides = [shape.area.buffer(-depth) for shape in piece.shapes_at(pose)]
    near = course.solids_near(poses, pose.at, piece.reach)
    return [name for name, solid in near if solid.area.intersects(insides).any()]


def crowded_pen(lots):
    """Walls of 2 mm round two karts and some props, many of them close to a wall."""
    length, half = lots.uniform(110, 260), lots.uniform(30, 90)
    corners = rectangle(0, -half, length, half)
    pen = {"walls": [{"points": [*corners, corners[0]], "thickness": 2}]}
    if lots.random() < 0.5:
        pen["patches"] = [{"surface": "ice", "outline": corners}]
    karts = {"red": Pose(30, 0)}
    props = []
    for _ in range(lots.randint(2, 14)):
        x = lots.choice([length - 3.2, length - lots.uniform(3, 12), lots.uniform(60, length)])
        prop = small_prop(lots, [x, lots.uniform(-half + 3, half - 3)])
        course = course_of(track(**pen, props=props))
        alone = course_of(track(props=[prop | {"fixed": False}]))
        piece, pose = alone.pieces["prop-0"], alone.layout["prop-0"]
        if not sunk_into(course, course.layout | karts, piece, pose, depth=0):
            props.append(prop)
    course = course_of(track(**pen, props=props))
    rival = Pose(lots.uniform(80, length - 30), lots.uniform(-half, half) / 2, lots.uniform(0, 360))
    if not any(course.in_the_way(course.layout | karts, course.pieces["blue"], rival)):
        karts["blue"] = rival
    return course, course.layout | karts, shapely.Polygon(corners)


def crosses(before, after):
    """Whether an end of one spine has gone over the other, each given at two moments."""
    (one, other), (one_later, other_later) = before, after
    if abs(other[1] - other[0]) < 1:
        return False
    for end, end_later in zip(one, one_later, strict=True):
        seen = (end - other[0]) / (other[1] - other[0])
        later = (end_later - other_later[0]) / (other_later[1] - other_later[0])
        if seen.imag * later.imag < 0:
            share = seen.imag / (seen.imag - later.imag)
            if 0 < seen.real + (later.real - seen.real) * share < 1:
                return True
    return False


def watch_every_step(monkeypatch, passed):
    """Adds to `passed` each pair of shapes of which one goes through the other in a step."""
    step = pymunk.Space.step

    def watched(space, seconds):
        before = {shape: spine_on_the_table(shape) for shape in space.shapes}
        step(space, seconds)
        after = {shape: spine_on_the_table(shape) for shape in before}
        moved = {shape for shape in before if before[shape] != after[shape]}
        for one, other in itertools.permutations(before, 2):
            if (one in moved or other in moved) and one.body is not other.body:
                pair = (before[one], before[other]), (after[one], after[other])
                passed.extend([pair] * crosses(*pair))

    monkeypatch.setattr(pymunk.Space, "step", watched)


def spine_on_the_table(shape):
    body = shape.body
    return [complex(*body.position) + end * cmath.rect(1, body.angle) for end in spine(shape)]


@lru_cache(maxsize=64)
def spine(shape):
    """The line down the middle of a shape. Whatever passes through the shape crosses it."""
    if isinstance(shape, pymunk.Circle):
        ends = [shape.offset] * 2
    elif isinstance(shape, pymunk.Segment):
        ends = [shape.a, shape.b]
    else:
        corners = shape.get_vertices()
        middle = sum(corners, pymunk.Vec2d.zero()) / len(corners)
        sides = [end - start for start, end in itertools.pairwise([*corners, corners[0]])]
        longest, shortest = max(sides, key=abs), min(sides, key=abs)
        half = longest.normalized() * (abs(longest) - abs(shortest) * (len(corners) > 2)) / 2
        ends = [middle - half, middle + half]
    return [complex(*end) for end in ends]


@pytest.mark.parametrize("seed", seeds(8, soak=500))
def test_nothing_passes_through_anything(seed, monkeypatch):
    lots, passed, knocks = random.Random(seed), [], 0
    watch_every_step(monkeypatch, passed)
    course, poses, pen = crowded_pen(lots)
    inside = [name for name, pose in poses.items() if pen.contains(shapely.Point(pose.at))]
    for _ in range(FLICKS_A_SEED):
        target = complex(*poses[lots.choice(inside)].at) - complex(*poses["red"].at)
        angle = pymunk.Vec2d(target.real, target.imag).angle_degrees - poses["red"].heading
        power = lots.choice([1, 1, lots.uniform(0.1, 1)])
        slide = simulate(course, poses, "red", power, angle + lots.gauss(0, 8), lots.uniform(-1, 1))
        poses, knocks = slide.poses, knocks + len(slide.contacts)
        assert passed == []
        for name, trail in slide.trails.items():
            assert pen.contains(shapely.multipoints([pose.at for _, pose, *_ in trail.keyframes]))
            assert not sunk_into(course, poses.delete(name), course.pieces[name], poses[name], 0.5)
    assert knocks >= FLICKS_A_SEED / 2


@pytest.mark.parametrize(
    ("prop", "thickness", "power"),
    [
        ({"kind": "pencil", "size": [45, 4], "at": [118, 0], "angle": 90}, 4, 0.7),
        ({"kind": "disc", "radius": 2, "at": [60, 0]}, 2, 0.8),
    ],
    ids=["a matchstick", "a crumb"],
)
def test_a_tiny_thing_stays_on_its_side_of_a_thin_wall(prop, thickness, power):
    wall = {"points": [[124, -60], [124, 60]], "thickness": thickness}
    course = course_of(track(walls=[wall], props=[prop]))
    for start in range(20):
        slide = simulate(course, course.layout | {"red": Pose(start / 5, 0)}, "red", power, 0, 0)
        assert max(pose.x for _, pose, *_ in slide.trails["prop-0"].keyframes) < 124


@pytest.mark.parametrize("rise", [200, 10_000])
def test_no_kart_gets_over_the_shortest_ramp_if_it_is_higher_than_a_flick_can_climb(rise):
    course = course_of(track(ramps=[{"at": [100, 0], "size": [4, 200], "rise": rise}]))
    for start in range(20):
        trail = simulate(course, {"red": Pose(start / 5, 0)}, "red", 1, 0, 0).trails["red"]
        assert trail.end.pose.x < 100
        assert max(frame.height for frame in trail.keyframes) < 160
