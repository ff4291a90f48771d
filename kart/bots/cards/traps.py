"""Where to lay oil and dynamite: on the lines that rivals will drive, and not on one's own."""

from collections.abc import Sequence

import numpy as np
import shapely

from kart.bots.bot import player_of
from kart.bots.maps.roadmap import roadmap_of
from kart.bots.maps.terrain import as_laid_out
from kart.rules.actions import Action, PlayDynamite, PlayOil
from kart.rules.state import Path, Player, State
from kart.rules.tokens import DYNAMITE_REACH
from kart.rules.view import View
from kart.track.geometry.arrays import Numbers, Points, corners_of
from kart.track.geometry.pose import Point

_SPACING = 14.0
"""mm between the spots that are tried."""
_RINGS = np.outer((42, 57, DYNAMITE_REACH - 2), np.exp(2j * np.pi * np.arange(24) / 24)).ravel()
_ON_A_LINE = 45.0
"""mm from a kart's line within which a token is in its way."""
_OWN_WAY, _EVERY = 400.0, 3
_TOO_CLOSE, _CORNERED = 50.0, 1.0
"""mm from a rival within which it can hardly go round a token, and the passes that it is worth."""
_WORTH_LAYING: dict[type[PlayDynamite | PlayOil], float] = {PlayDynamite: 1.2, PlayOil: 0.9}
"""Passes by each rival. With fewer, it waits. Rivals go round dynamite with more care."""


def trap(view: View) -> Action | None:
    """Lay oil or dynamite, if that is free and there is a good place for it."""
    state, player = view.state, view.players[player_of(view)]
    rivals = [each for each in state.racing if each is not player]
    for kind, least in _WORTH_LAYING.items() if rivals else ():
        if (option := view.options.get(kind)) and option.area and not option.cost:
            spots = _spots_for(kind, state.poses[player.colour].at, player.paths)
            passes = [_passes(state, each, spots, state.to_go(each.colour)) for each in rivals]
            worth = np.mean(passes, axis=0) * (_passes(state, player, spots, _OWN_WAY) < 0.5)
            # The lit area takes long to work out, so it is asked last.
            if len(good := np.flatnonzero(worth > least)):
                spots = spots[good[np.argsort(-worth[good], kind="stable")]]
                for spot in spots[
                    shapely.contains_xy(option.area.geometry, spots.real, spots.imag)
                ]:
                    return kind(float(spot.real), float(spot.imag))
    return None


def _spots_for(kind: type[Action], at: Point, paths: Sequence[Path]) -> Points:
    """Round the kart, or for oil along the way that it has come."""
    if kind is not PlayOil or not paths:
        return np.asarray(complex(*at) + _RINGS)
    return corners_of(shapely.MultiLineString(paths).segmentize(_SPACING))


def _passes(state: State, player: Player, spots: Points, length: float) -> Numbers:
    """How often that kart will drive over each spot in so many mm, unless it swerves."""
    kart, lap = state.poses[player.colour], state.course.way.lap
    roadmap, at = roadmap_of(as_laid_out(state.course)), complex(*kart.at)
    line = roadmap.way_on(at, player.progress, min(length, lap))[::_EVERY]
    # Only a short part of the line comes near them.
    near = np.flatnonzero(
        abs(line - spots.mean()) < abs(spots - spots.mean()).max() + 2 * _ON_A_LINE
    )
    if not len(near := near[near > 0]):
        return np.zeros(len(spots))
    gaps = abs(spots[:, None] - line[near])
    laps = np.ceil((length - near[gaps.argmin(axis=1)] * _EVERY * roadmap.spacing) / lap)
    cornered = _CORNERED * (abs(spots - at) < _TOO_CLOSE)
    return np.asarray(np.exp(-((gaps.min(axis=1) / _ON_A_LINE) ** 2)) * (laps + cornered))
