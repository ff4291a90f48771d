"""The table of The Emergency! Game: trucks in the city, the spinner, and the mission."""

import cmath
import math
from dataclasses import replace
from functools import partial

from kart import theme
from kart.language import _, ngettext
from kart.sidegames.common import View
from kart.sidegames.emergency import state as events
from kart.sidegames.emergency.city import Call
from kart.sidegames.emergency.rules import COUNTS, SPIN_AGAIN, routes_of
from kart.sidegames.emergency.state import (
    Action,
    Drive,
    Event,
    HandOver,
    Player,
    Spin,
    State,
)
from kart.telling.script import Moment
from kart.telling.sidegames.emergency import EMERGENCY_SCRIPT
from kart.track.model.pieces import Colour
from kart.ui.draw.paint import faded_stroke
from kart.ui.play.frontend import Places
from kart.ui.sidegames.emergency.board import Board, degrees, draw_city
from kart.ui.sidegames.table import HumanTurn, SideTable, explain, share_of
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import button, go_button
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

_TRUCK, _SPACE, _PATTERN = 36.0, 22.0, 15.0
_DIAL, _CALL, _SIREN, _HOSPITAL_CARD, _BUTTONS = 170.0, 276.0, 44.0, 74.0, 186.0
_TURNS_OF_THE_ARROW = 2
_SECTOR = 360 / len(COUNTS)


class CityTable(SideTable):
    script = EMERGENCY_SCRIPT
    piece = "emergency/truck_{}"
    vehicle = "podium/truck_{}"

    def task(self, view: View[State, Action]) -> str:
        if view.state.may_hand_over:
            return _("you may hand over a Hospital card.")
        if view.state.must_drive:
            return _("you spun {count}. Click a lit space, or choose one with Tab.").format(
                count=view.state.spun
            )
        return _("click Spin, or press Space.")

    def draw_table(
        self, screen: Screen, box: Box, moment: Moment[State, Event], turn: HumanTurn | None
    ) -> None:
        state, event = moment.state, moment.event
        board = draw_city(screen, box, state.city)
        for player in state.players.values():
            _draw_stops(screen, board, state, player)
        if turn and state.must_drive:
            _offer_routes(screen, board, turn)
        for player in sorted(state.players.values(), key=lambda p: p.colour == state.active):
            _draw_truck(screen, board, moment, player)
        if turn and state.must_drive:
            _offer_spaces(screen, board, turn)
        if isinstance(event, events.Spun):
            dial = board.box.centred(_DIAL, _DIAL)
            draw_spinner(screen, dial, event.count, share_of(moment))

    def draw_words(
        self, screen: Screen, places: Places, moment: Moment[State, Event], may_notify: bool
    ) -> None:
        """They would give the count away while the arrow still spins."""
        if not isinstance(moment.event, events.Spun):
            super().draw_words(screen, places, moment, may_notify)

    def draw_bar(
        self, screen: Screen, box: Box, state: State, holder: Colour | None, turn: HumanTurn | None
    ) -> None:
        if state.active is None:
            return
        player = state.players[state.active]
        buttons, box = box.cut_right(_BUTTONS, theme.PAD)
        dial, box = box.cut_right(box.height, theme.PAD)
        draw_spinner(screen, dial, state.spun)
        for title, count in ((_("Extra"), player.extras), (_("Hospital"), player.bound)):
            if count:
                card, box = box.cut_right(_HOSPITAL_CARD, theme.GAP)
                _draw_hospital_card(screen, card, title + f" ×{count}" * (count > 1))
        if player.call is not None:
            card, words = box.cut_left(_CALL, theme.PAD)
            _draw_call(screen, card, state.city.calls[player.call], player)
            draw_centred(screen, _errand(player), words, theme.STRONG)
        if turn and not state.must_drive:
            self._draw_buttons(screen, buttons, turn)
        elif state.must_drive:
            spaces = ngettext("{count} space", "{count} spaces", state.spun).format(
                count=state.spun
            )
            explain(screen, buttons, spaces, _("Then spin again.") * (state.spun in SPIN_AGAIN))

    def _draw_buttons(self, screen: Screen, box: Box, turn: HumanTurn) -> None:
        options = turn.view.options
        height = min(theme.BIG_BUTTON, (box.height + 2) / len(options) - 2)
        rows = box.centred(height=len(options) * (height + 2)).rows(len(options), 2, height)
        for option, row in zip(options, rows, strict=True):
            play = partial(turn.play, option)
            if isinstance(option, Spin):
                go_button(screen, "spin", row, _("Spin the arrow"), play)
            elif isinstance(option, HandOver) and option.target:
                words = _("Give it to {name}").format(name=self.name(option.target))
                button(screen, f"hand_over:{option.target}", row, words, play, lit=True)
            else:
                button(screen, "hand_over:None", row, _("Keep it"), play)


def _errand(player: Player) -> str:
    if not player.attended:
        return _("Drive to the emergency.")
    return _("Now drive to the hospital.") if player.bound else _("Now drive home, to your bay.")


