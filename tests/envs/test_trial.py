import cmath
import math
import os
import subprocess
import sys
from dataclasses import replace

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import kart
from kart.envs import observations
from kart.envs.controls import action_for
from kart.envs.observations import RAYS, driving_observation
from kart.envs.trial import POINTS_A_METRE
from kart.track.geometry.pose import Pose, turn_between
from tests.rules.random_play import OBSTACLE_COURSE
from tests.scenes import give, on_a_straight, prop, put, stage, track

ID = "kart.envs:KartTrial-v0"
WITHOUT_THE_EXTRA = """
import sys
sys.modules["gymnasium"] = sys.modules["pettingzoo"] = None
import kart
kart.policy_bot(print)
for make in (kart.trial_env, kart.aec_env):
    try:
        make()
    except ImportError as error:
        print(error)
"""


def rays_of(view):
    out, solid, gain = (
        driving_observation(view)[: 3 * len(RAYS)].reshape(3, -1) * observations.SIGHT
    )
    return {angle: (out[n], solid[n], gain[n]) for n, angle in enumerate(RAYS)}


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it():
    check_env(kart.trial_env(track="oval", laps=1), skip_render_check=True)


@pytest.mark.parametrize("kind", [gymnasium.vector.SyncVectorEnv, gymnasium.vector.AsyncVectorEnv])
def test_tracks_of_every_kind_run_side_by_side(kind):
    spawned = {"context": "spawn"} if kind is gymnasium.vector.AsyncVectorEnv else {}
    envs = kind(
        [lambda on=on: kart.trial_env(on, 1) for on in (OBSTACLE_COURSE, stage())], **spawned
    )
    envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(60):
        seen, *_rest = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
    envs.close()


def test_a_bots_run_scores_as_in_a_race_and_the_rewards_rank_by_that_score():
    env, race = kart.trial_env(stage()), kart.Race(stage(), ["blue"], time_trial=True)
    rookie, total, over = kart.bot("rookie"), 0, False
    env.reset()
    while not over:
        race.play("blue", action := rookie.choose(env.view))
        _seen, reward, over, tired, info = env.step(env.controls_for(action))
        total += reward
        assert not tired
    assert race.state.over
    assert info["score"] == race.state.players["blue"].spent
    metres = (1420 - kart.Race(stage(), ["blue"]).state.poses["blue"].x) / 1000
    assert total == pytest.approx(POINTS_A_METRE * metres - info["score"], abs=0.01)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(np.zeros(5))


def test_a_run_that_gets_nowhere_is_cut_short():
    env = kart.trial_env(stage())
    ends = [env.step([1, 0, 0, 0, 0])[2:4] for _ in range(59)]
    assert ends == [(False, False)] * 58 + [(False, True)]


@pytest.mark.parametrize(
    ("numbers", "flipped", "action"),
    [
        ([0, 0, 0.5, -1, 1], False, kart.Flick(0.5, 15, -1)),
        ([0, 9, -9, 0, 0], False, kart.Flick(1, -30)),
        ([1, 0, 0, 0, -0.5], False, kart.Steer(270)),
        ([-1, 0, 0, 0, 0], False, kart.Rescue()),
        ([-1, 0, 0, 0, 0.25], True, kart.FourWheels(45)),
    ],
)
def test_any_five_numbers_are_a_move_that_is_allowed(numbers, flipped, action):
    race = on_a_straight(blue=0)
    give(race, "blue", upside_down=flipped)
    assert action_for(race.view("blue"), numbers) == action


@pytest.mark.parametrize("numbers", [[0] * 4, [0, 0, math.nan, 0, 0], 0])
def test_anything_else_is_refused(numbers):
    with pytest.raises(ValueError, match="5 numbers"):
        kart.trial_env(stage()).step(numbers)


