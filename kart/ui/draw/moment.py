"""One instant of a race, and its picture: a function of (surface, moment, camera)."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import pygame

from kart.physics.slide import Trail
from kart.rules import events
from kart.rules.events import Event
from kart.rules.evolve import evolve
from kart.rules.state import State
from kart.track.pose import Point, ahead, bearing, blend
from kart.ui.draw import marks
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import Figure, draw_figures, draw_gates, figures_of, fixed_figures

FALL_TIME = 0.45
STEER_TIME = 0.3
CARRY_TIME = 0.55
_FALL_DEPTH = 260.0
_FALL_DRIFT = 55.0
_CARRY_HEIGHT = 90.0


@dataclass(frozen=True)
class Moment:
    state: State
    """Before the event."""
    event: Event | None = None
    time: float = 0.0
    """Seconds into the event."""
    trails: tuple[Trail, ...] = ()
    """Where the active kart has been in this turn."""
    exits: tuple[Point, ...] = ()
    """Where karts left the track in the latest flick."""

    def after(self, event: Event) -> "Moment":
        trails, exits = self.trails, self.exits
        match event:
            case events.Flicked(colour=colour, slide=slide):
                trails += (slide.trails[colour],) if colour in slide.trails else ()
                exits = ()
            case events.LeftTrack(at=at):
                exits += (at,)
            case events.TurnEnded() | events.RaceEnded():
                trails = ()
        return Moment(evolve(self.state, event), trails=trails, exits=exits)


def figures_at(moment: Moment) -> dict[str, Figure]:
    """Each piece as it looks at that moment. One that has fallen from the table is left out."""
    state, time = moment.state, moment.time
    figures = figures_of(state.course, state.poses)
    gone = {name for name, pose in state.poses.items() if not state.course.ground.holds(pose.at)}
    match moment.event:
        case events.Flicked(slide=slide):
            for name, trail in slide.trails.items():
                figures[name] = _sliding(figures[name], trail, time)
        case events.Steered(colour=name, pose=pose):
            share = _eased(time / STEER_TIME)
            figures[name] = replace(figures[name], pose=blend(figures[name].pose, pose, share))
        case events.PutBack(piece=name, pose=pose):
            share = _eased(time / CARRY_TIME)
            figures[name] = replace(
                figures[name],
                pose=blend(figures[name].pose, pose, share),
                lift=_CARRY_HEIGHT * math.sin(math.pi * share),
                opacity=min(1, 3 * share) if name in gone else 1,
            )
            gone.discard(name)
    return {name: figure for name, figure in figures.items() if name not in gone}


def draw_on_table(
    surface: pygame.Surface,
    camera: Camera,
    moment: Moment,
    under_pieces: Callable[[], None] = lambda: None,
) -> None:
    """Everything but the still table."""
    state = moment.state
    figures = figures_at(moment)
    poses = {**state.poses, **{name: figure.pose for name, figure in figures.items()}}
    draw_figures(surface, camera, list(fixed_figures(state.course)))
    if state.active:
        for trail in moment.trails:
            marks.draw_trail(surface, camera, state.active, trail, math.inf)
    if isinstance(moment.event, events.Flicked):
        if sliding := moment.event.slide.trails.get(moment.event.colour):
            marks.draw_trail(surface, camera, moment.event.colour, sliding, moment.time)
    else:
        leaving = (moment.event.at,) if isinstance(moment.event, events.LeftTrack) else ()
        for at in moment.exits + leaving:
            marks.draw_exit(surface, camera, at)
    draw_gates(surface, camera, state.course, poses)
    under_pieces()
    draw_figures(surface, camera, list(figures.values()))


def _sliding(figure: Figure, trail: Trail, time: float) -> Figure:
    pose = trail.pose_at(time)
    if not trail.fell or time <= trail.end.time:
        return replace(figure, pose=pose)
    share = min(1, (time - trail.end.time) / FALL_TIME)
    onwards = bearing(trail.keyframes[max(0, len(trail.keyframes) - 3)].pose.at, pose.at)
    x, y = ahead(pose.at, onwards, _FALL_DRIFT * math.sqrt(share))
    tumbled = replace(pose, x=x, y=y, heading=pose.heading + 120 * share)
    return replace(figure, pose=tumbled, lift=-_FALL_DEPTH * share, opacity=1 - share**2)


def _eased(share: float) -> float:
    share = max(0, min(1, share))
    return share * share * (3 - 2 * share)