def draw_spinner(screen: Screen, box: Box, count: int, share: float = 1) -> None:
    radius, centre = box.width / 2, complex(*box.centre)
    screen.dot(box.centre, radius, theme.FIELD, theme.TEXT)
    for number in COUNTS:
        at = centre + cmath.rect(radius * 0.72, math.radians(_SECTOR * number - 150))
        shown = share == 1 and number == count
        usual = theme.LAWN if number in SPIN_AGAIN else theme.ICE
        screen.dot(
            (at.real, at.imag),
            radius * 0.23,
            theme.GOLD if shown else usual,
            theme.INK if shown else None,
        )
        style = replace(theme.TITLE, size=radius * 0.32, colour=theme.INK)
        screen.text(str(number), around((at.real, at.imag), radius, radius), style, "centre")
    angle = _SECTOR * count - 150 - 360 * _TURNS_OF_THE_ARROW * (1 - share)
    screen.art("emergency/arrow", box.inset(radius * 0.46), angle % 360)


def _draw_call(screen: Screen, box: Box, call: Call, player: Player) -> None:
    screen.panel(box, theme.FIELD, outline=theme.KART[player.colour], thickness=3)
    icon, words = box.inset(theme.GAP).cut_left(_SIREN, theme.GAP)
    screen.art("emergency/siren", icon, opacity=0.35 if player.attended else 1)
    where, what = words.cut_top(theme.HEADING.line, 2)
    screen.text("✓ " * player.attended + _(call.where), where, theme.HEADING)
    screen.paragraph(f"{_(call.who)} {_(call.what)}.", what, theme.BODY)


def _draw_hospital_card(screen: Screen, box: Box, title: str) -> None:
    screen.panel(box, theme.FIELD, outline=theme.LIP)
    words, picture = box.inset(theme.TIGHT).cut_bottom(theme.SMALL.line)
    screen.art("emergency/hospital", picture.inset(theme.TIGHT))
    screen.text(title, words, theme.SMALL_STRONG, "centre")


def _draw_stops(screen: Screen, board: Board, state: State, player: Player) -> None:
    """The truck's own bay, and a ring round its next stop. Both bear its pattern."""
    ink, lanes = theme.KART[player.colour], state.roads.lanes
    screen.panel(board.around(lanes[player.home].at, 26), ink, theme.TIGHT, theme.WHITE)
    screen.art(f"patterns/{player.colour}", board.around(lanes[player.home].at, _PATTERN))
    if places := [complex(*lanes[lane].at) for lane in state.goal_of(player.colour)]:
        at, active = sum(places) / len(places), player.colour == state.active
        ring = board.around((at.real, at.imag), 52 if active else 46)
        screen.panel(ring.inset(-2), None, ring.width, theme.WHITE, 8 if active else 6)
        screen.panel(ring, None, ring.width, ink, 4 if active else 2)
        badge = board.around((at.real, at.imag), _PATTERN).moved(ring.width / 3, -ring.width / 3)
        screen.art(f"patterns/{player.colour}", badge)


def _offer_routes(screen: Screen, board: Board, turn: HumanTurn) -> None:
    state, colour = turn.view.state, turn.view.colour
    assert colour
    routes, to_go = routes_of(state, colour), state.roads.distances_to(state.goal_of(colour))
    for end, route in sorted(routes.items(), key=lambda each: to_go[each[0]]):
        space = board.around(state.roads.lanes[end].at, _SPACE + 2)
        if screen.hotspot(
            f"drive:{end}", space, partial(turn.play, Drive(end)), ["space"] * (len(routes) == 1)
        ):
            places = (
                board.place(state.roads.lanes[lane].at)
                for lane in (state.players[colour].lane, *route)
            )
            pixels = [(x * screen.scale, y * screen.scale) for x, y in places]
            ink, width = theme.faded(theme.GOLD, 0.85), 8 * board.scale * screen.scale
            faded_stroke(screen.surface, pixels, ink, width)


def _offer_spaces(screen: Screen, board: Board, turn: HumanTurn) -> None:
    """Above the trucks, since one may be landed on."""
    for drive in turn.view.options:
        ring = board.around(turn.view.state.roads.lanes[drive.to].at, _SPACE + 5)
        screen.panel(ring.inset(-1.5), None, ring.width, theme.INK, 7)
        screen.panel(ring, theme.faded(theme.WHITE, 0.35), ring.width, theme.GATE["yellow"], 4)


def _draw_truck(screen: Screen, board: Board, moment: Moment[State, Event], player: Player) -> None:
    state, event = moment.state, moment.event
    lane = state.roads.lanes[player.lane]
    at, heading = complex(*lane.at), lane.heading or 1
    if isinstance(event, events.Drove) and event.colour == player.colour:
        way = [at, *(complex(*state.roads.lanes[name].at) for name in event.route)]
        driven = share_of(moment) * len(event.route)
        branch = min(int(driven), len(event.route) - 1)
        heading = way[branch + 1] - way[branch] or heading
        at = way[branch] + (way[branch + 1] - way[branch]) * (driven - branch)
    else:
        space = state.roads.space(player.lane)
        sharing = [c for c, p in state.players.items() if state.roads.space(p.lane) == space]
        at += (6 + 7j) * (2 * sharing.index(player.colour) - len(sharing) + 1) / 1.5
    truck = board.around(
        (at.real, at.imag), _TRUCK * (1.15 if player.colour == state.active else 1)
    )
    screen.art(f"emergency/truck_{player.colour}", truck, degrees(heading))
