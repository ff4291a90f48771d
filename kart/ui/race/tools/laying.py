"""The tool that lays oil or dynamite."""

import math

from kart.language import _
from kart.rules.actions import Action, PlayOil
from kart.rules.area import Area
from kart.rules.kit import Token
from kart.rules.rulebook import CARD_OF
from kart.telling.race.table import marks
from kart.telling.race.table.pieces import token_figure
from kart.telling.race.table.shapes import Mark
from kart.track.geometry.pose import Point
from kart.track.model.pieces import TOKEN_RADIUS
from kart.ui.race.tools.tool import ARROWS, Tool

_KEY_STEP = 10
_SNAP = 3 * TOKEN_RADIUS
"""mm from the legal area within which the token jumps into it."""


class TokenTool(Tool):
    @property
    def _area(self) -> Area:
        area = self.view.options[self.kind].area
        assert area
        return area

    @property
    def instruction(self) -> str:
        if self.kind is PlayOil:
            return _("click in the lit area to spill the oil.")
        return _("click in the lit area to lay the dynamite.")

    @property
    def needs_sight(self) -> list[Point]:
        left, top, right, bottom = self._area.geometry.bounds
        return [(left, top), (right, bottom)]

    def outcome(self) -> Action | str:
        if self._spot() is None:
            return _("The token must lie in the lit area.")
        return super().outcome()

    def key(self, key: str, fine: bool) -> bool:
        """The token keeps to the lit area. Space first puts it there, if it is far off."""
        area, (x, y) = self._area, self._spot() or self.kart.at
        if not (key in ARROWS or (key == "space" and self._spot() is None)):
            return False
        (across, down), step = ARROWS.get(key, (0, 0)), 2 if fine else _KEY_STEP
        # Longer steps get it past the kart, to a part of the area that is not joined to this one.
        spots = (area.nearest((x + across * step * n, y + down * step * n)) for n in (1, 4, 8))
        self.point = next((spot for spot in spots if math.dist(spot, (x, y)) > 1), (x, y))
        self.by_keys = True
        return True

    def push(self, stick: complex) -> None:
        """The stick's whole reach is that of the lit area."""
        if stick:
            reach = stick * max(math.dist(self.kart.at, corner) for corner in self.needs_sight)
            self.point = self._area.nearest((self.kart.x + reach.real, self.kart.y + reach.imag))
            self.by_keys = True

    def marks_below(self) -> list[Mark]:
        return marks.lit_area(self._area.geometry)

    def marks_above(self) -> list[Mark]:
        spot = self._spot()
        token = Token(CARD_OF[self.kind], spot or self.point)
        return [token_figure(token, opacity=1 if spot else 0.4)]

    def _spot(self) -> Point | None:
        spot = self._area.nearest(self.point)
        return spot if math.dist(spot, self.point) <= _SNAP else None
