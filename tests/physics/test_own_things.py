"""Flicks at concave things of a track's own. The long test makes 5,000."""

import math
import random

import pytest
import shapely
from shapely.affinity import rotate, scale, translate

from kart.physics.world import simulate
from kart.track.geometry.pose import Pose, bearing
from kart.track.road.course import course_of
from tests.scenes import rectangle, track
from tests.track.own import HORSESHOE, with_a_thing

FLICKS_A_SEED = 10
DEEPEST_AT_REST, DEEPEST_IN_A_KNOCK = 0.5, 9
"""mm. A kart that passed through anything would be 15 deep in it on the way."""


def any_outline(lots):
    corners = lots.choice([5, 9, 20, 64])
    turns = [math.tau * (step + lots.uniform(0, 0.8)) / corners for step in range(corners)]
    reaches = [lots.uniform(18, 75) for _ in turns]
    star = [[r * math.cos(t), r * math.sin(t)] for r, t in zip(reaches, turns, strict=True)]
    hook = [[-70, -50], [60, -50], [60, 50], [57, 50], [57, -47], [-70, -47]]
    open_ring = shapely.Point(0, 0).buffer(62, 6) - shapely.Point(-14, 0).buffer(54, 6)
    others = [HORSESHOE, hook, rectangle(-70, -1.5, 70, 1.5), list(open_ring.exterior.coords)]
    return lots.choice([star, star, star, *others])


def scene(lots):
    """Two things before a wall, which may be on ice. Each is given with its shape as drawn."""
    kinds, props, drawn = {}, [], {}
    for number, x in enumerate((300, 560)):
        area = shapely.Polygon(outline := any_outline(lots))
        (left, top, right, bottom), stretch = area.bounds, [lots.uniform(0.7, 1.3) for _ in "xy"]
        kinds[f"k{number}"] = {"outline": outline, "material": lots.choice(["cloth", "rubber"])}
        props.append(
            {
                "kind": f"k{number}",
                "at": [x, 0],
                "angle": lots.uniform(0, 360),
                "size": [(right - left) * stretch[0], (bottom - top) * stretch[1]],
                "mass": lots.choice([1, 8, 8, 45, 400]),
                "fixed": lots.random() < 0.15,
            }
        )
        drawn[f"prop-{number}"] = scale(area, *stretch, origin=(0, 0))
    ice = [{"surface": "ice", "outline": rectangle(-200, -280, 900, 280)}] * (lots.random() < 0.5)
    wall = {"points": [[690, -250], [690, 250]], "thickness": 2}
    return course_of(track(kinds=kinds, props=props, walls=[wall], patches=ice)), drawn


def placed(area, pose):
    return translate(rotate(area, pose.heading, origin=(0, 0)), pose.x, pose.y)


def check_a_flick(course, drawn, lots):
    start = (lots.uniform(40, 130), lots.uniform(-150, 150))
    poses = course.layout | {"red": Pose(*start, bearing(start, (300, lots.uniform(-50, 50))))}
    slide = simulate(course, poses, "red", lots.choice([1, lots.random()]), 0, lots.uniform(-1, 1))
    kart, trail = course.pieces["red"].footprint[0].area, slide.trails["red"]
    props = {f"prop-{n}": Pose(*prop.at, prop.angle) for n, prop in enumerate(course.track.props)}

    def areas_at(time):
        moved = {name: each.pose_at(time) for name, each in slide.trails.items()}
        gone = {name for name, each in slide.trails.items() if each.fell and each.end.time < time}
        now = props | moved
        return [placed(area, now[name]) for name, area in drawn.items() if name not in gone]

    core = kart.buffer(-DEEPEST_IN_A_KNOCK)
    for frame in trail.keyframes:
        assert not placed(core, frame.pose).intersects(areas_at(frame.time)).any()
    resting = [*areas_at(math.inf), *[placed(kart, trail.end.pose)] * (not trail.fell)]
    resting.append(shapely.box(689, -250, 691, 250))
    for number, area in enumerate(resting):
        for other in resting[:number]:
            assert area.intersection(other).buffer(-DEEPEST_AT_REST / 2).is_empty
    return any("prop" in name for name in slide.hit_by("red"))


@pytest.mark.parametrize("seeds", [range(12), pytest.param(range(500), marks=pytest.mark.long)])
def test_nothing_passes_through_a_concave_thing_or_rests_inside_one(seeds):
    hits = 0
    for seed in seeds:
        print("seed", seed)
        course, drawn = scene(lots := random.Random(seed))
        hits += sum(check_a_flick(course, drawn, lots) for _ in range(FLICKS_A_SEED))
    assert hits > len(seeds) * FLICKS_A_SEED / 2


def test_a_kart_drives_into_a_horseshoe_and_stops_at_its_back():
    course = course_of(track(**with_a_thing(HORSESHOE, (300, 0), material="cloth", mass=9000)))
    slide = simulate(course, course.layout | {"red": Pose(200, 0)}, "red", 0.13, 0, 0)
    assert slide.hit_by("red")
    assert slide.poses["red"].x == pytest.approx(335 - 24, abs=2)
