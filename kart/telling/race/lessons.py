"""The lessons. Each is a moment of a real race, with one thing to do."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from kart.host.host import Host
from kart.host.seats import HUMAN, Plan, Seat
from kart.language import _
from kart.match.match import Match
from kart.rules import events
from kart.rules.events import Event
from kart.rules.game import KART
from kart.rules.kit import ABILITIES, ACTION_CARDS, DECK, Bonus
from kart.rules.state import State
from kart.telling.race.script import RaceViewer
from kart.track.library import DEFAULT_TRACK
from kart.track.model import GateColour
from kart.track.pieces import Colour
from kart.track.pose import turn_between
from kart.track.reading import load_track

PUPIL, RIVAL = Colour.BLUE, Colour.GREEN
_POINTS = 5
_A_REAL_FLICK = 80.0
_ABOUT_RIGHT = 50.0
_A_REAL_SPIN = 0.1
_A_GENTLE_FLICK = 20.0
_RIVAL_BEHIND = 330.0


@dataclass(frozen=True)
class Lesson:
    title: str
    task: str
    praise: str
    done: Callable[[State, Event], bool]
    """Given an event, and the state before it."""
    station: float
    turned: float = 0.0
    with_a_rival: bool = False
    holds: tuple[Bonus, ...] = ()
    in_turn: bool = True
    first_step: str = ""
    """For the status line, if it is not a flick."""
    mistake: Callable[[Event], str] = lambda event: ""
    """What was wrong with an event, if the lesson is to start again for it."""

    def host(self) -> Host:
        seats = (Seat(PUPIL, HUMAN), Seat(RIVAL, "rookie"))[: 1 + self.with_a_rival]
        plan = Plan(load_track(DEFAULT_TRACK), seats, seed=1, take_back=False, hints=False)
        usual = plan.start()
        way, colours = usual.bare.course.way, tuple(seat.colour for seat in seats)
        stations = tuple(zip(colours, (self.station, self.station - _RIVAL_BEHIND), strict=False))
        pupil = way.middle(self.station)
        opening: list[Event] = [
            usual.opening[0],
            events.DeckShuffled(DECK),
            *(events.BonusDrawn(PUPIL, card, None) for card in self.holds),
            *(events.PutBack(colour, way.middle(station)) for colour, station in stations),
            events.Steered(PUPIL, replace(pupil, heading=(pupil.heading + self.turned) % 360)),
            events.Progressed(stations, colours),
            events.RoundStarted(1),
            events.CardsTaken(colours, ACTION_CARDS),
            *(events.AbilityUsed(colour, ABILITIES[colour][0]) for colour in colours),
        ]
        if self.in_turn:
            opening += [
                events.CardsRevealed(((PUPIL, _POINTS),)),
                events.TurnStarted(PUPIL, _POINTS),
            ]
        return Host(plan, Match(KART, usual.bare, tuple(opening)))

    def is_done(self, viewer: RaceViewer) -> bool:
        return any(self.done(state, event) for state, event in viewer.playback.history)

    def why_it_failed(self, viewer: RaceViewer) -> str:
        happened = [event for _state, event in viewer.playback.history]
        falls = (event for event in happened if isinstance(event, events.LeftTrack))
        if any(fall.colour == PUPIL and not fall.pushed for fall in falls):
            return _("Too far: you left the road.")
        if mistake := next(filter(None, map(self.mistake, happened)), ""):
            return mistake
        over = any(isinstance(e, events.TurnEnded) and e.colour == PUPIL for e in happened)
        if (over and not self.is_done(viewer)) or viewer.over:
            return _("You ran out of points.")
        return ""


def lessons(by_gesture: Callable[[str, str], str]) -> list[Lesson]:
    """`by_gesture` chooses between the words for one who pulls back, and for one who swipes."""
    return [
        Lesson(
            _("Flick"),
            by_gesture(
                _(
                    "Press on the blue kart, pull back to the left, and let go. The further you "
                    "pull, "
                    "the further it slides."
                ),
                _(
                    "Press to the left of the blue kart, and swipe through it. The faster you "
                    "swipe, the further it slides."
                ),
            ),
            _("Well flicked! Stay between the lines: leaving the road costs you a card."),
            _flicked,
            station=60,
        ),
        Lesson(
            _("Steer"),
            _(
                "A kart only goes roughly the way it faces, and yours faces backwards. Click "
                "Steer, then click the road ahead."
            ),
            _("That is the way. Each flick and each steer costs 1 point."),
            _steered,
            station=200,
            turned=165,
            first_step=_("click Steer, below the table."),
        ),
        Lesson(
            _("Spin"),
            by_gesture(
                _(
                    "Spin turns the kart as it slides, and saves you a steer. Press on a long bar "
                    "above the kart, keep holding, pull back gently and let go."
                ),
                _(
                    "Spin turns the kart as it slides, and saves you a steer. Swipe through the "
                    "lower side of the kart, to turn it left into the bend."
                ),
            ),
            by_gesture(
                _("It turned by itself. The wheel adds spin too, while you pull."),
                _("It turned by itself. The further off centre, the more it spins."),
            ),
            _spun,
            station=330,
            mistake=_spun_the_wrong_way,
        ),
        Lesson(
            _("Cards"),
            _(
                "Each round, everyone secretly picks a card. Its number is your points, and the "
                "highest plays first. Pick one below."
            ),
            _("A card that you have played comes back only when every hand is empty."),
            _chose_a_card,
            station=260,
            with_a_rival=True,
            in_turn=False,
        ),
        Lesson(
            _("Gates"),
            _("Flick your kart between the two purple blocks."),
            _("A gate gives you a Bonus card: oil, dynamite or a missile."),
            _passed_the_gate,
            station=1190,
        ),
        Lesson(
            _("Oil"),
            _(
                "Green is on your tail. Click your Oil slick card below, then click the lit area "
                "behind your kart."
            ),
            _("A kart that touches oil spins round and loses its turn. You are ready to race!"),
            _laid_oil,
            station=1780,
            with_a_rival=True,
            holds=(Bonus.OIL,),
            first_step=_("click your Oil slick card, below the table."),
        ),
    ]


def _slid(event: Event) -> float:
    """mm, by the pupil's own flick."""
    if not (isinstance(event, events.Flicked) and event.colour == PUPIL):
        return 0
    trail = event.slide.trails.get(PUPIL)
    return trail.length if trail else 0


