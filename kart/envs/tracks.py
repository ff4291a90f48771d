"""The ways in which an environment is told its track."""

import os

from kart.track.file.reading import load_track
from kart.track.model.track import Track

AnyTrack = Track | str | os.PathLike[str]


def loaded(track: AnyTrack) -> Track:
    return track if isinstance(track, Track) else load_track(track)
