"""Applying events. No rule, physics or chance belongs here: a replay runs this alone."""

from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, TypeVar, get_type_hints

from kart.match.secret import HIDDEN
from kart.rules import events
from kart.rules.events import Event
from kart.rules.kit import Card, Mishap
from kart.rules.state import Phase, State, Turn, changed

_HEADWAY, _SETBACK = 100.0, 300.0
"""mm forwards and backwards within which a kart is about where it was."""

_Applier = TypeVar("_Applier", bound=Callable[[State, Any], State])
_APPLIERS: dict[type, Callable[[State, Any], State]] = {}


def evolve(state: State, event: Event) -> State:
    return _APPLIERS[type(event)](state, event)


def evolve_all(state: State, happened: Iterable[Event]) -> State:
    return reduce(evolve, happened, state)


def _applies(applier: _Applier) -> _Applier:
    """Register a function for the kind, or kinds, of event that it is annotated with."""
    annotation = get_type_hints(applier)["event"]
    for kind in getattr(annotation, "__args__", (annotation,)):
        _APPLIERS[kind] = applier
    return applier


def _change(state: State, colour: str, **changes: Any) -> State:
    player = changed(state.players[colour], **changes)
    return changed(state, players=state.players.set(colour, player))


def _change_each(state: State, colours: Iterable[str], **changes: Any) -> State:
    players = {colour: changed(state.players[colour], **changes) for colour in colours}
    return changed(state, players=state.players.update(players))


def _change_turn(state: State, **changes: Any) -> State:
    return changed(state, turn=state.turn and changed(state.turn, **changes))


def _with_bonus(state: State, colour: str, card: Card) -> State:
    return _change(state, colour, bonus=(*state.players[colour].bonus, card))


def _without_bonus(state: State, colour: str, card: Card) -> State:
    """In another player's view, the card was hidden until now."""
    hand = list(state.players[colour].bonus)
    hand.remove(card if card in hand else HIDDEN)
    return _change(state, colour, bonus=tuple(hand))


def _without_card(state: State, colour: str, card: int) -> State:
    return _change(state, colour, cards=tuple(c for c in state.players[colour].cards if c != card))


@_applies
def _only_told(
    state: State, event: events.Passed | events.CameDownOn | events.MissileFired
) -> State:
    return state


@_applies
def _left_track(state: State, event: events.LeftTrack) -> State:
    return _change(
        state, event.colour, falls=state.players[event.colour].falls + (not event.pushed)
    )


@_applies
def _rescued(state: State, event: events.Rescued) -> State:
    return _change(state, event.colour, falls=state.players[event.colour].falls + 1)


@_applies
def _table_set(state: State, event: events.TableSet) -> State:
    state = _change_each(state, state.players, progress=event.progress)
    return changed(state, poses=event.poses, standings=event.standings)


@_applies
def _cards_taken(state: State, event: events.CardsTaken) -> State:
    for colour in event.colours:
        has_abilities = bool(state.settings.house.abilities_of(colour))
        state = _change(state, colour, cards=event.cards, fou=has_abilities)
    return state


@_applies
def _round_started(state: State, event: events.RoundStarted) -> State:
    state = _change_each(state, state.players, played=None, punctured=False)
    return changed(state, round=event.round, phase=Phase.CHOOSING)


@_applies
def _card_chosen(state: State, event: events.CardChosen) -> State:
    return _change(state, event.colour, chosen=event.card)


@_applies
def _cards_revealed(state: State, event: events.CardsRevealed) -> State:
    for colour, card in event.cards:
        state = _change(_without_card(state, colour, card), colour, chosen=None, played=card)
    return changed(state, phase=Phase.PLAYING, order=tuple(colour for colour, _ in event.cards))


@_applies
def _card_discarded(state: State, event: events.CardDiscarded) -> State:
    return _without_card(state, event.colour, event.card)


@_applies
def _turn_started(state: State, event: events.TurnStarted) -> State:
    state = _change(state, event.colour, points=event.points, owed=0)
    order = tuple(colour for colour in state.order if colour != event.colour)
    player = state.players[event.colour]
    turn = Turn(event.colour, could_drive=not (player.upside_down or player.punctured))
    return changed(state, phase=Phase.PLAYING, turn=turn, order=order)


@_applies
def _points_gone(state: State, event: events.PointsSpent | events.PointsLost) -> State:
    player = state.players[event.colour]
    spent = player.spent + event.points * isinstance(event, events.PointsSpent)
    return _change(state, event.colour, points=player.points - event.points, spent=spent)


@_applies
def _point_owed(state: State, event: events.PointOwed) -> State:
    return _change(state, event.colour, owed=state.players[event.colour].owed + 1)


@_applies
def _turn_stopped(state: State, event: events.TurnStopped) -> State:
    return _change_turn(
        _change(state, event.colour, points=0), stopped=event.mishap, free_flick=False
    )


