"""Buttons, and the controls that are made of them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from kart import theme
from kart.language import _
from kart.ui.draw.text.direction import is_right_to_left
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.gamepad import GAMEPAD, PAD
from kart.ui.widgets.keys import key_label
from kart.ui.widgets.screen import Screen

_HOVER = 0.14
_LABEL_WIDTH = 100.0
_MOST_NOTICE_LINES = 4


def button(
    screen: Screen,
    name: str,
    box: Box,
    label: str,
    action: Callable[[], object],
    *,
    note: str = "",
    lit: bool = False,
    dim: bool = False,
    shortcuts: Sequence[str] = (),
    icon: str = "",
    style: theme.Type | None = None,
) -> None:
    """A dim button still takes clicks, so that its action can say why nothing happens.

    `icon` is a drawing in `assets/art`. It stands before the label, or alone.
    """
    hovered = screen.hotspot(name, box, action, shortcuts, dim)
    ink, note_ink, corner = theme.TEXT, theme.TEXT_SOFT, min(theme.PANEL_CORNER, box.height / 3.2)
    if dim:
        ink = note_ink = theme.TEXT_FAINT
        screen.panel(box, theme.BUTTON_OFF, corner)
    elif lit:
        ink = note_ink = theme.WHITE
        fill = theme.mixed(theme.ACCENT, theme.BLACK, _HOVER) if hovered else theme.ACCENT
        box = screen.paper(box, fill, corner)
    else:
        box = screen.paper(box, theme.BUTTON_HOVER if hovered else theme.BUTTON, corner)
    is_large = box.height > theme.CONTROL + theme.GAP and not note
    style, inner = style or (theme.LARGE if is_large else theme.STRONG), box.inset(theme.TIGHT, 0)
    if icon:
        side = min(theme.ICON, 0.7 * box.height)
        words = screen.width_of(label, style) + theme.GAP if label else 0
        place, inner = inner.centred(min(inner.width, side + words)).cut_left(side, theme.GAP)
        screen.art(icon, place, opacity=0.5 if dim else 1)
    if note:
        lines = inner.centred(height=theme.STRONG.line + theme.SMALL.line)
        inner, below = lines.cut_top(theme.STRONG.line)
        screen.text(note, below, theme.SMALL, "centre", note_ink)
    if label:
        screen.text(label, inner, style, "centre", ink)
    for each in shortcuts if GAMEPAD.in_use else ():
        if each.startswith(PAD):
            draw_pad_button(screen, (box.right - theme.GAP, box.y + 2), each.removeprefix(PAD))


def draw_pad_button(screen: Screen, at: tuple[float, float], name: str) -> None:
    badge = around(at, screen.width_of(name, theme.CAPTION) + theme.PAD, theme.SMALL_BUTTON)
    screen.panel(badge, theme.INK, badge.height, theme.WHITE)
    screen.text(name, badge, theme.CAPTION, "centre", theme.WHITE)


def go_button(screen: Screen, name: str, box: Box, label: str, go: Callable[[], object]) -> None:
    """The one thing to do next, which Enter and Space also do."""
    button(screen, name, box, label, go, lit=True, shortcuts=["enter", "space"])


class Command(NamedTuple):
    """A button with a tip. One with an objection is greyed, and a click on it shows why."""

    name: str
    label: str
    action: Callable[[], object]
    keys: Sequence[str] = ()
    tip: str = ""
    objection: str = ""
    lit: bool = False
    note: str = ""
    dim: bool = False
    icon: str = ""


def draw_commands(
    screen: Screen, row: Box, commands: Sequence[Command], gap: float = theme.TIGHT
) -> None:
    """Side by side, sharing the row."""
    for command, cell in zip(commands, row.columns(len(commands), gap), strict=True):
        draw_command(screen, cell, command)


def draw_command(screen: Screen, box: Box, command: Command) -> None:
    name, words, action, keys, tip, objection, lit, note, dim, icon = command
    dim = dim or bool(objection)
    action = partial(screen.point_out, name) if objection else action
    button(screen, name, box, words, action, note=note, lit=lit, dim=dim, shortcuts=keys, icon=icon)
    if tip or objection:
        screen.explain(name, " · ".join([tip, *map(key_label, keys[:1])]), objection)


def draw_choice(screen: Screen, row: Box, back: Command, go: Command) -> None:
    """The way back at the left, and the way on, which Enter takes, at the right."""
    draw_commands(screen, row, [back, go._replace(keys=["enter"], lit=True)], theme.GAP)


def cancel_command(cancel: Callable[[], object]) -> Command:
    return Command("cancel", _("Cancel"), cancel, keys=["escape"])


def progress_bar(screen: Screen, box: Box, done: float) -> None:
    screen.panel(box, theme.FIELD, box.height)
    screen.panel(box.cut_left(max(box.height, box.width * done))[0], theme.ACCENT, box.height)


def draw_notice(screen: Screen, text: str) -> None:
    if lines := screen.lines_of(text, theme.WIDE_DIALOG_WIDTH, theme.BODY):
        height = min(_MOST_NOTICE_LINES, len(lines)) * theme.BODY.line
        width = max(screen.width_of(line, theme.BODY) for line in lines) + 1
        box = screen.box.inset(0, theme.MARGIN).cut_top(height)[0].centred(width)
        screen.paper(box.inset(-theme.PAD).moved(0, theme.HAIR), theme.BUTTON_HOVER, theme.PAD)
        screen.paragraph(text, box, theme.BODY, "centre")


def draw_tip(screen: Screen) -> None:
    """Above the hotspot that it explains, or below if there is no room."""
    if screen.tip is None:
        return
    box, text, objection = screen.tip
    parts = [(text, theme.TEXT), (objection, theme.WARNING)]
    lines = [
        (line, ink)
        for words, ink in parts
        for line in screen.lines_of(words, theme.TIP_WIDTH, theme.SMALL)
    ]
    width = max((screen.width_of(line, theme.SMALL) for line, _ink in lines), default=0)
    height, gap = len(lines) * theme.SMALL.line, theme.PAD + theme.GAP
    top = box.y - height - gap if box.y > height + 2 * gap else box.bottom + gap
    inner = Box(box.centre[0] - width / 2, top, width, height).inside(screen.box.inset(theme.PAD))
    screen.panel(inner.inset(-theme.GAP), theme.FIELD, outline=theme.TEXT_SOFT)
    for (line, ink), row in zip(lines, inner.rows(len(lines), 0, theme.SMALL.line), strict=True):
        screen.text(line, row, theme.SMALL, "right" if is_right_to_left(line) else "left", ink)


def caption(screen: Screen, box: Box, text: str) -> Box:
    """Head a box with a caption, and return the rest of it."""
    line, rest = box.cut_top(theme.CAPTION.line, theme.GAP)
    screen.text(text, line, theme.CAPTION)
    return rest


def labelled(screen: Screen, row: Box, text: str) -> Box:
    """Start a row with a few small words, and return the rest of it."""
    words, rest = row.cut_left(_LABEL_WIDTH, theme.TIGHT)
    screen.text(text, words, theme.SMALL)
    return rest


def dialog(screen: Screen, title: str, width: float, height: float) -> Box:
    """Cover the screen with a titled panel, and return the room of that size inside it."""
    screen.cover()
    whole = theme.TITLE.line + theme.PAD + height
    inner = screen.box.centred(width, whole)
    screen.paper(inner.inset(-theme.MARGIN))
    heading, rest = inner.cut_top(theme.TITLE.line, theme.PAD)
    screen.text(title, heading, theme.TITLE, "centre")
    return rest


def label(
    screen: Screen, text: str, at: tuple[float, float], within: Box, colour: str = theme.TEXT
) -> None:
    """A few words on a dark pill that floats over the table."""
    width = min(within.width, screen.width_of(text, theme.STRONG) + 2 * theme.PAD)
    height = theme.STRONG.line + theme.GAP
    box = Box(at[0] - width / 2, at[1] - height / 2, width, height).inside(within)
    screen.panel(box, theme.PANEL, height, theme.LIP)
    screen.text(text, box.inset(theme.GAP, 0), theme.STRONG, "centre", colour)
