"""Gates: passing between two blocks of one colour, where they stand at that moment."""

import itertools
from collections.abc import Iterator

from kart.physics.slide import Slide
from kart.rules.progress import Drive
from kart.rules.state import State
from kart.track.pieces import GOLD, block_names


def gates_passed(state: State, drive: Drive, slide: Slide) -> Iterator[tuple[float, str]]:
    """When, and which. A gate pays once a flick; the gold one only after the first half lap."""
    half_lap = state.course.way.lap / 2
    gates = (GOLD, *(gate.colour.value for gate in state.course.track.gates))
    for gate in () if state.settings.time_trial else gates:
        for time in _crossings(drive, slide, gate):
            if gate != GOLD or drive.progress_at(time) >= half_lap:
                yield time, gate
                break


def _crossings(drive: Drive, slide: Slide, gate: str) -> Iterator[float]:
    """The kart is followed in the gate's own frame, where the blocks are at 0 and 1."""

    names = block_names(gate)

    def blocks_at(time: float) -> list[complex]:
        poses = (
            slide.trails[n].pose_at(time) if n in slide.trails else slide.poses[n] for n in names
        )
        return [complex(pose.x, pose.y) for pose in poses]

    seen, still = [], slide.trails.keys().isdisjoint(names) and blocks_at(0)
    for time, pose, _height, _ease in drive.keyframes:
        first, second = still or blocks_at(time)
        seen.append((time, (complex(pose.x, pose.y) - first) / (second - first or 1)))
    for (began, start), (ended, end) in itertools.pairwise(seen):
        if (start.imag > 0) != (end.imag > 0):
            share = start.imag / (start.imag - end.imag)
            if 0 < start.real + (end.real - start.real) * share < 1:
                yield began + (ended - began) * share
