"""What must hold after every action, whatever is played."""

import random
from collections import Counter
from functools import reduce

import pytest

import kart
from kart.match.secret import HIDDEN
from kart.rules import events
from kart.rules.evolve import evolve
from kart.rules.kit import DECK
from kart.rules.pending import FullHand
from kart.rules.state import Phase
from kart.rules.view import view_of
from tests.effort import seeds
from tests.rules.random_play import any_action, play_something, random_race
from tests.scenes import of_kind, overlapping

ACTIONS_A_SEED = 400


def check_the_box(race):
    state = race.state
    hands = [card for player in state.players.values() for card in player.bonus]
    assert Counter([*state.deck, *state.discards, *hands]) == Counter(
        card for card in DECK if card in state.settings.house.bonus_cards
    )
    happened = race.events(None)
    laid = Counter(event.token for event in of_kind(happened, events.TokenLaid))
    returned = Counter(event.token for event in of_kind(happened, events.TokenReturned))
    assert laid == returned + Counter(state.tokens)
    assert max(Counter(token.kind for token in state.tokens).values(), default=0) <= 10


def check_the_players(state):
    for player in state.players.values():
        assert len(player.bonus) <= 3 + (state.prompt == FullHand(player.colour))
        assert player.points >= 0
        assert player.points == 0 or player.colour == state.active
    assert sorted(state.standings) == sorted(state.players)


def check_the_table(state):
    if state.queue or state.phase is Phase.OVER:
        return
    assert not overlapping(state)
    assert all(state.course.ground.holds(pose.at) for pose in state.poses.values())
    for player in state.racing:
        at = state.poses[player.colour].at
        assert state.course.way.locate(at, player.progress).margin >= 0


def check_the_secrets(race, colour, happened):
    view = race.view(colour)
    assert view.state.seed is None
    assert set(view.state.deck) <= {HIDDEN}
    for other in (player for player in view.players.values() if player.colour != colour):
        assert set(other.bonus) <= {HIDDEN}
        assert other.chosen in (None, HIDDEN)
    for event in of_kind(happened, events.CardChosen | events.BonusDrawn | events.BonusStolen):
        assert event.card is HIDDEN or colour in (event.colour, getattr(event, "victim", ""))
    assert all(set(event.deck) == {HIDDEN} for event in of_kind(happened, events.DeckShuffled))


def check_a_refusal(race, lots):
    colour, action, before = lots.choice(list(race.state.players)), any_action(lots), race.state
    if type(action) not in race.view(colour).options:
        # `Race.play` first ends a spent turn, after which the action may well be allowed.
        spent = any(set(race.view(each).options) == {kart.EndTurn} for each in race.waiting)
        with pytest.raises(kart.IllegalAction):
            (race.match if spent else race).play(colour, action)
        assert race.state is before


def check_soft_hits(race, happened):
    """Nobody loses a card, and every turn begins with a way to drive or to get back on wheels."""
    state = race.state
    if not state.settings.house.soft_hits:
        return
    assert not of_kind(happened, events.CardDiscarded | events.Passed | events.Punctured)
    started = of_kind(happened, events.TurnStarted)
    assert len(started) <= 1
    if started and not state.prompt:
        assert {kart.Flick, kart.FourWheels} & set(race.view(started[0].colour).options)


@pytest.mark.parametrize("seed", seeds(3, soak=780))
def test_random_play_keeps_every_invariant(seed):
    lots, race = random.Random(seed), None
    for _ in range(ACTIONS_A_SEED):
        if race is None or race.state.phase is Phase.OVER:
            race = random_race(lots, house_rules=seed % 3 == 2)
            watcher = lots.choice([None, *race.state.players])
        before, count = race.view(watcher).state, len(race.events(None))
        assert race.waiting
        assert all(race.view(colour).options for colour in race.waiting)
        check_a_refusal(race, lots)
        play_something(race, lots)
        happened = race.events(watcher, count)
        assert view_of(reduce(evolve, happened, before), watcher) == race.view(watcher)
        check_the_box(race)
        check_the_players(race.state)
        check_the_table(race.state)
        check_soft_hits(race, happened)
        check_the_secrets(race, watcher, happened)
