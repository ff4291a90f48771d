import pytest

from kart.track.file.thing_entries import KINDS
from kart.track.model.prop_kind import Material
from kart.track.model.track import Gate, Prop, Ramp, RoutePoint, Wall
from tests.track.samples import FULL, LOOP, circle, plain, prop, read, rectangle, refusal

WALL = [[600, 500], [900, 500]]


def gates(*colours):
    return [
        {"colour": colour, "blocks": [[500 + 100 * n, 720], [500 + 100 * n, 880]]}
        for n, colour in enumerate(colours)
    ]


def test_an_outline_and_a_route_are_enough():
    track = read(plain())
    assert (track.name, track.author, track.description) == ("sample", "", "")
    assert (track.laps, track.table.surface, track.route.width) == (3, "wood", 220)
    assert track.table.holes == track.gates == track.walls == ()
    assert track.props == track.patches == track.ramps == ()


def test_walls_props_and_ramps_have_defaults():
    track = read(plain(walls=[{"points": WALL}], props=[prop()], ramps=[{"at": [900, 800]}]))
    assert track.walls == (Wall(((600, 500), (900, 500)), thickness=8, height=30),)
    assert track.props == (Prop(KINDS["box"], (1000, 500), 0, (60, 40), 30, 30, False),)
    assert track.props[0].kind.material is Material.PAPER
    assert track.ramps == (Ramp((900, 800), angle=0, size=(88, 63), rise=24),)


def test_null_and_a_blank_name_stand_for_the_default():
    assert read(plain(name=" ", laps=None, route={"width": None})) == read(plain())


def test_what_a_file_says_reaches_the_track():
    track = read(FULL)
    assert (track.laps, track.table.surface, track.route.width) == (2, "felt", 240.5)
    assert track.table.holes == (((1400, 450), (1500, 450), (1500, 550)),)
    assert track.route.points[1:3] == (RoutePoint(1600, 200, None), RoutePoint(1800, 500, 180))
    assert track.gates == (Gate("grey", ((900, 720), (900, 880))),)
    assert (track.walls[0].thickness, track.walls[0].height) == (6, 40)
    assert (track.props[0].size, track.props[0].fixed) == ((30, 30), True)
    assert (track.props[1].size, track.props[1].mass, track.props[1].angle) == ((90, 70), 85, 345)
    assert track.patches[0].surface == "ice"
    assert track.ramps == (Ramp((1300, 800), 180, (90, 70), 20),)


def test_a_link_to_a_schema_changes_nothing():
    assert read(plain(**{"$schema": "track.schema.json"})) == read(plain())


def test_a_name_may_be_a_bare_number():
    assert read(plain(name=1984)).name == "1984"


def test_a_resized_prop_weighs_by_its_area_but_never_under_a_gram():
    props = [prop(size=[120, 80]), prop("disc", (1200, 500), radius=2)]
    assert [each.mass for each in read(plain(props=props)).props] == [120, 1]


def test_a_prop_is_sized_by_the_key_that_suits_its_shape():
    assert 'give it a "radius"' in refusal(plain(props=[prop("mug", size=[50, 50])]))
    assert 'give it a "size"' in refusal(plain(props=[prop("book", radius=50)]))


def test_there_is_at_most_one_gate_of_each_colour():
    four = ("yellow", "white", "grey", "purple")
    assert [gate.colour for gate in read(plain(gates=gates(*four))).gates] == list(four)
    assert "limit of 4" in refusal(plain(gates=gates(*four, "white")))
    assert "two gates are grey" in refusal(plain(gates=gates("grey", "gray")))


@pytest.mark.parametrize("count", [1, 3])
def test_a_gate_has_two_blocks(count):
    gate = {"colour": "white", "blocks": [[500, 700 + 50 * n] for n in range(count)]}
    assert refusal(plain(gates=[gate])).startswith("gates[0].blocks: ")


def a_wall(**keys):
    return plain(walls=[{"points": WALL, **keys}])


def a_prop(kind="box", **keys):
    return plain(props=[prop(kind, **keys)])


def a_ramp(**keys):
    return plain(ramps=[{"at": [900, 800], **keys}])


def point_of_width(width):
    return plain(route={"points": [*LOOP[:4], [*LOOP[4], width], *LOOP[5:]]})


def route_of_width(width):
    return plain(route={"width": width, "points": [[*p, 220] for p in LOOP]})


def table_of_length(length):
    return plain(table={"outline": rectangle(0, 0, length, 1000)})


def coins(count):
    places = ((300 + 30 * (n % 50), 400 + 30 * (n // 50)) for n in range(count))
    return plain(props=[prop("coin", at) for at in places])


def points_in_all(count):
    patch = {"surface": "ice", "outline": circle(count - 9)}
    hole = [[1000, 500], [1050, 500], [1000, 550]]
    return plain(table={"holes": [hole]}, walls=[{"points": WALL}], patches=[patch])


LIMITS = {
    "laps: must be at least 1": (lambda n: plain(laps=n), 1, 0),
    "laps: must be at most 99": (lambda n: plain(laps=n), 99, 100),
    "format: must be at least 1": (lambda n: plain(format=n), 1, 0),
    "table.outline: the table is 10.001 m across": (table_of_length, 10_000, 10_001),
    "route.width: must be at least 10": (route_of_width, 10, 9.9),
    "route.width: must be at most 10000": (route_of_width, 10_000, 10_001),
    "route.points[4]: the width, 9, must be from 10": (point_of_width, 10, 9),
    "route.points[4]: the width, 10001, must be": (point_of_width, 10_000, 10_001),
    "route.points: has more than the limit of 500": (
        lambda n: plain(route={"points": circle(n)}),
        500,
        501,
    ),
    "props: has more than the limit of 500": (coins, 500, 501),
    "ramps: has more than the limit of 100": (
        lambda n: plain(ramps=[{"at": [9, 9]}] * n),
        100,
        101,
    ),
    "walls and outlines have 5001 points; the limit is 5000": (points_in_all, 5000, 5001),
    "walls[0].thickness: must be at least 2": (lambda n: a_wall(thickness=n), 2, 1.9),
    "walls[0].height: must be more than 0": (lambda n: a_wall(height=n), 0.1, 0),
    "walls[0].height: must be at most 10000": (lambda n: a_wall(height=n), 10_000, 10_001),
    "walls[0].points[1][0]: must be at most 100000": (
        lambda n: a_wall(points=[[600, 500], [n, 500]]),
        100_000,
        100_001,
    ),
    "props[0].size[1]: must be at least 4": (lambda n: a_prop(size=[4, n]), 4, 3.9),
    "props[0].radius: must be at least 2": (lambda n: a_prop("disc", radius=n), 2, 1.9),
    "props[0].mass: must be at least 1": (lambda n: a_prop(mass=n), 1, 0.9),
    "props[0].mass: must be at most 1000000": (lambda n: a_prop(mass=n), 1_000_000, 1_000_001),
    "props[0].height: must be more than 0": (lambda n: a_prop(height=n), 0.1, 0),
    "ramps[0].size[0]: must be at least 4": (lambda n: a_ramp(size=[n, 60]), 4, 3.9),
    "ramps[0].rise: must be more than 0": (lambda n: a_ramp(rise=n), 0.1, 0),
}


@pytest.mark.parametrize("message", LIMITS)
def test_a_limit_may_be_reached_but_not_passed(message):
    track_with, at_the_limit, past_it = LIMITS[message]
    read(track_with(at_the_limit))
    assert refusal(track_with(past_it)).startswith(message)
