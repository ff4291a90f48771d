"""The profiles in a set-up. Each brings its name, colour and aid, and keeps what is changed."""

from dataclasses import replace

from kart.career import profiles
from kart.host.seats import HUMAN, Seat
from kart.track.model.pieces import Colour
from kart.ui.drivers import change_profile, current_profile
from kart.ui.preferences import PREFERENCES
from kart.ui.scenes.setup.draft import Draft

_KEPT = ("name", "colour", "aim")


class SeatedProfiles:
    def __init__(self, draft: Draft) -> None:
        """The title screen's driver gets a human's seat, and their own colour."""
        self._draft = draft
        self.current = current = current_profile()
        # The first profile may so far be known only from the set-up that is about to change.
        change_profile(current)
        self.everyone = {each: profiles.seat_of(each) for each in profiles.everyone()}
        draft.seats = [self._brought_up_to_date(seat) for seat in draft.seats]
        humans = [seat for seat in draft.seats if seat.driver == HUMAN]
        if own := min(humans, key=lambda s: (s.profile != current, not s.profile), default=None):
            draft.set_profile(own.colour, self.everyone[current])
            draft.set_colour(own.colour, self.everyone[current].colour)
        self._as_they_came = {seat.profile: seat for seat in draft.seats}

    def seat(self, colour: Colour, profile_id: str) -> None:
        """Whoever takes the place of the title screen's driver becomes that driver."""
        self.keep()
        self.everyone[profile_id] = profiles.seat_of(profile_id)
        before = self._draft.seat(colour).profile
        self._draft.set_profile(colour, self.everyone[profile_id])
        self._as_they_came = {seat.profile: seat for seat in self._draft.seats}
        if before == self.current and before not in self._as_they_came:
            self.current = profile_id
            PREFERENCES.change("profile", profile_id)

    def welcome_back(self, colour: Colour) -> None:
        """A new human is the title screen's driver, unless that one is racing already."""
        if all(seat.profile != self.current for seat in self._draft.seats):
            self.seat(colour, self.current)

    def rename(self, colour: Colour, name: str) -> None:
        """Where there are several drivers, another name means another person."""
        seat = self._draft.seat(colour)
        if seat.profile and len(self.everyone) > 1:
            self._draft.put(Seat(colour, HUMAN, aim=seat.aim))
        self._draft.set_name(colour, name)

    def keep(self) -> None:
        """Only what was changed here, since another window may have changed the rest."""
        for seat in self._draft.seats:
            if seat.profile and (before := self._as_they_came.get(seat.profile)):
                now = {name: getattr(seat, name) for name in _KEPT}
                changes = {
                    name: value for name, value in now.items() if value != getattr(before, name)
                }
                change_profile(seat.profile, **changes)

    def _brought_up_to_date(self, seat: Seat) -> Seat:
        if seat.profile in self.everyone and seat.driver == HUMAN:
            return replace(self.everyone[seat.profile], colour=seat.colour)
        return Seat(seat.colour, seat.driver) if seat.profile else seat
