"""The edits that arrange things: groups, locks, mirroring, and the table's shape."""

from dataclasses import replace
from typing import Any

from PIL import Image

from kart.editor.edits import edits, own_things, parts
from kart.editor.edits.parts import Part, Ref, Selection
from kart.language import _
from kart.track.building.tables import TableShape, table_outline
from kart.track.geometry.pose import normal_heading
from kart.track.model.track import Prop, Track


def props_in(track: Track, selection: Selection) -> list[Prop]:
    return [track.props[ref.number] for ref in selection if ref.part is Part.PROP]


def group(track: Track, selection: Selection) -> Track:
    name = edits.free_group({prop.group for prop in track.props}, _("group"))
    return _with_props(track, selection, group=name)


def ungroup(track: Track, selection: Selection) -> Track:
    return _with_props(track, selection, group="")


def lock(track: Track, selection: Selection, locked: bool) -> Track:
    return _with_props(track, selection, locked=locked)


def mirror(track: Track, selection: Selection, x: float) -> Track:
    """Left and right of that line change places."""
    track = edits.mapped(track, selection, lambda point: 2 * x - point.conjugate())
    kinds = {prop.kind for prop in props_in(track, selection)}
    mirrored = {kind: own_things.mirrored_kind(kind) for kind in kinds}
    for ref in (ref for ref in selection if ref.part in parts.BODIES):
        body = parts.thing(track, ref)
        body = replace(body, angle=normal_heading(round(180 - body.angle, 1)))
        if isinstance(body, Prop):
            body = replace(body, kind=mirrored[body.kind])
        track = parts.with_thing(track, ref, body)
    if Ref(Part.TABLE) in selection and track.table.picture:
        picture = own_things.flipped(track.table.picture, Image.Transpose.FLIP_LEFT_RIGHT)
        track = replace(track, table=replace(track.table, picture=picture))
    return track


def mirror_all(track: Track) -> Track:
    """What is locked too, since it keeps its place among the rest."""
    everything = frozenset(parts.wholes(track))
    locked = frozenset(ref for ref in everything if parts.is_locked(track, ref))
    left, _top, across, _down = edits.extent(track, Ref(Part.TABLE))
    return lock(mirror(lock(track, locked, False), everything, left + across / 2), locked, True)


def reshape_the_table(track: Track, shape: TableShape) -> Track:
    left, top, across, down = edits.extent(track, Ref(Part.TABLE))
    outline = table_outline(shape, left, top, left + across, top + down)
    return replace(track, table=replace(track.table, outline=outline))


def _with_props(track: Track, selection: Selection, **changes: Any) -> Track:
    props = (
        replace(prop, **changes) if Ref(Part.PROP, number) in selection else prop
        for number, prop in enumerate(track.props)
    )
    return replace(track, props=tuple(props))
