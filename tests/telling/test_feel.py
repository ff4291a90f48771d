"""What makes a flick feel good promises nothing false, and makes no race longer."""

import math
import random
from collections import Counter

import pytest

from kart import Flick, load_track
from kart.rules import events
from kart.telling.race.finish import pace_at
from kart.telling.race.sounds import cues_of
from kart.telling.race.table import aim
from kart.telling.race.table.knocks import jolt_at, wobble_at
from kart.telling.race.table.pieces import looks_of, prop_figures
from kart.telling.race.table.shapes import CircleMark
from kart.telling.race.timing import duration
from kart.telling.script import Moment
from kart.track.file.library import SHIPPED
from kart.track.model.track import Surface
from tests.scenes import of_kind, on_a_straight, prop, put_on_route, rectangle, track

STEP = 0.002


def flicked(race, *flick):
    before = race.state
    return before, of_kind(race.play("red", Flick(*flick)), events.Flicked)[0]


def moments(state, event):
    length = duration(event)
    return [Moment(state, event, n * STEP, length) for n in range(math.ceil(length / STEP))]


@pytest.mark.parametrize("surface", Surface)
def test_the_dots_fade_where_the_kart_stops_or_end_in_a_star_where_it_hits(surface):
    dice, ends = random.Random(1), Counter()
    patch = {"surface": surface, "outline": rectangle(80, -100, 400, 100)}
    for _ in range(16):
        things = [prop("mug", dice.uniform(150, 400), dice.uniform(-60, 60))]
        race = on_a_straight(track(patches=[patch], props=things), red=0)
        flick = Flick(dice.uniform(0.1, 0.6), dice.uniform(-15, 15))
        shown, slide = aim.aimed(race.state, "red", flick), race.view("red").preview(flick)
        dots, trail = [m for m in shown if isinstance(m, CircleMark)], slide.trails["red"]
        passed = (trail.pose_at(trail.end.time * n / 400).at for n in range(401))
        assert min(math.dist(at, dots[-1].at) for at in passed) < 5
        ends[starred := shown != dots] += 1
        if starred:
            assert slide.contacts
        elif not (slide.contacts or trail.fell):
            assert math.dist(trail.end.pose.at, dots[-1].at) < 1.5 * aim.DOT_SPACING
            assert dots[-1].radius < dots[0].radius
    assert len(ends) == 2


def test_a_hard_knock_jolts_and_a_soft_one_only_wobbles_and_both_die_away():
    def shakes(power):
        shown = moments(*flicked(on_a_straight(track(props=[prop("mug", 150, 0)]), red=0), power))
        jolts = [math.hypot(*jolt_at(moment)) for moment in shown]
        wobbles = [sum(math.hypot(*w) for w in wobble_at(moment).values()) for moment in shown]
        assert jolts[-1] + wobbles[-1] < 0.1
        return max(jolts) > 1, max(wobbles) > 0

    assert (shakes(0.1), shakes(1)) == ((False, True), (True, True))


def finishing(rival):
    """The last flick and the cheer, each with the state before it."""
    race = on_a_straight(red=0, blue=-300, laps=1)
    way = race.state.course.way
    put_on_route(race, "red", way.lap - 100)
    put_on_route(race, "blue", way.lap - rival)
    before = race.state
    happened = race.play("red", Flick(0.3))
    return [(before, of_kind(happened, kind)[0]) for kind in (events.Flicked, events.Finished)]


@pytest.mark.parametrize(("rival", "slow"), [(300, True), (2000, False)])
def test_only_a_close_finish_is_slow_and_it_takes_no_longer(rival, slow):
    paces = [pace_at(moment) for shown in finishing(rival) for moment in moments(*shown)]
    assert (min(paces) < 0.5) is slow
    assert sum(STEP / pace for pace in paces) <= STEP * len(paces) + 0.02


def test_a_win_has_its_tune():
    assert [cue.name for cue in cues_of(*finishing(300)[1])] == ["win"]


@pytest.mark.parametrize("name", SHIPPED)
def test_a_kind_that_a_track_repeats_has_three_looks_and_wears_them_in_turn(name):
    props = load_track(name).props
    worn = [figure.art for figure in prop_figures(props)]
    for kind, count in Counter(each.kind for each in props).items():
        looks = set(looks_of(kind))
        assert len(looks) >= 3 or count == 1, kind.key
        assert len(looks & set(worn)) == min(count, len(looks))
