"""Medals, cups, the daily track, and what to play next."""

import json
from dataclasses import replace
from datetime import date

import pytest

from kart import load_track
from kart.bots.drivers.levels import RIVALS
from kart.career import awards, daily, medals, wins
from kart.career.challenges import lessons, puzzles
from kart.career.cups import CUPS, cup_of
from kart.career.medals import all_targets, targets_for
from kart.career.suggestion import FirstRace, suggestion
from kart.career.wins import Contest, Metal, Win
from kart.folders import FIRST_PROFILE
from kart.host.best_runs import geometry_of, score_of
from kart.host.championship import Championship
from kart.host.host import Host
from kart.host.seats import HUMAN, Plan, Seat
from kart.host.simulate import bots_play, simulate
from kart.rules.actions import Action
from kart.rules.game import KART
from kart.track.building.reversal import turned_round
from kart.track.file.library import SHIPPED
from kart.track.model.pieces import Colour
from tests.effort import SOAK

GOLD_RUNS = json.loads(medals.GOLD_RUNS.read_bytes())
TARGETS = {each.key: each for each in all_targets()}
YOU, DAY = Seat(Colour.BLUE, HUMAN), date(2026, 12, 26)


def gold_run(key):
    """A human makes the kept moves."""
    host = Host(Plan(TARGETS[key].track, (YOU,), TARGETS[key].laps, time_trial=True))
    for action in GOLD_RUNS[key]:
        host.submit("blue", host.updates("blue").step, KART.codec.read(Action, action))
    return host


def test_every_shipped_track_has_three_medals_in_order():
    assert {each.name for each in all_targets() if not each.reverse} == set(SHIPPED)
    assert all(each.gold < each.silver < each.bronze for each in all_targets())


@pytest.mark.long
@pytest.mark.parametrize("key", TARGETS)
def test_every_gold_has_a_kept_run_that_earns_it(key):
    assert geometry_of(TARGETS[key].track) == TARGETS[key].geometry, "run tools/medals.py"
    host = gold_run(key)
    assert awards.win_of(host) == Win(Contest.MEDAL, key, Metal.GOLD, score_of(host.match.state))


def test_other_laps_and_an_edited_track_have_no_medals():
    picnic = load_track("picnic")
    assert targets_for(picnic, picnic.laps) is TARGETS["picnic"]
    assert targets_for(picnic, picnic.laps + 1) is None
    assert targets_for(replace(picnic, props=picnic.props[1:]), picnic.laps) is None


def test_a_best_run_from_before_there_were_medals_earns_its_own():
    gold_run("oval")
    assert not wins.won()
    awards.honour_best_runs(FIRST_PROFILE)
    assert wins.metal_of(wins.won(), Contest.MEDAL, "oval") is Metal.GOLD


def test_a_best_run_earns_its_medal_over_a_worse_one_that_is_kept():
    wins.add(Win(Contest.MEDAL, "oval", Metal.NONE, 99))
    score = score_of(gold_run("oval").match.state)
    awards.honour_best_runs(FIRST_PROFILE)
    assert list(wins.won().values()) == [Win(Contest.MEDAL, "oval", Metal.GOLD, score)]


def test_a_bots_run_earns_nothing():
    plan = Plan(load_track("banquet"), (Seat(Colour.BLUE, "rookie"),), seed=1, time_trial=True)
    assert simulate(plan, host := Host(plan)).finished
    assert awards.win_of(host) is None


@pytest.mark.parametrize(
    "rival", RIVALS if SOAK else ["snail", "teddy", "dinosaur", "penguin", "robot"]
)
def test_a_rival_gets_round(rival):
    assert simulate(Plan(load_track("oval"), (Seat(Colour.RED, rival),), 1, seed=1)).finished


@pytest.mark.parametrize(
    ("before", "metal"), [((0, 1, 2, 3), Metal.GOLD), ((1, 2, 3, 0), Metal.NONE)]
)
def test_a_cup_is_won_by_the_whole_table_once_its_last_race_is_over(before, metal):
    first = CUPS[0].plan(YOU)
    ranking = tuple(first.seats[index].colour for index in before)
    so_far = Championship(first.championship.tracks, (ranking, ranking))
    last = replace(first.next_race(so_far), seed=1)
    driver = replace(YOU, driver="racer" if metal else "snail")
    host = Host(replace(last, seats=(driver, *last.seats[1:])))
    for _ in bots_play(host):
        assert host.match.state.over or awards.win_of(host) is None
    host.reseat(last.seats)
    assert (cup_of(last), awards.win_of(host)) == (CUPS[0], Win(Contest.CUP, "egg", metal))


@pytest.mark.parametrize(("began", "streak"), [(DAY, 1), (date(2026, 12, 27), 0)])
def test_a_daily_run_counts_for_its_day_but_for_the_streak_only_if_it_began_then(
    monkeypatch, began, streak
):
    monkeypatch.setattr(awards, "_day_begun", lambda host: began)
    track = daily.track_of(DAY)
    assert geometry_of(track) == "8281bbd80ca0b256eb0b"
    run = medals.bots_trial(track, daily.LAPS, "rookie", seed=1)
    wins.add(awards.win_of(Host(Plan(track, (YOU,), seed=1, time_trial=True), run)))
    assert daily.best_on(DAY, wins.won()).score == score_of(run.state)
    assert daily.best_on(date(2026, 12, 27), wins.won()) is None
    assert daily.streak(wins.won(), DAY) == streak


def test_only_that_days_geometry_and_direction_count_as_the_daily_track():
    real = daily.track_of(DAY)
    assert daily.day_of(replace(real, name="Kept")) == DAY
    assert daily.day_of(turned_round(real)) is None
    assert daily.day_of(replace(real, props=real.props[1:])) is None
    assert daily.day_of(replace(load_track("oval"), description=real.description)) is None


@pytest.mark.parametrize(("days", "streak"), [([], 0), ([26, 25, 23], 2), ([25, 24], 2), ([24], 0)])
def test_a_streak_lasts_until_a_day_is_missed(days, streak):
    assert daily.streak({(Contest.DAILY, f"2026-12-{day}"): None for day in days}, DAY) == streak


def test_what_is_suggested_goes_from_the_lessons_to_a_cup_the_days_track_and_the_rest():
    def after(*more, has_raced=True):
        known.update({(win.contest, win.key): win for win in more})
        return suggestion(known, DAY, has_raced)

    known = {}
    assert after(has_raced=False) == lessons()[0]
    first = (Win(Contest.CHALLENGE, each.id) for each in lessons()[:3])
    assert isinstance(after(*first, has_raced=False), FirstRace)
    assert after() == CUPS[0]
    assert after(Win(Contest.CUP, "egg", Metal.GOLD)) == DAY
    assert after(Win(Contest.DAILY, str(DAY))) == puzzles()[0]
    assert after(Win(Contest.CHALLENGE, puzzles()[0].id)) == TARGETS["picnic"]
