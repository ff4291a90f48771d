"""Under the strip: the rivals as they are introduced, and what one of them says. And the horns."""

from collections.abc import Mapping

from kart import theme
from kart.host.rivals import rival_in
from kart.host.seats import Seat
from kart.rules import events
from kart.rules.events import Event
from kart.rules.state import Phase, State
from kart.telling import names
from kart.telling.race.overtakes import just_overtaken
from kart.telling.race.script import RaceViewer
from kart.telling.race.voices import Saying, Voices
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.screen import Screen

_LASTS = 3.5
"""s."""
_INTRODUCTION = (300.0, 78.0)
_SAYING_HEIGHT = 64.0


def sound_the_horn(seat: Seat) -> None:
    if seat.outfit.horn:
        SPEAKER.play(f"horn:{seat.outfit.horn}")


class Chatter:
    def __init__(self, viewer: RaceViewer) -> None:
        self._viewer, self._voices = viewer, Voices()
        self._playback, self._heard = viewer.playback, len(viewer.playback.history)
        self.saying: Saying | None = None
        self._left = 0.0

    def update(self, seconds: float) -> bool:
        """True if the picture changes."""
        playback, before = self._viewer.playback, self.saying
        self._left -= seconds
        if playback is not self._playback:
            self._playback, self._heard, self._left = playback, len(playback.history), 0
        for state, event in playback.history[self._heard :]:
            self._hear(state, event)
        self._heard = len(playback.history)
        self.saying = self.saying if self._left > 0 else None
        return self.saying != before

    def draw(self, screen: Screen, strip: Box, faces: Mapping[Colour, Point]) -> None:
        state, below = self._viewer.state, strip.moved(0, strip.height + theme.TIGHT)
        if state.round == 1 and state.phase is Phase.CHOOSING and not self._viewer.playback.busy:
            _introduce(screen, below, [s for s in self._viewer.seats.values() if rival_in(s)])
        elif (saying := self.saying) and saying.seat.colour in faces:
            width = screen.width_of(saying.text, theme.LARGE) + _SAYING_HEIGHT + 2 * theme.GAP
            left = faces[saying.seat.colour][0] - _SAYING_HEIGHT / 2
            box = Box(left, below.y, width, _SAYING_HEIGHT).inside(screen.box)
            screen.text(
                saying.text, _with_a_face(screen, box, saying.seat, saying.mood), theme.LARGE
            )

    def _hear(self, state: State, event: Event) -> None:
        seats = self._viewer.seats
        if saying := self._voices.at(state, event, seats):
            self.saying, self._left = saying, _LASTS
        overtook = isinstance(event, events.FlickSettled) and just_overtaken(state)
        if state.active and (overtook or isinstance(event, events.Finished)):
            sound_the_horn(seats[getattr(event, "colour", state.active)])


def _introduce(screen: Screen, row: Box, rivals: list[Seat]) -> None:
    width, height = _INTRODUCTION
    row = row.cut_top(height)[0].centred(
        min(span(len(rivals), width, theme.GAP), theme.SETUP_WIDTH)
    )
    for seat, card in zip(
        rivals, row.columns(len(rivals), theme.GAP) if rivals else (), strict=True
    ):
        words = _with_a_face(screen, card, seat).inset(0, theme.TIGHT)
        name, habit = words.cut_top(theme.LARGE.line)
        screen.text(names.player_name(seat), name, theme.LARGE)
        screen.paragraph(names.driver_tip(seat.driver), habit, theme.SMALL)


def _with_a_face(screen: Screen, box: Box, seat: Seat, mood: str = "") -> Box:
    """Returns the room for words."""
    face, words = (
        screen.paper(box, theme.BUTTON)
        .inset(theme.TIGHT, 0)
        .cut_left(_SAYING_HEIGHT - theme.GAP, theme.GAP)
    )
    draw_face(screen, face.centre, face.width / 2 - 2, seat, mood)
    return words
