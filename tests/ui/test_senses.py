"""Sound, motion, and telling things apart without colour."""

import itertools

import numpy as np
import pygame
import pytest

import kart
from kart import Flick
from kart.rules import events
from kart.track.pieces import Colour
from kart.ui.draw import art
from kart.ui.draw.camera import Camera
from kart.ui.draw.moment import Moment, draw_on_table
from kart.ui.preferences import PREFERENCES
from kart.ui.race.sounds import cues_of
from kart.ui.sound import synth
from kart.ui.sound.speaker import SPEAKER, Speaker
from tests.scenes import hold, of_kind, on_a_straight, rectangle, track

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

    for button in ("race", "races:0", "start"):
        desk.click(button)
    heard.clear()
    desk.pull("blue", 1, 9)
    desk.release()
    live = watch(lambda: desk.scene.session.mover)
    assert {"flick", "slide:wood", "knock:food", "fall"} <= set(live)
    heard.clear()
    desk.screens.watch(desk.scene.session.recorder.path)
    assert watch(lambda: desk.scene.reel.position == 1) == live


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


def inked(moment):
    surface = pygame.Surface((1000, 300))
    draw_on_table(surface, Camera(surface.get_rect(), (400, 0), 1), moment)
    return np.count_nonzero(pygame.surfarray.array3d(surface).any(axis=2))


def test_reduce_motion_takes_away_spray_skid_marks_and_smoke():
    before, slide = flicked(on_a_straight(track(patches=[ICE]), red=0), 0.3, 0, 1)
    race = on_a_straight(red=0, blue=800)
    hold(race, "red", "missile")
    state = race.state
    [shot] = of_kind(race.play("red", kart.PlayMissile()), events.MissileFired)
    moments = [Moment(before, slide, 0.5), Moment(before).after(slide), Moment(state, shot, 0.95)]
    lively = [inked(moment) for moment in moments]
    PREFERENCES.change("reduce_motion", True)
    assert all(inked(moment) < count for moment, count in zip(moments, lively, strict=True))


def test_the_podium_shows_a_best_flick_again(desk):
    desk.sit_at(on_a_straight(red=0, points=5))
    for power in (0.2, 0.45, 0.1):
        desk.flick("red", power)
    desk.pull("red", 0.9, 12)
    desk.release()
    for button in ("menu", "end", "yes"):
        desk.click(button)
    assert desk.sees("Best flick: 45 cm")
    assert desk.sees("4 flicks · 1 fall")
    desk.click("best:red")
    assert desk.scene.session.moment.event.flick.power == pytest.approx(0.45, abs=0.01)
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
            pygame.transform.grayscale(picture.subsurface(middle))
        ).ravel()

    for one, other in itertools.combinations(map(marking, names), 2):
        assert np.corrcoef(one, other)[0, 1] < 0.9
