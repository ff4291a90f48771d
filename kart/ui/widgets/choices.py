"""The large controls of the menus. What is chosen has a tick, as well as its colour."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from kart import theme
from kart.host.seats import Aim
from kart.language import _
from kart.telling.names import aim_name
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, button
from kart.ui.widgets.menu_cards.card import RIM, draw_card, draw_tick
from kart.ui.widgets.screen import Screen

T = TypeVar("T")

CHOICE_ROW = 42.0

_SWITCH, _KNOB = (50.0, 28.0), 11.0
_DONE_WIDTH = 260.0


def choices(
    screen: Screen,
    name: str,
    row: Box,
    labels: Mapping[T, str],
    chosen: T | None,
    choose: Callable[[T], object],
) -> None:
    """A row of buttons, of which at most one is chosen."""
    cells = row.columns(len(labels), theme.GAP)
    for (value, label), cell in zip(labels.items(), cells, strict=True):
        choice(screen, f"{name}:{value}", cell, label, partial(choose, value), value == chosen)


def choice(
    screen: Screen,
    name: str,
    box: Box,
    label: str,
    choose: Callable[[], object],
    chosen: bool,
    note: str = "",
) -> None:
    button(screen, name, box, label, choose, note=note, lit=chosen, style=theme.STRONG)
    if chosen:
        draw_tick(screen, box)


def aim_choices(screen: Screen, row: Box, chosen: Aim, choose: Callable[[Aim], object]) -> None:
    tips = {
        Aim.NONE: _("Nothing shows where your kart will go."),
        Aim.ARROW: _("You see which way your kart will go, and how hard."),
        Aim.PATH: _("You see the whole path, and where your kart will stop."),
    }
    choices(screen, "aim", row, {aim: aim_name(aim) for aim in tips}, chosen, choose)
    for aim, tip in tips.items():
        screen.explain(f"aim:{aim}", tip)


def picture_choice(screen: Screen, box: Box, art: str, command: Command) -> None:
    """A card with a drawing above any label. It is chosen if the command is lit."""
    hovered = screen.hotspot(command.name, box, command.action)
    face = draw_card(screen, box, hovered, command.lit)
    picture = face.inset(RIM)
    if command.label:
        words, picture = picture.cut_bottom(theme.STRONG.line, 2)
        screen.text(command.label, words, theme.STRONG, "centre")
    screen.art(art, picture)
    if command.lit:
        draw_tick(screen, face)
    if command.tip:
        screen.explain(command.name, command.tip)


def switch(
    screen: Screen,
    name: str,
    box: Box,
    label: str,
    on: bool,
    change: Callable[[bool], object],
    note: str = "",
) -> None:
    hovered = screen.hotspot(name, box, partial(change, not on))
    screen.panel(box, theme.BUTTON_HOVER if hovered else theme.ROW)
    slot, words = box.inset(theme.GAP + 2, 0).cut_left(_SWITCH[0], theme.GAP + 2)
    slot = slot.centred(height=_SWITCH[1])
    screen.panel(slot, theme.ACCENT if on else theme.BUTTON_OFF, slot.height, theme.TEXT_FAINT)
    if on:
        screen.art("menus/tick", slot.cut_right(slot.height)[0].inset(1))
    else:
        screen.dot(slot.cut_left(slot.height)[0].centre, _KNOB, theme.FIELD, theme.TEXT_FAINT)
    if note:
        lines = words.centred(height=theme.STRONG.line + theme.SMALL.line)
        words, below = lines.cut_top(theme.STRONG.line)
        screen.text(note, below, theme.SMALL)
    screen.text(label, words, theme.STRONG)


def named_row(screen: Screen, row: Box, text: str, width: float) -> Box:
    """Start a row with its name, and return the rest of it."""
    words, rest = row.cut_left(width, theme.GAP)
    screen.text(text, words, theme.STRONG)
    return rest


def done_button(screen: Screen, row: Box, close: Callable[[], object]) -> None:
    """At the right of the last row of a dialog whose changes hold at once."""
    box = row.cut_right(_DONE_WIDTH)[0]
    button(screen, "done", box, _("Done"), close, lit=True, shortcuts=["escape", "enter"])
