"""For how long each event of a race is shown."""

import math

from kart.rules import events
from kart.rules.events import Event

FALL_TIME = 0.45
BURST_TIME = 0.5
DEALING, TURNING = 0.3, 0.3
FACE_DOWN_TIME = DEALING + TURNING
"""s of the reveal before the cards lie face up."""
_CUE_TIME = 0.7
_SETTLE_TIME = 0.12
_MISSILE_SPEED = 1100.0
"""mm/s."""
_DURATIONS: dict[type, float] = {
    events.CardsRevealed: 2.0,
    events.Steered: 0.3,
    events.SpunAround: 0.9,
    events.Flipped: 0.9,
    events.Righted: 0.6,
    events.PutBack: 0.55,
    events.LeftTrack: 0.8,
    events.Rescued: 0.8,
    events.CameDownOn: 0.8,
    events.PointsLost: 0.8,
    events.PointOwed: 0.8,
    events.BonusDrawn: 0.6,
    events.BonusStolen: 1.0,
    events.CardDiscarded: 0.7,
    events.TokenLaid: 0.6,
    events.TokenReturned: BURST_TIME,
    events.AbilityUsed: 0.9,
    events.Punctured: 1.0,
    events.OrderChanged: 0.9,
    events.LapCompleted: _CUE_TIME,
    events.Finished: 1.5,
}


def duration(event: Event) -> float:
    """Seconds for which it is shown."""
    if isinstance(event, events.Flicked):
        ends = [trail.end.time + FALL_TIME * trail.fell for trail in event.slide.trails.values()]
        return max(ends, default=0) + _SETTLE_TIME
    if isinstance(event, events.FlickSettled):
        return _CUE_TIME * bool(event.passed)
    if isinstance(event, events.MissileFired):
        return flight_time(event) + (BURST_TIME if event.hit else 0)
    return _DURATIONS.get(type(event), 0.0)


def flight_time(missile: events.MissileFired) -> float:
    return min(1.2, max(0.35, math.dist(missile.start, missile.end) / _MISSILE_SPEED))
