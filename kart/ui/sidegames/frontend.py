"""A side game's part in the window, made from its table."""

from abc import abstractmethod
from typing import ClassVar

from kart.host.host import Host
from kart.host.recordings import Recording
from kart.telling.book import Page
from kart.ui.navigator import Navigator
from kart.ui.play.frontend import Framing, Frontend
from kart.ui.sidegames.scene import SideScene
from kart.ui.sidegames.table import SideTable


class SideFrontend(Frontend):
    table: ClassVar[type[SideTable]]

    @abstractmethod
    def pages(self) -> list[Page]: ...

    def scene(self, navigator: Navigator, host: Host) -> SideScene:
        return SideScene(navigator, host, self.table(host.plan.seats), self.pages)

    def replay_table(self, recording: Recording, film: Framing | None = None) -> SideTable:
        return self.table(recording.plan.seats)
