"""Whether events from a file make sense: enough to be shown, and to be played on from.

These are not the rules. A race that was played under other rules or physics passes.
"""

import dataclasses
from collections.abc import Iterator, Mapping
from typing import Any

from kart.match.codec import Malformed
from kart.physics.slide import Trail
from kart.rules import events
from kart.rules.events import Event
from kart.rules.evolve import evolve
from kart.rules.kit import ACTION_CARDS, DECK, PROOF_AGAINST, Token
from kart.rules.pending import Exit, Fall, Finish, Perch, TokenOffer, Tumble
from kart.rules.state import State
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import GOLD, Colour, Kind

_MOST_ROUNDS = 1_000_000
_KARTS = frozenset(Colour)


def evolve_checked(state: State, happened: tuple[Event, ...]) -> State:
    """Raises Malformed."""
    for index, event in enumerate(happened):
        fault = next(_event_faults(state, event), None)
        try:
            state = state if fault else evolve(state, event)
        except (KeyError, ValueError):
            fault = "it names a card or a piece that isn't there"
        if fault := fault or next(_state_faults(state), None):
            raise Malformed(f"{event.tag} is impossible here: {fault}", f"events[{index}]")
    if fault := next(_faults_at_a_decision(state), None):
        raise Malformed(f"the race can't go on from here: {fault}")
    return state


def _event_faults(state: State, event: Event) -> Iterator[str]:
    left, top, right, bottom = state.course.surroundings
    if state.over:
        yield "the race is over"
    if isinstance(event, events.TableSet) == bool(state.poses):
        yield "the table is set once, before all else"
    for part in _parts(event):
        if isinstance(part, Colour) and part not in state.players:
            yield f"{part} is not in the race"
        elif isinstance(part, Token) and part.kind not in PROOF_AGAINST:
            yield f"there is no {part.kind} token"
        elif isinstance(part, tuple) and not (left < part[0] < right and top < part[1] < bottom):
            yield "something is far from the table"
    if any(name not in state.poses for name in _pieces_moved(event)):
        yield "it moves a piece that isn't on the table"
    if not _in_range(event, [GOLD, None, *(gate.colour for gate in state.course.track.gates)]):
        yield "one of its values is out of range"


def _parts(value: Any) -> Iterator[Colour | Token | Point]:
    """The colours, tokens and places anywhere in a value."""
    if isinstance(value, Colour | Token):
        yield value
    if isinstance(value, Pose):
        yield value.at
    elif isinstance(value, Trail):
        yield from (frame.pose.at for frame in value.keyframes)
    elif isinstance(value, tuple) and len(value) == 2 and type(value[0]) is float:
        yield value
    elif isinstance(value, tuple | Mapping):
        for item in value if isinstance(value, tuple) else value.values():
            yield from _parts(item)
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _parts(getattr(value, field.name))


def _pieces_moved(event: Event) -> list[str]:
    match event:
        case events.Flicked():
            return [event.colour, *event.slide.trails]
        case events.Rescued():
            return [event.colour]
        case events.PutBack() | events.Removed():
            return [event.piece]
        case events.Steered() | events.SpunAround() | events.Flipped() | events.Righted():
            return [event.colour]
    return []


def _in_range(event: Event, gates: list[str | None]) -> bool:
    match event:
        case events.Flicked(flick=flick):
            return 0 <= flick.power <= 1 and abs(flick.angle) <= 180 and abs(flick.spin) <= 1
        case events.Drove(path=path):
            return len(path) >= 2
        case events.BonusDrawn(gate=gate):
            return gate in gates
        case events.CardsRevealed(cards=some) | events.OrderChanged(order=some):
            return 0 < len(some) <= len(Colour)
    return True


def _state_faults(state: State) -> Iterator[str]:
    course = state.course
    if sorted(state.standings) != sorted(state.players):
        yield "the standings don't list each player once"
    # Not from `course.layout`, which would work out the road.
    needed = [name for name, piece in course.pieces.items() if piece.kind is Kind.BLOCK]
    needed += [player.colour for player in state.racing]
    known = (course.pieces.keys() - _KARTS) | state.players.keys()
    if not set(needed) <= state.poses.keys() <= known:
        yield "the pieces on the table are not this track's"
    if not 0 <= state.round < _MOST_ROUNDS:
        yield "the round is out of range"
    for player in state.players.values():
        cards = {*player.cards, player.chosen, player.played} - {None}
        hand = len(player.cards) <= len(ACTION_CARDS) and cards <= set(ACTION_CARDS)
        most = max(ACTION_CARDS) + state.settings.house.extra_for(player.colour)
        if not (hand and 0 <= player.points <= most):
            yield f"{player.colour} has impossible cards or points"
        if not 0 <= player.laps <= state.settings.laps or len(player.bonus) > len(DECK):
            yield f"{player.colour} has impossible laps or Bonus cards"


def _faults_at_a_decision(state: State) -> Iterator[str]:
    if not state.poses:
        yield "the table is not set"
    if not state.over and (not state.waiting or (state.queue and not state.prompt)):
        yield "nobody is to move"
    if {*state.waiting, *state.order} & set(state.finishers):
        yield "a kart that has finished is to move"
    hands = [card for player in state.players.values() for card in player.bonus]
    if sorted([*state.deck, *state.discards, *hands], key=str) != sorted(state.settings.house.deck):
        yield "the Bonus cards don't add up"
    for due in state.queue:
        if isinstance(due, Exit | Fall | Perch) and due.piece not in state.poses:
            yield "a piece that isn't on the table is to be put back"
        if isinstance(due, Finish | Tumble | TokenOffer) and due.colour in state.finishers:
            yield "a kart that has finished is still to be dealt with"
