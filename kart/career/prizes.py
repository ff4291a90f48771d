"""The paint, trails and horns that cups and medals earn. They follow from the wins."""

from typing import NamedTuple

from kart.career.cups import CUPS
from kart.career.wins import Contest, Wins, metal_of
from kart.language import _, later, ngettext


class Prize(NamedTuple):
    part: str
    """Of an `Outfit`."""
    key: str
    title: str
    cup: str = ""
    """Any medal in this cup earns it."""
    medals: int = 0
    """Or so many in time trials."""

    @property
    def art(self) -> str:
        return f"{self.part}s/{self.key}"

    @property
    def price(self) -> str:
        if cup := next((cup for cup in CUPS if cup.id == self.cup), None):
            return _("Win a medal in this cup: {cup}").format(cup=_(cup.title))
        text = ngettext("Win {n} time trial medal", "Win {n} time trial medals", self.medals)
        return text.format(n=self.medals)


PRIZES = (
    Prize("paint", "spots", later("Spots")),
    Prize("paint", "flames", later("Flames"), cup="egg"),
    Prize("paint", "stars", later("Stars"), medals=3),
    Prize("paint", "checks", later("Chequers"), cup="measuring"),
    Prize("paint", "gold", later("Gold paint"), cup="golden"),
    Prize("trail", "bubbles", later("Bubbles"), medals=1),
    Prize("trail", "sparkles", later("Sparkles"), cup="tea"),
    Prize("trail", "hearts", later("Hearts"), medals=6),
    Prize("trail", "flowers", later("Daisies"), medals=15),
    Prize("horn", "toot", later("Hooter")),
    Prize("horn", "bell", later("Bell"), medals=2),
    Prize("horn", "whistle", later("Whistle"), medals=10),
    Prize("horn", "fanfare", later("Fanfare"), cup="tooth"),
)


def earned(wins: Wins) -> list[Prize]:
    medals = sum(win.contest is Contest.MEDAL and win.metal > 0 for win in wins.values())
    return [
        prize
        for prize in PRIZES
        if (metal_of(wins, Contest.CUP, prize.cup) if prize.cup else medals >= prize.medals)
    ]
