"""One instant of a race, and its picture: a function of (surface, moment, camera)."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import pygame

from kart import theme
from kart.host.outfits import Outfit
from kart.rules import events
from kart.rules.kit import Bonus
from kart.telling.race.script import RaceMoment
from kart.telling.race.skids import skids_of
from kart.telling.race.table import marks
from kart.telling.race.table.finery import painted, trail_figures
from kart.telling.race.table.motion import figures_at, passing_figures, token_figures
from kart.telling.race.table.shapes import Mark
from kart.telling.race.timing import BURST_TIME, duration, flight_time
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour, Kind
from kart.ui.draw import flourishes
from kart.ui.draw.camera import Camera
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import draw_figures, fixed_figures
from kart.ui.preferences import PREFERENCES

_BLAST_REACH = 110.0


def draw_on_table(
    surface: pygame.Surface,
    camera: Camera,
    moment: RaceMoment,
    under_pieces: Callable[[], None] = lambda: None,
    plain: bool = False,
    outfits: Mapping[str, Outfit] = {},
) -> None:
    """Everything but the still table. A `plain` picture has no flourishes."""
    state, calm = moment.state, PREFERENCES.reduce_motion
    figures = painted(figures_at(moment, calm), outfits)
    poses = {**state.poses, **{name: figure.pose for name, figure in figures.items()}}
    if not (calm or plain):
        fresh = (
            skids_of(state.course, moment.event, moment.time)
            if isinstance(moment.event, events.Flicked)
            else ()
        )
        flourishes.draw_skids(surface, camera, [*moment.skids, *fresh])
    draw_figures(surface, camera, fixed_figures(state.course))
    paint_marks(surface, camera, _trails(moment, marks.thread if plain else marks.trail))
    if state.settings.house.bonus_cards:
        paint_marks(surface, camera, marks.gates(state.course, poses))
    if not (calm or plain):
        draw_figures(surface, camera, trail_figures(moment, outfits))
    under_pieces()
    # A shadow falls towards the foot of the picture, so the things there are drawn over it.
    pieces = state.course.pieces
    props = [figure for name, figure in figures.items() if pieces[name].kind is Kind.PROP]
    others = list(figures.values())[len(props) :]
    props.sort(key=lambda figure: figure.pose.y)
    passing = passing_figures(moment, calm)
    draw_figures(surface, camera, [*props, *token_figures(moment), *others, *passing])
    if calm and isinstance(moment.event, events.MissileFired):
        paint_marks(surface, camera, marks.line_of_fire(moment.event.start, moment.event.end))
    elif not (calm or plain):
        _draw_flourishes(surface, camera, moment)
    for player in state.racing:
        if player.upside_down and player.colour in figures:
            paint_marks(surface, camera, marks.warning(figures[player.colour].pose.at))


def _trails(
    moment: RaceMoment, trail: Callable[[Colour, Sequence[Point]], list[Mark]]
) -> Iterator[Mark]:
    state = moment.state
    if state.active:
        for path in state.players[state.active].paths:
            yield from trail(state.active, path)
    if isinstance(moment.event, events.Flicked):
        sliding = moment.event.slide.trails.get(moment.event.colour)
        if sliding and (so_far := marks.path_so_far(sliding, moment.time)):
            yield from trail(moment.event.colour, so_far)
    else:
        leaving = (moment.event.at,) if isinstance(moment.event, events.LeftTrack) else ()
        for at in moment.exits + leaving:
            yield from marks.exit_cross(at)


def _draw_flourishes(surface: pygame.Surface, camera: Camera, moment: RaceMoment) -> None:
    time = moment.time
    match moment.event:
        case events.Flicked(slide=slide):
            flourishes.draw_over_a_slide(surface, camera, moment.state.course, slide, time)
        case events.MissileFired() as missile:
            flourishes.draw_smoke(surface, camera, missile, time)
            share = (time - flight_time(missile)) / BURST_TIME
            flourishes.draw_burst(surface, camera, missile.end, share, _BLAST_REACH, theme.FIRE)
        case events.TokenReturned(token) if token.kind is Bonus.DYNAMITE:
            flourishes.draw_burst(
                surface, camera, token.at, time / BURST_TIME, _BLAST_REACH, theme.FIRE
            )
        case events.Finished(colour) as event if colour in moment.state.poses:
            at = moment.state.poses[colour].at
            inks = [*theme.KART.values(), theme.GOLD, theme.WHITE]
            flourishes.draw_burst(
                surface, camera, at, time / duration(event), 1.6 * _BLAST_REACH, inks, 60
            )
