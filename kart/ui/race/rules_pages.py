"""The rules as the window shows them, with its controls."""

from kart.language import _
from kart.rules.house_rules import HouseRules
from kart.telling.book import Page, Section
from kart.telling.race.rules import rules_pages
from kart.ui.preferences import PREFERENCES, Gesture, by_gesture
from kart.ui.widgets.bindings import aiming_keys, with_keys


def pages(house: HouseRules) -> list[Page]:
    controls = [
        Section(
            "rules/mouse",
            _("Mouse"),
            by_gesture(
                _(
                    "For spin, pass over the bars beside the kart as you pull, or turn the wheel. "
                    "Shift aims finely. To cancel, bring the pointer back to the kart."
                ),
                _(
                    "Hold the button and swipe through the kart. Speed gives the power, and "
                    "striking off centre gives spin."
                ),
            ),
        ),
        Section(
            "rules/keys",
            _("Keys for a turn"),
            with_keys(
                _(
                    "2 to 5: choose a card\n{flick}: flick · {steer}: steer · {end_turn}: end the "
                    "turn\nTab, then Enter: a Bonus card, or any other button"
                )
            ),
        ),
        Section(
            "rules/flick",
            _("Keys for aiming"),
            aiming_keys() + " " + _("Esc cancels."),
        ),
        Section(
            "rules/keys",
            _("Other keys"),
            with_keys(
                _(
                    "{go}: skip what is being shown · {zoom_in} and {zoom_out}: zoom · Ctrl and "
                    "arrows: look round\nF1: the rules · F10: mute · F11: full screen"
                )
            ),
        ),
        Section(
            "rules/pad",
            _("Gamepad"),
            _(
                "The left stick pulls the band, and A flicks. LB and RB: spin · X: steer · Y: end "
                "the turn\nThe cross: cards and buttons · B: back"
            ),
        ),
    ]
    return [
        *rules_pages(house, PREFERENCES.gesture is Gesture.SWIPE),
        Page(_("Controls"), controls),
    ]
