"""The last set-up, to and from the settings file."""

import contextlib

from kart.host.championship import RACES
from kart.host.recordings import recorded_seats, seats_of
from kart.host.roster import has_bot
from kart.host.seats import sound_house_rules
from kart.track.file.library import known_tracks
from kart.track.file.reading import content_of, load_track, read_draft
from kart.track.model.faults import TrackError
from kart.track.model.pieces import Colour
from kart.track.model.track import MAX_LAPS, Track
from kart.ui.preferences import PREFERENCES, LastSetUp
from kart.ui.scenes.setup.draft import EMPTY, Draft

_AS_THEY_ARE = (
    "time_trial",
    "reverse",
    "ending",
    "collision_penalty",
    "open_hands",
    "lays_the_table",
    "length",
)


def remember(draft: Draft) -> None:
    last = LastSetUp(
        tracks=tuple(filter(None, map(_name_of, draft.tracks))),
        seats=recorded_seats(tuple(draft.seats)),
        laps=draft.chosen_laps,
        take_back=draft.chosen_take_back,
        hints=draft.chosen_hints,
        house=draft.house,
        turn_limit=draft.turn_limit,
        **{name: getattr(draft, name) for name in _AS_THEY_ARE},
    )
    PREFERENCES.change("set_up", last)


def recalled() -> Draft:
    """Whatever no longer makes sense, such as a track that has gone, is left as usual."""
    last = PREFERENCES.set_up
    draft = Draft(**{name: getattr(last, name) for name in _AS_THEY_ARE})
    draft.chosen_take_back, draft.chosen_hints = last.take_back, last.hints
    draft.chosen_laps = last.laps if last.laps in range(1, MAX_LAPS + 1) else None
    draft.turn_limit = max(0, last.turn_limit)
    with contextlib.suppress(ValueError):
        draft.house = sound_house_rules(last.house, list(Colour))
    with contextlib.suppress(TrackError):
        draft.tracks = [
            load_track(name) for name in last.tracks[: RACES if len(last.tracks) >= RACES else 1]
        ]
    if sorted(seat.colour for seat in last.seats) == sorted(Colour):
        draft.seats = list(seats_of(last.seats))
        for seat in draft.seats:
            if not (seat.is_human or has_bot(seat.driver)):
                draft.set_driver(seat.colour, EMPTY)
    return draft


def _name_of(track: Track) -> str | None:
    for name, path in known_tracks().items():
        with contextlib.suppress(TrackError):
            if read_draft(content_of(path), path) == track:
                return name
    return None
