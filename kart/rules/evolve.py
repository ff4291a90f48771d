"""Applying events. No rule, physics or chance belongs here: a replay runs this alone."""

from collections.abc import Iterable
from functools import reduce, singledispatch
from typing import Any

from kart.match.secret import HIDDEN
from kart.rules import events
from kart.rules.events import Event
from kart.rules.kit import Card, Mishap
from kart.rules.state import Phase, State, Turn, changed

_HEADWAY, _SETBACK = 100.0, 300.0
"""mm forwards and backwards within which a kart is about where it was."""


def evolve(state: State, event: Event) -> State:
    return _applied(event, state)


def evolve_all(state: State, happened: Iterable[Event]) -> State:
    return reduce(evolve, happened, state)


@singledispatch
def _applied(event: Event, state: State) -> State:
    """Each function below is registered for the kind, or kinds, of event in its annotation."""
    raise NotImplementedError(f"nothing applies {event.tag}")


def _change_each(state: State, colours: Iterable[str], **changes: Any) -> State:
    players = {colour: changed(state.players[colour], **changes) for colour in colours}
    return changed(state, players=state.players.update(players))


def _change_turn(state: State, **changes: Any) -> State:
    return changed(state, turn=state.turn and changed(state.turn, **changes))


def _with_bonus(state: State, colour: str, card: Card) -> State:
    return state.with_player(colour, bonus=(*state.players[colour].bonus, card))


def _without_bonus(state: State, colour: str, card: Card) -> State:
    """In another player's view, the card was hidden until now."""
    hand = list(state.players[colour].bonus)
    hand.remove(card if card in hand else HIDDEN)
    return state.with_player(colour, bonus=tuple(hand))


def _without_card(state: State, colour: str, card: int) -> State:
    kept = tuple(each for each in state.players[colour].cards if each != card)
    return state.with_player(colour, cards=kept)


@_applied.register
def _only_told(
    event: events.Passed | events.CameDownOn | events.MissileFired, state: State
) -> State:
    return state


@_applied.register
def _left_track(event: events.LeftTrack, state: State) -> State:
    falls = state.players[event.colour].falls + (not event.pushed)
    return state.with_player(event.colour, falls=falls)


@_applied.register
def _rescued(event: events.Rescued, state: State) -> State:
    return state.with_player(event.colour, falls=state.players[event.colour].falls + 1)


@_applied.register
def _table_set(event: events.TableSet, state: State) -> State:
    state = _change_each(state, state.players, progress=event.progress)
    return changed(state, poses=event.poses, standings=event.standings)


@_applied.register
def _cards_taken(event: events.CardsTaken, state: State) -> State:
    for colour in event.colours:
        has_abilities = bool(state.settings.house.abilities_of(colour))
        state = state.with_player(colour, cards=event.cards, fou=has_abilities)
    return state


@_applied.register
def _round_started(event: events.RoundStarted, state: State) -> State:
    state = _change_each(state, state.players, played=None, punctured=False)
    return changed(state, round=event.round, phase=Phase.CHOOSING)


@_applied.register
def _card_chosen(event: events.CardChosen, state: State) -> State:
    return state.with_player(event.colour, chosen=event.card)


@_applied.register
def _cards_revealed(event: events.CardsRevealed, state: State) -> State:
    for colour, card in event.cards:
        state = _without_card(state, colour, card).with_player(colour, chosen=None, played=card)
    return changed(state, phase=Phase.PLAYING, order=tuple(colour for colour, _ in event.cards))


@_applied.register
def _card_discarded(event: events.CardDiscarded, state: State) -> State:
    return _without_card(state, event.colour, event.card)


@_applied.register
def _turn_started(event: events.TurnStarted, state: State) -> State:
    state = state.with_player(event.colour, points=event.points, owed=0)
    order = tuple(colour for colour in state.order if colour != event.colour)
    player = state.players[event.colour]
    turn = Turn(event.colour, could_drive=not (player.upside_down or player.punctured))
    return changed(state, phase=Phase.PLAYING, turn=turn, order=order)


@_applied.register
def _points_gone(event: events.PointsSpent | events.PointsLost, state: State) -> State:
    player = state.players[event.colour]
    spent = player.spent + event.points * isinstance(event, events.PointsSpent)
    return state.with_player(event.colour, points=player.points - event.points, spent=spent)


@_applied.register
def _point_owed(event: events.PointOwed, state: State) -> State:
    return state.with_player(event.colour, owed=state.players[event.colour].owed + 1)


@_applied.register
def _turn_stopped(event: events.TurnStopped, state: State) -> State:
    state = state.with_player(event.colour, points=0)
    return _change_turn(state, stopped=event.mishap, free_flick=False)


@_applied.register
def _turn_ended(event: events.TurnEnded, state: State) -> State:
    player, turn = state.players[event.colour], state.turn or Turn(event.colour)
    elsewhere = not -_SETBACK < player.progress - player.stalled_at < _HEADWAY
    if elsewhere or turn.stopped is Mishap.RESCUE:
        state = state.with_player(event.colour, stalled=0, stalled_at=player.progress)
    elif turn.could_drive:
        state = state.with_player(event.colour, stalled=player.stalled + 1)
    return changed(_change_each(state, state.players, points=0, paths=()), turn=None)


