"""Where a run gained and lost its points against another."""

from collections.abc import Sequence

import numpy as np

from kart.host.time_trial import GhostMove
from kart.track.geometry.arrays import Numbers

SECTORS = 4
"""Equal parts of a lap."""


def points_lost(
    run: Sequence[GhostMove], other: Sequence[GhostMove], lap: float, laps: int
) -> list[int]:
    """In each sector, over all the laps. They add up to the difference of the scores."""
    ends = np.arange(laps * SECTORS + 1) * lap / SECTORS
    lost = (
        np.diff(_scores_at(run, ends) - _scores_at(other, ends)).reshape(laps, SECTORS).sum(axis=0)
    )
    return [int(points) for points in np.diff(np.cumsum(lost).round(), prepend=0)]


def _scores_at(run: Sequence[GhostMove], progresses: Numbers) -> Numbers:
    """A move's cost is spread over the road that it gained, if it gained any."""
    reached = np.maximum.accumulate([move.progress for move in run]).clip(0, progresses[-1])
    scores = np.interp(
        progresses, reached + np.arange(len(run)) * 1e-6, [move.score for move in run]
    )
    scores[[0, -1]] = 0, run[-1].score
    return np.asarray(scores)
