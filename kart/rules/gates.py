"""Gates: passing between two blocks of one colour, where they stand at that moment."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from kart.physics.slide import Slide
from kart.rules.progress import Drive
from kart.rules.state import State
from kart.track.model.pieces import GOLD, Colour, block_names

_WELL_AWAY = 1000.0
"""mm from the start line."""


class GatePass(NamedTuple):
    time: float
    gate: str
    opening: bool
    """The one by which a kart leaves the grid, and the only one that pays nothing."""


def gate_passes(state: State, drive: Drive, slide: Slide) -> Iterator[GatePass]:
    if state.settings.time_trial:
        return
    path = [(time, complex(pose.x, pose.y)) for time, pose, _height, _ease in drive.keyframes]
    for gate in (GOLD, *(gate.colour.value for gate in state.course.track.gates)):
        for count, time in enumerate(_crossings(path, slide, gate)):
            first = gate == GOLD and not count
            yield GatePass(time, gate, first and is_yet_to_open(state, drive.colour))


def is_yet_to_open(state: State, colour: Colour) -> bool:
    """A kart that left the grid beside the gold gate has no opening pass."""
    player = state.players[colour]
    return not player.opened and player.progress < min(_WELL_AWAY, state.course.way.lap / 2)


def _crossings(path: list[tuple[float, complex]], slide: Slide, gate: str) -> Iterator[float]:
    """The kart is followed in the gate's own frame, where the blocks are at 0 and 1."""
    names = block_names(gate)

    def blocks_at(time: float) -> list[complex]:
        poses = (
            slide.trails[n].pose_at(time) if n in slide.trails else slide.poses[n] for n in names
        )
        return [complex(pose.x, pose.y) for pose in poses]

    seen, still = [], slide.trails.keys().isdisjoint(names) and blocks_at(0)
    for time, place in path:
        first, second = still or blocks_at(time)
        seen.append((time, (place - first) / (second - first or 1)))
    for (began, start), (ended, end) in itertools.pairwise(seen):
        if (start.imag > 0) != (end.imag > 0):
            share = start.imag / (start.imag - end.imag)
            if 0 < start.real + (end.real - start.real) * share < 1:
                yield began + (ended - began) * share
