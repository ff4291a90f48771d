"""What a page shows at one moment, apart from the pieces. Each stays so until it next changes."""

from collections.abc import Collection, Iterable, Mapping
from functools import partial

from kart.host.seats import Seat
from kart.rules import events
from kart.rules.state import State
from kart.telling import names
from kart.telling.race import log, words
from kart.telling.race.results import headline, holding_in_words, plight_in_words
from kart.telling.race.script import RaceMoment
from kart.telling.race.table.aim import hand_for
from kart.telling.race.table.marks import gates_on_show
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour, block_names


def shown_at(moment: RaceMoment, seats: Mapping[str, Seat]) -> dict[str, object]:
    state, event = moment.state, moment.event
    flicked = event if isinstance(event, events.Flicked) else None
    leaving = [event.at] if isinstance(event, events.LeftTrack) else []
    gates = gates_on_show(state.course, state.poses) if state.settings.house.bonus_cards else []
    return {
        "count": words.lap_and_round(state),
        "caption": _caption(moment, seats),
        "standings": [_standing(state, colour) for colour in state.standings],
        "cards": event.cards if isinstance(event, events.CardsRevealed) else (),
        "mover": state.active,
        "paths": [*map(points_of, state.players[state.active].paths)] if state.active else [],
        "aim": _aim(state, flicked) if flicked and moment.time < 0 else None,
        "sliding": flicked.colour if flicked and moment.time >= 0 else None,
        "exits": [] if flicked else points_of([*moment.exits, *leaving]),
        "gates": [(gate, *block_names(gate)) for gate in gates],
    }


def points_of(path: Iterable[Point]) -> list[tuple[int, int]]:
    return [(round(x), round(y)) for x, y in path]


def names_of(seats: Collection[Seat]) -> dict[str, tuple[str, str]]:
    """The second part of each says what kind of bot it is. A phone has no room for that."""
    return {
        seat.colour: (
            names.name_among(seats, seat.colour),
            names.seat_name(seat).removeprefix(names.player_name(seat)),
        )
        for seat in seats
    }


def faces_of(seats: Iterable[Seat]) -> dict[str, str]:
    """The drawing for each: a face, or else their kart."""
    return {seat.colour: names.face_of(seat) or f"karts/{seat.colour}" for seat in seats}


def _caption(moment: RaceMoment, seats: Mapping[str, Seat]) -> str:
    name = partial(names.name_among, seats.values())
    if moment.event is None:
        return "" if moment.state.waiting else headline(moment.state, name)
    if isinstance(moment.event, log.PLAIN_TO_SEE):
        return ""
    lines = log.lines_of(moment.state, moment.event, name)
    return " · ".join(line.text for line in lines)


def _standing(state: State, colour: Colour) -> dict[str, object]:
    player = state.players[colour]
    card = player.chosen or player.played
    to_go = 0 if colour in state.finishers else state.to_go(colour)
    is_ranked = state.leader or state.finishers
    return {
        "colour": colour,
        "along": round(max(0, 1 - to_go / (state.settings.laps * state.course.way.lap)), 2),
        "place": names.ordinal(state.standings.index(colour) + 1) if is_ranked else "",
        "card": "×" if player.punctured else card and str(card if isinstance(card, int) else ""),
        "holding": holding_in_words(state, colour),
        "bonus": 0 if colour in state.finishers else len(player.bonus),
        "gap": plight_in_words(state, colour),
    }


def _aim(state: State, flicked: events.Flicked) -> dict[str, object]:
    flick, pose = flicked.flick, state.poses[flicked.colour]
    return {
        "colour": flicked.colour,
        "heading": round(pose.heading + flick.straight_on, 1),
        "hand": points_of([hand_for(pose, flick)])[0],
        "power": round(flick.power, 2),
    }
