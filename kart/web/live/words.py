"""What a guest's page says, whatever the race."""

from kart.language import LANGUAGES, _, later, speaking
from kart.telling.race import words

SPINS = range(-5, 6)
"""The notches of the slider. The last is full spin."""


def in_every_language(text: str) -> str:
    """For a visitor whose language is not known. The text is marked with `later`."""
    lines = []
    for language in LANGUAGES:
        with speaking(language):
            lines.append(_(text))
    return "\n".join(lines)


def browser_advice() -> str:
    """The page shows it until its script runs."""
    return in_every_language(
        later(
            "If the race doesn’t appear, turn JavaScript on, or use a newer browser: "
            "iOS or Safari 15.4, Chrome 104, Firefox 93, or later."
        )
    )


def words_in(language: str) -> dict[str, object]:
    with speaking(language):
        return {
            "language": LANGUAGES[language],
            "spins": [words.spin_in_words(n / SPINS[-1]) or _("no spin") for n in SPINS],
            "texts": {
                "connecting": _("Joining the race…"),
                "unreachable": _(
                    "The host can’t be reached. Trying again… For a new race, scan its code."
                ),
                "stopped": _("The host has left this race. If it goes on, this page will too."),
                "full": _("There is no room for another onlooker. Trying again…"),
                "elsewhere": _("This seat is now open in another tab."),
                "here": _("Play here"),
                "name": _("Your name"),
                "choose": _("Give your name, and take a kart."),
                "seated": _("You are in. The race starts soon."),
                "watching": _("All seats are taken. You can watch."),
                "started": _("The race has started."),
                "race": _("To the race"),
                "watch": _("Just watch"),
                "join": _("Take a seat"),
                "leave": _("Give up my seat"),
                "quit": _("Leave"),
                "stand_in": _("A bot drives, and your seat is free"),
                "menu": _("Menu"),
                "close": _("Close"),
                "cancel": _("Cancel"),
                "go": _("Do it"),
                "hint": _("Hint"),
                "back": _("Take back"),
                "whole": _("Whole table"),
                "sound": _("Sound"),
                "rules": _("Rules"),
                "log": _("What happened"),
                "order": _("Order of play"),
                "standings": _("Standings"),
                "spin": _("Spin"),
                "points": _("Action points"),
                "again": _("Race again"),
                "slipped": _("No flick. Touch your kart, pull back and let go."),
                "power": _("{power}%"),
                "left": _("{angle}° left"),
                "right": _("{angle}° right"),
            },
        }
