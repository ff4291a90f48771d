"""One instant of a race, and its picture: a function of (surface, moment, camera)."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import lru_cache

import pygame
from immutabledict import immutabledict

from kart.physics.slide import Trail
from kart.rules import events
from kart.rules.kit import Bonus
from kart.telling.race.script import RaceMoment
from kart.telling.race.skids import skids_of
from kart.telling.race.timing import BURST_TIME, FALL_TIME, duration, flight_time
from kart.track.course import Course
from kart.track.pose import Pose, ahead, bearing, blend
from kart.ui import theme
from kart.ui.draw import effects, flourishes, marks
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import (
    Figure,
    draw_figures,
    draw_gates,
    figures_of,
    fixed_figures,
    token_figure,
)
from kart.ui.preferences import PREFERENCES

_LAST_MOMENT = 0.05
"""Seconds before a fall that give its direction."""
_BLAST_REACH = 110.0
_FALL_DEPTH = 260.0
_FALL_DRIFT = 55.0
_CARRY_HEIGHT = 90.0
_JUMP_LIFT = 3.0
"""Heights are drawn this many times greater, to be seen from above."""


def figures_at(moment: RaceMoment) -> dict[str, Figure]:
    """Each piece as it looks at that moment. One that has fallen from the table is left out."""
    state, time = moment.state, moment.time
    standing, fallen = _at_rest(state.course, state.poses)
    figures, gone = dict(standing), set(fallen)
    for player in state.racing:
        figures[player.colour] = _side_up(figures[player.colour], player.upside_down)
    share = _eased(time / (duration(moment.event) or 1)) if moment.event else 0
    share = 1 if PREFERENCES.reduce_motion else share
    match moment.event:
        case events.Flicked(slide=slide):
            for name, trail in slide.trails.items():
                figures[name] = _sliding(figures[name], trail, time)
        case events.Steered(colour=name, pose=pose):
            figures[name] = replace(figures[name], pose=blend(figures[name].pose, pose, share))
        case events.SpunAround(colour=name, pose=pose):
            pose = blend(figures[name].pose, pose, share)
            figures[name] = replace(
                figures[name], pose=replace(pose, heading=pose.heading + 360 * share)
            )
        case events.Flipped(colour=name):
            figures[name] = _rolling(figures[name], figures[name].pose, share, upside_down=True)
        case events.Righted(colour=name, pose=pose):
            figures[name] = _rolling(figures[name], pose, share, upside_down=False)
        case events.PutBack(piece=name, pose=pose):
            opacity = min(1, 3 * share) if name in gone else 1
            figures[name] = replace(_carried(figures[name], pose, share), opacity=opacity)
            gone.discard(name)
    return {name: figure for name, figure in figures.items() if name not in gone}


@lru_cache(maxsize=2)
def _at_rest(
    course: Course, poses: immutabledict[str, Pose]
) -> tuple[dict[str, Figure], list[str]]:
    fallen = [name for name, pose in poses.items() if not course.ground.holds(pose.at)]
    return figures_of(course, poses), fallen


def scenery_at(moment: RaceMoment) -> dict[str, Figure]:
    """The props and blocks that stand still."""
    standing, _fallen = _at_rest(moment.state.course, moment.state.poses)
    return {
        name: figure
        for name, figure in figures_at(moment).items()
        if figure is standing[name] and name not in moment.state.players
    }


def _passing_figures(moment: RaceMoment) -> list[Figure]:
    match moment.event:
        case events.TokenLaid(token=token) | events.TokenReturned(token) if (
            PREFERENCES.reduce_motion
        ):
            return [token_figure(token)]
        case _ if PREFERENCES.reduce_motion:
            return []
        case events.MissileFired() as missile:
            return [effects.missile_figure(missile, moment.time)]
        case events.TokenReturned(token):
            return [effects.burst_of(token, moment.time)]
        case events.TokenLaid(token=token):
            falling = 1 - _eased(2 * moment.time / duration(moment.event))
            return [replace(token_figure(token), lift=2 * _CARRY_HEIGHT * falling)]
    return []


def draw_on_table(
    surface: pygame.Surface,
    camera: Camera,
    moment: RaceMoment,
    under_pieces: Callable[[], None] = lambda: None,
    drawn: Collection[str] | None = None,
) -> None:
    """Everything but the still table. `drawn` pieces are already on it, as are the fixed things."""
    state = moment.state
    figures = figures_at(moment)
    poses = {**state.poses, **{name: figure.pose for name, figure in figures.items()}}
    if not PREFERENCES.reduce_motion:
        fresh = (
            skids_of(state.course, moment.event, moment.time)
            if isinstance(moment.event, events.Flicked)
            else ()
        )
        flourishes.draw_skids(surface, camera, [*moment.skids, *fresh])
    if drawn is None:
        draw_figures(surface, camera, list(fixed_figures(state.course)))
    if state.active:
        for path in state.players[state.active].paths:
            marks.draw_path(surface, camera, state.active, path)
    if isinstance(moment.event, events.Flicked):
        if sliding := moment.event.slide.trails.get(moment.event.colour):
            marks.draw_trail(surface, camera, moment.event.colour, sliding, moment.time)
    else:
        leaving = (moment.event.at,) if isinstance(moment.event, events.LeftTrack) else ()
        for at in moment.exits + leaving:
            marks.draw_exit(surface, camera, at)
    draw_gates(surface, camera, state.course, poses)
    under_pieces()
    spent = moment.event.token if isinstance(moment.event, events.TokenReturned) else None
    draw_figures(surface, camera, [token_figure(t) for t in state.tokens if t != spent])
    left = [figure for name, figure in figures.items() if name not in (drawn or ())]
    draw_figures(surface, camera, [*left, *_passing_figures(moment)])
    _draw_flourishes(surface, camera, moment)
    for player in state.racing:
        if player.upside_down and player.colour in figures:
            marks.draw_warning(surface, camera, figures[player.colour].pose.at)


def _draw_flourishes(surface: pygame.Surface, camera: Camera, moment: RaceMoment) -> None:
    time = moment.time
    match moment.event:
        case events.MissileFired(start=start, end=end) if PREFERENCES.reduce_motion:
            marks.draw_line_of_fire(surface, camera, start, end)
        case _ if PREFERENCES.reduce_motion:
            pass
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
            at, inks = (
                moment.state.poses[colour].at,
                [*theme.KART.values(), theme.GOLD, theme.WHITE],
            )
            flourishes.draw_burst(
                surface, camera, at, time / duration(event), 1.6 * _BLAST_REACH, inks, 60
            )


def _sliding(figure: Figure, trail: Trail, time: float) -> Figure:
    pose = trail.pose_at(time)
    if not trail.fell or time <= trail.end.time:
        return replace(figure, pose=pose, lift=_JUMP_LIFT * trail.height_at(time))
    share = 1 if PREFERENCES.reduce_motion else min(1, (time - trail.end.time) / FALL_TIME)
    onwards = bearing(trail.pose_at(trail.end.time - _LAST_MOMENT).at, pose.at)
    x, y = ahead(pose.at, onwards, _FALL_DRIFT * math.sqrt(share))
    tumbled = replace(pose, x=x, y=y, heading=pose.heading + 120 * share)
    if figure.art.startswith("karts/") and share > 0.3:
        figure = _side_up(figure, upside_down=share < 0.8)
    return replace(figure, pose=tumbled, lift=-_FALL_DEPTH * share, opacity=1 - share**2)


def _carried(figure: Figure, to: Pose, share: float) -> Figure:
    lift = _CARRY_HEIGHT * math.sin(math.pi * share)
    return replace(figure, pose=blend(figure.pose, to, share), lift=lift)


def _rolling(figure: Figure, to: Pose, share: float, upside_down: bool) -> Figure:
    """Seen from above, a kart that rolls over narrows and widens again."""
    figure = _side_up(figure, upside_down) if share > 0.5 else figure
    breadth = max(0.15, abs(math.cos(math.pi * share)))
    return replace(_carried(figure, to, share), stretch=(1, breadth))


def _side_up(kart: Figure, upside_down: bool) -> Figure:
    upright = kart.art.removesuffix("_upside_down")
    art = f"{upright}_upside_down" if upside_down else upright
    return kart if art == kart.art else replace(kart, art=art)


def _eased(share: float) -> float:
    share = max(0, min(1, share))
    return share * share * (3 - 2 * share)
