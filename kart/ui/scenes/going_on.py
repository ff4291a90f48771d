"""Going on with a race or a cup that was left."""

from collections.abc import Callable
from dataclasses import dataclass

from kart.career.cups import cup_of
from kart.host.championship import Championship
from kart.host.games import AnyPlan
from kart.host.recordings import Recording
from kart.language import _
from kart.telling.scripts import SCRIPTS
from kart.ui.app import Scene
from kart.ui.widgets.controls import Command
from kart.ui.widgets.menu import draw_menu
from kart.ui.widgets.screen import Screen


def where_it_stands(recording: Recording) -> str:
    """A cup or a championship goes by its own name, and by the race that comes next."""
    plan, series = recording.plan, recording.championship
    if series is None or series.over:
        return SCRIPTS[plan.game].progress(plan, recording.story.state.round)
    return race_of_a_series(plan, series)


def race_of_a_series(plan: AnyPlan, series: Championship) -> str:
    """The one that follows its results so far."""
    cup = cup_of(plan)
    return _("{name}, race {number} of {races}").format(
        name=_(cup.title) if cup else _("Championship"),
        number=len(series.results) + 1,
        races=len(series.tracks),
    )


@dataclass
class CupUnderWayScene(Scene):
    recording: Recording
    go_on: Callable[[], object]
    start_again: Callable[[], object]
    back: Callable[[], object]

    def draw(self, screen: Screen) -> None:
        items = [
            Command("continue", _("Continue"), self.go_on),
            Command("again", _("Start the cup again"), self.start_again),
            Command("back", _("Back"), self.back),
        ]
        draw_menu(screen, _("Cup under way"), where_it_stands(self.recording), items, way_out=-1)
