"""The parts round the table that are the same in every game."""

from collections.abc import Callable, Sequence
from functools import partial

from kart import theme
from kart.language import _
from kart.match.game import Event
from kart.telling.viewer import State, View, Viewer
from kart.track.model.pieces import Colour
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import Command, caption, go_button
from kart.ui.widgets.screen import Screen

_STATUS_SHARE = 0.6
_HURRY = 4


def draw_heading(
    screen: Screen, box: Box, title: str, count: str, mover: Colour | None, status: str
) -> None:
    """A long title takes what room the status can spare."""
    named = screen.width_of(title, theme.HEADING) + screen.width_of(count, theme.SOFT)
    needed = screen.width_of(status, theme.BODY) + 3 * theme.PAD + theme.GAP
    width = min(box.width * _STATUS_SHARE, max(needed, box.width - named - 2 * theme.PAD))
    pill, left = box.cut_right(width, theme.PAD)
    pill = screen.paper(pill, corner=theme.CORNER)
    dot, words = pill.inset(theme.PAD, 0).cut_left(theme.PAD, theme.GAP)
    screen.dot(dot.centre, theme.PAD / 2, theme.KART[mover] if mover else theme.TEXT_FAINT)
    screen.text(status, words, theme.BODY)

    room = left.width - screen.width_of(count, theme.SOFT) - theme.PAD
    name, rest = left.cut_left(min(room, screen.width_of(title, theme.HEADING)), theme.PAD)
    screen.text(title, name, theme.HEADING)
    screen.text(count, rest, theme.SOFT)


def draw_ranking(
    screen: Screen, box: Box, standings: Sequence[Colour], mover: Colour | None
) -> tuple[dict[Colour, Box], Box]:
    """An empty row for each player, and the room that is left below."""
    box = caption(screen, box, _("Standings"))
    listed, rest = box.cut_top(
        span(len(standings), theme.LIST_ROW, theme.TIGHT), theme.PAD + theme.TIGHT
    )
    rows = listed.inset(-theme.TIGHT, 0).rows(len(standings), theme.TIGHT, theme.LIST_ROW)
    for colour, row in zip(standings, rows, strict=True):
        ink = theme.KART[colour]
        if colour == mover:
            screen.panel(row, theme.FIELD, outline=ink, thickness=3)
        else:
            screen.panel(row, theme.ROW)
    return dict(zip(standings, rows, strict=True)), rest


def explain(screen: Screen, box: Box, title: str, text: str) -> None:
    lines = len(screen.lines_of(text, box.width, theme.SMALL))
    words = box.centred(height=theme.HEADING.line + theme.SMALL.line * min(3, lines))
    heading, below = words.cut_top(theme.HEADING.line)
    screen.text(title, heading, theme.HEADING)
    screen.paragraph(text, below, theme.SMALL)


def draw_curtain(screen: Screen, box: Box, name: str, why: str, show: Callable[[], object]) -> None:
    # Clear of the cards, so that a double click can't choose one.
    place, words = box.cut_right(theme.FOU_CARD, theme.PAD)
    explain(screen, words, _("Pass the mouse to {name}").format(name=name), why)
    place = place.centred(height=theme.BIG_BUTTON)
    go_button(screen, "uncover", place, _("Show my cards"), show)


def pace_commands(viewer: Viewer[State, Event, View]) -> list[Command]:
    hurry = Command(
        "hurry",
        _("Fast bots"),
        partial(setattr, viewer, "pace", 1 if viewer.pace > 1 else _HURRY),
        tip=_("Show the bots’ turns four times as fast."),
        lit=viewer.pace > 1,
    )
    return [hurry, skip_command(viewer)] if len(viewer.humans) < len(viewer.seats) else []


def skip_command(viewer: Viewer[State, Event, View]) -> Command:
    return Command(
        "skip_bots",
        _("Skip bots"),
        partial(setattr, viewer, "skipping", not viewer.skipping),
        keys=KeyCommand.SKIP_BOTS.shortcuts,
        tip=_("Go straight on to the next move by a human."),
        objection=_("It is your move.") if viewer.mover else "",
        lit=viewer.skipping,
    )