@_applied.register
def _flicked(event: events.Flicked, state: State) -> State:
    rest = {piece: trail.end.pose for piece, trail in event.slide.trails.items()}
    state = _change_turn(state, were_ahead=state.to_overtake(event.colour))
    return changed(state, poses=state.poses.update(rest), flicks=state.flicks + 1)


@_applied.register
def _steered(event: events.Steered | events.SpunAround, state: State) -> State:
    if state.settings.time_trial:
        state = _change_turn(state, could_drive=False)
    return state.with_pose(event.colour, event.pose)


@_applied.register
def _progressed(event: events.Progressed, state: State) -> State:
    for colour, progress in event.progress:
        state = state.with_player(colour, progress=progress, moved=True)
    return changed(state, standings=event.standings or state.standings)


@_applied.register
def _lap_completed(event: events.LapCompleted, state: State) -> State:
    return state.with_player(event.colour, laps=event.lap)


@_applied.register
def _queued(event: events.Queued, state: State) -> State:
    return changed(state, queue=event.pending + state.queue)


@_applied.register
def _settled(event: events.Settled, state: State) -> State:
    return changed(state, queue=state.queue[1:])


@_applied.register
def _put_back(event: events.PutBack, state: State) -> State:
    return state.with_pose(event.piece, event.pose)


@_applied.register
def _removed(event: events.Removed, state: State) -> State:
    return changed(state, poses=state.poses.delete(event.piece))


@_applied.register
def _finished(event: events.Finished, state: State) -> State:
    return changed(
        state.with_player(event.colour, cards=(), points=0, fou=False),
        finishers=(*state.finishers, event.colour),
        standings=event.standings,
        order=tuple(colour for colour in state.order if colour != event.colour),
    )


@_applied.register
def _race_ended(event: events.RaceEnded, state: State) -> State:
    state = _change_each(state, state.players, points=0, chosen=None)
    return changed(state, phase=Phase.OVER, turn=None, order=(), queue=())


@_applied.register
def _deck_shuffled(event: events.DeckShuffled, state: State) -> State:
    return changed(state, deck=event.deck, discards=())


@_applied.register
def _bonus_drawn(event: events.BonusDrawn, state: State) -> State:
    return changed(_with_bonus(state, event.colour, event.card), deck=state.deck[1:])


@_applied.register
def _bonus_gone(event: events.BonusPlayed | events.BonusDiscarded, state: State) -> State:
    if isinstance(event, events.BonusPlayed) and not event.fourth:
        state = _change_turn(state, free_card=False)
    state = _without_bonus(state, event.colour, event.card)
    return changed(state, discards=(*state.discards, event.card))


@_applied.register
def _bonus_stolen(event: events.BonusStolen, state: State) -> State:
    return _with_bonus(_without_bonus(state, event.victim, event.card), event.colour, event.card)


@_applied.register
def _drove(event: events.Drove, state: State) -> State:
    earlier = state.players[event.colour].paths if event.colour == state.active else ()
    opened = event.opening or state.players[event.colour].opened
    return state.with_player(event.colour, paths=(*earlier, event.path), opened=opened)


@_applied.register
def _token_laid(event: events.TokenLaid, state: State) -> State:
    return changed(state, tokens=(*state.tokens, event.token))


@_applied.register
def _token_returned(event: events.TokenReturned, state: State) -> State:
    return changed(state, tokens=tuple(token for token in state.tokens if token != event.token))


@_applied.register
def _flipped(event: events.Flipped, state: State) -> State:
    return state.with_player(event.colour, upside_down=True)


@_applied.register
def _righted(event: events.Righted, state: State) -> State:
    state = state.with_player(event.colour, upside_down=False)
    return state.with_pose(event.colour, event.pose)


@_applied.register
def _ability_used(event: events.AbilityUsed, state: State) -> State:
    return state.with_player(event.colour, fou=False)


@_applied.register
def _punctured(event: events.Punctured, state: State) -> State:
    return state.with_player(event.colour, punctured=True)


@_applied.register
def _order_changed(event: events.OrderChanged, state: State) -> State:
    return changed(state, order=event.order)


@_applied.register
def _made_immune(event: events.MadeImmune, state: State) -> State:
    return _change_turn(state, immune=(*(state.turn.immune if state.turn else ()), event.colour))


@_applied.register
def _boosted(event: events.Boosted, state: State) -> State:
    return _change_turn(state, free_flick=True)


@_applied.register
def _flick_settled(event: events.FlickSettled, state: State) -> State:
    return _change_turn(state, just_flicked=True, passed=event.passed)


@_applied.register
def _moment_passed(event: events.MomentPassed, state: State) -> State:
    return _change_turn(state, free_flick=False, just_flicked=False, passed=())
