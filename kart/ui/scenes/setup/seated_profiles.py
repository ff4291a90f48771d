"""The profiles in a set-up. Each brings its name, colour and aid, and keeps what is changed."""

from dataclasses import replace
from typing import Any

from kart.career import profiles
from kart.host.seats import HUMAN, Seat
from kart.track.model.pieces import Colour
from kart.ui.drivers import change_profile, current_profile
from kart.ui.preferences import PREFERENCES
from kart.ui.scenes.setup.draft import Draft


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

    def seat(self, colour: Colour, profile_id: str) -> None:
        """Whoever takes the place of the title screen's driver becomes that driver."""
        before = self._draft.seat(colour).profile
        self._draft.set_profile(colour, profiles.seat_of(profile_id))
        if before == self.current and not self._is_seated(before):
            self.current = profile_id
            PREFERENCES.change("profile", profile_id)

    def welcome_back(self, colour: Colour) -> None:
        """A new human is the title screen's driver, unless that one is racing already."""
        if not self._is_seated(self.current):
            self.seat(colour, self.current)

    def rename(self, colour: Colour, name: str) -> None:
        """Where there are several drivers, another name means another person."""
        seat = self._draft.seat(colour)
        if seat.profile and len(self.everyone) > 1:
            self._draft.put(Seat(colour, HUMAN, aim=seat.aim))
        self.change(colour, name=name.strip())

    def set_colour(self, colour: Colour, wanted: Colour) -> None:
        self._draft.set_colour(colour, wanted)
        for seat in self._draft.seats:
            if seat.profile and seat.colour in (colour, wanted):
                change_profile(seat.profile, colour=seat.colour)

    def change(self, colour: Colour, **changes: Any) -> None:
        """Of that kart's seat, and of any profile in it."""
        seat = self._draft.seat(colour)
        self._draft.put(replace(seat, **changes))
        if seat.profile:
            change_profile(seat.profile, **changes)

    def _is_seated(self, profile_id: str) -> bool:
        return any(seat.profile == profile_id for seat in self._draft.seats)

    def _brought_up_to_date(self, seat: Seat) -> Seat:
        if seat.profile in self.everyone and seat.driver == HUMAN:
            return replace(self.everyone[seat.profile], colour=seat.colour)
        return Seat(seat.colour, seat.driver) if seat.profile else seat
