"""What the rivals are called, what is said of their driving, and what they say."""

from enum import IntEnum

from kart.language import _, later


class Occasion(IntEnum):
    AHEAD, PASSED, HURT, WON = range(4)


_SAYINGS = {
    "snail": (
        later("Slow and steady…"),
        later("No hurry. After you!"),
        later("Ooh, my shell!"),
        later("Already? I was just warming up."),
    ),
    "duck": (
        later("Quack! Was that me?"),
        later("Wait for meee!"),
        later("Squeak!"),
        later("I won? Which way was I going?"),
    ),
    "teddy": (
        later("Excuse me, coming through!"),
        later("My best card is still to come."),
        later("Ow, my stuffing!"),
        later("Hugs for everyone!"),
    ),
    "frog": (
        later("Hop, hop, past you!"),
        later("Nice leap!"),
        later("Croak! That stung."),
        later("Top of the pond!"),
    ),
    "dinosaur": (
        later("ROAR! Make way!"),
        later("Grr. Come back, tiny!"),
        later("Who put that there?"),
        later("Biggest AND fastest!"),
    ),
    "rabbit": (
        later("Catch me if you can!"),
        later("Hey! That is my line!"),
        later("Oh, my ears!"),
        later("Carrots all round!"),
    ),
    "penguin": (
        later("Wheee! Slide on by!"),
        later("Cool move."),
        later("Flip my flippers!"),
        later("Ice to beat you!"),
    ),
    "robot": (
        later("Overtake complete. Beep."),
        later("Recalculating…"),
        later("Error! Error! Ouch!"),
        later("Exactly as computed."),
    ),
    "fox": (
        later("Too sly for you!"),
        later("Enjoy it while it lasts."),
        later("Outfoxed! Me!"),
        later("All part of the plan."),
    ),
    "owl": (
        later("Watch and learn."),
        later("Hoo! Full marks for that."),
        later("Most irregular!"),
        later("Class dismissed."),
    ),
}
"""For each occasion."""


def rival_saying(rival: str, occasion: Occasion) -> str:
    return _(_SAYINGS[rival][occasion])


_WORDS = {
    "snail": (later("Dawdle"), later("A snail, who never flicks hard.")),
    "duck": (later("Wobble"), later("A rubber duck, whose flicks go anywhere.")),
    "teddy": (later("Button"), later("A teddy, who saves the high cards for last.")),
    "frog": (later("Lily"), later("A frog, who makes short and tidy hops.")),
    "dinosaur": (later("Stomp"), later("A dinosaur, who always flicks too hard.")),
    "rabbit": (later("Dash"), later("A rabbit, who keeps to the racing line.")),
    "penguin": (later("Rico"), later("A penguin, who bounces off everything.")),
    "robot": (later("Sprocket"), later("A tin robot, who plans far ahead but never banks.")),
    "fox": (later("Russet"), later("A fox, who takes risks and lays traps.")),
    "owl": (later("Professor Hoot"), later("An owl, who sees everything and seldom slips.")),
}
"""Each one's name and habit."""


def rival_name(rival: str) -> str:
    return _(_WORDS[rival][0])


def rival_habit(rival: str) -> str:
    return _(_WORDS[rival][1])
