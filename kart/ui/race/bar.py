"""The bar below the table: the cards to choose from, or the points and moves of a turn."""

from collections.abc import Callable, Sequence
from functools import partial

from kart.rules.actions import Action, ChooseCard, DiscardCard, EndTurn, Flick, Steer
from kart.rules.state import State
from kart.rules.view import View
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.language import _
from kart.ui.race.cards import draw_card
from kart.ui.race.driver import Driver
from kart.ui.race.hot_seat import HotSeat
from kart.ui.race.session import Session
from kart.ui.race.wording import Wording
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import button, caption
from kart.ui.widgets.screen import Screen


class Bar:
    def __init__(
        self, session: Session, driver: Driver, hot_seat: HotSeat, wording: Wording
    ) -> None:
        self._session, self._driver = session, driver
        self._hot_seat, self._wording = hot_seat, wording

    def draw(self, screen: Screen, box: Box) -> None:
        view = self._session.mover
        asking = (
            view and view.colour and (ChooseCard in view.options or DiscardCard in view.options)
        )
        outline = theme.KART_ON_DARK[view.colour] if asking and view and view.colour else None
        screen.panel(box, theme.PANEL, theme.PANEL_CORNER, outline)
        inner = box.inset(theme.PAD)
        if view and view.colour and ChooseCard in view.options:
            self._draw_choice(screen, inner, view, view.colour)
        elif view and view.colour and DiscardCard in view.options:
            cards = view.options[DiscardCard].choices["card"]
            title = _("{name}, give up a card").format(name=self._wording.name(view.colour))
            why = _("Leaving the track ends your turn and costs one Action card.")
            rest = _explain(screen, inner, title, why)
            self._draw_cards(screen, rest, view.colour, cards, DiscardCard)
        else:
            self._draw_turn(screen, inner, view)

    def _draw_choice(self, screen: Screen, box: Box, view: View, colour: Colour) -> None:
        name = self._wording.name(colour)
        if self._hot_seat.is_covered(view):
            title = _("Pass the mouse to {name}").format(name=name)
            rest = _explain(
                screen, box, title, _("The choice is secret: everyone else, look away.")
            )
            place = rest.cut_left(theme.MENU_WIDTH)[0].centred(height=theme.BIG_BUTTON)
            # Clear of the cards, so that a double click can't choose one.
            place = place.moved(rest.width - place.width, 0)
            show = partial(self._hot_seat.uncover, view)
            button(
                screen, "uncover", place, _("Show my cards"), show, lit=True, shortcuts=["space"]
            )
            return
        title = _("{name}, choose a card").format(name=name)
        why = _(
            "Its number is your action points, and the highest card plays first. "
            "Cards come back when all hands are empty."
        )
        rest = _explain(screen, box, title, why)
        self._draw_cards(screen, rest, colour, self._hot_seat.cards(view), ChooseCard)

    def _draw_cards(
        self,
        screen: Screen,
        box: Box,
        colour: Colour,
        cards: Sequence[int],
        kind: Callable[[int], Action],
    ) -> None:
        width, height = theme.CARD
        places = box.centred(height=height).columns(len(cards), theme.GAP, width)
        for card, place in zip(cards, places, strict=True):
            choose = partial(self._driver.act, kind(card))
            hovered = screen.hotspot(f"card:{card}", place, choose, [str(card)])
            draw_card(screen, place.moved(0, -theme.TIGHT) if hovered else place, colour, card)

    def _draw_turn(self, screen: Screen, box: Box, view: View | None) -> None:
        points, rest = box.cut_left(theme.POINTS_WIDTH, theme.PAD)
        _draw_points(screen, points, self._session.state)
        driver, width = self._driver, theme.MOVE_BUTTON[0]
        moves: list[tuple[type[Action], str, str, str, Callable[[], None]]] = [
            (Flick, _("Flick"), _("1 point · F"), "f", partial(driver.take, Flick)),
            (Steer, _("Steer"), _("1 point · S"), "s", partial(driver.take, Steer)),
            (EndTurn, _("End turn"), _("Enter"), "enter", partial(driver.act, EndTurn())),
        ]
        row, rest = rest.cut_left(span(len(moves), width, theme.GAP), theme.MARGIN)
        cells = row.centred(height=theme.MOVE_BUTTON[1]).columns(len(moves), theme.GAP)
        for (kind, words, note, key, action), cell in zip(moves, cells, strict=True):
            dim = view is None or kind not in view.options
            lit = driver.kind is kind
            button(
                screen, kind.tag, cell, words, action, note=note, lit=lit, dim=dim, shortcuts=[key]
            )
        _draw_help(screen, rest)


def _explain(screen: Screen, box: Box, title: str, text: str) -> Box:
    """Returns the room that is left beside the words."""
    words, rest = box.cut_left(theme.MENU_WIDTH, theme.MARGIN)
    lines = len(screen.lines_of(text, words.width, theme.SMALL))
    words = words.centred(height=theme.HEADING.line + theme.SMALL.line * min(3, lines))
    heading, below = words.cut_top(theme.HEADING.line)
    screen.text(title, heading, theme.HEADING)
    screen.paragraph(text, below, theme.SMALL)
    return rest


def _draw_points(screen: Screen, box: Box, state: State) -> None:
    words, pips = caption(screen, box, _("Action points")).cut_bottom(theme.SMALL.line, theme.TIGHT)
    if state.active is None:
        return
    player, ink = state.players[state.active], theme.KART_ON_DARK[state.active]
    for index, pip in enumerate(pips.columns(player.played or 0, theme.GAP, 2 * theme.PIP)):
        screen.dot(pip.centre, theme.PIP, ink if index < player.points else None, ink)
    left = _("{left} of {card} left").format(left=player.points, card=player.played)
    screen.text(left, words, theme.SMALL, colour=theme.TEXT)


def _draw_help(screen: Screen, box: Box) -> None:
    tips = [
        (_("Wheel, while pulling"), _("spin: the kart turns as it slides")),
        (_("Shift"), _("finer aim and spin")),
        (_("Right-click or Esc"), _("cancel")),
        (_("Wheel, or drag the table"), _("zoom and look around")),
    ]
    rows = box.centred(height=len(tips) * theme.SMALL.line).rows(len(tips), 0, theme.SMALL.line)
    width = max(screen.width_of(gesture, theme.SMALL) for gesture, _effect in tips)
    for (gesture, effect), row in zip(tips, rows, strict=True):
        left, right = row.cut_left(width, theme.PAD)
        screen.text(gesture, left, theme.SMALL, "right", theme.TEXT)
        screen.text(effect, right, theme.SMALL)
