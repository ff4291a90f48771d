"""Tracks as a careless tinkerer makes them: ramps, holes, walls and props, anywhere on the road."""

import json
import random
from dataclasses import replace
from pathlib import Path

import shapely

from kart.track.building.layouts import eight_track, o_track
from kart.track.checks.errors import faults_of, shape_faults
from kart.track.file.reading import load_track, read_draft
from kart.track.file.thing_entries import KINDS
from kart.track.file.writing import data_of
from kart.track.geometry.pose import Pose
from kart.track.model.ground import Ground
from kart.track.model.pieces import fixtures, prop_piece
from kart.track.road.centreline import Centreline


def random_track(seed):
    """It can be set up. Whether it can be finished is for the checks to say."""
    lots = random.Random(seed)
    base = lots.choice([o_track("o"), eight_track("8"), load_track("cafe"), load_track("desk")])
    table = {"outline": base.table.outline, "holes": []}
    table["surface"] = lots.choice(["wood"] * 4 + ["felt", "ice"])
    data = {"laps": 1, "table": table, "route": data_of(base)["route"]}
    data |= {"walls": [], "ramps": [], "props": []}
    route = Centreline(base.route)
    features = [_jump, _hole, _wall, lots.choice([_jump, _hole, _wall, _door, _pen])]
    for feature in features + [_prop] * lots.randint(2, 6):
        before, station = json.dumps(data), lots.uniform(200, route.length - 400)
        feature(lots, data, route.pose(station), route.width(station) / 2)
        if faults_of(_read(data)):
            data = json.loads(before)
    return _read(data)


def random_things(seed):
    """Things strewn along a route, in rows or not, with now and then a branch or an open end."""
    lots = random.Random(seed)
    base = lots.choice([o_track("o"), eight_track("8"), load_track("cafe"), load_track("desk")])
    route = data_of(base)["route"] | {"edges": "things"}
    data = {"laps": 1, "table": {"outline": base.table.outline, "holes": []}, "route": route}
    data |= {"walls": [], "ramps": [], "props": []}
    line = Centreline(base.route)
    if lots.random() < 0.2:
        route |= {"closed": False, "points": route["points"][:-1]}
    if lots.random() < 0.4:
        fork = lots.uniform(200, line.length / 3)
        ends = [line.pose(fork).at, line.pose(fork + lots.uniform(900, line.length / 2.5)).at]
        route["branches"] = [{"points": ends, "width": 100}]
        if shape_faults(_read(data)):
            del route["branches"]
    for _ in range(lots.choice([0, 15, 40, 70])):
        middle, side = line.pose(lots.uniform(0, line.length)), lots.choice([-1, 1])
        at = middle.to_table((0, side * lots.choice([lots.gauss(170, 25), lots.uniform(0, 300)])))
        kind, angle = lots.choice(list(KINDS)), middle.heading + lots.gauss(0, 25)
        data["props"].append({"kind": kind, "at": at, "angle": angle, "fixed": lots.random() < 0.1})
    for feature in lots.sample([_hole, _wall, _jump], lots.randint(0, 2)):
        feature(lots, data, line.pose(lots.uniform(200, line.length - 400)), 110)
    return _without_misfits(_read(data))


def _without_misfits(track):
    """Nothing overlaps, hangs over an edge or stands on the grid."""
    table, start = Ground(track).table, Centreline(track.route).pose(0)
    taken = [fixture.shape.area for fixture in fixtures(replace(track, props=()))]
    taken.append(shapely.Point(start.at).buffer(120))
    props = []
    for prop in track.props:
        shapes = prop_piece(prop).shapes_at(Pose(*prop.at, prop.angle))
        area = shapely.union_all([shape.area for shape in shapes])
        if table.covers(area) and not shapely.intersects(area, taken).any():
            props.append(prop)
            taken.append(area)
    return replace(track, props=tuple(props))


def _read(data):
    return read_draft(json.dumps(data).encode(), Path("random"))


def _span(lots, half, whole):
    """From where to where across the road; by those odds, all of it."""
    if lots.random() < whole:
        return -half - 15, half + 15
    side = lots.choice([-1, 1])
    start = lots.choice([half + 15, lots.uniform(0, half)])
    return side * start, side * (start - lots.uniform(0.3, 1.7) * half)


def _hole(lots, data, middle, half, along=0, whole=0.03):
    (one, other), end = _span(lots, half, whole), along + lots.uniform(10, 90)
    corners = [(along, one), (end, one), (end, other), (along, other)]
    data["table"]["holes"].append([middle.to_table(corner) for corner in corners])


def _wall(lots, data, middle, half, along=0, whole=0.03, height=30):
    one, other = _span(lots, half, whole)
    ends = [(along, one), (along + lots.gauss(0, 40), other)]
    wall = {"points": [middle.to_table(end) for end in ends], "height": height}
    data["walls"].append(wall | {"thickness": lots.choice([2, 8, 8, 16])})


def _door(lots, data, middle, half):
    at, gap = lots.uniform(-0.5, 0.5) * half, lots.uniform(25, 110)
    for side in (-1, 1):
        ends = [(0, at + side * (gap / 2 + 4)), (0, side * (half + 15))]
        data["walls"].append({"points": [middle.to_table(end) for end in ends]})
    if lots.random() < 0.5:
        at = middle.to_table((-lots.uniform(22, 120), at))
        kind = lots.choice(["ruler", "pencil", "toast", "box"])
        data["props"].append({"kind": kind, "at": at, "angle": middle.heading + 90})


def _ramp(lots, data, middle, half):
    """Returns how far on its lip is."""
    size = lots.choice([[88, 63], [lots.uniform(50, 130), lots.uniform(25, 200)]])
    at = middle.to_table((0, lots.uniform(-0.4, 0.4) * half))
    rise = lots.choice([24, lots.uniform(10, 45)])
    angle = middle.heading + lots.gauss(0, 7)
    data["ramps"].append({"at": at, "angle": angle, "size": size, "rise": rise})
    return size[0] / 2


def _jump(lots, data, middle, half):
    along = _ramp(lots, data, middle, half) + lots.uniform(0, 40)
    if lots.random() < 0.65:
        _hole(lots, data, middle, half, along, whole=0.5)
    else:
        _wall(lots, data, middle, half, along + 15, whole=0.5, height=lots.uniform(4, 30))


def _pen(lots, data, middle, half):
    near = _ramp(lots, data, middle, half) + lots.uniform(15, 50)
    far, side = near + lots.uniform(120, 260), lots.uniform(35, 60)
    corners = [(near, -side), (far, -side), (far, side), (near, side), (near, -side)]
    data["walls"].append({"points": [middle.to_table(corner) for corner in corners], "height": 10})


_SMALLER_KINDS = [
    *("box", "disc", "apple", "biscuit", "book", "coin", "domino", "eraser", "fork", "game_box"),
    *("mug", "pencil", "phone", "plate", "ruler", "spoon", "toast"),
]


def _prop(lots, data, middle, half):
    at = middle.to_table((0, lots.uniform(-1.2, 1.2) * half))
    kind, angle = lots.choice(_SMALLER_KINDS), lots.uniform(0, 360)
    data["props"].append({"kind": kind, "at": at, "angle": angle, "fixed": lots.random() < 0.15})
