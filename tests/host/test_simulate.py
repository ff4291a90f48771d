from collections import Counter
from statistics import stdev

import pytest

from kart import EndTurn, Flick, load_track
from kart.host import simulate
from kart.host.host import Host
from kart.host.seats import Plan, Seat, shaken
from kart.rules.pending import Exit, Perch
from kart.rules.state import Ending
from kart.track.file.library import known_tracks
from kart.track.model.pieces import Colour
from tests.effort import SOAK, seeds
from tests.scenes import change, on_a_straight, overlapping

ROOKIES = tuple(Seat(colour, "rookie") for colour in Colour)


@pytest.mark.long
@pytest.mark.parametrize("name", known_tracks() if SOAK else list(known_tracks())[::4])
@pytest.mark.parametrize("seed", seeds(1, soak=100))
def test_five_rookies_finish_with_nothing_overlapping_at_rest(name, seed):
    plan = Plan(load_track(name), ROOKIES, laps=None if SOAK else 1, seed=seed)
    host = Host(plan)
    for _ in simulate.bots_play(host):
        # While a question is asked, a kart may lie where it came down and await its place.
        state = host.match.state
        unplaced = {each.piece for each in state.queue if isinstance(each, Exit | Perch)}
        assert not [pair for pair in overlapping(state) if unplaced.isdisjoint(pair)]
    assert host.match.state.finishers


def test_a_race_that_reaches_the_cap_is_not_finished(monkeypatch):
    monkeypatch.setattr(simulate, "round_cap", lambda race: 1)
    result = simulate.simulate(Plan(load_track("oval"), ROOKIES[:2], seed=1))
    assert (result.finished, result.winners, result.rounds) == (False, (), 1)


def test_a_bots_hand_shakes_by_the_seed_and_stays_within_the_rules():
    race, seat = on_a_straight(red=0), Seat(Colour.RED, "rookie")
    made = []
    for count in range(200):
        change(race, flicks=count)
        made.append(shaken(Flick(0.95, 0, 1), race.state, seat))
    assert made[-1] == shaken(Flick(0.95, 0, 1), race.state, seat)
    assert stdev(flick.angle for flick in made) == pytest.approx(3.5, rel=0.2)
    assert max(flick.power for flick in made) == max(flick.spin for flick in made) == 1
    assert shaken(EndTurn(), race.state, seat) == EndTurn()


@pytest.mark.long
@pytest.mark.parametrize("ending", list(Ending))
def test_rookies_finish_under_each_ending_and_use_their_cards(ending):
    """At full length they must use every card and every ability."""
    played, used = Counter(), Counter()
    for seed in seeds(2, soak=100):
        result = simulate.simulate(Plan(load_track("oval"), ROOKIES, 3, seed, ending))
        assert result.finished
        played += result.bonus_played
        used += result.abilities_used
    assert len(played) == 4
    assert len(used) >= (10 if SOAK else 6)
