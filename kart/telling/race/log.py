"""What happened, in plain words."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

import shapely

from kart.language import _, ngettext
from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.telling import names
from kart.telling.race.contacts import Encounter, touches
from kart.telling.race.overtakes import just_overtaken
from kart.telling.script import LogLine, Name
from kart.track.model.pieces import KART_LENGTH, Colour, Kind, prop_called

PLAIN_TO_SEE = (events.Flicked, events.Steered, events.PutBack)
"""These need no caption over the table."""


def lines_of(state: State, event: Event, name: Name) -> Iterator[LogLine]:
    """The lines for an event, given the state before it and what each player is called."""
    of_turns = isinstance(event, events.RoundStarted | events.TurnStarted | events.TurnStopped)
    for colour, text, arguments in (
        () if of_turns and state.settings.time_trial else _tellings(state, event, name)
    ):
        yield LogLine(colour, text.format(name=name(colour) if colour else "", **arguments))


def news_for(colour: Colour, history: Sequence[tuple[State, Event]], name: Name) -> list[str]:
    """What was done to a player since their last turn, newest first. Nothing is said twice."""
    news: list[str] = []
    for state, event in takewhile(lambda shown: shown[0].active != colour, reversed(history)):
        if _befell(event) == colour:
            news += (line.text for line in lines_of(state, event, name))
    return list(dict.fromkeys(news))


def _befell(event: Event) -> Colour | None:
    match event:
        case events.MissileFired(hit=victim) | events.BonusStolen(victim=victim):
            return victim
        case events.Punctured() | events.Flipped() | events.SpunAround() | events.LeftTrack():
            return event.colour
        case events.CardDiscarded() | events.Passed() | events.PointOwed():
            return event.colour
    return None


_Telling = tuple[Colour | None, str, dict[str, object]]


def _tellings(state: State, event: Event, name: Name) -> Iterator[_Telling]:
    match event:
        case events.Flicked():
            yield from _flick(state, event, name)
        case events.Progressed():
            yield from _new_leader(state, event)
        case events.PutBack() | events.Removed():
            yield from _fallen(state, event.piece)
        case events.RoundStarted(round=number):
            yield None, _("Round {number} begins"), {"number": number}
        case events.CardsTaken():
            yield None, _("Everyone takes their cards back"), {}
        case events.RaceEnded(stopped=stopped):
            yield None, _("The race was ended early") if stopped else _("The race is over"), {}
        case events.FlickSettled() if overtaken := just_overtaken(state):
            yield (
                state.active,
                _("{name} overtook {other}"),
                {"other": ", ".join(map(name, overtaken))},
            )
        case events.DeckShuffled():
            yield None, _("The Bonus cards are shuffled"), {}
        case _:
            yield from _about_a_player(state, event)
            yield from _about_penalties(event)
            yield from _about_cards(event, name)
            yield from _about_a_kart(state, event)


def _about_a_player(state: State, event: Event) -> Iterator[_Telling]:
    match event:
        case events.Passed(colour=colour):
            yield colour, _("{name} has no card, and passes"), {}
        case events.TurnStarted(colour=colour, points=points):
            card = state.players[colour].played or points
            yield colour, _("{name} plays a {card}"), {"card": card}
        case events.TurnEnded(colour) if left := state.players[colour].points:
            text = ngettext(
                "{name} left {count} point unused", "{name} left {count} points unused", left
            )
            yield colour, text, {"count": left}
        case events.TurnStopped(colour) if state.turn and not state.turn.stopped:
            yield colour, _("{name}’s turn stops"), {}
        case events.LapCompleted(colour=colour, lap=lap) if lap < state.settings.laps:
            yield colour, _("{name} completed lap {lap}"), {"lap": lap}
        case events.Finished(colour=colour):
            won = len(state.players) > 1 and not state.finishers
            yield colour, _("{name} wins!") if won else _("{name} finished!"), {}


def _about_penalties(event: Event) -> Iterator[_Telling]:
    match event:
        case events.CardDiscarded(colour=colour, card=card):
            yield colour, _("{name} lost a card: the {card}"), {"card": card}
        case events.PointsLost(colour=colour, points=points):
            text = ngettext(
                "{name} lost {count} point for bumping",
                "{name} lost {count} points for bumping",
                points,
            )
            yield colour, text, {"count": points}
        case events.PointOwed(colour):
            yield colour, _("{name} loses a point from the next turn"), {}


def _about_cards(event: Event, name: Name) -> Iterator[_Telling]:
    match event:
        case events.BonusDrawn(colour, gate=gate) if gate:
            yield colour, _("{name} passed {gate}: +1 Bonus"), {"gate": names.gate_name(gate)}
        case events.BonusDiscarded(colour, card):
            yield colour, _("{name} discarded {card}"), {"card": names.a_bonus(card)}
        case events.BonusStolen(colour, victim):
            yield colour, _("{name} took a Bonus card from {other}"), {"other": name(victim)}
        case events.TokenLaid(colour, token):
            yield colour, _("{name} laid {card}"), {"card": names.a_bonus(token.kind)}
        case events.MissileFired(colour, hit=None):
            yield colour, _("{name}’s missile missed"), {}
        case events.MissileFired(colour, hit=hit, guided=guided) if hit:
            text = (
                _("{name}’s guided missile hit {other}")
                if guided
                else _("{name}’s missile hit {other}")
            )
            yield colour, text, {"other": name(hit)}
        case events.AbilityUsed(colour, ability):
            yield colour, _("{name} used {ability}"), {"ability": names.ability_name(ability)}


def _about_a_kart(state: State, event: Event) -> Iterator[_Telling]:
    match event:
        case events.Steered(colour):
            yield colour, _("{name} steered"), {}
        case events.LeftTrack(colour):
            yield colour, _departure(state, event), {}
        case events.Rescued(colour):
            yield colour, _("{name} asked for a rescue"), {}
        case events.SpunAround(colour):
            yield colour, _("{name} spun round on oil!"), {}
        case events.Flipped(colour, blown_up):
            yield (
                colour,
                _("Dynamite flipped {name}!") if blown_up else _("{name} landed on the roof!"),
                {},
            )
        case events.Righted(colour):
            yield colour, _("{name} is back on four wheels"), {}
        case events.CameDownOn(colour):
            yield colour, _("{name} came down on something, and is set short of it"), {}
        case events.Punctured(colour):
            yield colour, _("{name} has a puncture: no flicks in this round"), {}
        case events.OrderChanged(order):
            yield order[0], _("{name} now plays first"), {}


def _departure(state: State, event: events.LeftTrack) -> str:
    if event.pushed:
        return _("{name} was pushed off: no penalty")
    if not event.fell:
        return _("{name} left the track!")
    if is_at_a_hole(state, event):
        return _("{name} fell into a hole!")
    return _("{name} fell off the table!")


def is_at_a_hole(state: State, fall: events.LeftTrack) -> bool:
    holes = shapely.MultiPolygon([shapely.Polygon(h) for h in state.course.track.table.holes])
    return bool(holes.dwithin(shapely.Point(fall.at), KART_LENGTH))


def _flick(state: State, event: events.Flicked, name: Name) -> Iterator[_Telling]:
    trail = event.slide.trails.get(event.colour)
    length = names.distance(trail.length if trail else 0)
    jumped = trail is not None and bool(trail.flights)
    text = _("{name} flicked {length}, with a jump") if jumped else _("{name} flicked {length}")
    yield event.colour, text, {"length": length}
    texts = {
        Encounter.KART: _("{name} bumped {other}"),
        Encounter.BANK: _("{name} banked off {other}"),
        Encounter.SHOVE: _("{name} shoved {other}"),
    }
    for how, what in touches(state, event):
        yield event.colour, texts[how], {"other": name(what) if how is Encounter.KART else what}


def _new_leader(state: State, event: events.Progressed) -> Iterator[_Telling]:
    first = (event.standings or state.standings)[0]
    if len(state.players) > 1 and not state.finishers and state.leader not in (None, first):
        yield first, _("{name} takes the lead"), {}


def _fallen(state: State, name: str) -> Iterator[_Telling]:
    if state.course.pieces[name].kind is Kind.BLOCK:
        yield None, _("A block fell, and was put back"), {}
    elif prop := prop_called(state.course.track, name):
        yield None, _("Off the table goes {thing}"), {"thing": prop.kind.called}
