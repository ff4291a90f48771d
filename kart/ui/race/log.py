"""What happened, in plain words."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.track.pieces import Colour, Kind
from kart.ui import names
from kart.ui.language import _, ngettext


class Entry(NamedTuple):
    colour: Colour | None
    text: str


def entries(state: State, event: Event, name: Callable[[str], str]) -> Iterator[Entry]:
    """The lines for an event, given the state before it and what each player is called."""
    for colour, text, arguments in _tellings(state, event, name):
        yield Entry(colour, text.format(name=name(colour) if colour else "", **arguments))


_Telling = tuple[Colour | None, str, dict[str, object]]


def _tellings(state: State, event: Event, name: Callable[[str], str]) -> Iterator[_Telling]:
    match event:
        case events.Flicked():
            yield from _flick(state, event, name)
        case events.Progressed():
            yield from _new_leader(state, event)
        case events.PutBack() | events.Removed():
            yield from _fallen(state, event.piece)
        case events.RoundStarted(round=number):
            yield None, _("Round {number}"), {"number": number}
        case events.CardsTaken():
            yield None, _("Everyone takes their cards back"), {}
        case events.RaceEnded(stopped=stopped):
            yield None, _("The race was ended early") if stopped else _("The race is over"), {}
        case _:
            yield from _about_a_player(state, event)


def _about_a_player(state: State, event: Event) -> Iterator[_Telling]:
    match event:
        case events.Passed(colour=colour):
            yield colour, _("{name} has no card, and passes"), {}
        case events.TurnStarted(colour=colour, points=points):
            yield colour, _("{name} plays a {card}"), {"card": points}
        case events.Steered(colour=colour):
            yield colour, _("{name} steered"), {}
        case events.CardDiscarded(colour=colour, card=card):
            yield colour, _("{name} gave up the {card}"), {"card": card}
        case events.PointsLost(colour=colour, points=points):
            one, many = (
                "{name} lost {count} point for bumping",
                "{name} lost {count} points for bumping",
            )
            yield colour, ngettext(one, many, points), {"count": points}
        case events.LeftTrack():
            yield event.colour, _departure(event), {}
        case events.LapCompleted(colour=colour, lap=lap) if lap < state.settings.laps:
            yield colour, _("{name} completed lap {lap}"), {"lap": lap}
        case events.Finished(colour=colour):
            yield colour, _("{name} finished!") if state.finishers else _("{name} wins!"), {}


def _departure(event: events.LeftTrack) -> str:
    if event.pushed:
        return _("{name} was pushed off: no penalty")
    return _("{name} fell off the table!") if event.fell else _("{name} left the track!")


def _flick(state: State, event: events.Flicked, name: Callable[[str], str]) -> Iterator[_Telling]:
    trail = event.slide.trails.get(event.colour)
    length = names.distance(trail.length if trail else 0)
    yield event.colour, _("{name} flicked {length}"), {"length": length}
    for other in event.slide.hit_by(event.colour):
        if other in state.players:
            yield event.colour, _("{name} bumped {other}"), {"other": name(other)}


def _new_leader(state: State, event: events.Progressed) -> Iterator[_Telling]:
    first = event.standings[0]
    if len(state.players) > 1 and not state.finishers and state.leader not in (None, first):
        yield first, _("{name} takes the lead"), {}


def _fallen(state: State, name: str) -> Iterator[_Telling]:
    piece = state.course.pieces[name]
    if piece.kind is Kind.BLOCK:
        yield None, _("A block fell, and was put back"), {}
    elif piece.kind is Kind.PROP:
        yield None, _("Off the table goes {thing}"), {"thing": names.prop_kind_name(piece.look)}
