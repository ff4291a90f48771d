"""The parts round the table that are the same in every game."""

from collections.abc import Callable, Sequence
from functools import partial

from kart import theme
from kart.language import _
from kart.match.game import Event
from kart.telling.viewer import State, View, Viewer
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, button, dialog, draw_command
from kart.ui.widgets.screen import Screen

EDGE = 12.0
"""Between the window's edge and what lies over the table."""


def draw_lap(screen: Screen, box: Box, count: str, about: str) -> None:
    """Or the round, in a game that has no laps."""
    width = min(box.width, screen.width_of(count, theme.LARGE) + 2 * theme.PAD)
    box = box.cut_left(width)[0]
    screen.hotspot("lap", box, partial(screen.point_out, "lap"))
    screen.explain("lap", about)
    screen.text(count, screen.paper(box).inset(theme.GAP, 0), theme.LARGE, "centre")


def draw_corner(screen: Screen, box: Box, commands: Sequence[Command]) -> None:
    """Up to the right edge. One with an icon needs no words."""
    widths = [
        box.height if each.icon else screen.width_of(each.label, theme.LARGE) + 2 * theme.PAD
        for each in commands
    ]
    box = box.cut_right(sum(widths) + theme.GAP * (len(widths) - 1))[0]
    for command, width in zip(commands, widths, strict=True):
        place, box = box.cut_left(width, theme.GAP)
        if command.icon:
            command = command._replace(label="", tip=f"{command.label}\n{command.tip}".strip())
        draw_command(screen, place, command)


def dialog_to_close(
    screen: Screen, title: str, width: float, height: float, close: Callable[[], object]
) -> Box:
    """Returns the room above its one button."""
    footer, box = dialog(screen, title, width, height).cut_bottom(theme.BIG_BUTTON, theme.PAD)
    button(screen, "close", footer, _("Close"), close, shortcuts=["escape", "enter"])
    return box


def skip_command(viewer: Viewer[State, Event, View]) -> Command | None:
    """While bots play."""
    active, seats = viewer.state.active, viewer.seats
    bots_play = active is not None and not seats[active].is_human
    only_bots = not any(seat.is_human for seat in seats.values())
    if viewer.mover or not (bots_play or only_bots or viewer.skipping):
        return None
    toggle = partial(setattr, viewer, "skipping", not viewer.skipping)
    keys, tip = KeyCommand.SKIP_BOTS.shortcuts, _("Go straight on to the next move by a human.")
    return Command("skip_bots", _("Skip bots"), toggle, keys, tip, lit=viewer.skipping)
