"""The table has the window, and only what can be used now lies over it."""

import itertools

import numpy as np
import pygame
import pytest

from kart import ChooseCard, Race, load_track
from kart.track.file.library import SHIPPED
from kart.track.model.pieces import KART_LENGTH
from kart.ui.race.hud import captions
from kart.ui.race.scene import RaceScene
from tests.scenes import give, hold, in_turn, lay, on_a_straight, prop, track


def controls(desk):
    return {name for name, spot in desk.buttons.items() if spot.box.width and not spot.dim}


def pixels(desk):
    desk.paint()
    return pygame.surfarray.array3d(desk.surface)


def at_a_move(name):
    race = Race(load_track(name), ["blue", "red", "green", "orange", "black"], seed=1)
    in_turn(race, "blue", 5)
    return race


@pytest.mark.parametrize("name", SHIPPED)
def test_a_kart_is_at_least_40_pixels_long(desk, name):
    desk.sit_at(at_a_move(name))
    assert KART_LENGTH * desk.scene.table.control.camera.scale >= 40


def test_with_a_full_hand_the_controls_leave_most_of_the_window_to_the_table(desk, monkeypatch):
    race = at_a_move("picnic")
    hold(race, "blue", "fou", "oil", "dynamite", "missile")
    desk.sit_at(race, bots=["red", "green", "orange", "black"])
    desk.start_painting()
    whole = pixels(desk)
    monkeypatch.setattr(RaceScene, "_draw_hud", lambda *_: None)
    assert 0.8 < (pixels(desk) == whole).all(axis=2).mean() < 0.95


def test_only_what_can_be_used_now_is_shown(desk):
    always = {"menu", "zoom", "lap", "face:red", "face:blue", "hint"}
    race = Race(track(), ["red", "blue"], seed=1)
    hold(race, "red", "oil")
    desk.sit_at(race, bots=["blue"])
    assert controls(desk) - always == {f"card:{card}" for card in (2, 3, 4, 5)}
    desk.do("red", ChooseCard(5))
    assert controls(desk) - always == {"points", "steer", "end_turn", "bonus:0"}
    desk.click("steer")
    assert controls(desk) - always == {"points", "cancel", "end_turn", "bonus:0"}


def test_the_leader_is_furthest_along_the_strip_and_no_face_hides_another(desk):
    desk.sit_at(on_a_straight(red=0, blue=60, green=1200, black=120))
    faces = [desk.buttons[f"face:{colour}"].box for colour in ("red", "blue", "black", "green")]
    assert all(one.right < other.x for one, other in itertools.pairwise(faces))


def test_a_face_tells_its_hand_and_keeps_its_secrets(desk):
    race = on_a_straight(red=0, blue=300)
    give(race, "blue", cards=(2, 5))
    hold(race, "blue", "dynamite")
    desk.sit_at(race, bots=["blue"])
    assert desk.learns_from("face:blue", "2 5")
    assert not desk.learns_from("face:blue", "ynamite")


def test_there_is_one_notice_at_a_time_and_it_keeps_off_the_karts(desk, monkeypatch):
    said = []

    def draw_bubble(screen, room, text, colour, art):
        said.append(screen.pixels(room))
        captions.draw_bubble(screen, room, text, colour, art)

    monkeypatch.setattr("kart.ui.race.scene.draw_bubble", draw_bubble)
    race = at_a_move("oval")
    desk.sit_at(race)
    first = said[-1]
    at = desk.scene.table.control.camera.to_table(first.center)
    lay(race, "oil", at)
    desk.sit_at(race)
    assert not said[-1].colliderect(first)
    desk.app.tell("One")
    desk.app.tell("Two")
    desk.frame()
    assert (desk.sees("One"), desk.sees("Two"), desk.sees("pull back")) == (False, True, False)


@pytest.mark.long
@pytest.mark.parametrize("piece", ["blue", "dynamite"])
def test_what_is_just_behind_a_teapot_shows_whole(desk, piece):
    def part(*props):
        desk.sit_at(on_a_straight(track(props=list(props)), red=0, **{piece: (300, -50)}))
        x, y = map(round, desk.scene.table.control.camera.to_screen((300, -50)))
        return pixels(desk)[x - 5 : x + 5, y - 5 : y + 5]

    assert np.array_equal(part(), part(prop("teapot", 300, 38)))
