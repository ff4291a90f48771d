import copy

import pytest

import kart
from kart.review.findings import Review
from kart.review.verdicts import Verdict, judge, moves_of
from kart.rules.events import Flicked
from kart.telling.race.results import ground_gained


@pytest.fixture(scope="module")
def thrown_away(tmp_path_factory):
    """Red is a flick from winning, makes a feeble one, and then only ends its turns."""
    race = kart.Race(kart.load_track("oval"), ["red", "blue"], laps=1, seed=1)
    drivers, feeble = {"red": kart.bot("ace"), "blue": kart.bot("rookie")}, None
    while race.waiting:
        view = race.view(colour := race.waiting[0])
        if feeble and colour == "red" and kart.EndTurn in view.options:
            race.play("red", kart.EndTurn())
            continue
        action, twin = drivers[colour].choose(view), copy.copy(race)
        twin.play(colour, action)
        if colour == "red" and not twin.waiting:
            action, feeble = kart.Flick(0.02), len(race.match.steps) + 1
        race.play(colour, action)
    race.save(path := tmp_path_factory.mktemp("review") / "race.jsonl")
    return kart.load_recording(path), feeble


def test_a_win_that_was_thrown_away_comes_first(thrown_away):
    recording, feeble = thrown_away
    review = Review(recording, "red")
    moves = {move.number: move for move in moves_of(recording.story, "red")}
    review.verdicts += [Verdict(min(filter(lambda n: moves[n].flicked, moves)), "red", loss=9)]
    review.verdicts += [judge(moves[feeble])]
    first, second, _best = review.findings()
    assert (first.number, second.points) == (feeble, "−9.0 pt")
    assert first.text.startswith("This flick didn’t reach the finish.")
    assert first.text.endswith("That would have won the race at once.")


def test_a_costly_flick_is_not_also_the_best(thrown_away):
    review = Review(thrown_away[0], "blue")
    [furthest] = review.findings()
    review.verdicts.append(Verdict(furthest.number, "blue", loss=2))
    costly, best = review.findings()
    assert costly.number == furthest.number != best.number


def test_no_flick_gains_more_than_it_slid(thrown_away):
    story, gains = thrown_away[0].story, []
    for before, after, step in zip(story.states, story.states[1:], story.steps, strict=False):
        for event in step.events:
            if isinstance(event, Flicked):
                gains.append(ground_gained(before, event, after.players[event.colour].progress))
                assert gains[-1] <= event.slide.trails[event.colour].length
    assert max(gains) > 400
