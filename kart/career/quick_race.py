"""Quick race: the next of a round of tracks, against rivals who are about as fast as the player.

A pace is how far a driver gets in a round, where the racer's is 1. Rivals are only ever chosen
between races, and always drive as well as they can.
"""

import math
from statistics import geometric_mean

from kart.career.profiles import Profile
from kart.host.seats import HUMAN, Plan, Seat
from kart.rules.house_rules import RULEBOOK
from kart.rules.state import Ending, State
from kart.track.file.library import shipped_path
from kart.track.file.reading import listed_track
from kart.track.model.pieces import Colour

TRACKS = ("frost", "picnic", "pinball", "jump", "toys", "oval", "bakery", "eight", "tea", "library")
PACES = {
    "duck": 0.48,
    "snail": 0.5,
    "teddy": 0.5,
    "frog": 0.65,
    "dinosaur": 0.95,
    "rabbit": 1.0,
    "penguin": 1.08,
    "robot": 1.15,
    "fox": 1.21,
    "owl": 1.32,
}
"""From their races against one another, on those tracks."""

_LINE_UPS = (
    ("duck", "snail"),
    ("teddy", "duck"),
    ("frog", "duck"),
    ("frog", "teddy"),
    ("dinosaur", "teddy"),
    ("dinosaur", "frog"),
    ("rabbit", "frog"),
    ("penguin", "frog"),
    ("rabbit", "dinosaur"),
    ("robot", "dinosaur"),
    ("fox", "dinosaur"),
    ("fox", "rabbit"),
    ("owl", "dinosaur"),
    ("owl", "rabbit"),
    ("owl", "fox"),
)
_LAPS = 2
_FIRST_FIELD = ("frog", "rabbit", "owl")
"""One of each level, so that a newcomer has someone to race, however well they drive."""
_A_NEWCOMERS_PACE, _ENOUGH = 0.96, 3
"""It counts as one result until there are so many."""
_PLAYING_FIRST = 1.07
"""What it is worth to be the youngest, who wins every tie of cards and so the close finishes."""
_RECENT = 8
_WIDEST_MARGIN = 2.2
"""A race counts as won or lost by no more than this factor, so one disaster doesn't stick."""
_TWO_AT_ONCE = 5.2
"""The power by which paces add up: two equals are as hard to beat as one who is 14% faster."""


def quick_race(player: Seat, record: Profile) -> Plan:
    track = listed_track(shipped_path(TRACKS[record.quick_races % len(TRACKS)]))
    colours = [c for c in (Colour.GREEN, Colour.RED, Colour.ORANGE, *Colour) if c != player.colour]
    rivals = map(Seat, dict.fromkeys(colours), _rivals_for(record.paces))
    return Plan(track, (player, *rivals), laps=_LAPS, quick=True)


def _rivals_for(paces: tuple[float, ...]) -> tuple[str, ...]:
    if not paces:
        return _FIRST_FIELD
    guess = [_A_NEWCOMERS_PACE] * (len(paces) < _ENOUGH)
    pace = _PLAYING_FIRST * geometric_mean([*paces, *guess])
    return min(_LINE_UPS, key=lambda pair: abs(math.log(_even_pace(pair) / pace)))


def lone_player(plan: Plan) -> Seat | None:
    """In a race that shows how fast they are: against rivals only, by the rulebook."""
    others = [seat for seat in plan.seats if seat.driver not in PACES]
    is_fair = len(others) == 1 < len(plan.seats) and plan.house == RULEBOOK
    is_fair &= plan.ending is not Ending.ALL
    return others[0] if is_fair and others[0].driver == HUMAN else None


def paces_after(record: Profile, plan: Plan, end: State, player: Colour) -> tuple[float, ...]:
    """By how far each kart had got when the race was won."""
    whole = end.settings.laps * end.course.way.lap

    def driven(colour: Colour) -> float:
        return max(whole / _WIDEST_MARGIN, whole - end.to_go(colour))

    rivals = (seat for seat in plan.seats if seat.colour != player)
    pace = geometric_mean(PACES[s.driver] * driven(player) / driven(s.colour) for s in rivals)
    return (*record.paces, round(pace, 2))[-_RECENT:]


def _even_pace(rivals: tuple[str, ...]) -> float:
    """At which a player beats them all in half of their races."""
    return math.pow(sum(PACES[rival] ** _TWO_AT_ONCE for rival in rivals), 1 / _TWO_AT_ONCE)
