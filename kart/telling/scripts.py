"""Each game's script, by the game's name."""

from typing import Any

from kart.telling.race.script import RACE_SCRIPT
from kart.telling.script import Script
from kart.telling.sidegames.emergency import EMERGENCY_SCRIPT
from kart.telling.sidegames.race_cards import RACE_CARDS_SCRIPT

SCRIPTS: dict[str, Script[Any, Any]] = {
    RACE_SCRIPT.game.name: RACE_SCRIPT,
    RACE_CARDS_SCRIPT.game.name: RACE_CARDS_SCRIPT,
    EMERGENCY_SCRIPT.game.name: EMERGENCY_SCRIPT,
}
