"""The standings: every driver's face on one strip from the start to the flag."""

import math
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from kart import theme
from kart.host.seats import Seat
from kart.language import _
from kart.match.secret import Secret
from kart.rules.kit import Bonus
from kart.rules.state import State
from kart.telling import names
from kart.telling.race.results import holding_in_words, plight_in_words
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.ui.preferences import PREFERENCES
from kart.ui.race.hud.cards import draw_card, draw_cross
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.screen import Screen

_APART = 82.0
"""Between two faces, so that each one's card and place show."""
_EASE_TIME = 0.12
"""s in which a face covers two thirds of its way along the strip."""
_RAIL = 12.0
_MOVER = 1.16
_MOST_TICKS = 12
_CHIP = (22.0, 30.0)
_PLACE = (34.0, 18.0)
_DRIVER = (96.0, 62.0)
"""Room for a face, its card and its place."""


def _ends_of(strip: Box, drivers: int) -> tuple[float, float]:
    """The start and the flag. Before the start there is room for all but the leader."""
    start = strip.x + theme.FACE + theme.GAP + (drivers - 1) * _APART
    return start, strip.right - theme.CONTROL - 2 * theme.FACE


def places_on(strip: Box, state: State) -> dict[Colour, Point]:
    """The leader's place is true. Those who are close behind are spread out, in their order."""
    start, end = _ends_of(strip, len(state.standings))
    whole = state.settings.laps * state.course.way.lap
    xs: list[float] = []
    for colour in state.standings:
        x = start + (end - start) * max(0, 1 - state.to_go(colour) / whole)
        xs.append(min(x, xs[-1] - _APART) if xs else x)
    return {colour: (x, strip.centre[1]) for colour, x in zip(state.standings, xs, strict=True)}


class Strip:
    def __init__(self) -> None:
        self._box: Box | None = None
        self._wanted: dict[Colour, Point] = {}
        self.places: dict[Colour, Point] = {}
        """Of the faces, which glide to where they are wanted."""

    def update(self, seconds: float) -> bool:
        """True if any face moves."""
        before = self.places.copy()
        share_left = 0 if PREFERENCES.reduce_motion else math.exp(-seconds / _EASE_TIME)
        for colour, (x, y) in self._wanted.items():
            gap = x - before[colour][0]
            self.places[colour] = (x if abs(gap) < 1 else x - gap * share_left, y)
        return self.places != before

    def draw(
        self,
        screen: Screen,
        box: Box,
        state: State,
        seats: Mapping[str, Seat],
        mover: Colour | None,
        tips: bool = True,
    ) -> None:
        """Without `tips`, the faces are only pictures."""
        self._wanted = places_on(box, state)
        if box != self._box:
            self._box, self.places = box, self._wanted.copy()
        rail, race = box.centred(height=theme.BIG_BUTTON), (state.settings.laps, len(seats))
        screen.tilted(rail, 0, race, partial(_draw_rail, *race), has_words=False)
        for colour in state.standings:
            at = self.places[colour]
            name, radius = f"face:{colour}", theme.FACE * (_MOVER if colour == mover else 1)
            if tips:
                face = around(at, 2 * radius, 2 * radius)
                screen.hotspot(name, face, partial(screen.point_out, name))
                screen.explain(name, partial(about_a_driver, state, seats[colour]))
            standing = _standing_of(state, seats[colour], radius)
            place = around(at, *_DRIVER)
            screen.tilted(place, 0, standing, partial(_draw_driver, standing), has_words=False)


def _draw_rail(laps: int, drivers: int, screen: Screen, box: Box) -> None:
    flag, (start, end) = box.cut_right(theme.CONTROL)[0], _ends_of(box, drivers)
    # It begins at the start, so that those who queue behind that seem to have got nowhere.
    rail = box.centred(height=_RAIL).cut_left(start - box.x - theme.GAP)[1].cut_right(theme.GAP)[1]
    screen.panel(rail, theme.BUTTON, _RAIL, theme.LIP)
    for lap in range(laps if laps <= _MOST_TICKS else 1):
        x = start + (end - start) * lap / laps
        screen.panel(around((x, box.centre[1]), 3, _RAIL + theme.GAP), theme.TEXT, 1)
    face = screen.paper(flag.centred(height=theme.CONTROL + 2), theme.BUTTON, theme.CORNER)
    screen.art("icons/flag", face.inset(theme.TIGHT))


class _Driver(NamedTuple):
    """All that their picture on the strip depends on."""

    seat: Seat
    radius: float
    card: int | Secret | None
    punctured: bool
    place: int | None


def _standing_of(state: State, seat: Seat, radius: float) -> _Driver:
    player = state.players[seat.colour]
    card = None if state.settings.time_trial else player.chosen or player.played
    is_ranked = len(state.players) > 1 and (state.leader or state.finishers)
    place = state.standings.index(seat.colour) if is_ranked else None
    return _Driver(seat, radius, card, player.punctured, place)


def _draw_driver(driver: _Driver, screen: Screen, box: Box) -> None:
    (seat, radius, card, punctured, place), (x, y) = driver, box.centre
    if card:
        chip = around((x + radius + theme.GAP, y + theme.GAP + theme.TIGHT), *_CHIP)
        draw_card(screen, chip, seat.colour, card)
        if punctured:
            draw_cross(screen, chip, whole=True)
    draw_face(screen, box.centre, radius, seat)
    if place is not None:
        badge = around((x + radius + theme.TIGHT, y - 0.85 * radius), *_PLACE)
        screen.panel(badge, theme.BUTTON if place else theme.GOLD, badge.height, theme.TEXT, 1)
        screen.text(names.ordinal(place + 1), badge, theme.SMALL_STRONG, "centre")


def about_a_driver(state: State, seat: Seat) -> str:
    """Their gap and their hand."""
    colour, player = seat.colour, state.players[seat.colour]
    lines = [" · ".join(filter(None, [names.seat_name(seat), plight_in_words(state, colour)]))]
    if state.settings.time_trial:
        lines.append(names.capitalised(holding_in_words(state, colour) or " "))
    elif colour not in state.finishers:
        if player.played:
            lines.append(_("Action card played: {card}").format(card=player.played))
        hand = " ".join(map(str, player.cards)) or "–"
        lines.append(_("Action cards in hand: {cards}").format(cards=hand))
        known = [names.bonus_name(card) for card in player.bonus if isinstance(card, Bonus)]
        bonus = ", ".join(known) if known else str(len(player.bonus))
        house = state.settings.house
        abilities = ", ".join(map(names.ability_name, house.abilities_of(colour)))
        fou = (
            _("Fou du Volant: {abilities}") if player.fou else _("Fou du Volant, used: {abilities}")
        )
        lines += [_("Bonus cards: {cards}").format(cards=bonus)] * bool(house.bonus_cards)
        lines += [fou.format(abilities=abilities)] * bool(abilities)
        if extra := house.extra_for(colour):
            lines.append(_("Extra points in each turn: {count}").format(count=extra))
    return "\n".join(lines)
