"""The keyboard alone, a swipe, a mouse with one button, and the aim aids."""

from dataclasses import replace

import pygame
import pytest

from kart.host.seats import Aim
from kart.rules import events
from kart.ui.preferences import PREFERENCES, Gesture
from tests import phrases
from tests.scenes import faces, hold, of_kind, on_a_straight
from tests.ui.set_up import without


def press(desk, *keys):
    for key in keys:
        desk.key(key)


def tab_to(desk, name):
    for _ in desk.buttons:
        if desk.app.screen.focus.name != name:
            desk.key(pygame.K_TAB)
    assert desk.app.screen.focus.name == name


def use(desk, name):
    tab_to(desk, name)
    desk.key(pygame.K_RETURN)


def last_flick(race):
    return of_kind(race.events(None), events.Flicked)[-1].flick


def test_a_race_is_set_up_played_and_ended_by_the_keyboard_alone(desk):
    for name in ("race", *without("green", "red"), "start", "card:5"):
        use(desk, name)
    desk.settle()
    press(desk, pygame.K_UP, pygame.K_UP, pygame.K_LEFT, pygame.K_e)
    assert desk.sees("34%  ·  2° left  ·  spin 9° right")
    press(desk, pygame.K_SPACE)
    desk.settle()
    assert desk.state.players["blue"].progress == pytest.approx(340 - 24, abs=10)
    for name in ("menu", "end", "yes", "title"):
        use(desk, name)
    assert "quit" in desk.buttons


def test_the_focus_is_seen_and_the_arrows_move_it(desk):
    def picture():
        return pygame.image.tobytes(desk.surface, "RGB")

    before = picture()
    press(desk, pygame.K_DOWN, pygame.K_DOWN)
    assert desk.app.screen.focus.name == "quick_race"
    assert picture() != before
    desk.move((700, 5))
    assert picture() == before


def test_steering_tokens_and_targets_work_by_the_keys(desk):
    race = on_a_straight(black=0, red=300, blue=-300, points=5)
    hold(race, "black", "fou", "dynamite", "guided_missile")
    desk.sit_at(race, bots=["red", "blue"])
    press(desk, pygame.K_s, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_SPACE)
    desk.settle()
    assert faces(race, "black", 10)
    use(desk, "bonus:0")
    press(desk, pygame.K_LEFT, pygame.K_LEFT, pygame.K_SPACE)
    desk.settle()
    assert race.state.tokens[0].at[0] < -15
    use(desk, "mega_missile")
    press(desk, pygame.K_RIGHT, pygame.K_SPACE)
    assert of_kind(race.events(None), events.MissileFired)[0].hit == "blue"


def test_a_held_enter_ends_only_one_turn(desk):
    race = on_a_straight(red=0, blue=-200, green=-400)
    desk.sit_at(race)
    desk.key(pygame.K_RETURN)
    for _ in range(4):
        desk.post(pygame.KEYDOWN, key=pygame.K_RETURN, scancode=0, mod=0)
        desk.frame(1)
    assert race.state.active == "blue"


def test_with_one_button_and_no_wheel_spin_is_set_and_a_tool_put_down(desk):
    race = on_a_straight(red=0)
    desk.sit_at(race)
    for button in ("steer", "cancel"):
        desk.click(button)
    desk.flick("red", 0.3, spin=-0.4)
    assert last_flick(race).spin == -0.4


def swipe(desk, start, end, seconds):
    frames = round(seconds * 60)
    desk.point_at(start)
    desk.press()
    for frame in range(1, frames + 1):
        at = [a + (b - a) * frame / frames for a, b in zip(start, end, strict=True)]
        pixel = desk.pointer = desk.scene.table.control.camera.to_screen(at)
        pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel, buttons=(1, 0, 0)))
        desk.frame(1 / 60)
    desk.release()


