"""The Emergency! Game: its picture and its rules, for the screens that all games share."""

from kart.language import _
from kart.sidegames.emergency.city import shipped_city
from kart.telling.book import Page, Section
from kart.ui.sidegames.emergency.board import draw_city
from kart.ui.sidegames.emergency.table import CityTable
from kart.ui.sidegames.frontend import SideFrontend
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


class EmergencyFrontend(SideFrontend):
    table = CityTable

    def draw_picture(self, screen: Screen, box: Box, plan: object) -> None:
        draw_city(screen, box, shipped_city())

    def pages(self) -> list[Page]:
        missions = [
            Section(
                "emergency/siren",
                _("A mission"),
                _(
                    "Your card names a place. Drive there, and then back to your own bay at "
                    "headquarters. No exact count is needed. Three missions win."
                ),
            ),
            Section(
                "emergency/hospital",
                _("Hospital cards"),
                _(
                    "With one of these, the mission ends at the hospital, and your next call "
                    "comes at once, by radio."
                ),
            ),
            Section(
                "emergency/truck_red",
                _("Extras"),
                _(
                    "Further Hospital cards that you draw are extras. End a move on a rival’s "
                    "space to hand one over: it binds their mission."
                ),
            ),
        ]
        driving = [
            Section(
                "emergency/arrow",
                _("The spinner"),
                _("Drive the whole count. After a 1 or a 2, spin again."),
            ),
            Section(
                "emergency/stop",
                _("Stop signs"),
                _("A stop sign ends your move. Keep to the right, and follow the arrows."),
            ),
            Section(
                "emergency/truck_blue",
                _("Single-lane roads"),
                _(
                    "You may land on another truck there, but not pass it. If it is in your way, "
                    "you may back up and go round."
                ),
            ),
        ]
        ours = [
            Section(
                "emergency/tower",
                _("Our design"),
                _("The city, the 24 calls, the 8 Hospital cards and the spinner’s face are ours."),
            ),
            Section(
                "emergency/hospital",
                _("Where it is silent"),
                _(
                    "We rule that a card that you are handed is never an extra, that used "
                    "Hospital cards are shuffled back, and that coming home ends your turn."
                ),
            ),
        ]
        return [
            Page(_("Missions"), missions),
            Page(_("Driving"), driving),
            Page(_("Our rulings"), ours),
        ]
