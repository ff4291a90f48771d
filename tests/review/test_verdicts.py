import itertools
from dataclasses import replace

import pytest

from kart import DiscardCard, EndTurn, Flick, Race, Steer, load_track
from kart.bots.advice.advice import GENTLEST, advise, appraised, best_drive, without_luck
from kart.bots.advice.appraisal import appraise
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE
from kart.bots.maps.par import STRIDE
from kart.review import words
from kart.review.remedies import remedy_for
from kart.review.verdicts import Verdict, judge, moves_of
from kart.rules.kit import Bonus
from kart.track.geometry.pose import Pose
from tests.scenes import change, forked, give, hold, on_a_straight, prop, put, rectangle, track


def judged(race, action, colour="red"):
    race.play(colour, action)
    *_, move = moves_of(race.match, colour)
    verdict = judge(move)
    return verdict, words.fault_of(move, verdict, str.title)


def test_a_position_is_worth_more_further_on_and_facing_forwards():
    def worth(place=0):
        return appraise(on_a_straight(red=place).view("red"))

    along = [worth(place).to_go for place in range(0, 2001, 500)]
    assert along == sorted(along, reverse=True)
    assert along[0] - along[-1] == pytest.approx(2000 / STRIDE, abs=0.8)
    assert worth((0, 0, 180)).to_go - worth().to_go == pytest.approx(1, abs=0.3)


def test_a_kart_on_its_roof_has_further_to_go():
    race = on_a_straight(red=0)
    upright = appraise(race.view("red"))
    give(race, "red", upside_down=True)
    assert appraise(race.view("red")).to_go > upright.to_go + 0.5


def test_a_nook_among_things_costs_a_few_points_and_not_dozens():
    def to_go(pose):
        race = Race(load_track("wool"), ["red"], laps=2, seed=1, time_trial=True)
        put(race, "red", pose, progress=1600)
        return appraise(race.view("red")).to_go

    assert 1 < to_go(Pose(866.5, 390.7, 133)) - to_go(Pose(941.6, 456.6, 133)) < 4


def test_a_better_flick_that_only_works_if_it_is_exact_counts_for_less():
    view = on_a_straight(red=0, dynamite=540).view("red")
    powers = (n / 200 for n in range(120, 80, -1))
    only_just = next(Flick(power) for power in powers if view.is_safe(Flick(power)))
    risky, safe = (appraised(view, flick) for flick in (only_just, Flick(0.3)))
    assert without_luck(view, risky) < risky.worth.total - 1
    assert without_luck(view, safe) == pytest.approx(safe.worth.total, abs=0.2)


def test_the_aces_own_flick_costs_next_to_nothing():
    race = on_a_straight(red=0)
    assert judged(race, advise(race.view("red")).action)[0].loss < 0.3


def test_a_feeble_flick_costs_about_the_point_that_it_took():
    verdict, sentence = judged(on_a_straight(red=0), Flick(0.05))
    assert 0.5 < verdict.loss < 1.6
    assert verdict.better.power > 0.5
    assert sentence.startswith("This flick could have gone further. It was much too soft.")


def test_leaving_the_track_costs_more_with_more_of_the_turn_to_lose():
    early, late = (judged(on_a_straight(red=0, points=n), Flick(1, 20)) for n in (5, 3))
    assert early[0].loss == pytest.approx(late[0].loss + 2, abs=0.5)
    assert late[0].loss > 2
    assert late[1].startswith(("This flick left the track", "This flick sent the kart off"))


@pytest.mark.parametrize(
    ("scene", "action", "sentence"),
    [
        ({"oil": 200}, Flick(0.6), "This flick ran into an oil slick."),
        ({"dynamite": 200}, Flick(0.6), "This flick ran into dynamite."),
        ({"blue": 300}, Flick(0.9), "This flick hit Blue"),
        ({}, Steer(120), "There was no need to steer."),
        ({}, EndTurn(), "The turn ended with 3 points unused."),
        ({"red": (0, 0, 180)}, Flick(0.4), "backwards. Steer to the"),
    ],
)
def test_a_mistake_is_named(scene, action, sentence):
    verdict, said = judged(on_a_straight(**{"red": 0} | scene), action)
    assert sentence in said
    assert verdict.loss > 0.3


@pytest.mark.parametrize(
    ("better", "sentence"),
    [
        (Flick(0.4), "It was a little too hard."),
        (Flick(0.9, 5), "It was much too soft. Aim a little to the right."),
        (Flick(0.5, -16), "Aim more to the left."),
        (Flick(0.3, 20, 1), "Aim more to the right. And flick more gently."),
        (Flick(0.5, 0, -1), "Spin more to the left."),
        (Flick(0.51, 1), "It was very nearly right."),
        (Steer(-70), "Steer to the left first."),
    ],
)
def test_the_better_move_is_told_in_a_players_words(better, sentence):
    race = on_a_straight(red=0)
    race.play("red", Flick(0.5))
    *_, move = moves_of(race.match)
    assert remedy_for(move, better) == sentence


def is_a_nudge(action):
    return isinstance(action, Flick) and action.power < GENTLEST


def test_the_ace_turns_with_nudges_but_never_advises_one():
    walled = track(walls=[{"points": [[70, -110], [70, 60]]}], holes=[rectangle(-90, -110, -40, 0)])
    scenes = itertools.product((track(), walled), range(0, 360, 60), ({}, {"dynamite": 70}), (1, 3))
    views = [
        on_a_straight(on, red=(0, 0, heading), points=points, **token).view("red")
        for on, heading, token, points in scenes
    ]
    assert any(is_a_nudge(Driver(ACE).choose(view)) for view in views)
    for view in views:
        for action in filter(None, (advise(view).action, best_drive(view))):
            assert not is_a_nudge(action)
            # A last point may be worth a mishap, which then stops no turn.
            is_the_last = view.players["red"].points == 1
            assert is_the_last or not isinstance(action, Flick) or view.is_safe(action)


@pytest.mark.parametrize(("better", "too_far"), [(Flick(0.2), True), (Flick(0.5, 30), False)])
def test_a_flick_went_too_far_only_if_a_softer_one_was_better(better, too_far):
    race = on_a_straight(track(props=[prop("teapot", 200, 115)]), red=0)
    race.play("red", Flick(0.4))
    *_, move = moves_of(race.match)
    said = words.fault_of(move, Verdict(move.number, "red", 1, better), str.title)
    assert ("too far" in said) is too_far


def test_giving_up_a_high_card_costs_the_difference():
    race = on_a_straight(red=0, points=3)
    race.play("red", Flick(1, 20))
    assert judged(race, DiscardCard(5))[0].loss == 3


def test_a_flick_past_a_shortcut_is_judged_on_a_forked_road():
    verdict, _said = judged(on_a_straight(forked(), red=300), Flick(1))
    assert verdict.loss > 1


def test_a_verdict_depends_on_no_secret_not_even_the_players_own_cards():
    def verdict(own, theirs, seed):
        race = on_a_straight(red=0, blue=500, seed=seed)
        hold(race, "red", own)
        hold(race, "blue", theirs)
        change(race, deck=(Bonus(theirs),) * len(race.state.deck))
        return judged(race, Flick(0.2))

    assert verdict("missile", "oil", 1) == verdict("oil", "guided_missile", 2)


def test_a_move_is_judged_as_it_was_recorded_and_not_played_again():
    race = on_a_straight(red=0)
    race.play("red", Flick(0.05))
    *_, move = moves_of(race.match)
    assert judge(replace(move, action=Flick(1))) == judge(move)
