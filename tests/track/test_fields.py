import re

import pytest

from tests.track.samples import FULL, LOOP, edited, plain, prop, read, rectangle, refusal


def test_numbers_may_be_in_quotes():
    assert read(re.sub(r"-?[\d.]+", r'" \g<0>"', FULL)) == read(FULL)


@pytest.mark.parametrize(
    ("usual", "typed"),
    [
        ('"laps": 2', '"laps": 2.0'),
        ("2000", "2e3"),
        ("-15", '"−15"'),
        ("-15", "345"),
        ("-15", "705"),
        ("true", '" Yes "'),
        ("true", "1"),
        ("[1600, 800]", "[1600, 800], [1600, 800]"),
        ("[400, 200]", "[400, 200], [1000, 200]"),
        ("[1800, 500, 180]", "[1800, 500], [1800, 500, 180]"),
        ("[600, 500]", "[600, 500], [600, 500.001]"),
        ("[0, 1000]", "[0, 1000], [0, 0]"),
    ],
)
def test_values_that_mean_the_same_give_the_same_track(usual, typed):
    assert read(edited(usual, typed)) == read(FULL)


@pytest.mark.parametrize("direction", [1, -1])
@pytest.mark.parametrize("first", range(4))
def test_an_outline_may_start_at_any_corner_and_go_either_way(first, direction):
    corners = rectangle(0, 0, 2000, 1000)
    redrawn = (corners[first:] + corners[:first])[::direction]
    assert read(plain(table={"outline": redrawn})) == read(plain())


def test_a_route_keeps_its_direction_and_its_first_point():
    points = read(plain(route={"points": LOOP[::-1]})).route.points
    assert [[point.x, point.y] for point in points] == LOOP[::-1]


def test_the_point_that_closes_a_route_gives_its_width_to_the_first():
    points = read(plain(route={"points": [*LOOP, [*LOOP[0], 300]]})).route.points
    assert [point.width for point in points] == [300] + [None] * (len(LOOP) - 1)


def test_a_wall_that_returns_to_its_start_stays_closed():
    pen = [[900, 450], [1100, 450], [1000, 550], [900, 450]]
    assert len(read(plain(walls=[{"points": pen}])).walls[0].points) == 4


@pytest.mark.parametrize(
    ("usual", "typed", "message"),
    [
        ("240.5", "NaN", "route.width: must be an ordinary number, not NaN"),
        ("240.5", "-Infinity", "route.width: must be an ordinary number, not -Infinity"),
        ("240.5", '"wide"', 'route.width: must be a number, not "wide"'),
        ("240.5", "true", "route.width: must be a number, not true or false"),
        ("240.5", '"240,5"', 'route.width: "240,5" is not a number: decimals take a point'),
        ('"laps": 2', '"laps": 2.5', "laps: must be a whole number, not 2.5"),
        ("true", '"glued"', 'props[0].fixed: must be true or false, not "glued"'),
        ('"felt"', '"flet"', 'table.surface: "flet" is unknown; did you mean "felt"?'),
        ('"felt"', '"sand"', 'table.surface: "sand" is unknown; choose from wood, ice, felt'),
        ('"felt"', '["felt"]', "table.surface: must be one word; choose from wood, ice, felt"),
        (
            "[900, 720]",
            "[900,5, 720]",
            "gates[0].blocks[0]: has 3 numbers, but must be [x, y]; decimals take a point",
        ),
        ("[1600, 200]", "[1600]", "route.points[1]: has 1 number, but must be [x, y] or"),
        ("[1000, 500]", '{"x": 1, "y": 2}', "props[0].at: must be written as [x, y]"),
        ("[90, 70]", "90", "props[1].size: must be written as [length, width]"),
        ("[[600, 500], [900, 500]]", "[600, 500, 900, 500]", "walls[0].points: must be a list of"),
        ("[[900, 720], [900, 880]]", "[900, 720]", "gates[0].blocks: must be a list of points"),
        (
            "[1800, 500, 180]",
            "[1800, 500, 180], [1800, 500, 200]",
            "route.points: [1800, 500] is repeated with another width",
        ),
    ],
)
def test_a_wrong_value_is_one_fault_with_its_place_and_cause(usual, typed, message):
    (fault,) = refusal(edited(usual, typed)).splitlines()
    assert fault.startswith(message)


def test_repeats_do_not_count_towards_the_fewest_points():
    there_and_back = [[0, 0], [900, 0], [900, 0], [0, 0]]
    assert "at least 3 different" in refusal(plain(route={"points": there_and_back}))
    assert "at least 3 different" in refusal(plain(table={"outline": there_and_back}))
    assert "at least 2 different" in refusal(plain(walls=[{"points": [[5, 5], [5, 5]]}]))


def test_angles_are_kept_from_0_up_to_360():
    props = [prop("coin", (900 + 50 * n, 500), angle=a) for n, a in enumerate([-90, 360, -1e-20])]
    assert [each.angle for each in read(plain(props=props)).props] == [270, 0, 0]
