"""What a game brings to the screens that all games share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import pygame

from kart.host.host import Host
from kart.host.recordings import Recording
from kart.host.seats import Seat
from kart.telling import names
from kart.track.model.pieces import Colour
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command
from kart.ui.widgets.screen import Screen


@dataclass(frozen=True)
class Framing:
    """What a film shows of a kart race."""

    upright: bool = False
    followed: Colour | None = None
    span: float | None = None
    """mm of the table across the picture's shorter side. By default, the whole table."""
    trails: bool = False
    plain: bool = False
    """For a GIF, where each pixel that changes must be stored: no flourishes, and no panning."""


class Places(NamedTuple):
    """Where a recording's table lies, and what lies over it."""

    whole: Box
    framed: Box
    """The table's own edges come no further in than this."""
    clear: Box
    """Nothing covers the table here."""
    lap: Box
    strip: Box
    bubble: Box
    """Words and cards stand on the foot of this."""


class ReplayTable(ABC):
    """A recording's table, in the viewer or in a film."""

    shape = 0.56
    """Its height, as a share of its width."""
    has_a_camera = False
    """If so, it paints all of the picture, and has a small map."""

    def __init__(self, seats: Iterable[Seat]) -> None:
        self.seats = {str(seat.colour): seat for seat in seats}

    def name(self, colour: str) -> str:
        return names.name_among(self.seats.values(), colour)

    @property
    def framing(self) -> Framing:
        """As the viewer has it."""
        return Framing()

    def cut(self) -> None:
        """The film jumps to another part of the race."""
        return

    def handle(self, event: pygame.Event, screen: Screen) -> None:
        return

    def update(self, seconds: float, moment: Any) -> bool:
        """True if the picture changes, though the moment doesn't."""
        return False

    @abstractmethod
    def draw(self, screen: Screen, places: Places, moment: Any, actions: int) -> None:
        """`actions` have been shown to their end."""

    @abstractmethod
    def draw_standings(self, screen: Screen, places: Places, state: Any, label: str = "") -> None:
        """`label` takes the place of the lap or the round."""

    def draw_words(self, screen: Screen, places: Places, moment: Any, may_notify: bool) -> None:
        """What is happening. If it may, it shows the window's notice there instead."""
        return

    def draw_map(self, screen: Screen, box: Box, moment: Any) -> None:
        return

    def commands(self) -> list[Command]:
        return []


class Frontend(ABC):
    chart: Callable[[Recording, int, int, int], pygame.Surface] | None = None

    @abstractmethod
    def scene(self, navigator: Navigator, host: Host) -> Scene: ...

    @abstractmethod
    def replay_table(self, recording: Recording, film: Framing | None = None) -> ReplayTable: ...

    @abstractmethod
    def draw_picture(self, screen: Screen, box: Box, plan: Any) -> None:
        """A small one, for a list."""
