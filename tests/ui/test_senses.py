"""Sound, motion, and telling things apart without colour."""

import itertools

import numpy as np
import pygame
import pytest

import kart
from kart import Flick, theme
from kart.host.seats import HUMAN, Seat
from kart.rules import events
from kart.telling.race.script import RACE_SCRIPT
from kart.telling.race.sounds import cues_of
from kart.telling.script import Moment
from kart.track.model.pieces import Colour
from kart.track.model.track import Surface
from kart.ui.draw import art, grain
from kart.ui.draw.camera import Camera
from kart.ui.draw.moment import draw_on_table
from kart.ui.preferences import PREFERENCES
from kart.ui.sound import synth
from kart.ui.sound.speaker import SPEAKER, Speaker
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.screen import Screen
from tests import phrases
from tests.scenes import hold, of_kind, on_a_straight, rectangle, track
from tests.ui.set_up import on_track, options

ICE = {"surface": "ice", "outline": rectangle(100, -100, 900, 100)}


def flicked(race, *flick):
    before = race.state
    return before, of_kind(race.play("red", Flick(*flick)), events.Flicked)[0]


@pytest.fixture
def heard(monkeypatch):
    names = []
    monkeypatch.setattr(SPEAKER, "play", lambda name, loudness=1: names.append(name))
    return names


@pytest.mark.parametrize("name", synth.NAMES)
def test_a_sound_is_audible_and_neither_clips_nor_clicks(name):
    wave = synth.wave_of(name)
    assert 0.1 < np.abs(wave).max() < 1
    assert wave[0] == wave[-1] == 0


def test_a_knock_sounds_of_what_is_hit_and_as_loud_as_it_is_hard():
    def knock(kind, power):
        race = on_a_straight(track(props=[{"kind": kind, "at": [150, 0]}]), red=0)
        return next(cue for cue in cues_of(*flicked(race, power)) if "knock" in cue.name)

    assert (knock("mug", 0.5).name, knock("eraser", 0.5).name) == ("knock:china", "knock:rubber")
    assert knock("mug", 0.9).loudness > 1.5 * knock("mug", 0.12).loudness


def test_a_race_and_its_replay_sound_the_same(desk, heard):
    def watch(condition):
        while not condition():
            desk.frame(0.05)
        return list(dict.fromkeys(heard))

    for button in ("race", *options("races:0"), *on_track("oval"), "start"):
        desk.click(button)
    heard.clear()
    desk.pull("blue", 1, 9)
    desk.release()
    live = watch(lambda: desk.scene.viewer.mover)
    assert {"flick", "slide:wood", "knock:food", "fall"} <= set(live)
    heard.clear()
    desk.screens.watch(desk.scene.host.recorder.path)
    assert watch(lambda: desk.scene.replay.position == 1) == live


def test_a_slide_changes_its_sound_on_ice():
    cues = cues_of(*flicked(on_a_straight(track(patches=[ICE]), red=0), 0.3))
    assert list(dict.fromkeys(cue.name for cue in cues)) == ["flick", "slide:wood", "slide:ice"]


def test_volume_and_mute_reach_the_mixer():
    speaker = Speaker()
    speaker.wake()
    pygame.mixer.stop()
    PREFERENCES.change("muted", True)
    speaker.play("finish")
    assert not pygame.mixer.get_busy()
    PREFERENCES.change("muted", False)
    PREFERENCES.change("volume", 5)
    speaker.play("finish")
    assert pygame.mixer.Channel(0).get_volume() == 0.25


