"""Drivers, what they earn, and the races that are picked for them."""

import json
import shutil
from dataclasses import astuple, replace
from pathlib import Path

import pytest

from kart import folders
from kart.bots.drivers.levels import RIVALS
from kart.career import profiles, wins
from kart.career.cups import CUPS, cup_of
from kart.career.prizes import PRIZES, earned
from kart.career.profiles import Profile
from kart.career.quick_race import PACES, TRACKS, lone_player, paces_after, quick_race
from kart.career.wins import Contest, Metal, Win
from kart.folders import FIRST_PROFILE
from kart.host import best_runs, outfits
from kart.host.host import Host
from kart.host.outfits import Outfit
from kart.host.rivals import RIVALS_OF
from kart.host.seats import HUMAN, Plan, Seat
from kart.host.simulate import simulate
from kart.rules.house_rules import FAMILY
from kart.track.model.pieces import Colour
from tests.scenes import on_a_straight, stage, track

KEPT = Path(__file__).with_name("driver-format-1.json")
YOU = Seat(Colour.BLUE, HUMAN)
EGG = Win(Contest.CUP, "egg", Metal.GOLD)


def put(content):
    folders.profiles().mkdir(parents=True)
    (path := folders.profiles() / "first.json").write_bytes(content)
    return path


def test_two_drivers_of_one_name_keep_their_own_wins_and_best_runs_through_a_renaming():
    second = profiles.add()
    for each in (FIRST_PROFILE, second):
        profiles.change(each, name="Sam")
    wins.add(EGG, profile=second)
    plan = Plan(stage(), (Seat(Colour.RED, "rookie", profile=second),), seed=1, time_trial=True)
    simulate(plan, host := Host(plan))
    best_runs.keep(plan, host.match)
    profiles.change(second, name="Alex")
    assert [list(wins.won(each).values()) for each in profiles.everyone()] == [[], [EGG]]
    assert [bool(best_runs.best_run(stage(), 1, e)) for e in profiles.everyone()] == [False, True]


def test_a_change_keeps_what_another_window_has_changed():
    profiles.change(FIRST_PROFILE, name="Sam")
    profiles.change(FIRST_PROFILE, taught=("oil",))
    assert profiles.profile(FIRST_PROFILE) == Profile("Sam", taught=("oil",))


@pytest.mark.parametrize("deleted", [0, 1])
def test_a_deleted_driver_goes_from_the_list_and_takes_nobody_elses_wins(deleted):
    both = [FIRST_PROFILE, profiles.add()]
    for each in both:
        wins.add(EGG, profile=each)
    profiles.change(both[deleted], deleted=True)
    assert list(profiles.everyone()) == [both[1 - deleted]]
    assert all(wins.won(each) for each in both)


