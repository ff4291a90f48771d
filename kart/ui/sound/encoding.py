"""Samples, in the forms that files need."""

import io
from typing import TYPE_CHECKING

import numpy as np

from kart.ui.sound.synth import RATE, Wave

if TYPE_CHECKING:
    from av import AudioFrame

_BITS_A_SECOND = 48_000


def audio_frame(wave: Wave) -> "AudioFrame":
    import av

    frame = av.AudioFrame.from_ndarray(wave.astype(np.float32)[None], "fltp", "mono")
    frame.sample_rate = RATE
    return frame


def mp3_of(wave: Wave) -> bytes:
    """Every browser decodes it."""
    import av

    file = io.BytesIO()
    with av.open(file, "w", format="mp3") as container:
        stream = container.add_stream("mp3", RATE, layout="mono", bit_rate=_BITS_A_SECOND)
        container.mux(stream.encode(audio_frame(wave)))
        container.mux(stream.encode())
    return file.getvalue()
