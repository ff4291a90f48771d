"""The ways in which a race may depart from the rulebook, to be kinder or closer."""

from dataclasses import dataclass, replace

from kart.rules.kit import ABILITIES, DECK, Ability, Bonus
from kart.track.model.pieces import Colour

MOST_EXTRA_POINTS = 2
_NEEDS = {
    Ability.MEGA_MISSILE: {Bonus.GUIDED_MISSILE},
    Ability.CENTERED_SHOT: {Bonus.MISSILE},
    Ability.TRACTION: {Bonus.OIL},
    Ability.MINE_CLEARANCE: {Bonus.DYNAMITE},
    Ability.PICKPOCKET: set(Bonus),
}
"""The abilities that are of no use unless one of these cards is in the box."""


@dataclass(frozen=True, slots=True)
class HouseRules:
    abilities: bool = True
    bonus_cards: tuple[Bonus, ...] = tuple(Bonus)
    """The kinds that are in the box."""
    soft_hits: bool = False
    """Whether what would cost an Action card or a whole turn costs one point."""
    extra_points: tuple[tuple[Colour, int], ...] = ()
    """What those seats get with each Action card."""

    @property
    def deck(self) -> tuple[Bonus, ...]:
        return tuple(card for card in DECK if card in self.bonus_cards)

    @property
    def cost_of_four_wheels(self) -> int:
        return 1 if self.soft_hits else 2

    def abilities_of(self, colour: Colour) -> tuple[Ability, ...]:
        return tuple(
            each
            for each in ABILITIES[colour] * self.abilities
            if each not in _NEEDS or not _NEEDS[each].isdisjoint(self.bonus_cards)
        )

    def extra_for(self, colour: Colour) -> int:
        return dict(self.extra_points).get(colour, 0)

    def with_extra(self, colour: Colour, points: int) -> "HouseRules":
        extra = dict(self.extra_points) | {colour: points}
        return replace(self, extra_points=tuple((c, extra[c]) for c in Colour if extra.get(c)))


RULEBOOK = HouseRules()
FAMILY = HouseRules(abilities=False, soft_hits=True)