def _faces_ahead(state: State, heading: float) -> bool:
    return abs(turn_between(heading, state.race_direction(PUPIL))) < _ABOUT_RIGHT


def _flicked(state: State, event: Event) -> bool:
    return _slid(event) > _A_REAL_FLICK


def _steered(state: State, event: Event) -> bool:
    return isinstance(event, events.Steered) and _faces_ahead(state, event.pose.heading)


def _spun(state: State, event: Event) -> bool:
    """Into the bend, which goes left."""
    return (
        isinstance(event, events.Flicked)
        and event.flick.spin < -_A_REAL_SPIN
        and _slid(event) > _A_GENTLE_FLICK
        and _faces_ahead(state, state.poses[PUPIL].heading)
    )


def _spun_the_wrong_way(event: Event) -> str:
    wrong = isinstance(event, events.Flicked) and event.flick.spin > _A_REAL_SPIN
    return _("That spin turned you right, and the bend goes left.") if wrong else ""


def _chose_a_card(state: State, event: Event) -> bool:
    return isinstance(event, events.CardsRevealed)


def _passed_the_gate(state: State, event: Event) -> bool:
    return isinstance(event, events.BonusDrawn) and event.gate == GateColour.PURPLE


def _laid_oil(state: State, event: Event) -> bool:
    return isinstance(event, events.TokenLaid) and event.token.kind is Bonus.OIL
