"""The results: everyone on the podium, and below each player a card that tells their game."""

from collections.abc import Sequence
from typing import NamedTuple

from kart import theme
from kart.host.seats import Seat
from kart.telling import names
from kart.ui.play.confetti import SHOWER, draw_confetti
from kart.ui.play.podium import (
    KART,
    PodiumStep,
    columns_by_place,
    draw_podium,
    ranked_steps,
    star_of,
)
from kart.ui.play.stage import Stage, draw_banner, draw_room, lay_out_stage
from kart.ui.play.ways_on import draw_ways_on
from kart.ui.preferences import PREFERENCES
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.screen import Screen

CELEBRATION = SHOWER
"""s after which nothing on the results moves any more."""
_NAME_BAND = 28.0
CARD_FRAME = _NAME_BAND + 2 * theme.TIGHT + theme.THICKNESS
"""The height that a player's card adds to what is written on it."""


class Standing(NamedTuple):
    seat: Seat
    result: str
    figures: str
    best: Command | None = None
    story: str = ""


class Results(NamedTuple):
    headline: str
    remark: str
    standings: Sequence[Standing]
    winners: int
    """How many share the win: none, if it was ended early or there is nothing to celebrate."""
    vehicle: str = KART
    """The drawing that a driver of some colour sits in."""


def draw_results(
    screen: Screen, results: Results, items: Sequence[Command], seconds: float
) -> None:
    standings = results.standings
    column = columns_by_place(lay_out_stage(screen.box, 0).cards, len(standings))[0]
    words = max(_height_of(screen, each, column.width - 2 * theme.GAP) for each in standings)
    stage = lay_out_stage(screen.box, words + CARD_FRAME)
    steps = ranked_steps([each.seat for each in standings], results.winners)
    draw_ceremony(
        screen, stage, (results.headline, results.remark), steps, seconds, results.vehicle
    )
    draw_ways_on(screen, stage.ways_on, items, seconds)
    for standing, card in zip(standings, columns_by_place(stage.cards, len(steps)), strict=True):
        _draw_standing(screen, draw_players_card(screen, card, standing.seat), standing)


def draw_ceremony(
    screen: Screen,
    stage: Stage,
    heading: tuple[str, str],
    steps: Sequence[PodiumStep],
    seconds: float,
    vehicle: str = KART,
) -> None:
    """The room, the podium, and a banner with a headline and a remark in the winner's colour."""
    shown = _time_shown(steps, seconds)
    winners = [step.seat.colour for step in steps if step.won and step.seat]
    ribbon = theme.KART_DEEP[winners[0]] if len(winners) == 1 else theme.ACCENT
    draw_room(screen, stage, star_of(stage.podium, steps), shown)
    draw_banner(screen, stage.banner, *heading, ribbon if winners else None)
    draw_podium(screen, stage.podium, steps, shown, vehicle)
    draw_confetti(screen, shown)


def draw_players_card(screen: Screen, box: Box, seat: Seat) -> Box:
    """Paper, headed by the player's name. Returns the room to write in."""
    band, rest = screen.paper(box, corner=theme.CORNER).cut_top(_NAME_BAND)
    fill = theme.KART_DEEP[seat.colour]
    screen.panel(band, fill)
    screen.panel(band.cut_bottom(theme.CORNER)[0], fill, 0)
    name = names.seat_name(seat)
    screen.text(name, band.inset(theme.GAP, 0), theme.LARGE, "centre", theme.WHITE)
    return rest.inset(theme.GAP, theme.TIGHT)


def draw_best_flick(screen: Screen, box: Box, best: Command) -> None:
    draw_command(screen, box.centred(height=theme.SIDE_BUTTON), best)


def _time_shown(steps: Sequence[PodiumStep], seconds: float) -> float:
    """With nothing to celebrate, or with Reduce motion, it is all over from the start."""
    return seconds if steps[0].won and not PREFERENCES.reduce_motion else CELEBRATION


def _paragraphs(standing: Standing) -> list[tuple[str, theme.Type]]:
    figures = theme.TINY if standing.best else theme.SMALL
    return [
        (standing.result, theme.SMALL_STRONG),
        (standing.story, theme.SMALL),
        (standing.figures, figures),
    ]


def _height_of(screen: Screen, standing: Standing, width: float) -> float:
    words = sum(screen.height_of(text, width, style) for text, style in _paragraphs(standing))
    return words + (theme.SIDE_BUTTON + theme.GAP if standing.best else theme.TIGHT)


def _draw_standing(screen: Screen, box: Box, standing: Standing) -> None:
    if standing.best:
        row, box = box.cut_bottom(theme.SIDE_BUTTON + theme.TIGHT)
        draw_best_flick(screen, row, standing.best)
    for text, style in _paragraphs(standing):
        room, box = box.cut_top(screen.height_of(text, box.width, style))
        screen.paragraph(text, room, style, "centre")
