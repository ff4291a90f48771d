"""A lap alone, or a race of bots, on the track that is being edited."""

from collections.abc import Callable
from functools import partial

from kart.host.host import Host
from kart.language import _
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.race.scene import RaceScene
from kart.ui.widgets.controls import Command


class TestDriveScene(RaceScene):
    def __init__(
        self,
        navigator: Navigator,
        host: Host,
        editor: Scene,
        show: Callable[[Scene], object],
    ) -> None:
        super().__init__(navigator, host)
        self._editor, self._back = editor, partial(show, editor)

    def before_leaving(self, leave: Callable[[], object]) -> None:
        self._back()
        self._editor.before_leaving(leave)

    def abandon(self) -> None:
        self._editor.abandon()
        self.close()

    @property
    def _trial(self) -> None:
        """There is no best run to beat, or to keep."""

    def _menu_button(self) -> Command:
        return Command(
            "editor", _("Editor"), self._back, ["f5", "escape"], _("Back to the editor.")
        )

    def _ways_on(self) -> list[Command]:
        return [Command("editor", _("Back to the editor"), self._back, keys=("f5", "escape"))]