@_applies
def _turn_ended(state: State, event: events.TurnEnded) -> State:
    player, turn = state.players[event.colour], state.turn or Turn(event.colour)
    elsewhere = not -_SETBACK < player.progress - player.stalled_at < _HEADWAY
    if elsewhere or turn.stopped is Mishap.RESCUE:
        state = _change(state, event.colour, stalled=0, stalled_at=player.progress)
    elif turn.could_drive:
        state = _change(state, event.colour, stalled=player.stalled + 1)
    return changed(_change_each(state, state.players, points=0, paths=()), turn=None)


@_applies
def _flicked(state: State, event: events.Flicked) -> State:
    rest = {piece: trail.end.pose for piece, trail in event.slide.trails.items()}
    state = _change_turn(state, were_ahead=state.to_overtake(event.colour))
    return changed(state, poses=state.poses.update(rest), flicks=state.flicks + 1)


@_applies
def _steered(state: State, event: events.Steered | events.SpunAround) -> State:
    if state.settings.time_trial:
        state = _change_turn(state, could_drive=False)
    return changed(state, poses=state.poses.set(event.colour, event.pose))


@_applies
def _progressed(state: State, event: events.Progressed) -> State:
    for colour, progress in event.progress:
        state = _change(state, colour, progress=progress, moved=True)
    return changed(state, standings=event.standings or state.standings)


@_applies
def _lap_completed(state: State, event: events.LapCompleted) -> State:
    return _change(state, event.colour, laps=event.lap)


@_applies
def _queued(state: State, event: events.Queued) -> State:
    return changed(state, queue=event.pending + state.queue)


@_applies
def _settled(state: State, event: events.Settled) -> State:
    return changed(state, queue=state.queue[1:])


@_applies
def _put_back(state: State, event: events.PutBack) -> State:
    return changed(state, poses=state.poses.set(event.piece, event.pose))


@_applies
def _removed(state: State, event: events.Removed) -> State:
    return changed(state, poses=state.poses.delete(event.piece))


@_applies
def _finished(state: State, event: events.Finished) -> State:
    return changed(
        _change(state, event.colour, cards=(), points=0, fou=False),
        finishers=(*state.finishers, event.colour),
        standings=event.standings,
        order=tuple(colour for colour in state.order if colour != event.colour),
    )


@_applies
def _race_ended(state: State, event: events.RaceEnded) -> State:
    state = _change_each(state, state.players, points=0, chosen=None)
    return changed(state, phase=Phase.OVER, turn=None, order=(), queue=())


@_applies
def _deck_shuffled(state: State, event: events.DeckShuffled) -> State:
    return changed(state, deck=event.deck, discards=())


@_applies
def _bonus_drawn(state: State, event: events.BonusDrawn) -> State:
    return changed(_with_bonus(state, event.colour, event.card), deck=state.deck[1:])


@_applies
def _bonus_gone(state: State, event: events.BonusPlayed | events.BonusDiscarded) -> State:
    if isinstance(event, events.BonusPlayed) and not event.fourth:
        state = _change_turn(state, free_card=False)
    state = _without_bonus(state, event.colour, event.card)
    return changed(state, discards=(*state.discards, event.card))


@_applies
def _bonus_stolen(state: State, event: events.BonusStolen) -> State:
    return _with_bonus(_without_bonus(state, event.victim, event.card), event.colour, event.card)


@_applies
def _drove(state: State, event: events.Drove) -> State:
    earlier = state.players[event.colour].paths if event.colour == state.active else ()
    opened = event.opening or state.players[event.colour].opened
    return _change(state, event.colour, paths=(*earlier, event.path), opened=opened)


@_applies
def _token_laid(state: State, event: events.TokenLaid) -> State:
    return changed(state, tokens=(*state.tokens, event.token))


@_applies
def _token_returned(state: State, event: events.TokenReturned) -> State:
    return changed(state, tokens=tuple(token for token in state.tokens if token != event.token))


@_applies
def _flipped(state: State, event: events.Flipped) -> State:
    return _change(state, event.colour, upside_down=True)


@_applies
def _righted(state: State, event: events.Righted) -> State:
    state = _change(state, event.colour, upside_down=False)
    return changed(state, poses=state.poses.set(event.colour, event.pose))


@_applies
def _ability_used(state: State, event: events.AbilityUsed) -> State:
    return _change(state, event.colour, fou=False)


@_applies
def _punctured(state: State, event: events.Punctured) -> State:
    return _change(state, event.colour, punctured=True)


@_applies
def _order_changed(state: State, event: events.OrderChanged) -> State:
    return changed(state, order=event.order)


@_applies
def _made_immune(state: State, event: events.MadeImmune) -> State:
    return _change_turn(state, immune=(*(state.turn.immune if state.turn else ()), event.colour))


@_applies
def _boosted(state: State, event: events.Boosted) -> State:
    return _change_turn(state, free_flick=True)


@_applies
def _flick_settled(state: State, event: events.FlickSettled) -> State:
    return _change_turn(state, just_flicked=True, passed=event.passed)


@_applies
def _moment_passed(state: State, event: events.MomentPassed) -> State:
    return _change_turn(state, free_flick=False, just_flicked=False, passed=())
