"""What is worth finding again in a recording, and where each kart went."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from kart.host.recordings import Recording
from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import Path, State
from kart.track.pieces import Colour


class Kind(Enum):
    LAP = auto()
    OVERTAKE = auto()
    HIT = auto()
    FALL = auto()


class Highlight(NamedTuple):
    action: int
    """How many actions come before it."""
    kind: Kind
    colour: Colour


class Stroke(NamedTuple):
    action: int
    colour: Colour
    path: Path


def highlights(recording: Recording) -> list[Highlight]:
    story = recording.story
    return [
        Highlight(index, kind, colour)
        for index, step in enumerate(story.steps)
        for event in step.events
        for kind, colour in _notable(event, story.states[index], story.states[index + 1])
    ]


def _notable(event: Event, before: State, after: State) -> Iterator[tuple[Kind, Colour]]:
    match event:
        case events.LapCompleted(colour):
            yield Kind.LAP, colour
        case events.Flicked(colour):
            passed = set(before.ahead_of(colour)) - set(
                after.standings[: after.standings.index(colour)]
            )
            if any(before.players[other].moved for other in passed):
                yield Kind.OVERTAKE, colour
        case events.SpunAround(colour) | events.Flipped(colour):
            yield Kind.HIT, colour
        case events.MissileFired(hit=hit) if hit:
            yield Kind.HIT, hit
        case events.LeftTrack(colour) | events.Rescued(colour):
            yield Kind.FALL, colour


def strokes(recording: Recording) -> list[Stroke]:
    return [
        Stroke(index, event.colour, event.path)
        for index, step in enumerate(recording.story.steps)
        for event in step.events
        if isinstance(event, events.Drove)
    ]
