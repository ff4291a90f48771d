"""The rules, as the window shows them."""

from kart.language import _
from kart.rules.kit import ABILITIES, Bonus
from kart.ui import names
from kart.ui.preferences import by_gesture
from kart.ui.widgets.book import Page, Passage


def pages() -> list[Page]:
    driving = [
        Passage(
            "rules/flick",
            _("Flick, for 1 point"),
            by_gesture(
                _(
                    "Press on your kart, pull back and let go. It can go up to 30° either side of "
                    "where it faces. Spin turns it by up to 45° as it slides."
                ),
                _(
                    "Press behind your kart, and swipe through it. It can go up to 30° either "
                    "side of where it faces. A swipe off centre turns it by up to 45° as it "
                    "slides."
                ),
            ),
        ),
        Passage(
            "rules/steer", _("Steer, for 1 point"), _("Turn the kart on the spot, to face any way.")
        ),
        Passage(
            "trophy",
            _("Winning"),
            _(
                "The first kart to complete the last lap wins. The others are ranked by how far "
                "they have got."
            ),
        ),
    ]
    rounds = [
        Passage(
            "rules/cards",
            _("Choose in secret"),
            _(
                "Everyone picks an Action card. The highest plays first, and on a tie the younger "
                "player. Its number is your action points for this turn."
            ),
        ),
        Passage(
            "rules/pass",
            _("Cards come back late"),
            _(
                "Played and lost cards return only when every hand is empty. Until then, a player "
                "with no card passes."
            ),
        ),
    ]
    mishaps = [
        Passage(
            "rules/off",
            _("Off the track"),
            _(
                "If the middle of your kart leaves the road, your turn stops, you lose an Action "
                "card, and the kart goes back to where it left. A kart that is pushed off pays "
                "nothing."
            ),
        ),
        Passage(
            "karts/red_upside_down",
            _("Upside down"),
            _(
                "4 Wheels rights your kart, for 2 points. Until then it can’t be flicked or "
                "steered."
            ),
        ),
        Passage(
            "ramp",
            _("Jumps"),
            _(
                "A fast kart flies over holes, tokens and low things. A slow one slides back. "
                "Land sideways, and you land on your roof."
            ),
        ),
    ]
    gates = Passage(
        "rules/gate",
        _("Gates"),
        _(
            "Pass between two blocks of one colour to draw a card. You may hold three. The first "
            "that you play in a turn is free; others cost 1 point."
        ),
    )
    cards = [
        Passage(f"cards/{card}", names.bonus_name(card), names.bonus_effect(card)) for card in Bonus
    ]
    abilities = [
        Passage(
            f"karts/{colour}",
            " · ".join(map(names.ability_name, pair)),
            " · ".join(map(names.ability_effect, pair)),
        )
        for colour, pair in ABILITIES.items()
    ]
    once = Passage(
        "rules/fou",
        "Fou du Volant",
        _("Use one of your kart’s two abilities. The card comes back with your Action cards."),
    )
    controls = [
        Passage(
            "rules/mouse",
            _("Mouse"),
            _(
                "While you pull, the wheel adds spin and Shift aims finely; so do the buttons "
                "below the table. Otherwise the wheel zooms. To cancel, bring the pointer back to "
                "the kart."
            ),
        ),
        Passage(
            "rules/keys",
            _("Keyboard"),
            _(
                "2 to 5 choose a card. The arrows aim, Q and E add spin, and Space does it. S "
                "steers, and Enter ends the turn. Tab reaches every button. Space also skips what "
                "is being shown. F10 mutes, and F11 fills the screen."
            ),
        ),
    ]
    return [
        Page(_("Driving"), driving),
        Page(_("A round"), rounds),
        Page(_("Mishaps"), mishaps),
        Page(_("Bonus cards"), [gates, *cards]),
        Page(_("Abilities"), [once, *abilities]),
        Page(_("Controls"), controls),
    ]
