"""Where a scene can send the player. Scenes don't know one another."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from PIL import Image

from kart.career.challenges import Challenge
from kart.career.runs.run import RunChallenge
from kart.career.suggestion import Suggestion
from kart.editor.imports.imports import Imported
from kart.host.championship import Championship
from kart.host.games import AnyPlan
from kart.host.host import Host
from kart.host.recordings import Recording
from kart.host.seats import Plan
from kart.review.findings import Finding
from kart.rules.game import KART
from kart.rules.state import State
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.web.live.party import Party


class Navigator(Protocol):
    @property
    def party(self) -> Party | None:
        """The guests, while there are any."""

    def title(self) -> None: ...

    def garage(self) -> None:
        """The page of the title screen's driver."""

    def challenges(self) -> None:
        """The cups, medals, puzzles and records."""

    def take_on(self, goal: Suggestion) -> None:
        """A lesson or a puzzle, a cup, a medal's time trial, or a day's track."""

    def quick_race(self) -> None: ...

    def set_up(self, game: str = KART.name) -> None: ...

    def race(self, plan: AnyPlan) -> None: ...

    def championship(self, plan: Plan, championship: Championship) -> None:
        """The table after that race."""

    def library(self) -> None: ...

    def watch(self, path: Path, come_back: bool = False, review: bool = False) -> None:
        """Afterwards comes the library, or else the present screen again."""

    def resume(self, path: Path) -> None: ...

    def take_over(self, recording: Recording, actions: int) -> None: ...

    def try_again(self, recording: Recording, finding: Finding) -> None:
        """Afterwards the present screen comes back."""

    def editor(self, imported: Imported | None = None) -> None: ...

    def photo(self, photo: Image.Image) -> None:
        """Make a track of it."""

    def open_file(self, path: Path) -> None:
        """As if it had been dropped on the window."""

    def lay_the_table(self, plan: Plan) -> None:
        """The players put things on its track, and then race."""

    def race_next(self, track: Track) -> None:
        """Have it chosen when a race is next set up."""

    def test_drive(self, host: Host) -> None:
        """Afterwards the present screen comes back."""

    def send(self, what: RunChallenge | Challenge) -> None:
        """A run, or a puzzle. Afterwards the present screen comes back."""

    def make_a_puzzle(self, state: State, player: Colour) -> None: ...

    def accept(self, received: RunChallenge | Challenge) -> None:
        """Keep it, and start on it."""

    def paste(self) -> None:
        """Take on the challenge that was copied."""

    def lay_a_track(self, job: Callable[[], object]) -> None:
        """Say that a track is being generated, while that job does so."""

    def tell(self, notice: str) -> None:
        """Show a notice for a while, whatever the screen."""

    def quit(self) -> None: ...
