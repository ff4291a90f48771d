"""A kart's paint, and the trail that it leaves as it slides."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace

from kart.host.outfits import Outfit
from kart.rules.events import Flicked
from kart.telling.race.script import RaceMoment
from kart.telling.race.table.pieces import Figure
from kart.track.geometry.pose import Pose

_EVERY, _LASTS = 0.04, 0.7
"""s between two drawings of a trail, and for which each stays."""
_LEAST_APART, _SCATTER = 22.0, 11.0
"""mm."""
_SIZES = 6
"""Through which each shrinks. Each is a picture to keep."""


def kart_art(colour: str, outfit: Outfit) -> str:
    return f"karts/{colour}" + f"+paints/{outfit.paint}" * bool(outfit.paint)


def painted(figures: Mapping[str, Figure], outfits: Mapping[str, Outfit]) -> dict[str, Figure]:
    """A kart on its roof shows no paint."""
    return dict(figures) | {
        colour: replace(figures[colour], art=kart_art(colour, outfit))
        for colour, outfit in outfits.items()
        if outfit.paint and colour in figures and figures[colour].art == f"karts/{colour}"
    }


def trail_figures(moment: RaceMoment, outfits: Mapping[str, Outfit]) -> Iterator[Figure]:
    """All have shrunk away when the flick is over."""
    event = moment.event
    if not (isinstance(event, Flicked) and (outfit := outfits.get(event.colour)) and outfit.trail):
        return
    if (trail := event.slide.trails.get(event.colour)) is None:
        return
    last = trail.pose_at(0).at
    for index in range(int(min(moment.time, trail.end.time) / _EVERY)):
        born, pose = index * _EVERY, trail.pose_at(index * _EVERY)
        if math.dist(last, pose.at) >= _LEAST_APART:
            last, life = pose.at, min(_LASTS, moment.duration - born)
            size = math.ceil(_SIZES * (1 - (moment.time - born) / life)) / _SIZES
            if size > 0:
                at = pose.to_table((0, _SCATTER * math.sin(2.4 * index)))
                yield Figure(f"trails/{outfit.trail}", Pose(*at), 0, (size, size))
