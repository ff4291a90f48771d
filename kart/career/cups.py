"""The cups: championships on our own tracks, against rivals who get better."""

import contextlib
from dataclasses import dataclass, replace

from kart.career.profiles import owner_of
from kart.host import archive
from kart.host.championship import Championship
from kart.host.games import AnyPlan
from kart.host.recordings import Recording
from kart.host.seats import Plan, Seat
from kart.language import later
from kart.match.lines import RecordingError
from kart.rules.house_rules import RULEBOOK
from kart.rules.state import Ending
from kart.track.file.library import SHIPPED, shipped_path
from kart.track.file.reading import listed_track
from kart.track.model.pieces import Colour
from kart.track.model.track import Track

LAPS = 2


@dataclass(frozen=True)
class Cup:
    id: str
    title: str
    names: tuple[str, str, str]
    """Of its tracks."""
    rivals: tuple[str, str, str]
    earlier_names: tuple[str, ...] = ()
    """Its tracks in release d60eca6, on which a cup may still be under way."""

    @property
    def tracks(self) -> tuple[Track, ...]:
        return tuple(listed_track(shipped_path(name)) for name in self.names)

    def plan(self, player: Seat) -> Plan:
        """The player is the youngest."""
        colours = [colour for colour in Colour if colour != player.colour]
        rivals = map(Seat, colours, self.rivals)
        plan = Plan(self.tracks[0], (player, *rivals), laps=LAPS, take_back=False, hints=False)
        return replace(plan, championship=Championship(self.tracks))


CUPS = (
    Cup(
        "egg",
        later("Egg Cup"),
        ("frost", "picnic", "toys"),
        ("snail", "duck", "teddy"),
        ("picnic", "oval", "toys"),
    ),
    Cup("tea", later("Teacup"), ("pinball", "eight", "tea"), ("frog", "dinosaur", "rabbit")),
    Cup(
        "measuring",
        later("Measuring Cup"),
        ("bakery", "jump", "library"),
        ("dinosaur", "rabbit", "penguin"),
    ),
    Cup("tooth", later("Tooth Mug"), ("wool", "bath", "rink"), ("penguin", "robot", "fox")),
    Cup("golden", later("Golden Goblet"), ("games", "workbench", "shed"), ("robot", "fox", "owl")),
)


def cup_of(plan: AnyPlan) -> Cup | None:
    """It is known by its tracks, its rivals and its rules, so a recording needs to say no more."""
    if not (isinstance(plan, Plan) and plan.championship and _has_a_cups_rules(plan)):
        return None
    titles = [track.name for track in plan.championship.tracks]
    drivers = tuple(seat.driver for seat in plan.seats[1:])
    for cup in CUPS:
        line_ups = ([SHIPPED[name] for name in names] for names in (cup.names, cup.earlier_names))
        if cup.rivals == drivers and titles in line_ups:
            return cup
    return None


def _has_a_cups_rules(plan: Plan) -> bool:
    """Anyone can set up a championship against the same rivals."""
    is_aided = plan.allows_hints or plan.allows_take_back
    is_usual = plan.house == RULEBOOK and plan.ending is Ending.FIRST and not plan.collision_penalty
    return plan.seats[0].is_human and plan.laps == LAPS and is_usual and not is_aided


def under_way(cup: Cup, profile: str) -> Recording | None:
    """That profile's latest race of the cup that can go on, once a kart has moved."""
    for path in archive.unfinished(only_championships=True):
        with contextlib.suppress(RecordingError):
            recording = Recording(path)
            is_theirs = owner_of(recording.plan.seats[0]) == profile
            if (
                cup_of(recording.plan) == cup
                and is_theirs
                and recording.can_go_on
                and _is_begun(recording)
            ):
                return recording
    return None


def _is_begun(recording: Recording) -> bool:
    series = recording.championship
    return bool(recording.story.state.flicks or (series and series.results))
