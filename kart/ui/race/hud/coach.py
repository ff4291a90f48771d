"""Which tip is on show, and which the players have had."""

from kart.career import profiles
from kart.rules.events import AbilityUsed
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.tips import Tip, tip_for, tips_for
from kart.ui.drivers import change_profile

_GLANCE, _LETTERS_A_SECOND = 2.0, 15
_SEEN_AFTER = 1.5
"""s on the screen, after which a tip counts as given."""
_MOST_IN_A_TURN = 2


class Coach:
    """A tip about a card that strikes holds the race up while it is read. No other does."""

    def __init__(self, viewer: RaceViewer) -> None:
        self._viewer = viewer
        seats = viewer.seats
        self._pupils = [seats[colour].profile for colour in viewer.humans if seats[colour].profile]
        taught = [set(profiles.profile(pupil).taught) for pupil in self._pupils]
        self._known = set.intersection(*taught) if taught else set()
        self.tip: Tip | None = None
        self.holds = False
        self._shown_for = 0.0
        self._decision = -1
        """The last for which a tip was looked for."""
        self._rounds: list[int] = []
        """In which each tip for a decision was given."""

    def update(self, seconds: float, has_room: bool, shows_hand: bool) -> bool:
        """True if the picture changes."""
        viewer, before = self._viewer, self.tip
        if not self._pupils:
            return False
        if self.tip and (self.holds or has_room):
            self._shown_for += seconds
            if self._shown_for >= _SEEN_AFTER:
                self._note(self.tip)
            if self.holds and self._shown_for > _GLANCE + len(self.tip.text) / _LETTERS_A_SECOND:
                self.go_on()
        if not self.holds:
            self.tip = self.tip if self._decision == viewer.answers else None
            self._look_for_one(has_room, shows_hand)
        return self.tip != before

    def go_on(self) -> None:
        if self.tip:
            self._note(self.tip)
        self.tip, self.holds = None, False

    def _look_for_one(self, has_room: bool, shows_hand: bool) -> None:
        viewer, state = self._viewer, self._viewer.state
        event = viewer.playback.moment.event
        is_their_own = isinstance(event, AbilityUsed) and [event.colour] == [*viewer.humans]
        striking = None if is_their_own else tip_for(event, state.settings.house, viewer.name)
        if striking and striking.key not in self._known and not viewer.skipping:
            self.tip, self.holds, self._shown_for = striking, True, 0
        elif has_room and (view := viewer.mover) and self._decision != viewer.answers:
            self._decision, self._shown_for = viewer.answers, 0
            if state.prompt or self._rounds.count(state.round) < _MOST_IN_A_TURN:
                new = (tip for tip in tips_for(view, shows_hand) if tip.key not in self._known)
                self.tip = next(new, None)
                self._rounds += [state.round] * bool(self.tip)

    def _note(self, tip: Tip) -> None:
        if tip.key not in self._known:
            self._known.add(tip.key)
            for pupil in self._pupils:
                taught = {*profiles.profile(pupil).taught, tip.key}
                change_profile(pupil, taught=tuple(sorted(taught)))
