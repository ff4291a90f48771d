"""The Emergency! Game: its timing, sounds and rules, for the screens that all games share."""

from collections.abc import Iterator

from kart.language import _
from kart.sidegames.common import Ended
from kart.sidegames.emergency import state as events
from kart.sidegames.emergency.city import shipped_city
from kart.sidegames.emergency.rules import EMERGENCY
from kart.sidegames.emergency.state import Event
from kart.ui.sidegames.emergency.board import draw_city
from kart.ui.sidegames.emergency.table import CityTable
from kart.ui.sidegames.face import SideFace
from kart.ui.sidegames.moment import Script
from kart.ui.sound.speaker import Cue
from kart.ui.widgets.book import Page, Section
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_SHOWN: dict[type, tuple[float, str]] = {
    events.Spun: (0.9, "tick"),
    events.Drew: (1.0, "card"),
    events.Attended: (0.9, "bonus"),
    events.Completed: (1.2, "lap"),
    events.HandedOver: (0.9, "card"),
}
"""Seconds, and the sound."""
_SECONDS_A_SPACE = 0.13
_TICKS = (0.1, 0.17, 0.23, 0.29, 0.35, 0.42, 0.5, 0.62)


def _duration(event: Event) -> float:
    if isinstance(event, events.Drove):
        return (2 + len(event.route)) * _SECONDS_A_SPACE
    return _SHOWN.get(type(event), (0, ""))[0]


def _cues(event: Event) -> Iterator[Cue]:
    if isinstance(event, Ended) and event.winners:
        yield Cue(0, "finish")
    elif isinstance(event, events.Drove):
        yield Cue(0, "steer")
    elif type(event) in _SHOWN:
        times = _TICKS if isinstance(event, events.Spun) else (0,)
        yield from (Cue(time, _SHOWN[type(event)][1]) for time in times)


class EmergencyFace(SideFace):
    game = EMERGENCY
    script = Script(EMERGENCY.evolve, _duration, _cues)
    table = CityTable
    marked = (events.Drew, events.Attended, events.Completed)

    def title(self, plan: object) -> str:
        return _("The Emergency! Game")

    def blurb(self) -> str:
        return _(
            "For two to four. Take a call, spin, and find the quickest way across town. The first "
            "to complete three missions wins."
        )

    def lanes(self) -> list[str]:
        return [_("cards"), _("arrivals"), _("missions")]

    def draw_picture(self, screen: Screen, box: Box, plan: object) -> None:
        draw_city(screen, box, shipped_city())

    def pages(self) -> list[Page]:
        missions = [
            (
                "siren",
                _("A mission"),
                _(
                    "Your card names a place. Drive there, and then back to your own bay at "
                    "headquarters. No exact count is needed. Three missions win."
                ),
            ),
            (
                "hospital",
                _("Hospital cards"),
                _(
                    "With one of these, the mission ends at the hospital, and your next call "
                    "comes at once, by radio."
                ),
            ),
            (
                "truck_red",
                _("Extras"),
                _(
                    "Further Hospital cards that you draw are extras. End a move on a rival’s "
                    "space to hand one over: it binds their mission."
                ),
            ),
        ]
        driving = [
            ("arrow", _("The spinner"), _("Drive the whole count. After a 1 or a 2, spin again.")),
            (
                "stop",
                _("Stop signs"),
                _("A stop sign ends your move. Keep to the right, and follow the arrows."),
            ),
            (
                "truck_blue",
                _("Single-lane roads"),
                _(
                    "You may land on another truck there, but not pass it. If it is in your way, "
                    "you may back up and go round."
                ),
            ),
        ]
        ours = [
            (
                "tower",
                _("Our design"),
                _("The city, the 24 calls, the 8 Hospital cards and the spinner’s face are ours."),
            ),
            (
                "hospital",
                _("Where it is silent"),
                _(
                    "We rule that a card that you are handed is never an extra, that used "
                    "Hospital cards are shuffled back, and that coming home ends your turn."
                ),
            ),
        ]
        pages = {_("Missions"): missions, _("Driving"): driving, _("Our rulings"): ours}
        return [
            Page(title, [Section(f"emergency/{art}", *words) for art, *words in each])
            for title, each in pages.items()
        ]
