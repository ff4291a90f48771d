"""How a race stands or ended, and each player's part in it."""

from typing import NamedTuple

from kart.host.championship import Championship
from kart.language import _, ngettext
from kart.rules import events
from kart.rules.events import Flicked
from kart.rules.state import State
from kart.rules.time_trial import score
from kart.telling import names
from kart.telling.race.script import RaceViewer
from kart.telling.script import Name
from kart.track.model.pieces import Colour

_LEAST_GAP = 10.0
"""mm. Less would be shown as nothing."""
_MISHAPS = (
    events.LeftTrack,
    events.SpunAround,
    events.Flipped,
    events.CameDownOn,
    events.PointsLost,
)


class Tally(NamedTuple):
    flicks: int
    falls: int
    hits: int
    """With missiles."""
    best: tuple[State, Flicked] | None
    gain: float
    """mm along the road, by the best flick that had no mishap."""

    def in_words(self) -> str:
        counts = [
            ngettext("{n} flick", "{n} flicks", self.flicks).format(n=self.flicks),
            ngettext("{n} fall", "{n} falls", self.falls).format(n=self.falls),
            ngettext("{n} missile hit", "{n} missile hits", self.hits).format(n=self.hits),
        ]
        return " · ".join(counts[: 2 + bool(self.hits)])


def tally_of(viewer: RaceViewer, colour: Colour) -> Tally:
    history, falls = viewer.playback.history, viewer.state.players[colour].falls
    flicks: list[tuple[State, Flicked]] = []
    gains: list[float] = []
    own = False
    for state, event in history:
        match event:
            case events.Flicked(flicker):
                own = flicker == colour
                flicks, gains = flicks + [(state, event)] * own, gains + [0.0] * own
            case events.Progressed(progress) if own and not gains[-1] and colour in dict(progress):
                gains[-1] = ground_gained(*flicks[-1], dict(progress)[colour])
            case events.FlickSettled():
                own = False
        if own and spoils_a_flick(event, colour):
            gains[-1], own = 0.0, False
    hits = sum(
        isinstance(e, events.MissileFired) and e.colour == colour and bool(e.hit)
        for _state, e in history
    )
    gain = max([0.0, *gains])
    return Tally(len(flicks), falls, hits, flicks[gains.index(gain)] if gain > 0 else None, gain)


def spoils_a_flick(event: events.Event, colour: Colour) -> bool:
    """So that it can't be that player's best, on the podium or in the review."""
    return isinstance(event, _MISHAPS) and event.colour == colour


def ground_gained(before: State, flicked: Flicked, progress: float) -> float:
    """mm by which the finish came nearer, as the gaps are measured; but no more than it slid."""
    colour, way, laps = flicked.colour, before.course.way, before.settings.laps
    if (trail := flicked.slide.trails.get(colour)) is None:
        return 0.0
    gained = before.to_go(colour) - way.to_go(trail.end.pose.at, progress, laps)
    return max(-trail.length, min(trail.length, gained))


def last_flick(viewer: RaceViewer, by: Colour | None = None) -> tuple[State, Flicked] | None:
    """By default, anyone's."""
    shown = reversed(viewer.playback.history)
    flicks = ((state, event) for state, event in shown if isinstance(event, Flicked))
    return next(((state, event) for state, event in flicks if by in (None, event.colour)), None)


def headline(state: State, name: Name) -> str:
    if not state.finishers:
        return _("Race ended early")
    won = _("{name} wins!").format(name=name(state.standings[0]))
    return _("Finished!") if len(state.players) == 1 else won


def championship_headline(series: Championship, name: Name, cup: str = "") -> str:
    """`cup` is its title, if it has one."""
    if series.over:
        text = _("{name} wins the {cup}!") if cup else _("{name} is the Grand Champion!")
        return text.format(name=name(series.table[0]), cup=cup)
    plain = _("The championship after race {done} of {races}")
    text = _("{cup}, after race {done} of {races}") if cup else plain
    return text.format(cup=cup, done=len(series.results), races=len(series.tracks))


def gap_in_words(state: State, colour: Colour) -> str:
    if colour in state.finishers:
        return _("finished")
    if state.leader is None or len(state.players) == 1:
        return ""
    if colour == state.standings[0]:
        return _("leader")
    gap = state.to_go(colour) - state.to_go(state.standings[0])
    return _("{length} behind").format(length=names.distance(max(_LEAST_GAP, gap)))


def plight_in_words(state: State, colour: Colour) -> str:
    return _("flipped") if state.players[colour].upside_down else gap_in_words(state, colour)


def holding_in_words(state: State, colour: Colour) -> str:
    """The Action cards in hand, or in a time trial the score."""
    player = state.players[colour]
    if state.settings.time_trial:
        return names.cost(score(player)) if score(player) else ""
    if colour in state.finishers:
        return ""
    hand = " ".join(map(str, player.cards))
    return _("cards {hand}").format(hand=hand) if hand else _("no cards")
