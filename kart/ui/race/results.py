"""The results of a race."""

from collections.abc import Sequence

from kart.language import _, ngettext
from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.runner.seats import Seat
from kart.ui import names, theme
from kart.ui.race.sidebar import gap_in_words
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import button, dialog
from kart.ui.widgets.menu import Item
from kart.ui.widgets.screen import Screen


def draw_results(
    screen: Screen,
    state: State,
    happened: Sequence[Event],
    seats: dict[str, Seat],
    items: Sequence[Item],
) -> None:
    listed = span(len(seats), theme.LIST_ROW, theme.TIGHT)
    height = theme.SOFT.line + listed + theme.BIG_BUTTON + theme.PAD + theme.MARGIN
    box = dialog(screen, _headline(state, seats), theme.WIDE_DIALOG_WIDTH, height)
    summary, box = box.moved(0, -theme.GAP).cut_top(theme.SOFT.line, theme.PAD + theme.GAP)
    rounds = ngettext(
        "{track}, after {rounds} round", "{track}, after {rounds} rounds", state.round
    )
    screen.text(
        rounds.format(track=state.course.track.name, rounds=state.round),
        summary,
        theme.SOFT,
        "centre",
    )
    rows, box = box.cut_top(listed, theme.MARGIN)
    for colour, row in zip(
        state.standings, rows.rows(len(seats), theme.TIGHT, theme.LIST_ROW), strict=True
    ):
        _draw_row(screen, row, state, happened, seats[colour])
    cells = box.cut_top(theme.BIG_BUTTON)[0].columns(len(items), theme.GAP)
    for item, cell in zip(items, cells, strict=True):
        button(
            screen,
            item.name,
            cell,
            item.label,
            item.action,
            lit=item is items[0],
            shortcuts=item.keys,
        )


def _headline(state: State, seats: dict[str, Seat]) -> str:
    if not state.finishers:
        return _("Race ended early")
    if len(seats) == 1:
        return _("Finished!")
    return _("{name} wins!").format(name=names.player_name(seats[state.standings[0]]))


def draw_place(screen: Screen, row: Box, seat: Seat, place: int, won: bool) -> Box:
    """Start a row of a ranking, and return the rest of it."""
    screen.panel(row, theme.ROW, outline=theme.GOLD if won else None)
    badge, row = row.inset(theme.PAD, theme.GAP).cut_left(theme.CONTROL, theme.PAD)
    if won:
        screen.art("trophy", badge)
    else:
        screen.text(str(place), badge, theme.HEADING, "centre", theme.TEXT_SOFT)
    kart, row = row.cut_left(theme.LIST_ROW, theme.PAD)
    screen.art(f"karts/{seat.colour}", kart)
    return row


def _draw_row(
    screen: Screen, row: Box, state: State, happened: Sequence[Event], seat: Seat
) -> None:
    place = state.standings.index(seat.colour) + 1
    row = draw_place(screen, row, seat, place, won=place == 1 and bool(state.finishers))
    gap, row = row.cut_right(theme.SEGMENT, theme.PAD)
    screen.text(gap_in_words(state, seat.colour), gap, theme.STRONG, "right")
    name, figures = row.columns(2, theme.GAP)
    screen.text(names.seat_name(seat), name, theme.STRONG)
    flicks = sum(isinstance(e, events.Flicked) and e.colour == seat.colour for e in happened)
    exits = sum(
        isinstance(e, events.LeftTrack) and e.colour == seat.colour and not e.pushed
        for e in happened
    )
    words = ngettext(
        "{flicks} flick, {exits} off the track", "{flicks} flicks, {exits} off the track", flicks
    )
    screen.text(words.format(flicks=flicks, exits=exits), figures, theme.SMALL, "right")
