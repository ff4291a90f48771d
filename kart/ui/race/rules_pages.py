"""The rules as the window shows them, with its controls."""

from kart.language import _
from kart.telling.book import Page, Section
from kart.telling.race.rules import rules_pages
from kart.ui.preferences import PREFERENCES, Gesture, by_gesture


def pages() -> list[Page]:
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
            _(
                "2 to 5: choose a card\nF: flick · S: steer · Enter: end the turn\nTab, then "
                "Enter: a Bonus card, or any other button"
            ),
        ),
        Section(
            "rules/flick",
            _("Keys for aiming"),
            _("← →: direction · ↑ ↓: power · Q and E: spin\nSpace: go · Esc: cancel"),
        ),
        Section(
            "rules/keys",
            _("Other keys"),
            _(
                "Space: skip what is being shown · + and −: zoom · Ctrl and arrows: look "
                "round\nF1: the rules · F10: mute · F11: full screen"
            ),
        ),
    ]
    return [*rules_pages(PREFERENCES.gesture is Gesture.SWIPE), Page(_("Controls"), controls)]
