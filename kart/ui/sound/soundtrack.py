"""Sound for a film: cues mixed into samples, in place of being played."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from kart.telling.script import Cue, due
from kart.ui.sound.synth import Wave, wave_of

_wave_of = cache(wave_of)
_VOLUME = 0.7


class Soundtrack:
    def __init__(self) -> None:
        self._coming: Wave = np.zeros(0)

    def play_between(self, cues: Iterable[Cue], start: float, end: float) -> None:
        """They begin with the next sample that is taken."""
        for name, loudness in due(cues, start, end).items():
            wave = _wave_of(name)
            self._coming = self._at_least(len(wave))
            self._coming[: len(wave)] += _VOLUME * loudness * wave

    def take(self, samples: int) -> Wave:
        taken, self._coming = np.split(self._at_least(samples), [samples])
        return np.tanh(taken)

    def _at_least(self, samples: int) -> Wave:
        return np.pad(self._coming, (0, max(0, samples - len(self._coming))))
