"""Where each drawing is at one instant of a race. If `calm`, only a slide is shown moving."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from immutabledict import immutabledict

from kart.physics.slide import Trail
from kart.rules import events
from kart.telling.race.script import RaceMoment
from kart.telling.race.table import effects
from kart.telling.race.table.knocks import wobble_at
from kart.telling.race.table.pieces import Figure, figures_of, token_figure
from kart.telling.race.timing import FALL_TIME, duration
from kart.track.geometry.pose import Point, Pose, ahead, bearing, blend
from kart.track.road.course import Course

_LAST_MOMENT = 0.05
"""Seconds before a fall that give its direction."""
_FALL_DEPTH = 260.0
_FALL_DRIFT = 55.0
_CARRY_HEIGHT = 90.0
_JUMP_LIFT = 3.0
"""Heights are drawn this many times greater, to be seen from above."""


def figures_at(moment: RaceMoment, calm: bool = False) -> Mapping[str, Figure]:
    """Each piece as it looks at that moment. One that has fallen from the table is left out."""
    return _figures_at(moment, calm)


@lru_cache(maxsize=2)
def _figures_at(moment: RaceMoment, calm: bool) -> dict[str, Figure]:
    state, time = moment.state, moment.time
    standing, fallen = _at_rest(state.course, state.poses)
    figures, gone = dict(standing), set(fallen)
    for player in state.racing:
        figures[player.colour] = _side_up(figures[player.colour], player.upside_down)
    share = _eased(time / (duration(moment.event) or 1)) if moment.event else 0
    share, wobbles = (1, {}) if calm else (share, wobble_at(moment))
    match moment.event:
        case events.Flicked(slide=slide):
            for name, trail in slide.trails.items():
                figures[name] = _sliding(figures[name], trail, time, calm)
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
    trails = moment.event.slide.trails if isinstance(moment.event, events.Flicked) else {}
    standing = standing | {name: figures[name] for name in trails if trails[name].end.time <= time}
    return {
        name: figure
        if figure is standing[name] and name not in wobbles
        else _in_motion(figure, standing[name], wobbles.get(name))
        for name, figure in figures.items()
        if name not in gone
    }


def _in_motion(figure: Figure, at_rest: Figure, wobble: Point | None) -> Figure:
    if figure.pose is not at_rest.pose:
        figure = replace(figure, moving=True)
    if wobble:
        pose = figure.pose
        figure = replace(figure, pose=Pose(pose.x + wobble[0], pose.y + wobble[1], pose.heading))
    return figure


@lru_cache(maxsize=2)
def _at_rest(
    course: Course, poses: immutabledict[str, Pose]
) -> tuple[dict[str, Figure], list[str]]:
    moved = (name for name, pose in poses.items() if pose != course.layout.get(name))
    fallen = [name for name in moved if not course.ground.holds(poses[name].at)]
    return figures_of(course, poses), fallen


def token_figures(moment: RaceMoment) -> list[Figure]:
    spent = moment.event.token if isinstance(moment.event, events.TokenReturned) else None
    return [token_figure(token) for token in moment.state.tokens if token != spent]


def passing_figures(moment: RaceMoment, calm: bool = False) -> list[Figure]:
    match moment.event:
        case events.TokenLaid(token=token) | events.TokenReturned(token) if calm:
            return [token_figure(token)]
        case _ if calm:
            return []
        case events.MissileFired() as missile:
            return [effects.missile_figure(missile, moment.time)]
        case events.TokenReturned(token):
            return [effects.burst_of(token, moment.time)]
        case events.TokenLaid(token=token):
            falling = 1 - _eased(2 * moment.time / duration(moment.event))
            return [replace(token_figure(token), lift=2 * _CARRY_HEIGHT * falling)]
    return []


def _sliding(figure: Figure, trail: Trail, time: float, calm: bool) -> Figure:
    pose = trail.pose_at(time)
    if not trail.fell or time <= trail.end.time:
        return replace(figure, pose=pose, lift=_JUMP_LIFT * trail.height_at(time))
    share = 1 if calm else min(1, (time - trail.end.time) / FALL_TIME)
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
