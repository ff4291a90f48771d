"""Each game's part in the window, by the game's name."""

from kart.rules.game import KART
from kart.ui.play.frontend import Frontend
from kart.ui.race.frontend import RaceFrontend
from kart.ui.sidegames.emergency.frontend import EmergencyFrontend
from kart.ui.sidegames.frontend import SideFrontend
from kart.ui.sidegames.race_cards.frontend import RaceCardsFrontend

SIDE_FRONTENDS: dict[str, SideFrontend] = {
    each.table.script.game.name: each for each in (RaceCardsFrontend(), EmergencyFrontend())
}
FRONTENDS: dict[str, Frontend] = {KART.name: RaceFrontend(), **SIDE_FRONTENDS}
