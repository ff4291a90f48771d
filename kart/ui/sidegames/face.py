"""A side game's face, made from its table and its script."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from kart.host.recordings import Recording
from kart.host.sitting import Sitting
from kart.match.game import Game
from kart.track.pieces import Colour
from kart.ui.navigator import Navigator
from kart.ui.play.face import Face, Mark, Stage
from kart.ui.play.log import Entry
from kart.ui.sidegames.moment import Moment, Script, SidePlayback
from kart.ui.sidegames.scene import SideScene, SideSession
from kart.ui.sidegames.table import SideTable
from kart.ui.widgets.book import Page
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


class SideStage(Stage):
    def __init__(self, recording: Recording, face: "SideFace") -> None:
        super().__init__(recording)
        self._face, self._table = face, face.table(lambda: self.seats)

    def draw(self, screen: Screen, box: Box, moment: Moment[Any], actions: int) -> None:
        self._table.draw(screen, box, moment, None)

    def draw_header(self, screen: Screen, box: Box, state: Any, status: str) -> None:
        self._table.draw_header(screen, box, self._face.title(None), state, status)

    def draw_standings(self, screen: Screen, box: Box, state: Any) -> Box:
        return self._table.draw_standings(screen, box, state)

    def draw_badge(self, screen: Screen, box: Box, state: Any, colour: Colour) -> None:
        screen.art(self._table.piece.format(colour), box)

    def log(self, newest_first: Iterable[tuple[Any, Any]]) -> Iterator[Entry]:
        return self._table.log(newest_first)


class SideFace(Face):
    game: ClassVar[Game[Any, Any, Any, Any]]
    script: ClassVar[Script]
    table: ClassVar[type[SideTable]]
    marked: ClassVar[Sequence[type]]
    """The kind of event in each lane of the timeline."""
    secret_hands = False

    @property
    def piece(self) -> str:
        return self.table.piece

    @abstractmethod
    def blurb(self) -> str: ...

    @abstractmethod
    def pages(self) -> Sequence[Page]: ...

    def scene(self, navigator: Navigator, sitting: Sitting[Any]) -> SideScene:
        session = SideSession(sitting, self.script, self.secret_hands)
        return SideScene(
            navigator,
            session,
            self.table(lambda: session.seats),
            lambda: self.title(None),
            self.pages,
        )

    def playback(self, state: Any, audible: bool) -> SidePlayback:
        return SidePlayback(Moment(self.script, state), audible)

    def stage(self, recording: Recording, for_a_film: bool = False) -> SideStage:
        return SideStage(recording, self)

    def marks(self, recording: Recording) -> Iterator[Mark]:
        for index, step in enumerate(recording.story.steps):
            for event in (event for event in step.events if type(event) in self.marked):
                yield Mark(index, self.marked.index(type(event)), event.colour)
