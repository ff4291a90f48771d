import pickle

import shapely

from tests.track.samples import LOOP, course, prop

WALL = {"points": [[600, 500], [800, 500]]}


def test_the_road_reaches_half_a_width_from_the_route():
    on_it = shapely.contains_xy(course().way.road, 1000, [89, 91, 309, 311, 500])
    assert on_it.tolist() == [False, True, True, False, False]


def test_a_route_that_crosses_itself_makes_a_road_with_two_islands():
    eight = [LOOP[0], [1300, 250], [1700, 800], [1900, 500], [1700, 200], [1300, 750]]
    road = course(route={"width": 120, "points": [*eight, [400, 800], [400, 200]]}).way.road
    assert len(road.interiors) == 2


def test_loose_props_are_laid_out_and_fixed_ones_are_fixtures():
    laid = course(walls=[WALL], props=[prop(fixed=True), prop(at=(1200, 500))])
    assert set(laid.layout) == {"prop-1", "gold-0", "gold-1"}
    assert [fixture.name for fixture in laid.fixtures] == ["wall-0", "prop-0"]


def test_a_wall_is_near_or_crossed_only_where_it_stands():
    laid = course(walls=[WALL])
    assert laid.fixtures_near((700, 520), 17) == [0]
    assert laid.fixtures_near((700, 520), 15) == []
    assert laid.crosses_a_fixture((700, 450), (700, 550))
    assert not laid.crosses_a_fixture((810, 450), (810, 550))


def test_a_course_sent_to_a_worker_arrives_equal():
    assert pickle.loads(pickle.dumps(course(walls=[WALL]))) == course(walls=[WALL]) != course()


def test_on_a_wide_road_only_a_wall_near_the_edge_makes_a_verge():
    inside, beside = {"points": [[1200, 250], [1250, 250]]}, {"points": [[700, -140], [1300, -140]]}
    table = {"outline": [[-500, -500], [2500, -500], [2500, 1500], [-500, 1500]]}
    for walls, on_the_road in (([inside], False), ([inside, beside], True)):
        way = course(table=table, route={"width": 600}, walls=walls).way
        assert (way.locate((1000, -120), near=0).margin > 0) == on_the_road
