"""The sounds, as samples from -1 to 1."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from kart.telling.race.sounds import GRAIN

RATE = 44_100
Wave = NDArray[np.float64]

_KNOCKS = {
    "wood": ((620, 1480, 2350), 0.022),
    "plastic": ((1250, 2700, 4100), 0.012),
    "paper": ((170, 330, 610), 0.020),
    "china": ((2150, 3320, 5480), 0.085),
    "metal": ((2950, 4700, 7350), 0.130),
    "rubber": ((140, 250, 390), 0.030),
    "rail": ((1720, 2590, 4310), 0.060),
    "food": ((210, 420, 900), 0.012),
    "glass": ((3150, 4980, 7900), 0.060),
    "cloth": ((95, 170, 260), 0.016),
}
"""For each material: its overtones in Hz, and the seconds in which they fade."""
_SLIDES = {
    "wood": (900, 0.5),
    "ice": (5200, 0.35),
    "felt": (320, 0.5),
    "cloth": (620, 0.45),
    "tiles": (2100, 0.4),
    "slate": (1400, 0.5),
    "water": (3300, 0.45),
    "flour": (440, 0.35),
}
"""For each surface: the pitch of its hiss, and how loud it is."""


def _times(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=float) / RATE


def _hiss(seconds: float, pitch: float, octaves: float = 1.0) -> Wave:
    noise = np.random.default_rng(round(pitch)).normal(size=round(seconds * RATE))
    frequencies = np.fft.rfftfreq(len(noise), 1 / RATE) + 1
    shaped = np.fft.irfft(
        np.fft.rfft(noise) * np.exp(-((np.log2(frequencies / pitch) / octaves) ** 2)), len(noise)
    )
    return np.asarray(shaped / np.abs(shaped).max())


def _fading(wave: Wave, seconds: float) -> Wave:
    return np.asarray(wave * np.exp(-np.arange(len(wave)) / RATE / seconds))


def _swell(wave: Wave) -> Wave:
    return np.asarray(wave * np.hanning(len(wave)))


def _glide(seconds: float, start: float, end: float) -> Wave:
    pitches = np.geomspace(start, end, round(seconds * RATE))
    return np.asarray(np.sin(math.tau * np.cumsum(pitches) / RATE))


def _ring(pitches: Sequence[float], fade: float) -> Wave:
    times = _times(6 * fade)
    tones = [np.sin(math.tau * pitch * times) / n for n, pitch in enumerate(pitches, 1)]
    return _fading(np.sum(tones, axis=0) / 2, fade)


def _together(*parts: tuple[float, Wave]) -> Wave:
    """Each with the second at which it starts."""
    mixed = np.zeros(max(round(start * RATE) + len(wave) for start, wave in parts))
    for start, wave in parts:
        mixed[round(start * RATE) :][: len(wave)] += wave
    return mixed


def _knock(material: str) -> Wave:
    pitches, fade = _KNOCKS[material]
    return _together((0, _ring(pitches, fade)), (0, 0.5 * _fading(_hiss(0.03, pitches[1]), 0.004)))


def _tune(semitones: Sequence[int], beat: float, last: float = 0.12) -> Wave:
    """Above the C an octave over middle C."""
    pitches = [523.25 * 2 ** (step / 12) for step in semitones]
    fades = [0.08] * (len(pitches) - 1) + [last]
    notes = (_ring((p, 2 * p, 3 * p), fade) for p, fade in zip(pitches, fades, strict=True))
    return 0.55 * _together(*((index * beat, note) for index, note in enumerate(notes)))


def _chord(semitones: Sequence[int], fade: float) -> Wave:
    return 0.6 * _together(*((0, _tune((step,), 0, fade)) for step in semitones))


def _honk(seconds: float, pitch: float) -> Wave:
    return np.asarray(0.35 * np.tanh(4 * _swell(_glide(seconds, pitch, pitch * 1.02))))


def _card() -> Wave:
    return _together((0, 0.35 * _swell(_hiss(0.08, 3800))), (0.07, 0.5 * _knock("paper")))


_RECIPES: dict[str, Callable[[], Wave]] = {
    "flick": lambda: _together(
        (0, _ring((900, 2100), 0.008)), (0, _fading(_hiss(0.08, 2600), 0.012))
    ),
    "steer": lambda: 0.3 * _swell(_hiss(0.22, 1500)),
    "fall": lambda: _together(
        (0, 0.25 * _swell(_glide(0.42, 1100, 330))),
        *(
            (0.42 + at, loud * _knock("plastic"))
            for at, loud in ((0, 0.8), (0.11, 0.45), (0.18, 0.25))
        ),
    ),
    "blast": lambda: _together(
        (0, _fading(_hiss(0.9, 260, 2.2), 0.2)), (0, 0.8 * _fading(_glide(0.6, 110, 38), 0.16))
    ),
    "splash": lambda: _together(
        (0, 0.5 * _fading(_hiss(0.35, 1400), 0.07)), (0.02, 0.4 * _swell(_glide(0.16, 220, 640)))
    ),
    "missile": lambda: 0.5 * _swell(_hiss(0.6, 2000, 1.4) + 0.3 * _glide(0.6, 300, 1200)),
    "knock:squeaky": lambda: _together(
        (0, 0.5 * _swell(_glide(0.09, 1150, 1900))), (0.08, 0.4 * _swell(_glide(0.11, 1900, 1250)))
    ),
    "card": _card,
    "cards": lambda: _together(*((0.07 * index, _card()) for index in range(4))),
    "bonus": lambda: _tune((7, 12), 0.07),
    "ability": lambda: _tune((12, 16, 19, 24), 0.045),
    "overtake": lambda: _tune((0, 7), 0.06),
    "lap": lambda: _tune((4, 7, 12), 0.1),
    "mishap": lambda: _tune((-5, -11), 0.14),
    "horn:toot": lambda: _together(*((at, _honk(0.13, 392)) for at in (0, 0.17))),
    "horn:bell": lambda: _together(*((at, 0.7 * _ring((2090, 3170), 0.16)) for at in (0, 0.13))),
    "horn:whistle": lambda: (
        0.4
        * _together((0, _swell(_glide(0.2, 1300, 2300))), (0.2, _swell(_glide(0.3, 2300, 1500))))
    ),
    "horn:fanfare": lambda: _together(
        (0, _honk(0.1, 392)),
        (0.11, _honk(0.1, 523)),
        (0.22, _honk(0.1, 659)),
        (0.33, _honk(0.35, 784)),
    ),
    "tick": lambda: 0.4 * _knock("wood"),
    "finish": lambda: _tune((0, 4, 7, 12), 0.11, last=0.2),
    "start": lambda: _together((0, _tune((-5, -5, -5), 0.3)), (0.9, _chord((7, 12, 16), 0.2))),
    "last_lap": lambda: _together(
        (0, _tune((7, 9, 11, 7, 9, 11), 0.09)), (0.56, _chord((7, 14), 0.2))
    ),
    "win": lambda: _together(
        (0, _tune((0, 4, 7, 12), 0.11)),
        (0.5, _tune((9, 11), 0.13)),
        (0.78, _chord((0, 7, 12, 16), 0.32)),
    ),
}
NAMES = (*_RECIPES, *(f"knock:{each}" for each in _KNOCKS), *(f"slide:{each}" for each in _SLIDES))


def wave_of(name: str) -> Wave:
    kind, _, which = name.partition(":")
    if kind == "slide":
        wave = _SLIDES[which][1] * _swell(_hiss(GRAIN, _SLIDES[which][0]))
    else:
        wave = _RECIPES[name]() if name in _RECIPES else _knock(which)
    # It neither starts nor ends with a click.
    edge = np.minimum(np.arange(len(wave)), np.arange(len(wave))[::-1]) / (0.001 * RATE)
    return np.asarray(np.tanh(wave) * np.minimum(1, edge))
