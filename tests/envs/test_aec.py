import random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from pettingzoo.test import api_test, seed_test
from supersuit.aec_vector import vectorize_aec_env_v0

import kart
from kart.envs.menu import MENU, action_at, mask_for
from kart.rules.rulebook import RULES
from tests.effort import seeds
from tests.host.test_secrets import OWNER, common_action, twins
from tests.rules.random_play import OBSTACLE_COURSE, random_action
from tests.scenes import stage


def small_race():
    return kart.aec_env(track=OBSTACLE_COURSE, players=3, laps=1)


@pytest.mark.filterwarnings("ignore:We recommend agents to be named")
def test_pettingzoo_accepts_it():
    api_test(small_race(), num_cycles=100)
    seed_test(small_race, num_cycles=30)


def test_several_run_side_by_side():
    envs = vectorize_aec_env_v0(small_race(), 2)
    envs.reset(seed=1)
    for _ in range(60):
        seen, *_rest, passes, infos = envs.last()
        space = envs.action_space(envs.agent_selection)
        assert all(each in envs.observation_space(envs.agent_selection) for each in seen)
        assert all(
            info["action_mask"].any() or out for info, out in zip(infos, passes, strict=True)
        )
        envs.step([space.sample(info["action_mask"]) for info in infos])
    assert all(env.race.state.flicks for env in envs.envs)


def test_the_mask_has_every_option_and_only_what_is_accepted():
    met = set()
    for seed in seeds(2, soak=60):
        lots, race = (
            random.Random(seed),
            kart.Race(OBSTACLE_COURSE, list(kart.aec_env(players=5).possible_agents), seed=seed),
        )
        while race.waiting and race.state.round < 9:
            view = race.view(race.waiting[0])
            allowed = np.flatnonzero(mask_for(view)).tolist()
            assert {MENU[number].kind for number in allowed} == set(view.options)
            for kind in view.options.keys() - {kart.Flick, kart.Rescue}:
                view.after(
                    action_at(view, lots.choice([n for n in allowed if MENU[n].kind is kind]))
                )
            met |= view.options.keys()
            action = random_action(view, lots)
            race.match.play(
                view.colour,
                action_at(view, allowed[0]) if isinstance(action, kart.Steer) else action,
            )
    assert len(met) > 17
    assert {entry.kind for entry in MENU} == set(RULES)


def test_the_menus_numbers_stay_as_policies_have_learnt_them():
    assert len(MENU) == 771
    assert [MENU[n] for n in (0, 4, 214, 770)] == [
        (kart.ChooseCard, (2,)),
        (kart.Flick, (0.05, -30, -1)),
        (kart.Steer, (-165,)),
        (kart.Pickpocket, (3,)),
    ]


def test_a_masked_action_is_refused_and_changes_nothing():
    env = small_race()
    env.reset(seed=1)
    for number in (4, -1, len(MENU)):
        with pytest.raises(ValueError, match="action_mask"):
            env.step(number)
    assert (env.agent_selection, env.race.match.steps) == ("blue", [])


def test_the_winner_gets_1_and_the_last_minus_1():
    env, rewards = kart.aec_env(stage(), ["red", "black", "green"]), {}
    env.reset(seed=2)
    for agent in env.agent_iter():
        _seen, rewards[agent], over, _tired, _info = env.last()
        env.step(None if over else kart.bot("rookie").choose(env.view(agent)))
    assert [rewards[colour] for colour in env.race.ranking] == [1, 0, -1]


def test_an_observation_does_not_change_with_anothers_secrets():
    compared = 0
    for seed in seeds(3, soak=40):
        (hosts, depth), lots = twins("kart", seed), random.Random(seed)
        envs = [
            kart.aec_env(OBSTACLE_COURSE, [seat.colour for seat in hosts[0].plan.seats])
            for _ in hosts
        ]
        for env, host in zip(envs, hosts, strict=True):
            env.reset()
            env.race.match = host.match
            env._move_on()
        assert not np.array_equal(*(env.observe(OWNER) for env in envs))
        while len(hosts[0].match.state.deck) > depth + 6 and len(hosts[0].match.steps) < 40:
            for other in ("red", "black"):
                assert np.array_equal(*(env.observe(other) for env in envs))
                assert np.array_equal(*(env.infos[other]["action_mask"] for env in envs))
            for host in hosts:
                host._views.clear()
            if not (action := common_action(hosts, envs[0].agent_selection, lots)):
                break
            for env in envs:
                env.step(action)
            compared += 1
    assert compared > 30


def test_nor_with_the_card_that_another_has_chosen():
    seen = []
    for number in (0, 3):
        env = small_race()
        env.reset(seed=1)
        env.step(number)
        seen.append((env.observe("green"), env.observe("blue")))
    assert [np.array_equal(one, other) for one, other in zip(*seen, strict=True)] == [True, False]


@pytest.mark.parametrize("kind", [np.uint64, np.int16, np.array])
def test_a_number_of_the_menu_may_be_of_any_whole_kind(kind):
    env = small_race()
    env.reset(seed=1)
    env.step(kind(env.last()[4]["action_mask"].argmax()))
    assert len(env.race.match.steps) == 1


@pytest.mark.parametrize("action", [None, -1, len(MENU), 0.5, "flick"])
def test_what_is_no_number_of_the_menu_is_refused_with_its_range(action):
    with pytest.raises(ValueError, match=f"a number from 0 to {len(MENU) - 1}"):
        small_race().step(action)


def test_a_step_after_the_end_asks_for_a_reset():
    env = kart.aec_env(track=stage(), players=1)
    for agent in env.agent_iter():
        env.step(None if env.last()[2] else kart.bot("rookie").choose(env.view(agent)))
    with pytest.raises(ResetNeeded):
        env.step(0)
