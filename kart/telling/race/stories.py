"""Each player's race, in a line."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kart.language import _, ngettext
from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import State
from kart.telling.race.contacts import Encounter, touches
from kart.track.model.pieces import Colour

History = Sequence[tuple[State, Event]]

_MOST_OF_THE_WAY = 0.7
_WORTH_TELLING = 2
"""Places gained or lost, and times that a small thing happened."""


def story_of(colour: Colour, history: History, end: State) -> str:
    """How their place changed, and what stood out most."""
    return " ".join(filter(None, (_course_of_it(colour, history, end), _standout(colour, history))))


def _course_of_it(colour: Colour, history: History, end: State) -> str:
    rounds = [state for state, event in history if isinstance(event, events.RoundStarted)]
    places = [state.standings.index(colour) for state in rounds if state.leader]
    place, last = end.standings.index(colour), len(end.standings) - 1
    if not places or not last:
        return ""
    led = places.count(0)
    if place == 0 and places[-1] > 0:
        return _("Took the lead in the last round.")
    if place == 0 and led == len(places):
        return _("Led after every round.")
    if max(places) - place >= min(last, _WORTH_TELLING):
        back = _("Came back from last.") if max(places) == last else ""
        return back or _("Made up {n} places.").format(n=max(places) - place)
    if place and led > _MOST_OF_THE_WAY * len(places):
        return _("Led for ages, but was caught.")
    if led:
        return ngettext("Led for {n} round.", "Led for {n} rounds.", led).format(n=led)
    return _("Never gave up the chase.") * (place == last)


def _standout(colour: Colour, history: History) -> str:
    """Rare things weigh more than common ones."""
    counts = Counter(kind for state, event in history for kind in _doings(colour, state, event))
    tellings = {
        "hit": (4, ngettext("Took {n} hit.", "Took {n} hits.", counts["hit"])),
        "shot": (5, ngettext("Landed {n} missile.", "Landed {n} missiles.", counts["shot"])),
        "jump": (3, ngettext("Made {n} jump.", "Made {n} jumps.", counts["jump"])),
        "fall": (3, ngettext("Had {n} fall.", "Had {n} falls.", counts["fall"])),
        "bank": (1, ngettext("Made {n} bounce.", "Made {n} bounces.", counts["bank"])),
    }
    kind = max(counts, key=lambda kind: counts[kind] * tellings[kind][0], default=None)
    return tellings[kind][1].format(n=counts[kind]) if kind else ""


def _doings(colour: Colour, state: State, event: Event) -> Iterator[str]:
    match event:
        case events.Flicked(flicker) if flicker == colour:
            trail = event.slide.trails.get(colour)
            yield from ["jump"] * bool(trail and trail.flights)
            yield from ["bank"] * any(how is Encounter.BANK for how, _what in touches(state, event))
        case events.MissileFired(shooter, hit=hit) if hit and colour in (shooter, hit):
            yield "hit" if hit == colour else "shot"
        case events.SpunAround(victim) | events.Flipped(victim) if victim == colour:
            yield "hit"
        case events.LeftTrack(left, pushed=False) | events.Rescued(left) if left == colour:
            yield "fall"
