"""A race that is being set up. It lasts from one visit of the set-up screen to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from kart.host.championship import Championship
from kart.host.rivals import level_of, rival_in, with_faces
from kart.host.seats import GUEST, HUMAN, USUAL_SEATS, Aim, Plan, Seat
from kart.language import _
from kart.rules.house_rules import RULEBOOK, HouseRules
from kart.rules.state import Ending
from kart.telling.race.length import Length, laps_for, minutes
from kart.track.building.reversal import NotReversible, in_reverse
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.track.road.course import course_of

EMPTY = "empty"
"""The driver of a kart that stays in the box."""


def _with_empty_seats(seats: tuple[Seat, ...]) -> list[Seat]:
    taken = {seat.colour for seat in seats}
    return [*seats, *(Seat(colour, EMPTY) for colour in Colour if colour not in taken)]


@lru_cache(maxsize=16)
def _reversed(track: Track) -> Track | None:
    try:
        return in_reverse(track)
    except NotReversible:
        return None


@dataclass
class Draft:
    tracks: list[Track] = field(default_factory=list)
    """One, or the three of a championship."""
    slot: int = 0
    """Which of them the next choice replaces."""
    chosen_laps: int | None = None
    length: Length = Length.NORMAL
    """It gives the laps of a race, unless they were chosen."""
    seats: list[Seat] = field(default_factory=lambda: _with_empty_seats(USUAL_SEATS))
    """All five, youngest first."""
    ending: Ending = Ending.FIRST
    collision_penalty: bool = False
    open_hands: bool = False
    chosen_take_back: bool | None = None
    chosen_hints: bool | None = None
    time_trial: bool = False
    reverse: bool = False
    """It holds only where `can_reverse` does."""
    lays_the_table: bool = False
    """Whether each player first puts things down. It holds only for one race."""
    house: HouseRules = RULEBOOK
    turn_limit: int = 0
    """It holds only where there are guests."""

    @property
    def laps(self) -> int:
        """A time trial has the track's own, for which there are best runs to beat."""
        if self.chosen_laps or not self.tracks:
            return self.chosen_laps or 1
        return self.tracks[0].laps if self.time_trial else self.laps_of(self.length)

    @property
    def has_laps(self) -> bool:
        """A stage is driven once."""
        return any(track.route.closed for track in self.tracks)

    def laps_of(self, length: Length) -> int:
        """In a championship, the longest lap decides."""
        return min(laps_for(length, track, self._timed_seats) for track in self.tracks)

    def minutes(self, laps: int) -> int:
        """Of one race."""
        return max(1, round(max(minutes(track, self._timed_seats, laps) for track in self.tracks)))

    def choose_length(self, length: Length) -> None:
        self.length, self.chosen_laps = length, None

    @property
    def _timed_seats(self) -> tuple[Seat, ...]:
        """Bots that race alone get the laps that they would with a human among them."""
        first, *others = self.racers or USUAL_SEATS
        has_a_human = any(seat.is_human for seat in (first, *others))
        return (first if has_a_human else replace(first, driver=HUMAN), *others)

    @property
    def take_back(self) -> bool:
        """Unless it was chosen, on in solo practice."""
        return len(self.racers) == 1 if self.chosen_take_back is None else self.chosen_take_back

    @take_back.setter
    def take_back(self, allowed: bool) -> None:
        self.chosen_take_back = allowed

    @property
    def hints(self) -> bool:
        """Unless it was chosen, on for a human who is alone."""
        alone = sum(seat.is_human for seat in self.seats) == 1
        return alone if self.chosen_hints is None else self.chosen_hints

    @hints.setter
    def hints(self, allowed: bool) -> None:
        self.chosen_hints = allowed

    @property
    def racers(self) -> tuple[Seat, ...]:
        if self.time_trial:
            first = next((seat for seat in self.seats if seat.is_human), self.seats[0])
            return (replace(first, driver=HUMAN),)
        return self.seated

    @property
    def seated(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.driver != EMPTY)

    @property
    def house_as_raced(self) -> HouseRules:
        """Without the extra points of a kart that stays in the box."""
        racing = {seat.colour for seat in self.seated}
        extra = tuple(each for each in self.house.extra_points if each[0] in racing)
        return RULEBOOK if self.time_trial else replace(self.house, extra_points=extra)

    @property
    def has_guests(self) -> bool:
        return any(seat.is_guest for seat in self.racers)

    @property
    def can_reverse(self) -> bool:
        """Working it out takes a while, so until it is wanted only ramps are suspected."""
        return all(_reversed(track) for track in self.tracks if self.reverse or track.ramps)

    @property
    def as_raced(self) -> list[Track]:
        if self.reverse and self.can_reverse:
            return [_reversed(track) or track for track in self.tracks]
        return self.tracks

    def put_track(self, track: Track) -> None:
        self.tracks[self.slot : self.slot + 1] = [track]

    def choose_track(self, track: Track) -> None:
        """The next choice is for the next race of a championship."""
        self.put_track(track)
        self.slot = (self.slot + 1) % len(self.tracks)

    def set_races(self, races: int, known: Sequence[Track]) -> None:
        """Further races are on other tracks, as far as there are any."""
        others = [track for track in known if track not in self.tracks]
        self.tracks, self.slot = ((self.tracks + others) * races)[:races], 0

    def seat(self, colour: Colour) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def set_driver(self, colour: Colour, driver: str) -> None:
        """A guest gives their own name, and a profile takes its name away with it."""
        seat = self.seat(colour)
        if driver != seat.driver:
            name = "" if driver == GUEST or seat.profile else seat.name
            self.put(Seat(colour, driver, name, seat.aim))

    def set_profile(self, colour: Colour, own: Seat) -> None:
        """If that profile has another kart, the two drivers change karts."""
        if other := next((seat for seat in self.seats if seat.profile == own.profile), None):
            self.put(replace(self.seat(colour), colour=other.colour))
        self.put(replace(own, colour=colour))

    def bring_in_rivals(self) -> None:
        """In place of the bots that are only a level."""
        for seat in with_faces(self.seats):
            self.set_driver(seat.colour, rival_in(seat) or seat.driver)

    def send_rivals_home(self) -> None:
        """The smaller games have only levels."""
        for seat in self.seats:
            self.set_driver(seat.colour, level_of(seat.driver))

    def add_driver(self) -> Colour:
        """A human, in the first kart that is free. They count as the oldest."""
        seat = next(seat for seat in self.seats if seat.driver == EMPTY)
        self.seats.remove(seat)
        self.seats.append(replace(seat, driver=HUMAN))
        return seat.colour

    def set_colour(self, colour: Colour, wanted: Colour) -> None:
        """Whoever had that kart gets this one."""
        swap = {colour: wanted, wanted: colour}
        self.seats = [replace(s, colour=swap.get(s.colour, s.colour)) for s in self.seats]
        own, other = self.house.extra_for(colour), self.house.extra_for(wanted)
        self.house = self.house.with_extra(colour, other).with_extra(wanted, own)

    def set_aim(self, colour: Colour, aim: Aim) -> None:
        self.put(replace(self.seat(colour), aim=aim))

    def set_name(self, colour: Colour, name: str) -> None:
        """Naming an empty seat means that someone sits there."""
        seat = replace(self.seat(colour), name=name.strip())
        self.put(replace(seat, driver=HUMAN) if seat.name and seat.driver == EMPTY else seat)

    def move(self, colour: Colour, places: int) -> None:
        """Change places with another driver, if there is one that far along."""
        seat, seated = self.seat(colour), self.seated
        if 0 <= (place := seated.index(seat) + places) < len(seated):
            here, there = self.seats.index(seat), self.seats.index(seated[place])
            self.seats[here], self.seats[there] = seated[place], seat

    def adopt(self, plan: Plan) -> None:
        """Start from that race next time."""
        tracks = list(plan.championship.tracks) if plan.championship else [plan.track]
        if tracks != self.as_raced:
            self.tracks, self.reverse = tracks, False
        self.slot, self.open_hands = 0, plan.open_hands
        self.ending, self.collision_penalty = plan.ending, plan.collision_penalty
        self.time_trial = plan.time_trial
        self.house = self.house if plan.time_trial else plan.house
        seats = tuple(replace(seat, name="") if seat.is_guest else seat for seat in plan.seats)
        if seats != self.racers:
            self.seats = _with_empty_seats(seats)
        if (laps := plan.laps or plan.track.laps) != self.laps:
            self.chosen_laps = laps

    def plan(self) -> Plan | str:
        """The race, or what must be changed first."""
        if not self.tracks:
            return _("Choose a track.")
        if not self.racers:
            return _("Give at least one kart a driver.")
        tracks = self.as_raced
        room = min(course_of(track).start.room for track in tracks)
        if len(self.racers) > room:
            return _("This start line has room for only {count} karts.").format(count=room)
        return Plan(
            tracks[0],
            self.racers,
            laps=self.laps,
            ending=self.ending,
            collision_penalty=self.collision_penalty,
            open_hands=self.open_hands,
            take_back=None if self.time_trial else self.chosen_take_back,
            hints=None if self.time_trial else self.chosen_hints,
            time_trial=self.time_trial,
            championship=Championship(tuple(tracks)) if len(self.tracks) > 1 else None,
            house=self.house_as_raced,
            turn_limit=self.turn_limit * self.has_guests,
        )

    def put(self, changed: Seat) -> None:
        """In place of whoever has that kart."""
        self.seats = [changed if seat.colour == changed.colour else seat for seat in self.seats]
