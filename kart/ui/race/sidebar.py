"""The standings and the log, beside the table."""

from collections.abc import Iterable

from kart.match.secret import HIDDEN
from kart.rules.state import State
from kart.runner.seats import Seat
from kart.track.pieces import Colour
from kart.ui import names, theme
from kart.ui.language import _
from kart.ui.race.cards import draw_card, draw_cross
from kart.ui.race.log import Entry
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import caption
from kart.ui.widgets.screen import Screen


def draw_standings(
    screen: Screen, box: Box, state: State, seats: dict[str, Seat], mover: Colour | None
) -> Box:
    """Returns the room that is left below."""
    box = caption(screen, box, _("Standings"))
    listed, rest = box.cut_top(
        span(len(seats), theme.LIST_ROW, theme.TIGHT), theme.PAD + theme.TIGHT
    )
    rows = listed.inset(-theme.TIGHT, 0).rows(len(seats), theme.TIGHT, theme.LIST_ROW)
    for colour, row in zip(state.standings, rows, strict=True):
        ink = theme.KART_ON_DARK[colour]
        if colour == mover:
            screen.panel(row, theme.mixed(theme.ROW, ink, 0.14), outline=ink)
        else:
            screen.panel(row, theme.ROW)
        _draw_player(screen, row.inset(theme.GAP, 0), state, seats[colour])
    return rest


def _draw_player(screen: Screen, row: Box, state: State, seat: Seat) -> None:
    player = state.players[seat.colour]
    place, row = row.cut_left(theme.PAD, theme.TIGHT)
    if state.leader or state.finishers:
        screen.text(
            str(state.standings.index(seat.colour) + 1),
            place,
            theme.STRONG,
            "centre",
            theme.TEXT_SOFT,
        )
    card, row = row.cut_left(theme.SMALL_CARD[0], theme.GAP)
    shown = HIDDEN if player.chosen else player.played
    draw_card(screen, card.centred(*theme.SMALL_CARD), seat.colour, shown)
    top, bottom = row.centred(height=theme.STRONG.line + theme.SMALL.line).cut_top(
        theme.STRONG.line
    )
    wheel, top = top.cut_right(theme.PAD, theme.TIGHT)
    screen.text(names.seat_name(seat), top, theme.STRONG)
    if player.fou:
        screen.art("cards/fou", wheel, opacity=0.8)
    gap = gap_in_words(state, seat.colour)
    right, left = bottom.cut_right(screen.width_of(gap, theme.SMALL), theme.TIGHT)
    screen.text(gap, right, theme.SMALL, "right")
    if seat.colour not in state.finishers:
        hand = " ".join(map(str, player.cards))
        text = _("cards {hand} · bonus {bonus}") if hand else _("no cards · bonus {bonus}")
        screen.text(text.format(hand=hand, bonus=len(player.bonus)), left, theme.SMALL)
    if player.punctured:
        draw_cross(screen, card.centred(*theme.SMALL_CARD), whole=True)


def gap_in_words(state: State, colour: Colour) -> str:
    if colour in state.finishers:
        return _("finished")
    if state.leader is None or len(state.players) == 1:
        return ""
    if colour == state.standings[0]:
        return _("leader")
    goal = state.settings.laps * state.course.centreline.length
    front = min(goal, state.players[state.standings[0]].progress)
    return "−" + names.distance(front - state.players[colour].progress)


def draw_log(screen: Screen, box: Box, newest_first: Iterable[Entry]) -> None:
    box = caption(screen, box, _("What happened"))
    for colour, text in newest_first:
        dot, words = box.cut_left(2 * theme.DOT, theme.GAP)
        height = len(screen.lines_of(text, words.width, theme.SMALL)) * theme.SMALL.line
        if height > box.height:
            return
        if colour:
            screen.dot(
                dot.cut_top(theme.SMALL.line)[0].centre, theme.DOT - 1, theme.KART_ON_DARK[colour]
            )
        screen.paragraph(text, words, theme.SMALL, colour=theme.TEXT if colour else theme.TEXT_SOFT)
        box = box.cut_top(height, theme.TIGHT)[1]
