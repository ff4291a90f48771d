"""A race that is being set up. It lasts from one visit of the set-up screen to the next."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from kart.host.championship import Championship
from kart.host.rivals import level_of, rival_in, with_faces
from kart.host.seats import GUEST, HUMAN, USUAL_SEATS, Plan, Seat
from kart.language import _
from kart.rules.house_rules import RULEBOOK, HouseRules
from kart.rules.state import Ending
from kart.telling.race.length import Length, laps_for, minutes
from kart.track.building.reversal import NotReversible, in_reverse
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.track.road.course import course_of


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
    chosen_laps: int | None = None
    """With none, the laps suit the track and the drivers, whenever those change."""
    seats: list[Seat] = field(default_factory=lambda: list(USUAL_SEATS))
    """Youngest first."""
    ending: Ending = Ending.FIRST
    collision_penalty: bool = False
    open_hands: bool = False
    take_back: bool | None = None
    hints: bool | None = None
    """As in a `Plan`, None leaves each of these two to the number of players."""
    time_trial: bool = False
    reverse: bool = False
    """It holds only where `can_reverse` does."""
    lays_the_table: bool = False
    """Whether each player first puts things down. It holds only where `is_one_race` does."""
    house: HouseRules = RULEBOOK
    turn_limit: int = 0
    """It holds only where there are guests."""

    @property
    def is_championship(self) -> bool:
        return len(self.tracks) > 1

    @property
    def is_one_race(self) -> bool:
        return not (self.is_championship or self.time_trial)

    @property
    def laps(self) -> int:
        return self.chosen_laps or self.suitable_laps()

    def suitable_laps(self, length: Length = Length.NORMAL) -> int:
        """In a championship, the longest lap decides.

        A time trial has the track's own, for which there are best runs to beat.
        """
        if self.time_trial:
            return self.tracks[0].laps
        return min(laps_for(length, track, self._timed_seats) for track in self.tracks)

    def choose_laps(self, laps: int) -> None:
        self.chosen_laps = None if laps == self.suitable_laps() else laps

    @property
    def minutes(self) -> int:
        """Of one race."""
        longest = max(minutes(track, self._timed_seats, self.laps) for track in self.tracks)
        return max(1, round(longest))

    @property
    def _timed_seats(self) -> tuple[Seat, ...]:
        """Bots that race alone get the laps that they would with a human among them."""
        first, *others = self.racers or USUAL_SEATS
        has_a_human = any(seat.is_human for seat in (first, *others))
        return (first if has_a_human else replace(first, driver=HUMAN), *others)

    @property
    def racers(self) -> tuple[Seat, ...]:
        if not self.time_trial:
            return tuple(self.seats)
        candidates = [seat for seat in self.seats if seat.is_human] or self.seats
        return tuple(replace(seat, driver=HUMAN) for seat in candidates[:1])

    @property
    def house_as_raced(self) -> HouseRules:
        """Without the extra points of a kart that stays in the box."""
        racing = {seat.colour for seat in self.seats}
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

    def choose_track(self, track: Track, race: int = 0) -> None:
        self.tracks[race : race + 1] = [track]

    def set_time_trial(self, wanted: bool) -> None:
        """Laps that were chosen for a race would miss a track's medals and best runs."""
        if wanted != self.time_trial:
            self.time_trial, self.chosen_laps = wanted, None

    def set_races(self, races: int, known: Sequence[Track]) -> None:
        """Further races are on other tracks, as far as there are any."""
        others = [track for track in known if track not in self.tracks]
        self.tracks = ((self.tracks + others) * races)[:races]
        if self.time_trial and not self.seats:
            # Its screen has no way to add one.
            self.add_driver()

    def seat(self, colour: Colour) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def put(self, changed: Seat) -> None:
        """In place of whoever has that kart."""
        self.seats = [changed if seat.colour == changed.colour else seat for seat in self.seats]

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
        taken = {seat.colour for seat in self.seats}
        free = next(colour for colour in Colour if colour not in taken)
        self.seats.append(Seat(free, HUMAN))
        return free

    def set_colour(self, colour: Colour, wanted: Colour) -> None:
        """Whoever had that kart gets this one."""
        swap = {colour: wanted, wanted: colour}
        self.seats = [replace(s, colour=swap.get(s.colour, s.colour)) for s in self.seats]
        own, other = self.house.extra_for(colour), self.house.extra_for(wanted)
        self.house = self.house.with_extra(colour, other).with_extra(wanted, own)

    def move(self, seat: Seat, places: int) -> None:
        """Along the order of age, as far as its end."""
        here = self.seats.index(seat)
        self.seats.insert(max(0, here + places), self.seats.pop(here))

    def adopt(self, plan: Plan) -> None:
        """Start from that race next time."""
        tracks = list(plan.championship.tracks) if plan.championship else [plan.track]
        if tracks != self.as_raced:
            self.tracks, self.reverse = tracks, False
        self.ending, self.collision_penalty = plan.ending, plan.collision_penalty
        self.time_trial, self.open_hands = plan.time_trial, plan.open_hands
        self.house = self.house if plan.time_trial else plan.house
        seats = [replace(seat, name="") if seat.is_guest else seat for seat in plan.seats]
        if tuple(seats) != self.racers:
            self.seats = seats
        if (laps := plan.laps or plan.track.laps) != self.laps:
            self.chosen_laps = laps

    def objection(self) -> str:
        """What must be changed before the race can start; empty if nothing."""
        if not self.racers:
            return _("Give at least one kart a driver.")
        room = min(course_of(track).start.room for track in self.as_raced)
        if len(self.racers) > room:
            return _("This start line has room for only {count} karts.").format(count=room)
        return ""

    def plan(self) -> Plan:
        tracks = self.as_raced
        return Plan(
            tracks[0],
            self.racers,
            laps=self.laps,
            ending=self.ending,
            collision_penalty=self.collision_penalty,
            open_hands=self.open_hands,
            take_back=None if self.time_trial else self.take_back,
            hints=None if self.time_trial else self.hints,
            time_trial=self.time_trial,
            championship=Championship(tuple(tracks)) if self.is_championship else None,
            house=self.house_as_raced,
            turn_limit=self.turn_limit * self.has_guests,
        )