@pytest.mark.parametrize("stranger", ["", "0123456789abcdef", "../..", "\0"])
def test_a_seat_from_a_release_or_another_computer_races_for_the_first_driver(home, stranger):
    assert profiles.owner_of(replace(YOU, profile=stranger)) == FIRST_PROFILE
    assert folders.best_runs(stranger) == home / "best"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_kept_file_opens_however_it_was_saved(encoding):
    put(KEPT.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    outfit = Outfit("curls", "flames", "bubbles", "bell")
    expected = Profile("Zoé", Colour.RED, "path", outfit, 0, ("oil", "rail"), (0.7, 0.9), 2)
    assert (profiles.profile(FIRST_PROFILE), profiles.notice_of_damage()) == (expected, "")


def test_a_damaged_file_is_named_and_set_aside_and_the_wins_stand():
    wins.add(EGG)
    path = put(b'{"format": 1, "name": "Zo')
    assert "first.json" in profiles.notice_of_damage()
    profiles.change(FIRST_PROFILE, quick_races=1)
    assert path.with_suffix(".bak").read_bytes().endswith(b"Zo")
    assert (list(wins.won().values()), profiles.notice_of_damage()) == ([EGG], "")


def test_a_drawing_that_this_version_lacks_is_left_off():
    put(json.dumps({"format": 1, "outfit": {"face": "../icon", "paint": "tartan"}}).encode())
    assert profiles.profile(FIRST_PROFILE).outfit == Profile().outfit


def test_the_name_in_a_releases_set_up_becomes_the_first_drivers(home):
    shutil.copytree(Path(__file__).parents[1] / "release" / "home", home)
    profiles.add()
    folders.settings().unlink()
    assert profiles.profile(FIRST_PROFILE).name == "Zoé"


def test_cups_and_medals_earn_every_prize_and_a_few_are_free():
    def keys(won):
        return {prize.key for prize in earned({(win.contest, win.key): win for win in won})}

    cups = [Win(Contest.CUP, cup.id, Metal.BRONZE) for cup in CUPS]
    medals = [Win(Contest.MEDAL, str(number), Metal.BRONZE) for number in range(15)]
    assert keys([replace(each, metal=0) for each in cups + medals]) == keys([]) == {"spots", "toot"}
    assert keys([cups[0], medals[0]]) - keys([]) == {"flames", "bubbles"}
    assert keys(cups + medals) == {*outfits.PAINTS, *outfits.TRAILS, *outfits.HORNS}
    assert all((folders.ASSETS / "art" / f"{prize.art}.svg").is_file() for prize in PRIZES)


def test_an_outfit_changes_no_race():
    dressed = Outfit(
        *(each[0] for each in (outfits.FACES, outfits.PAINTS, outfits.TRAILS, outfits.HORNS))
    )
    assert all(astuple(dressed))
    ends = []
    for outfit in (Outfit(), dressed):
        plan = Plan(stage(), (Seat(Colour.RED, "rookie", outfit=outfit),), seed=1)
        simulate(plan, host := Host(plan))
        ends.append(host.match.state)
    assert ends[0] == ends[1]


@pytest.mark.parametrize(
    "easier", [{"house": FAMILY}, {"hints": True}, {"take_back": True}, {"laps": 1}]
)
def test_a_championship_that_only_looks_like_a_cup_is_none(easier):
    plan = CUPS[0].plan(YOU)
    assert (cup_of(plan), cup_of(replace(plan, **easier))) == (CUPS[0], None)


def test_every_rival_has_a_level_and_a_pace():
    assert {each for level in RIVALS_OF.values() for each in level} == set(PACES) == set(RIVALS)


def test_each_quick_race_is_on_another_track_and_the_first_also_opens_the_first_cup():
    plans = [quick_race(YOU, Profile(quick_races=count)) for count in range(len(TRACKS))]
    assert len({plan.track for plan in plans}) == len(TRACKS)
    assert plans[0].track == CUPS[0].tracks[0]


@pytest.mark.parametrize(("own", "theirs", "faster"), [(2000, 800, True), (800, 2000, False)])
def test_a_win_brings_faster_rivals_and_a_loss_slower_ones(own, theirs, faster):
    def pace_of(plan):
        return sum(PACES[seat.driver] for seat in plan.seats[1:])

    first = quick_race(YOU, record := Profile(paces=(1.0,)))
    end = on_a_straight(blue=own, green=theirs, red=theirs, laps=1, on=stage_of(2100)).state
    record = replace(record, paces=paces_after(record, first, end, Colour.BLUE))
    change = pace_of(quick_race(YOU, record)) - pace_of(first)
    assert change > 0 if faster else change < 0


def stage_of(length):
    return track(route={"points": [[-580, 0], [length, 0]], "closed": False})


def test_only_a_lone_player_by_the_rulebook_is_measured():
    plan = quick_race(YOU, Profile())
    assert lone_player(plan) == YOU
    assert lone_player(replace(plan, house=FAMILY)) is None
    assert lone_player(replace(plan, seats=(*plan.seats, Seat(Colour.BLACK, HUMAN)))) is None


@pytest.mark.parametrize("colour", Colour)
def test_a_first_race_has_a_rival_of_each_level_each_in_a_kart_of_their_own(colour):
    _you, *rivals = seats = quick_race(Seat(colour, HUMAN), Profile()).seats
    assert len({seat.colour for seat in seats}) == len(seats)
    assert all(any(seat.driver in level for seat in rivals) for level in RIVALS_OF.values())
