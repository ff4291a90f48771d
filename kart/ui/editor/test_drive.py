"""Driving the track that is being edited, or watching bots race on it. The editor waits behind."""

from collections.abc import Callable

from kart.host.host import Host
from kart.language import _
from kart.ui.navigator import Navigator
from kart.ui.race.scene import RaceScene
from kart.ui.race.trial.scene import TrialScene
from kart.ui.widgets.controls import Command

_BACK = ("f5", "escape")


class TestDriveScene(TrialScene):
    def __init__(self, navigator: Navigator, host: Host, back: Callable[[], object]) -> None:
        super().__init__(navigator, host)
        self._back, self._start, self._is_aided = back, host.match.up_to(0), self._trial.aided

    def _restart(self) -> None:
        """From where this one began."""
        self._navigator.test_drive(Host(self._plan, self._start.up_to(0), aided=self._is_aided))

    def _corner(self) -> list[Command]:
        """There is no room for the aids, and with none the run counts."""
        retry, *_aids, _menu = super()._corner()
        state, colour = self.viewer.state, self._plan.seats[0].colour
        puzzle = Command(
            "puzzle",
            _("Make a puzzle"),
            lambda: self._navigator.make_a_puzzle(state, colour),
            icon="icons/plus",
        )
        return [
            retry,
            *[puzzle] * bool(self.viewer.mover),
            Command("editor", _("Editor"), self._back, _BACK),
        ]

    def _ways_to_leave(self) -> list[Command]:
        return [Command("editor", _("Back to the editor"), self._back, _BACK)]


class BotRaceScene(RaceScene):
    def __init__(self, navigator: Navigator, host: Host, back: Callable[[], object]) -> None:
        super().__init__(navigator, host)
        self._back = back

    def _menu_button(self) -> Command:
        return Command("editor", _("Editor"), self._back, _BACK)

    def _ways_on(self) -> list[Command]:
        return [Command("editor", _("Back to the editor"), self._back, _BACK)]
