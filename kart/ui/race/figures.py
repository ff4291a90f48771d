"""Each player's race in figures, for the podium."""

from collections.abc import Sequence
from typing import NamedTuple

from kart.rules import events
from kart.rules.events import Event, Flicked
from kart.rules.state import State
from kart.track.pieces import Colour


class Figures(NamedTuple):
    flicks: int
    hits: int
    """With missiles."""
    best: tuple[State, Flicked] | None
    gain: float
    """mm along the road, by the best flick that stayed on it."""


def figures_of(history: Sequence[tuple[State, Event]], colour: Colour) -> Figures:
    flicks: list[tuple[State, Flicked]] = []
    gains: list[float] = []
    own = False
    for state, event in history:
        match event:
            case events.Flicked(flicker):
                own = flicker == colour
                flicks, gains = flicks + [(state, event)] * own, gains + [0.0] * own
            case events.Progressed(progress) if own and not gains[-1] and colour in dict(progress):
                gains[-1] = dict(progress)[colour] - state.players[colour].progress
            case events.LeftTrack(left) if own and left == colour:
                gains[-1], own = 0.0, False
    hits = sum(
        isinstance(e, events.MissileFired) and e.colour == colour and bool(e.hit)
        for _, e in history
    )
    gain = max(gains, default=0.0)
    return Figures(len(flicks), hits, flicks[gains.index(gain)] if gain > 0 else None, gain)
