"""What the scripts of the side games have in common."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from kart.language import _
from kart.match.game import Event, State
from kart.match.match import AnyMatch
from kart.sidegames.common import Ended
from kart.telling.script import Cue, Highlight, LogLine, Moment, Name, Script
from kart.telling.viewer import Viewer
from kart.track.model.pieces import Colour


class SideScript(Script[State, Event]):
    tells_the_opening = True
    highlighted: ClassVar[Sequence[type]]
    shown: ClassVar[Mapping[type, tuple[float, str]]]
    """The seconds and the sound of each kind of event."""
    secret_hands = False

    @abstractmethod
    def blurb(self) -> str: ...

    @abstractmethod
    def score(self, state: State, colour: Colour) -> tuple[str, str]:
        """How far the player has got, and how they are placed otherwise."""

    def duration(self, event: Event) -> float:
        return self.shown[type(event)][0] if type(event) in self.shown else 0

    def lines(self, state: State, event: Event, name: Name) -> Iterator[LogLine]:
        if isinstance(event, Ended):
            yield LogLine(None, verdict(event.winners, name))

    def cues(self, state: State, event: Event) -> Iterator[Cue]:
        if isinstance(event, Ended) and event.winners:
            yield Cue(0, "finish")
        elif type(event) in self.shown:
            yield Cue(0, self.shown[type(event)][1])

    def hurried(self, moment: Moment[State, Event], pace: float) -> float:
        """Every move has a card or a line to be read, so it gets only some of the pace."""
        return math.sqrt(pace)

    def highlights(self, match: AnyMatch) -> Iterator[Highlight]:
        for index, step in enumerate(match.steps):
            for event in (event for event in step.events if type(event) in self.highlighted):
                yield Highlight(index, self.highlighted.index(type(event)), event.colour)


def status(viewer: Viewer[Any, Any, Any], task: str) -> str:
    """`task` is for a human here who is to move."""
    if (active := viewer.state.active) is None:
        return verdict(viewer.state.winners, viewer.name)
    human = viewer.seats[active].is_human
    text = _("{name} is on the move…") if human else _("{name} is playing…")
    text = _("{name}: {task}") if viewer.mover else text
    return text.format(name=viewer.name(active), task=task)


def verdict(winners: Sequence[Colour], name: Name) -> str:
    text = _("{name} wins!") if len(winners) == 1 else _("A tie: {name}")
    return text.format(name=", ".join(map(name, winners))) if winners else _("Ended early")
