"""What a flicked kart knocked against, in the players' words."""

from collections.abc import Iterator
from enum import Enum, auto

from kart.language import _
from kart.rules.events import Flicked
from kart.rules.state import State
from kart.track.model.pieces import IMMOVABLE, prop_called
from kart.track.model.track import WallKind


class Encounter(Enum):
    KART = auto()
    BANK = auto()
    """Off something that stays where it is."""
    SHOVE = auto()


def touches(state: State, event: Flicked) -> Iterator[tuple[Encounter, str]]:
    """In order, each with a kart's colour or with what the thing is called."""
    track = state.course.track
    for other in event.slide.hit_by(event.colour):
        family, _dash, number = other.rpartition("-")
        if other in state.players:
            yield Encounter.KART, other
        elif prop := prop_called(track, other):
            stays = prop.fixed or prop.mass > IMMOVABLE
            yield Encounter.BANK if stays else Encounter.SHOVE, prop.kind.called
        elif family == "wall":
            is_a_rail = track.walls[int(number)].kind is WallKind.RAIL
            yield Encounter.BANK, _("a rail") if is_a_rail else _("a wall")
        elif family == "ramp":
            yield Encounter.BANK, _("a ramp")
        else:
            yield Encounter.SHOVE, _("a block")
