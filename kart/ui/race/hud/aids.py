"""The small buttons in the top corner, each shown only while it can be used."""

from collections.abc import Sequence

from kart import theme
from kart.language import _
from kart.telling.race.script import RaceViewer
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.screen import Screen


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
            command = command._replace(
                label="", tip="\n".join(filter(None, [command.label, command.tip]))
            )
        draw_command(screen, place, command)


def aids_of(viewer: RaceViewer) -> list[Command]:
    aids = []
    # The button must not give the finish away by going before the kart gets there.
    finishing = viewer.latest.view.state.over and viewer.latest.offers_take_backs
    if (viewer.may_take_back or finishing) and not viewer.over:
        tip = _("Undo your last flick, and all that followed it.")
        aids.append(
            Command(
                "take_back",
                _("Take back"),
                viewer.take_back,
                KeyCommand.TAKE_BACK.shortcuts,
                tip,
                icon="undo",
            )
        )
    if viewer.latest.offers_hints and viewer.mover:
        tip = _("See what the ace would do now.")
        aids.append(
            Command(
                "hint",
                _("Hint"),
                viewer.ask_for_a_hint,
                KeyCommand.HINT.shortcuts,
                tip,
                icon="hint",
            )
        )
    return aids


def bots_can_be_skipped(viewer: RaceViewer) -> bool:
    active, seats = viewer.state.active, viewer.seats
    bots_play = active is not None and not seats[active].is_human
    only_bots = not any(seat.is_human for seat in seats.values())
    return viewer.mover is None and (bots_play or only_bots or viewer.skipping)
