import pytest
import shapely

from tests.track.samples import course, rectangle


@pytest.fixture
def ground():
    patches = [
        {"surface": "ice", "outline": rectangle(500, 400, 900, 600)},
        {"surface": "felt", "outline": rectangle(700, 400, 1100, 600)},
    ]
    return course(table={"holes": [rectangle(1000, 450, 1200, 550)]}, patches=patches).ground


def test_the_later_patch_lies_on_top(ground):
    assert [ground.surface_at((x, 500)) for x in (400, 600, 800)] == ["wood", "ice", "felt"]


def test_there_is_no_surface_past_the_edge_or_in_a_hole(ground):
    assert ground.surface_at((-1, 500)) is None
    assert ground.surface_at((1050, 500)) is None


def test_a_hole_is_an_edge_but_a_patch_only_a_change(ground):
    assert ground.distance_to_edge((920, 500)) == 80
    assert ground.borders.distance(shapely.Point(920, 500)) == 20
