"""The rules of the race, for players."""

from kart.language import _
from kart.rules.house_rules import RULEBOOK, HouseRules
from kart.rules.kit import ABILITIES
from kart.telling import names
from kart.telling.book import Page, Section


def rules_pages(house: HouseRules = RULEBOOK, swiping: bool = False) -> list[Page]:
    """Without what the house rules leave out."""
    pages = [
        Page(_("Driving"), _driving(swiping)),
        Page(_("A round"), _rounds(house)),
        Page(_("Mishaps"), _mishaps(house)),
        Page(_("Bonus cards"), _bonus_cards(house)),
        Page(_("Abilities"), _abilities(house)),
    ]
    return [page for page in pages if page.passages]


def _driving(swiping: bool) -> list[Section]:
    return [
        Section(
            "rules/flick",
            _("Flick, for 1 point"),
            _(
                "Press behind your kart, and swipe through it. It can go up to 30° either "
                "side of where it faces. A swipe off centre turns it by up to 45° as it slides."
            )
            if swiping
            else _(
                "Press on your kart, pull back and let go. It can go up to 30° either side of "
                "where it faces. Spin turns it by up to 45° as it slides."
            ),
        ),
        Section(
            "rules/steer", _("Steer, for 1 point"), _("Turn the kart on the spot, to face any way.")
        ),
        Section(
            "rules/off",
            _("The road"),
            _(
                "Bouncing off things is free. Chalk, paint, shade and the drop are out. A kart "
                "slides further on ice and water, and less far on felt and flour."
            ),
        ),
        Section(
            "trophy",
            _("Winning"),
            _(
                "The first kart to complete the last lap wins. The others are ranked by how far "
                "they have got."
            ),
        ),
    ]


def _rounds(house: HouseRules) -> list[Section]:
    said = " · ".join(names.house_rules_in_short(house))
    extra = " " + _("A seat with +1 or +2 gets that many more points in each turn.")
    changes = Section("icons/gear", _("House rules"), f"{said}.{extra * bool(house.extra_points)}")
    return [
        Section(
            "rules/cards",
            _("Choose in secret"),
            _(
                "Everyone picks an Action card. The highest plays first, and on a tie the younger "
                "player. Its number is your action points for this turn."
            ),
        ),
        Section(
            "rules/pass",
            _("Cards come back late"),
            _(
                "Played and lost cards return only when every hand is empty. Until then, a player "
                "with no card passes."
            ),
        ),
        *[changes] * bool(said),
    ]


def _mishaps(house: HouseRules) -> list[Section]:
    return [
        Section(
            "rules/off",
            _("Off the track"),
            _(
                "If the middle of your kart leaves the road, your turn stops, your next turn has "
                "a point less, and the kart goes back to where it left. A kart that is pushed off "
                "pays nothing."
            )
            if house.soft_hits
            else _(
                "If the middle of your kart leaves the road, your turn stops, you lose an Action "
                "card, and the kart goes back to where it left. A kart that is pushed off pays "
                "nothing."
            ),
        ),
        Section(
            "rules/rescue",
            _("Stuck"),
            _(
                "Choose “Rescue my kart” in the menu, and your kart is carried back to where it "
                "can drive on. It costs what leaving the track costs."
            ),
        ),
        Section(
            "karts/red_upside_down",
            _("Upside down"),
            _(
                "4 Wheels rights your kart, for {cost}. Until then it can’t be flicked or steered."
            ).format(cost=names.points(house.cost_of_four_wheels)),
        ),
        Section(
            "ramp",
            _("Jumps"),
            _(
                "A fast kart flies over holes, tokens and low things. A slow one slides back. "
                "Land sideways, and you land on your roof."
            ),
        ),
    ]


def _bonus_cards(house: HouseRules) -> list[Section]:
    gates = Section(
        "rules/gate",
        _("Gates"),
        _(
            "Pass between two blocks of one colour to draw a card. You may hold three. The first "
            "that you play in a turn is free; others cost 1 point."
        ),
    )
    cards = [
        Section(f"cards/{card}", names.bonus_name(card), names.bonus_effect(card, house))
        for card in house.bonus_cards
    ]
    return [gates, *cards] if cards else []


def _abilities(house: HouseRules) -> list[Section]:
    karts = [
        Section(
            f"karts/{colour}",
            names.colour_name(colour),
            "\n".join(
                _("{name}: {task}").format(
                    name=names.ability_name(each), task=names.ability_effect(each, house)
                )
                for each in abilities
            ),
        )
        for colour in ABILITIES
        if (abilities := house.abilities_of(colour))
    ]
    once = Section(
        "rules/fou",
        "Fou du Volant",
        _("Use one of your kart’s two abilities. The card comes back with your Action cards."),
    )
    return [once, *karts] if karts else []
