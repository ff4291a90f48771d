"""The last set-up, to and from the settings file."""

import contextlib

from kart.host.championship import RACES
from kart.host.recordings import recorded_seats, seats_of
from kart.host.roster import has_bot
from kart.host.seats import sound_house_rules
from kart.telling.race.length import Length
from kart.track.file.library import known_tracks
from kart.track.file.reading import content_of, load_track, read_draft
from kart.track.model.faults import TrackError
from kart.track.model.pieces import Colour
from kart.track.model.track import MAX_LAPS, Track
from kart.ui.preferences import PREFERENCES, LastSetUp
from kart.ui.scenes.setup.draft import Draft

_AS_THEY_ARE = (
    "time_trial",
    "reverse",
    "ending",
    "collision_penalty",
    "open_hands",
    "lays_the_table",
    "take_back",
    "hints",
)


def remember(draft: Draft) -> None:
    last = LastSetUp(
        tracks=tuple(filter(None, map(_name_of, draft.tracks))),
        seats=recorded_seats(tuple(draft.seats)),
        laps=draft.chosen_laps,
        house=draft.house,
        turn_limit=draft.turn_limit,
        **{name: getattr(draft, name) for name in _AS_THEY_ARE},
    )
    PREFERENCES.change("set_up", last)


def recalled() -> Draft:
    """Whatever no longer makes sense, such as a track that has gone, is left as usual."""
    last = PREFERENCES.set_up
    draft = Draft(**{name: getattr(last, name) for name in _AS_THEY_ARE})
    draft.turn_limit = max(0, last.turn_limit)
    with contextlib.suppress(ValueError):
        draft.house = sound_house_rules(last.house, list(Colour))
    with contextlib.suppress(TrackError):
        races = RACES if len(last.tracks) >= RACES else 1
        draft.tracks = [load_track(name) for name in last.tracks[:races]]
    colours = {seat.colour for seat in last.seats}
    if 0 < len(colours) == len(last.seats) and colours <= set(Colour):
        # A release listed the karts that stayed in the box too, with "empty" for a driver.
        draft.seats = [s for s in seats_of(last.seats) if s.is_human or has_bot(s.driver)]
    if last.laps in range(1, MAX_LAPS + 1):
        draft.chosen_laps = last.laps
    elif draft.tracks and last.length is not Length.NORMAL:
        # A release also had Short and Long.
        draft.choose_laps(draft.suitable_laps(last.length))
    return draft


def _name_of(track: Track) -> str | None:
    for name, path in known_tracks().items():
        with contextlib.suppress(TrackError):
            if read_draft(content_of(path), path) == track:
                return name
    return None
