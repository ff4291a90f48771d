"""The line above the table: the track, the lap, and whose move it is."""

from kart.language import _
from kart.rules.state import State
from kart.runner.championship import Championship
from kart.track.pieces import Colour
from kart.ui import names, theme
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_STATUS_SHARE = 0.6


def draw_header(
    screen: Screen,
    box: Box,
    state: State,
    mover: Colour | None,
    status: str,
    championship: Championship | None = None,
) -> None:
    pill, left = box.cut_right(box.width * _STATUS_SHARE, theme.PAD)
    screen.panel(pill, theme.ROW, corner=pill.height)
    dot, words = pill.inset(theme.PAD, 0).cut_left(theme.PAD, theme.GAP)
    screen.dot(dot.centre, theme.PAD / 2, theme.KART_ON_DARK[mover] if mover else theme.TEXT_FAINT)
    screen.text(status, words, theme.BODY)

    laps = state.settings.laps
    lap = min(laps, state.players[mover or state.standings[0]].laps + 1)
    count = _("Lap {lap} of {laps} · Round {round}").format(lap=lap, laps=laps, round=state.round)
    if state.settings.time_trial:
        count = _("Lap {lap} of {laps}").format(lap=lap, laps=laps)
    title = names.track_name(state.course.track)
    if championship:
        title = f"{len(championship.results) + 1}/{len(championship.tracks)} {title}"
    room = left.width - screen.width_of(count, theme.SOFT) - theme.PAD
    name, rest = left.cut_left(min(room, screen.width_of(title, theme.HEADING)), theme.PAD)
    screen.text(title, name, theme.HEADING)
    screen.text(count, rest, theme.SOFT)
