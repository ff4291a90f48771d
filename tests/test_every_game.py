"""What holds of every game, whatever is played."""

import json
import random
from contextlib import closing
from functools import reduce

import pytest

import kart
from kart.host import starting
from kart.host.games import SIDE_GAMES, SidePlan
from kart.host.seats import HUMAN, Plan, Seat
from kart.match.secret import HIDDEN
from kart.match.verify import first_difference
from kart.sidegames.emergency import rules as emergency
from kart.sidegames.race_cards import rules as race_cards
from kart.track.model.pieces import Colour
from tests.effort import seeds
from tests.recorded import AtTheTable
from tests.rules.random_play import play_something

CARDS = {
    "kart": lambda state: sorted(
        [*state.deck, *state.discards, *(c for p in state.players.values() for c in p.bonus)]
    ),
    "race-cards": race_cards.every_card,
    "emergency": emergency.every_card,
}


def plan_of(game, seed):
    seats = tuple(Seat(colour, HUMAN) for colour in list(Colour)[: 2 + seed % 3])
    return (
        SidePlan(game, seats, seed)
        if game in SIDE_GAMES
        else Plan(kart.load_track("oval"), seats, seed=seed)
    )


def play_anything(game, race, lots):
    if game in SIDE_GAMES:
        race.play(race.waiting[0], lots.choice(race.view(race.waiting[0]).options))
    else:
        play_something(race, lots)


@pytest.mark.parametrize("seed", seeds(3, soak=60))
@pytest.mark.parametrize("game", CARDS)
def test_random_play_keeps_cards_moves_and_secrets_and_replays_as_it_went(game, seed):
    lots = random.Random(seed)
    with closing(starting.start(plan_of(game, seed))) as recorded:
        race, match, rules = AtTheTable(recorded), recorded.match, recorded.match.game
        cards, watcher = CARDS[game](race.state), lots.choice([None, *race.state.standings])
        while not race.state.over and len(match.steps) < 120:
            assert race.waiting
            assert all(race.view(colour).options for colour in race.waiting)
            before, count = race.view(watcher).state, len(match.events_seen(None))
            play_anything(game, race, lots)
            view = race.view(watcher)
            assert (
                rules.view(reduce(rules.evolve, match.events_seen(watcher, count), before), watcher)
                == view
            )
            assert CARDS[game](race.state) == cards
            assert view.state.seed is None
            assert set(view.state.deck) <= {HIDDEN}
            others = [p for p in view.state.players.values() if p.colour != watcher]
            assert all(set(getattr(p, "hand", ())) <= {HIDDEN} for p in others)
    loaded = kart.load_recording(recorded.recorder.path)
    assert loaded.story.states == match.states
    assert first_difference(loaded.story) is None


@pytest.mark.parametrize("game", SIDE_GAMES)
def test_an_onlooker_learns_no_card_from_the_events(game):
    happened = plan_of(game, 1).start().events_seen(None)
    assert set(happened[0].deck) == {HIDDEN}
    dealt = [event.card for event in happened if event.tag == "drew"]
    assert (set(dealt) == {HIDDEN}) == (game == "race-cards")


@pytest.mark.parametrize("game", SIDE_GAMES)
@pytest.mark.parametrize("kit", [None, 3, {"size": [1, 1]}])
def test_a_recording_with_a_damaged_set_up_or_event_is_refused(game, kit):
    with closing(starting.start(plan_of(game, 0))) as recorded:
        path = recorded.recorder.path
    header = json.loads(path.read_text())
    header["set_up"]["kit"] = kit
    header["events"][0]["deck"].pop()
    path.write_text(json.dumps(header) + "\n")
    with pytest.raises(kart.RecordingError):
        kart.load_recording(path)


@pytest.mark.parametrize("game", SIDE_GAMES)
@pytest.mark.parametrize(
    "added",
    [
        [{"type": "turn_began", "colour": "black", "round": 1}],
        [{"type": "turn_began", "colour": "blue", "round": -1}],
        [{"type": "ended", "winners": []}] * 2,
    ],
    ids=["by no player", "in no round", "after the end"],
)
def test_an_impossible_event_of_a_side_game_is_named(game, added):
    with closing(starting.start(plan_of(game, 0))) as recorded:
        path = recorded.recorder.path
    header = json.loads(path.read_text())
    header["events"] += added
    path.write_text(json.dumps(header) + "\n")
    with pytest.raises(kart.RecordingError, match=f"{added[0]['type']} is impossible here"):
        kart.load_recording(path)
