"""Drivers, tips, rivals and house rules, as the window shows them."""

from dataclasses import replace

import pygame
import pytest

from kart import Flick, PlayMissile, Reverse
from kart.career import awards, profiles, wins
from kart.career.challenges import puzzles
from kart.career.cups import CUPS, under_way
from kart.career.wins import Contest, Metal, Win
from kart.folders import FIRST_PROFILE
from kart.host.outfits import Outfit
from kart.host.seats import HUMAN, Plan, Seat
from kart.rules.house_rules import FAMILY
from kart.telling.rivals import Occasion, rival_name, rival_saying
from kart.track.model.pieces import Colour
from kart.ui.drivers import current_profile
from kart.ui.sound.speaker import SPEAKER
from tests.scenes import hold, on_a_straight, stage
from tests.ui.set_up import driver, options


def clicks(desk, *buttons):
    for button in buttons:
        desk.frame(1)
        desk.click(button)


def sit(desk, race, outfit=None, **drivers):
    """Blue is the first driver."""
    own = replace(profiles.seat_of(FIRST_PROFILE), **({"outfit": outfit} if outfit else {}))
    seats = (own, *(Seat(Colour(colour), each) for colour, each in drivers.items()))

    class Scene(Plan):
        def start(self):
            return race.match

    desk.screens.race(Scene(race.state.course.track, seats))
    desk.frame()


def test_ones_own_ability_is_not_held_up_by_a_tip(desk):
    race = on_a_straight(blue=0, red=400)
    hold(race, "blue", "fou")
    sit(desk, race, red="rookie")
    desk.scene.viewer.play("blue", Reverse(0.1))
    for _ in range(20):
        desk.frame(0.1)
        assert "understood" not in desk.buttons


def test_one_click_changes_driver_and_each_races_as_themselves(desk):
    clicks(desk, "add_profile", "name")
    desk.type("Zoé")
    clicks(desk, "face:bun", "colour:black", "aim:none", "back", "quick_race")
    zoe = desk.scene.host.plan.seats[0]
    assert (zoe.name, zoe.outfit.face, zoe.colour, zoe.aim) == ("Zoé", "bun", "black", "none")
    desk.screens.title()
    clicks(desk, "profile:first", "race", "start")
    first = desk.scene.host.plan.seats[0]
    assert (first.profile, first.name, first.colour) == (FIRST_PROFILE, "", "blue")


def test_a_second_driver_joins_a_set_up_and_keeps_what_is_changed_there(desk):
    second = profiles.add()
    clicks(desk, "race", "add_driver", f"profile:{second}", "aim:path", "done", "start")
    humans = [seat.profile for seat in desk.scene.host.plan.seats if seat.is_human]
    assert (humans, profiles.profile(second).aim) == ([FIRST_PROFILE, second], "path")


@pytest.mark.parametrize("way_in", [["seat:blue"], ["seat:red", "driver:red:human"]])
def test_a_parent_who_types_their_name_in_a_set_up_renames_no_child(desk, way_in):
    profiles.add()
    before = profiles.everyone()
    clicks(desk, "race", *way_in, way_in[0].replace("seat", "name"))
    desk.type("Dad")
    clicks(desk, "done", "start")
    [dad] = [seat for seat in desk.scene.host.plan.seats if seat.name == "Dad"]
    assert (dad.profile, profiles.everyone()) == ("", before)


def test_a_driver_is_deleted_only_after_a_question_and_the_last_never(desk):
    clicks(desk, "add_profile", "delete", "no")
    assert len(profiles.everyone()) == 2
    clicks(desk, "delete", "yes", "profile:first")
    assert (list(profiles.everyone()), "delete" in desk.buttons) == ([FIRST_PROFILE], False)


def test_a_cup_under_way_is_offered_only_to_its_own_driver(desk):
    clicks(desk, "add_profile", "back", "challenges", "goals:cups", "cup:egg", "card:5")
    desk.wait_until(lambda: desk.state.flicks or desk.scene.viewer.mover)
    while not desk.state.flicks:
        view = desk.scene.viewer.mover
        desk.do(view.colour, Flick(0.1)) if Flick in view.options else clicks(desk, "decline")
    desk.screens.title()
    assert under_way(CUPS[0], current_profile())
    assert not under_way(CUPS[0], FIRST_PROFILE)


def test_a_prize_can_be_chosen_once_it_is_earned(desk):
    clicks(desk, "profile:first", "paint:flames")
    assert profiles.profile(FIRST_PROFILE).outfit.paint == ""
    wins.add(Win(Contest.CUP, "egg", Metal.BRONZE))
    clicks(desk, "back", "profile:first", "paint:flames")
    assert profiles.profile(FIRST_PROFILE).outfit.paint == "flames"


