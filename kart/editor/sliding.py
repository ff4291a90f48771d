"""Things that are moved by hand slide along their neighbours, in place of overlapping them."""

from dataclasses import replace

import shapely
from shapely import affinity

from kart.editor import edits
from kart.editor.edits import Edited
from kart.editor.parts import Part, Selection
from kart.track.ground import Ground
from kart.track.model import Track
from kart.track.pieces import shapes_of
from kart.track.solids import GAP, solids_of

_REACHES = (25.0, 75.0, 200.0, 450.0)
"""mm within which room is looked for, in turn."""
_MOST_PAIRS = 200
"""Of shapes to keep apart. With more, a drag would stutter."""


def slid(track: Track, selection: Selection) -> Edited:
    """With what is selected at the nearest place where it has room, if it is all props."""
    numbers = {ref.number for ref in selection if ref.part is Part.PROP}
    if not numbers or len(numbers) < len(selection):
        return track, selection
    staying = tuple(prop for number, prop in enumerate(track.props) if number not in numbers)
    others = solids_of(replace(track, props=staying))
    movers = [shape for number in sorted(numbers) for shape in shapes_of(track.props[number])]
    if not any(others.meet(mover) for mover in movers):
        return track, selection
    here, (x, y) = shapely.Point(0, 0), track.props[min(numbers)].at
    table = affinity.translate(Ground(track).table, -x, -y)
    for reach in _REACHES:
        pairs = [(other, mover) for mover in movers for other in others.near(mover, reach + GAP)]
        if len(pairs) > _MOST_PAIRS:
            break
        barred = shapely.union_all([other.no_go_area(mover, GAP) for other, mover in pairs])
        room = here.buffer(reach).difference(barred)
        if not (room := room.intersection(table) if table.covers(here) else room).is_empty:
            across, down = shapely.shortest_line(here, room).coords[1]
            return edits.move(track, selection, (across, down)), selection
    return track, selection
