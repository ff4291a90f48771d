"""A race that is being set up. It lasts from one visit of the set-up screen to the next."""

from dataclasses import dataclass, field, replace

from kart.rules.state import Ending
from kart.runner.seats import HUMAN, USUAL_SEATS, Plan, Seat
from kart.track.course import course_of
from kart.track.model import Track
from kart.track.pieces import Colour
from kart.ui.language import _

EMPTY = "empty"
"""The driver of a kart that stays in the box."""


def _with_empty_seats(seats: tuple[Seat, ...]) -> list[Seat]:
    taken = {seat.colour for seat in seats}
    return [*seats, *(Seat(colour, EMPTY) for colour in Colour if colour not in taken)]


@dataclass
class Draft:
    track: Track | None = None
    laps: int = 1
    seats: list[Seat] = field(default_factory=lambda: _with_empty_seats(USUAL_SEATS))
    """All five, youngest first."""
    ending: Ending = Ending.FIRST
    collision_penalty: bool = False

    @property
    def racers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.driver != EMPTY)

    def choose_track(self, track: Track) -> None:
        if track != self.track:
            self.track, self.laps = track, track.laps

    def seat(self, colour: Colour) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def set_driver(self, colour: Colour, driver: str) -> None:
        self._replace(replace(self.seat(colour), driver=driver))

    def set_name(self, colour: Colour, name: str) -> None:
        """Naming an empty seat means that someone sits there."""
        seat = replace(self.seat(colour), name=name.strip())
        self._replace(replace(seat, driver=HUMAN) if seat.name and seat.driver == EMPTY else seat)

    def move(self, colour: Colour, places: int) -> None:
        index = self.seats.index(self.seat(colour))
        self.seats.insert(max(0, index + places), self.seats.pop(index))

    def adopt(self, plan: Plan) -> None:
        """Start from that race next time."""
        self.track, self.laps = plan.track, plan.laps or plan.track.laps
        self.ending, self.collision_penalty = plan.ending, plan.collision_penalty
        if plan.seats != self.racers:
            self.seats = _with_empty_seats(plan.seats)

    def plan(self) -> Plan | str:
        """The race, or what must be changed first."""
        if self.track is None:
            return _("Choose a track.")
        if not self.racers:
            return _("Give at least one kart a driver.")
        room = course_of(self.track).start.room
        if len(self.racers) > room:
            return _("This start line has room for only {count} karts.").format(count=room)
        return Plan(self.track, self.racers, self.laps, None, self.ending, self.collision_penalty)

    def _replace(self, changed: Seat) -> None:
        self.seats = [changed if seat.colour == changed.colour else seat for seat in self.seats]
