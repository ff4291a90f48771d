"""The podium: steps that rise out of the table, and drivers who hop on them in their karts."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from kart import theme
from kart.host.seats import Seat
from kart.telling.names import face_of
from kart.track.geometry.pose import Point
from kart.ui.widgets.box import Box, around, span
from kart.ui.widgets.screen import Screen

KART = "podium/kart_{}"
PLAIN = "#e9c996"
"""Of a step that stands for no medal."""
_WIDEST_STEP = 290.0
_SLAB = 12.0
_HEIGHTS = (0.31, 0.22, 0.16, 0.11, 0.11)
"""Of the steps by place, as shares of the podium's room."""
_CHAMPION, _OTHER = 0.56, 0.37
"""The width of a kart, as a share of the height of the podium's room."""
_IN_A_TIE = 0.7
"""The share of its step that a kart may take, so that no winner hides another's trophy."""
_RISE, _RISE_LAG = 0.7, 0.18
"""s in which a step rises, and by which it follows the next lower one."""
_HOP, _HOPS, _HOP_HEIGHT = 0.44, 6, 0.12
"""The s that a hop takes, how many there are, and their height as a share of a kart's width."""
_GHOSTLY = 0.5


class PodiumStep(NamedTuple):
    seat: Seat | None
    """Who stands on it."""
    figure: str
    height: float
    """A share of the podium's room."""
    fill: str = PLAIN
    won: bool = False
    prize: str = ""
    """The drawing that the driver holds up."""
    caption: str = ""
    ghost: bool = False


def ranked_steps(seats: Sequence[Seat], winners: int) -> list[PodiumStep]:
    """The seats are in order, the best first. With no winners, the steps are of plain wood."""
    steps = []
    for index, seat in enumerate(seats):
        won = index < winners
        place = 0 if won else index
        fill = theme.MEDALS[place] if winners and place < len(theme.MEDALS) else PLAIN
        steps.append(PodiumStep(seat, str(place + 1), _HEIGHTS[place], fill, won, "trophy" * won))
    return steps


def columns_by_place(box: Box, count: int) -> list[Box]:
    """The first is in the middle, the second to its left, the third to its right, and so on."""
    columns = box.centred(min(box.width, span(count, _WIDEST_STEP, theme.GAP)))
    from_the_left = [*reversed(range(1, count, 2)), *range(0, count, 2)]
    placed = dict(zip(from_the_left, columns.columns(count, theme.GAP), strict=True))
    return [placed[place] for place in range(count)]


def star_of(box: Box, steps: Sequence[PodiumStep]) -> Point | None:
    """Where the winner's face comes to rest, if the first step has a winner."""
    column = columns_by_place(box, len(steps))[0]
    above = box.height * (steps[0].height + 0.7 * _CHAMPION)
    return (column.centre[0], box.bottom - above) if steps[0].won else None


def draw_podium(
    screen: Screen, box: Box, steps: Sequence[PodiumStep], seconds: float, vehicle: str
) -> None:
    """`vehicle` is the drawing that a driver of some colour sits in."""
    elbow_room = _IN_A_TIE if sum(step.won for step in steps) > 1 else 1
    placed = zip(steps, columns_by_place(box, len(steps)), strict=True)
    for order, (step, column) in enumerate(reversed(list(placed))):
        since = seconds - _RISE_LAG * order
        block = column.inset(-theme.GAP / 2, 0).cut_bottom(box.height * step.height)[0]
        block = block.moved(0, block.height * (1 - min(1, max(0, since) / _RISE)) ** 3)
        with screen.clipped(screen.box.cut_top(box.bottom)[0]):
            _draw_step(screen, block, step)
        size = min(column.width * elbow_room, box.height * (_CHAMPION if step.won else _OTHER))
        hop = _hop(since - _RISE) * size * (1 if step.won else 0.5)
        _draw_driver(screen, (block.centre[0], block.y - hop), size, step, vehicle)


def _hop(seconds: float) -> float:
    hopping = 0 < seconds < _HOPS * _HOP
    return _HOP_HEIGHT * abs(math.sin(math.pi * seconds / _HOP)) if hopping else 0


def _draw_step(screen: Screen, box: Box, step: PodiumStep) -> None:
    """Its round lower corners are hidden behind the table."""
    rim, shade = (theme.mixed(step.fill, theme.TEXT, share) for share in (0.6, 0.16))
    slab, face = box.cut_top(_SLAB)
    screen.panel(replace(box, height=box.height + theme.MARGIN), step.fill, theme.GAP, rim, 2)
    screen.panel(slab.inset(2, 0).moved(0, _SLAB / 2), shade, 0)
    screen.panel(slab, theme.mixed(step.fill, theme.WHITE, 0.5), theme.TIGHT, rim, 2)
    face = face.cut_top(theme.TIGHT)[1].inset(theme.GAP, 0)
    if step.caption:
        caption, face = face.cut_top(theme.STRONG.line + theme.GAP, -theme.GAP)
        screen.text(step.caption, caption, theme.STRONG, "centre")
    style = replace(theme.LOGO, size=round(0.85 * face.height))
    screen.text(step.figure, face, style, "centre")
    has_room = screen.width_of(step.figure, style) < face.width / 2
    for side in (-1, 1) if step.won and has_room else ():
        star = face.centred(0.4 * face.height).moved(side * 0.33 * face.width, 0)
        screen.art("icons/star", star, side * 12)


def _draw_driver(screen: Screen, foot: Point, size: float, step: PodiumStep, vehicle: str) -> None:
    """Seen from the front, with the wheels on `foot`. `size` is the vehicle's width."""
    if (seat := step.seat) is None:
        return

    def part(name: str, across: float, up: float, width: float, angle: float = 0) -> None:
        box = around((foot[0] + across * size, foot[1] - up * size), width * size, width * size)
        screen.art(name, box, angle, _GHOSTLY if step.ghost else 1)

    if step.prize:
        part(step.prize, 0.66, 0.86, 0.6, 12)
        part("podium/arms", 0, 0.5, 1.4)
    part(vehicle.format(seat.colour), 0, 0.25, 1)
    part(f"patterns/{seat.colour}", 0, 0.21, 0.19)
    face = face_of(seat) or f"podium/helmet_{seat.colour}"
    part(face, 0, 0.77, 0.76)