@pytest.mark.parametrize("part", [{"paint": "gold"}, {"trail": "hearts"}])
def test_paint_and_a_trail_show_on_the_table(desk, part):
    pictures = []
    for outfit in (Outfit("cap"), Outfit("cap", **part), Outfit("cap")):
        sit(desk, on_a_straight(blue=0), outfit)
        desk.settle()
        desk.scene.viewer.play("blue", Flick(0.5))
        desk.frame(0.3)
        desk.paint()
        pictures.append(pygame.image.tobytes(desk.surface, "RGB"))
    assert pictures[0] == pictures[2] != pictures[1]


def test_an_overtake_sounds_the_horn_and_the_rival_answers(desk, monkeypatch):
    heard = []
    monkeypatch.setattr(SPEAKER, "play", lambda name, loudness=1: heard.append(name))
    race = on_a_straight(blue=0, red=(100, 70), points=3)
    sit(desk, race, Outfit(horn="bell"), red="fox")
    desk.scene.viewer.play("blue", Flick(0.4))
    desk.wait_until(lambda: desk.scene.viewer.mover)
    assert heard.count("horn:bell") == 1
    assert desk.sees(rival_saying("fox", Occasion.PASSED))


def test_the_first_missile_waits_until_it_is_explained_and_no_later_one_does(desk):
    held = []
    for _race in range(2):
        race = on_a_straight(blue=300, red=0, to_play="red")
        hold(race, "red", "missile")
        sit(desk, race, red=HUMAN)
        desk.scene.viewer.play("red", PlayMissile())
        for _frame in range(30):
            desk.frame(0.1)
        held.append(("understood" in desk.buttons, desk.scene.viewer.playback.busy))
        desk.key(pygame.K_SPACE)
    assert held == [(True, True), (False, False)]
    assert profiles.profile(FIRST_PROFILE).taught == ("missile",)


@pytest.mark.parametrize(("other", "taught"), [("fox", True), (HUMAN, False)])
def test_a_card_in_ones_hand_is_explained_unless_that_would_give_it_away(desk, other, taught):
    race = on_a_straight(blue=0, red=-300, points=5)
    hold(race, "blue", "dynamite")
    sit(desk, race, red=other)
    desk.settle()
    desk.flick("blue", 0.1)
    assert ("dynamite" in profiles.profile(FIRST_PROFILE).taught) == taught


def test_rivals_are_introduced_and_the_next_quick_race_is_elsewhere(desk):
    desk.click("quick_race")
    desk.settle()
    first = desk.scene.host.plan
    assert all(desk.sees(rival_name(seat.driver)) for seat in first.seats[1:])
    clicks(desk, "menu", "end", "yes", "next_race")
    assert desk.scene.host.plan.track != first.track


def test_a_finished_race_against_rivals_counts_towards_the_next(desk):
    sit(desk, on_a_straight(stage(), blue=1300, red=200), red="frog")
    desk.settle()
    desk.flick("blue", 0.3)
    [pace] = profiles.profile(FIRST_PROFILE).paces
    assert pace > 1


@pytest.mark.parametrize(("misses", "stars"), [(0, 3), (2, 2), (3, 1)])
def test_a_puzzle_gives_more_stars_for_fewer_tries(desk, misses, stars):
    desk.screens.challenge(puzzle := puzzles()[0])
    clicks(desk, *["again"] * misses)
    desk.scene.viewer.play("blue", puzzle.actions[0])
    desk.wait_until(lambda: desk.scene.passed)
    assert awards.stars_of(wins.won(), puzzle.id) == stars


def test_the_family_rules_and_extra_points_reach_the_race_and_follow_their_driver(desk):
    clicks(desk, "race", *options("rules:family"))
    clicks(desk, "seat:blue", "extra:1", "colour:black", "done", "start")
    assert desk.state.settings.house == FAMILY.with_extra(Colour.BLACK, 1)


def test_with_no_bonus_cards_black_is_offered_nothing_dead(desk):
    race = on_a_straight(black=0, red=300, bonus_cards=[])
    desk.sit_at(race, bots=["red"])
    assert not desk.learns_from("face:black", "Fou du Volant")
    assert not desk.sees("Bonus")
    desk.key(pygame.K_F1)
    for page in [name for name in desk.buttons if name[6:].isdecimal()]:
        desk.click(page)
        assert not any(map(desk.sees, ("Mega Missile", "Traction", "Pickpocket", "Dynamite")))
    assert desk.sees("Abilities")


def test_a_time_limit_is_offered_only_with_guests_and_goes_with_them(desk):
    clicks(desk, "race", "options")
    assert "turn_limit:20" not in desk.buttons
    clicks(desk, "done", *driver("red", "guest"))
    clicks(desk, *options("turn_limit:20"))
    assert desk.screens._draft.plan().turn_limit == 20
    clicks(desk, *driver("red", "rookie"))
    assert desk.screens._draft.plan().turn_limit == 0
