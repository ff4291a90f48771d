"""Each game's face, by the game's name."""

from kart.rules.game import KART
from kart.ui.play.face import Face
from kart.ui.race.face import RaceFace
from kart.ui.sidegames.emergency.face import EmergencyFace
from kart.ui.sidegames.face import SideFace
from kart.ui.sidegames.race_cards.face import RaceCardsFace

SIDE_FACES: dict[str, SideFace] = {
    face.game.name: face for face in (RaceCardsFace(), EmergencyFace())
}
FACES: dict[str, Face] = {KART.name: RaceFace(), **SIDE_FACES}
