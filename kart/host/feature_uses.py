"""Who took each shortcut and jump of a track in a race, and what that stretch cost them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import mean
from typing import NamedTuple

import numpy as np

from kart.rules import events
from kart.rules.game import RaceMatch
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.track.road.course import Course

_RUN_UP, _RUN_OUT = 200.0, 600.0
"""mm before a ramp and after it, over which a jump is judged."""
_LOOKS = 24
"""At each slide, for whether it is on a branch."""


class Feature(NamedTuple):
    is_a_jump: bool
    number: int
    at: Point
    stretch: tuple[float, float]
    """Its progress within a lap."""


class FeatureUse(NamedTuple):
    """One kart's way over that stretch, in one lap."""

    feature: Feature
    driver: str
    taken: bool
    points: float


def features_of(course: Course) -> list[Feature]:
    features = []
    for number, branch in enumerate(course.way.branches):
        middle = branch.line.pose(sum(branch.line.ends) / 2).at
        features.append(Feature(False, number, middle, (branch.fork, branch.join)))
    for number, ramp in enumerate(course.track.ramps):
        foot = course.way.nearest(ramp.at)
        features.append(Feature(True, number, ramp.at, (foot - _RUN_UP, foot + _RUN_OUT)))
    return features


def uses_in(race: RaceMatch, drivers: dict[Colour, str]) -> Iterator[FeatureUse]:
    course = race.state.course
    features = features_of(course)
    for colour, driver in drivers.items() if features else ():
        reached, taken = _run_of(race, colour)
        for lap in range(race.state.settings.laps):
            for feature in features:
                start, end = np.add(feature.stretch, lap * course.way.lap)
                if end <= reached[-1]:
                    first, last = np.interp((start, end), reached, range(len(reached)))
                    places = taken[feature.is_a_jump, feature.number]
                    took = any(int(first) <= spent < last for spent in places)
                    yield FeatureUse(feature, driver, took, float(last - first))


def points_saved(uses: Sequence[FeatureUse]) -> float | None:
    """By taking it. Each driver is compared with their like; None if none went both ways."""
    savings = []
    for driver in {use.driver for use in uses}:
        took, left = (
            [use.points for use in uses if (use.driver, use.taken) == (driver, taken)]
            for taken in (True, False)
        )
        savings += [mean(left) - mean(took)] if took and left else []
    return mean(savings) if savings else None


def _run_of(
    race: RaceMatch, colour: Colour
) -> tuple[list[float], dict[tuple[bool, int], list[int]]]:
    """The most progress after each flick or steer, and at which of those it took each feature."""
    reached, taken = [race.states[0].players[colour].progress], defaultdict(list)
    way = race.state.course.way
    for index, after in enumerate(race.states[1:]):
        for state, event in race.told(index):
            if isinstance(event, events.Flicked | events.Steered) and event.colour == colour:
                trail = (
                    event.slide.trails.get(colour) if isinstance(event, events.Flicked) else None
                )
                if trail:
                    path = [
                        trail.pose_at(trail.end.time * n / _LOOKS).at for n in range(_LOOKS + 1)
                    ]
                    fixes = way.follow(path, state.players[colour].progress)
                    on = {
                        way.branch_at(at, fix.progress)
                        for at, fix in zip(path, fixes, strict=False)
                    }
                    used = [(False, n) for n, branch in enumerate(way.branches) if branch in on]
                    for key in (*used, *((True, flight.ramp) for flight in trail.flights)):
                        taken[key].append(len(reached) - 1)
                reached.append(max(reached[-1] + 1e-6, after.players[colour].progress))
    return reached, taken
