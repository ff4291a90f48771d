"""What stands in a player's view for something that they may not know."""

from enum import Enum


class Secret(Enum):
    HIDDEN = "hidden"

    def __repr__(self) -> str:
        return "HIDDEN"


HIDDEN = Secret.HIDDEN