@pytest.mark.parametrize(
    ("start", "end", "seconds", "power", "angle", "spin"),
    [
        ((-200, 0), (200, 0), 0.25, 0.38, 0, 0),
        ((-200, 0), (200, 0), 0.1, 1, 0, 0),
        ((-200, -54), (200, 54), 0.5, 0.15, 15, 0),
        ((-200, -18), (200, -18), 0.25, 0.38, 0, 0.76),
    ],
)
def test_a_swipe_gives_power_by_its_speed_angle_by_its_line_and_spin_off_centre(
    desk, start, end, seconds, power, angle, spin
):
    PREFERENCES.change("gesture", Gesture.SWIPE)
    race = on_a_straight(red=0)
    desk.sit_at(race)
    swipe(desk, start, end, seconds)
    flick = last_flick(race)
    assert race.state.flicks == 1
    assert (flick.power, flick.angle / 30, flick.spin / 3) == pytest.approx(
        (power, angle / 30, spin / 3), abs=0.06
    )


@pytest.mark.parametrize(("start", "end"), [((-200, 60), (200, 60)), ((200, 0), (-200, 0))])
def test_a_swipe_that_misses_or_goes_backwards_flicks_nothing_and_says_so(desk, start, end):
    PREFERENCES.change("gesture", Gesture.SWIPE)
    race = on_a_straight(red=0)
    desk.sit_at(race)
    swipe(desk, start, end, 0.25)
    assert race.state.flicks == 0
    assert desk.sees(phrases.NO_FLICK)


def test_each_aim_aid_shows_more_than_the_last(desk):
    def shown(aim):
        desk.sit_at(on_a_straight(red=0))
        host = desk.scene.host
        host.reseat((replace(host.plan.seats[0], aim=aim),))
        desk.frame()
        desk.scene.controls.cancel()
        camera, bare = desk.scene.table.control.camera, desk.surface.copy()
        desk.pull("red", 0.8)
        on_the_way, beside_the_stop = ((260, -20), (30, 20)), ((785, -20), (30, 10))
        spots = [
            pygame.Rect(camera.to_screen(at), size) for at, size in (on_the_way, beside_the_stop)
        ]
        pictures = [
            [pygame.image.tobytes(s.subsurface(r), "RGB") for r in spots]
            for s in (bare, desk.surface)
        ]
        desk.key(pygame.K_ESCAPE)
        desk.release()
        return [before != after for before, after in zip(*pictures, strict=True)]

    assert [shown(aim) for aim in Aim] == [[False, False], [True, False], [True, True]]


def test_on_a_dense_screen_the_pointer_is_counted_in_pixels(desk):
    class Dense:
        size, get_surface = (640, 360), desk.app.window.get_surface

    desk.app._input._window = Dense
    x, y = desk.app.screen.pixels(desk.buttons["library"].box).center
    desk.move((x / 2, y / 2))
    desk.press()
    desk.release()
    assert desk.sees(phrases.EVERY_RACE_PLAY_KEPT)


def test_a_trackpads_slow_scroll_adds_up_to_spin(desk):
    race = on_a_straight(red=0)
    desk.sit_at(race)
    desk.pull("red", 0.2)
    for _ in range(50):
        desk.post(pygame.MOUSEWHEEL, x=0, y=0, precise_x=0.0, precise_y=0.02)
    desk.release()
    assert last_flick(race).spin == pytest.approx(0.2)


def test_on_a_dense_screen_the_right_edge_too_slides_the_table_away(desk):
    desk.sit_at(on_a_straight(red=(1500, 0, 180)))
    control = desk.scene.table.control
    desk.point_at((1500, 0))
    desk.press()
    control.pan((1250 - desk.pointer[0], 0))
    # With two pixels to a point, this is as far as the pointer goes.
    desk.move((1278, desk.pointer[1]))
    assert desk.scene.controls.tool.wants_more
    for _ in range(30):
        desk.frame(0.1)
    assert desk.scene.controls.tool.pull.flick.power == 1


def test_on_a_dense_screen_a_trembling_click_is_no_drag(desk):
    desk.resize((2560, 1440))
    desk.sit_at(on_a_straight(red=0))
    assert desk.scene.table.control.close_up
    desk.point_at((300, -200))
    desk.press()
    desk.move((desk.pointer[0] + 8, desk.pointer[1]))
    desk.release()
    assert desk.sees(phrases.FLICK_PRESS_KART)
