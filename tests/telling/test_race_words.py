"""What the log, the header and the highlights make of overtakes and laps."""

from types import SimpleNamespace

import pytest

from kart import EndTurn, Flick, Race, Steer, load_recording
from kart.review.verdicts import judge, moves_of
from kart.review.words import fault_of
from kart.rules import events
from kart.telling import reel
from kart.telling.race import highlights, log, results, sounds, words
from kart.telling.script import Moment
from tests.scenes import give, on_a_straight, put, rectangle, track


def signs_of_an_overtake(match):
    [(state, settled)] = [
        each for each in match.told(0) if isinstance(each[1], events.FlickSettled)
    ]
    assert settled.passed == ("blue",)
    return {
        "log": bool(list(log.lines_of(state, settled, str))),
        "sound": bool(list(sounds.cues_of(state, settled))),
        "cheer": bool(words.cheer(Moment(state, event=settled))),
        "timeline": highlights.Notable.OVERTAKE in [m.kind for m in highlights.highlights(match)],
        "film": bool({reel.Feat.LEAD, reel.Feat.OVERTAKE} & dict(reel._feats(match, 0)).keys()),
    }


@pytest.mark.parametrize("laps_ahead", [-1, 0, 1])
def test_only_a_change_of_rank_is_an_overtake(laps_ahead):
    race = on_a_straight(red=0, blue=(100, 60), lap=1)
    progress = race.state.players["blue"].progress + laps_ahead * race.state.course.way.lap
    put(race, "blue", race.state.poses["blue"], progress)
    race.play("red", Flick(0.3))
    signs = signs_of_an_overtake(race.match)
    assert signs == dict.fromkeys(signs, laps_ahead == 0)


def test_a_kart_that_only_went_backwards_has_no_best_flick():
    race = on_a_straight(red=(0, 0, 180))
    race.play("red", Flick(0.1))
    history = list(race.match.told(0))
    viewer = SimpleNamespace(state=race.state, playback=SimpleNamespace(history=history))
    tally = results.tally_of(viewer, "red")
    assert (tally.best, tally.gain) == (None, 0)


def test_the_review_tells_a_hole_from_the_tables_edge(tmp_path):
    def told(on):
        race = Race(on, ["red"], time_trial=True)
        race.play("red", Steer(90))
        race.play("red", Flick(0.6))
        race.save(path := tmp_path / "race.jsonl")
        *_, move = moves_of(load_recording(path).story, "red")
        return fault_of(move, judge(move), str).split(".")[0]

    assert told(track(holes=[rectangle(-700, 80, -300, 200)])) != told(track())


def test_the_lap_in_the_header_stays_when_a_slower_kart_is_to_play():
    race = on_a_straight(red=0, blue=-700)
    first_lap = words.lap_and_round(race.state)
    give(race, "red", laps=1)
    second_lap = words.lap_and_round(race.state)
    race.play("red", EndTurn())
    assert first_lap != second_lap == words.lap_and_round(race.state)


def test_a_player_who_passed_in_two_rounds_is_told_so_once():
    state = on_a_straight(red=0, blue=300, to_play="red").state
    assert len(log.news_for("blue", [(state, events.Passed("blue"))] * 2, str)) == 1