def test_with_no_sound_device_the_game_is_silent(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    monkeypatch.setattr(SPEAKER, "_sounds", None)
    SPEAKER.play("flick")
    assert pygame.mixer.get_init() is None
    monkeypatch.undo()
    SPEAKER._sounds = None


def picture_of(moment):
    surface = pygame.Surface((1000, 300))
    draw_on_table(surface, Camera(surface.get_rect(), (400, 0), 1), moment)
    return pygame.surfarray.array3d(surface)


def inked(moment):
    return np.count_nonzero(picture_of(moment).any(axis=2))


def test_reduce_motion_takes_away_spray_and_skid_marks():
    before, slide = flicked(on_a_straight(track(patches=[ICE]), red=0), 0.3, 0, 1)
    moments = [Moment(before, slide, 0.5), RACE_SCRIPT.after(Moment(before), slide)]
    lively = [inked(moment) for moment in moments]
    PREFERENCES.change("reduce_motion", True)
    assert all(inked(moment) < count for moment, count in zip(moments, lively, strict=True))


def test_reduce_motion_shows_a_still_line_of_fire_in_place_of_smoke_and_a_blast():
    race = on_a_straight(red=0, blue=800)
    hold(race, "red", "missile")
    state = race.state
    [shot] = of_kind(race.play("red", kart.PlayMissile()), events.MissileFired)
    flying, bursting = Moment(state, shot, 0.5), Moment(state, shot, 0.95)
    beside_the_karts = np.s_[:, :120]
    assert picture_of(bursting)[beside_the_karts].any()
    assert not np.array_equal(picture_of(flying), picture_of(bursting))
    PREFERENCES.change("reduce_motion", True)
    assert not picture_of(bursting)[beside_the_karts].any()
    assert np.array_equal(picture_of(flying), picture_of(bursting))


def test_the_podium_shows_a_best_flick_again(desk):
    desk.sit_at(on_a_straight(red=0, points=5))
    for power in (0.2, 0.45, 0.1):
        desk.flick("red", power)
    desk.pull("red", 0.9, 12)
    desk.release()
    for button in ("menu", "end", "yes"):
        desk.click(button)
    assert desk.sees(f"{phrases.BEST_FLICK}: 45 cm")
    assert desk.sees("4 flicks · 1 fall")
    desk.click("best:red")
    assert desk.scene.viewer.moment.event.flick.power == pytest.approx(0.45, abs=0.01)
    desk.key(pygame.K_SPACE)
    assert "best:red" in desk.buttons


@pytest.mark.parametrize(
    "names",
    [
        [f"karts/{colour}" for colour in Colour],
        [f"blocks/{colour}" for colour in ("gold", "yellow", "white", "grey", "purple")],
        ["tokens/oil", "tokens/dynamite"],
    ],
)
def test_in_grey_they_differ_by_their_markings_and_not_only_by_their_shade(names):
    def marking(name):
        picture = art.picture(name, (1, 1))
        middle = picture.get_rect().scale_by(0.6)
        return pygame.surfarray.array3d(
            pygame.transform.grayscale(picture.subsurface(middle).copy())
        ).ravel()

    for one, other in itertools.combinations(map(marking, names), 2):
        assert np.corrcoef(one, other)[0, 1] < 0.9


def luminance(surface):
    """As the Web Content Accessibility Guidelines define it."""
    shares = pygame.surfarray.array3d(surface) / 255
    linear = np.where(shares <= 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722)


@pytest.mark.parametrize("ground", [*Surface, theme.ROAD, theme.INK, theme.ROW])
@pytest.mark.parametrize("scale", [0.7, 1.5])
def test_every_kart_token_and_block_has_an_outline_that_stands_out_from_the_ground(ground, scale):
    def share_that_stands_out(name):
        """Of the ways out from its middle, those with a contrast of 3 near its edge."""
        bare = pygame.Surface((100, 100), depth=32)
        if isinstance(ground, Surface):
            bare = grain.texture(ground, bare.get_rect(), scale)
        else:
            bare.fill(ground)
        drawn = bare.copy()
        art.draw(drawn, name, (50, 50), (scale, scale), 0)
        ratio = (luminance(drawn) + 0.05) / (luminance(bare) + 0.05)
        ways = np.exp(1j * np.radians(np.arange(0, 360, 5)))
        kind = name.split("/")[0]
        length, width = {"karts": (24, 15), "blocks": (11.5, 11.5), "tokens": (16, 16)}[kind]
        to_the_edge = 1 / np.maximum(abs(ways.real) / length, abs(ways.imag) / width)
        reaches = np.linspace(0.4 if kind == "tokens" else 0.8, 1.2, 30)
        places = np.outer(ways * to_the_edge * scale, reaches) + 50 + 50j
        seen = np.maximum(ratio, 1 / ratio)[places.real.astype(int), places.imag.astype(int)]
        return (seen.max(axis=1) >= 3).mean()

    names = [f"karts/{colour}{side}" for colour in Colour for side in ("", "_upside_down")]
    names += ["tokens/oil", "tokens/dynamite", *(f"blocks/{colour}" for colour in theme.GATE)]
    assert {name: share for name in names if (share := share_that_stands_out(name)) < 0.9} == {}


@pytest.mark.parametrize("driver", [HUMAN, "snail"])
def test_in_grey_the_faces_differ_by_more_than_their_shade(desk, driver):
    def marking(colour):
        """Of the kart, or of the badge beside a portrait."""
        screen = Screen()
        draw_face(screen, (50, 50), 40, Seat(colour, driver))
        part = (34, 38, 32, 24) if driver == HUMAN else (10, 68, 22, 22)
        return luminance(screen.surface.subsurface(part)).ravel()

    markings = [marking(colour) for colour in Colour]
    assert all(marks.max() > 0.9 for marks in markings), "there is no white pattern"
    for one, other in itertools.combinations(markings, 2):
        assert np.corrcoef(one, other)[0, 1] < 0.8
