"""Racing a track the other way round."""

import pytest

from kart import load_track
from kart.host import best_runs
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.language import speaking
from kart.telling import names
from kart.track.building.reversal import NotReversible, in_reverse
from kart.track.file.library import SHIPPED
from kart.track.geometry.pose import turn_between
from kart.track.model.pieces import Colour
from kart.track.road.course import course_of
from tests.effort import SOAK
from tests.scenes import ONE_WAY, track


@pytest.mark.long
@pytest.mark.parametrize("name", SHIPPED if SOAK else ["jump", "workbench", "bath", "shed"])
def test_with_a_ramp_a_stage_or_a_shortcut_it_is_raced_and_has_its_own_best_run(name):
    forwards = load_track(name)
    other = in_reverse(forwards)
    ways = [course_of(each).way for each in (forwards, other)]
    here = ways[0].middle(300)
    there = ways[1].middle(ways[1].nearest(here.at))
    assert abs(turn_between(here.heading, there.heading)) > 175
    assert len(other.route.branches) == len(forwards.route.branches)
    assert course_of(other).start.room >= 5
    assert best_runs.geometry_of(other) != best_runs.geometry_of(forwards)
    assert simulate(Plan(other, (Seat(Colour.RED, "rookie"),), laps=1, seed=1)).finished


def test_a_jump_with_no_room_for_its_ramp_on_the_far_side_is_one_way():
    with pytest.raises(NotReversible, match="no room on the other side"):
        in_reverse(ONE_WAY)


def test_its_name_says_so_in_each_language_and_only_ours_is_translated():
    ours = in_reverse(load_track("picnic"))
    theirs = in_reverse(track(name="Picnic"))
    assert names.track_name(ours) == "Picnic (reversed)"
    with speaking("fr"):
        assert names.track_name(ours) == "Pique-nique (à l’envers)"
        assert names.track_name(theirs) == "Picnic (à l’envers)"
