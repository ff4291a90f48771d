"""What the rivals are called, and what is said of their driving."""

from kart.language import _


def rival_name(rival: str) -> str:
    return _words()[rival][0]


def rival_habit(rival: str) -> str:
    return _words()[rival][1]


def _words() -> dict[str, tuple[str, str]]:
    return {
        "snail": (_("Dawdle"), _("A snail, who never flicks hard.")),
        "duck": (_("Wobble"), _("A rubber duck, whose flicks go anywhere.")),
        "teddy": (_("Button"), _("A teddy, who saves the high cards for last.")),
        "frog": (_("Lily"), _("A frog, who makes short and tidy hops.")),
        "dinosaur": (_("Stomp"), _("A dinosaur, who always flicks too hard.")),
        "rabbit": (_("Dash"), _("A rabbit, who keeps to the racing line.")),
        "penguin": (_("Rico"), _("A penguin, who bounces off everything.")),
        "robot": (_("Sprocket"), _("A tin robot, who plans far ahead but never banks.")),
        "fox": (_("Russet"), _("A fox, who takes risks and lays traps.")),
        "owl": (_("Professor Hoot"), _("An owl, who sees everything and seldom slips.")),
    }
