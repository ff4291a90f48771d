"""Playing sounds. With no sound device, nothing is heard and nothing fails."""

import contextlib
from collections.abc import Iterable

import numpy as np
import pygame

from kart.telling.script import Cue, due
from kart.ui.preferences import PREFERENCES, VOLUMES
from kart.ui.sound import synth

_CHANNELS = 24
_BUFFER = 512


class Speaker:
    def __init__(self) -> None:
        self._sounds: dict[str, pygame.mixer.Sound] | None = None

    def wake(self) -> None:
        """Takes a moment, so call it before the first sound is due."""
        if self._sounds is None:
            self._sounds = {}
            with contextlib.suppress(pygame.error, NotImplementedError):
                pygame.mixer.init(synth.RATE, -16, 1, _BUFFER, allowedchanges=0)
                pygame.mixer.set_num_channels(_CHANNELS)
                for name in synth.NAMES:
                    samples = (synth.wave_of(name) * np.iinfo(np.int16).max).astype(np.int16)
                    self._sounds[name] = pygame.mixer.Sound(buffer=samples.tobytes())

    def play(self, name: str, loudness: float = 1.0) -> None:
        self.wake()
        volume = 0 if PREFERENCES.muted else (PREFERENCES.volume / VOLUMES[-1]) ** 2
        if volume and self._sounds and (channel := self._sounds[name].play()):
            channel.set_volume(volume * loudness)

    def play_between(self, cues: Iterable[Cue], start: float, end: float) -> None:
        for name, loudness in due(cues, start, end).items():
            self.play(name, loudness)


SPEAKER = Speaker()
