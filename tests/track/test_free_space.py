import math

import pytest

from kart.track.geometry.pose import Pose
from kart.track.road.free_space import free_places, spot_on_the_table
from tests.track.samples import course, prop


def spots_for_red(laid, near, within, **karts):
    rings = free_places(laid, laid.layout | karts, laid.pieces["red"], near, within)
    return [Pose(point.real, point.imag, near.heading) for ring in rings for point in ring]


def test_a_spot_that_is_free_comes_first():
    assert spots_for_red(course(), Pose(600, 500, 30), within=10)[0] == Pose(600, 500, 30)


def test_the_nearest_spot_to_another_kart_is_alongside_it():
    spot = spots_for_red(course(), Pose(600, 502), within=40, blue=Pose(600, 500))[0]
    assert spot.y == pytest.approx(531, abs=1)
    assert spot.x == pytest.approx(600, abs=8)


def test_spots_come_nearest_first_and_are_all_free():
    laid = course(props=[prop("fork", (600, 40))], walls=[{"points": [[650, 70], [650, 200]]}])
    near = Pose(610, 40, 45)
    spots = spots_for_red(laid, near, within=70)
    distances = [round(math.dist(spot.at, near.at), 6) for spot in spots]
    assert distances == sorted(distances)
    assert distances[-1] == 70
    for spot in spots[::7]:
        assert laid.ground.holds(spot.at)
        assert not list(laid.in_the_way(laid.layout, laid.pieces["red"], spot))


def test_there_is_no_spot_under_a_plate():
    assert spots_for_red(course(props=[prop("plate")]), Pose(1000, 500), within=100) == []


def test_a_fallen_piece_comes_back_wholly_onto_the_table():
    laid = course()
    red = laid.pieces["red"]
    spot = spot_on_the_table(laid, laid.layout, red, Pose(-50, 500, 45))
    assert spot.heading == 45
    assert red.reach <= spot.x < red.reach + 5
    assert spot.y == pytest.approx(500, abs=25)