def test_rays_tell_the_edge_a_thing_and_the_progress():
    rays = rays_of(
        on_a_straight(track(props=[prop("book", 500, 0, size=[100, 100])]), blue=0).view("blue")
    )
    to_the_book, to_the_edge = 450 - 15, 110 / math.sin(math.radians(30))
    assert rays[0] == pytest.approx((1000, to_the_book, to_the_book), abs=20)
    assert rays[30][:2] == pytest.approx((to_the_edge, 1000), abs=20)
    assert rays[180][2] == pytest.approx(-1000, abs=25)


def test_the_same_place_looks_the_same_on_a_table_that_is_turned():
    def turned(point):
        place = complex(*point) * cmath.rect(1, math.pi / 2)
        return round(place.real), round(place.imag)

    plain = track()
    route = replace(
        plain.route, points=tuple(type(p)(*turned((p.x, p.y)), p.width) for p in plain.route.points)
    )
    table = replace(plain.table, outline=tuple(map(turned, plain.table.outline)))
    races = [on_a_straight(plain, blue=(0, 30, 10), red=(200, -40))]
    races.append(on_a_straight(replace(plain, route=route, table=table), blue=0, red=200))
    put(races[1], "blue", Pose(*turned((0, 30)), 100))
    put(races[1], "red", Pose(*turned((200, -40)), 90))
    one, other = (driving_observation(race.view("blue")) for race in races)
    assert np.count_nonzero(one) > 70
    assert one == pytest.approx(other, abs=0.05)


def test_a_policy_races_as_a_bot_with_cards_and_rivals():
    heading = 3 * len(RAYS) + 4

    def along_the_road(seen):
        turn = math.degrees(math.atan2(seen[heading + 1], seen[heading]))
        return [1 if abs(turn) > 30 else 0, -0.6, turn / 30, turn / 45, turn / 180]

    race = kart.Race(stage(), ["red", "blue"], seed=3, ending="all")
    bots = {"red": kart.policy_bot(along_the_road), "blue": kart.bot("rookie")}
    while race.waiting:
        race.play(race.waiting[0], bots[race.waiting[0]].choose(race.view(race.waiting[0])))
    flicks = [s.action for s in race.match.steps if s.player == "red" and s.action.tag == "flick"]
    assert {flick.power for flick in flicks} == {0.2}
    assert len(race.state.finishers) == 2


def test_without_the_extra_they_say_how_to_install_it():
    said = subprocess.check_output([sys.executable, "-c", WITHOUT_THE_EXTRA], text=True)
    assert said.count('pip install -e ".[agents]"') == 2


def test_an_action_of_the_game_is_pointed_to_its_numbers():
    with pytest.raises(TypeError, match="controls_for"):
        kart.trial_env().step(kart.Flick(0.3))


def test_a_policy_must_be_a_function():
    with pytest.raises(TypeError, match="a policy is a function"):
        kart.policy_bot(3)


def test_gymnasium_makes_it_by_its_id_in_reverse_and_with_pictures():
    made = [
        gymnasium.make(ID, track="oval", laps=1, reverse=reverse, render_mode="rgb_array")
        for reverse in (False, True)
    ]
    for env in made:
        env.reset()
    forwards, backwards = (env.unwrapped.view.poses["blue"].heading for env in made)
    assert abs(turn_between(forwards, backwards)) > 170
    env = made[0]
    check_env(env.unwrapped)
    env.reset()
    before = env.render()
    env.step(env.unwrapped.controls_for(kart.Flick(0.3)))
    assert (before.shape[2], before.dtype) == (3, np.uint8)
    assert 0 < (env.render() != before).any(axis=2).mean() < 0.02


def test_the_id_needs_no_display_and_no_import_and_loads_pygame_only_for_a_picture():
    program = f"""import sys, gymnasium
env = gymnasium.make({ID!r}, render_mode="rgb_array")
env.reset()
assert "pygame" not in sys.modules
assert env.render().any()"""
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "SDL_VIDEODRIVER")}
    done = subprocess.run([sys.executable, "-c", program], env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
