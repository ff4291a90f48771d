"""What has been made of a photo so far, the changes that can be made to it, and its track."""

import importlib
from collections.abc import Sequence
from dataclasses import dataclass, replace

import shapely
from PIL import Image
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from kart.editor.edits import drafts, own_things
from kart.editor.edits.edits import Refused
from kart.editor.edits.own_things import tidy_outline
from kart.editor.photos import routing
from kart.editor.photos.straightening import FlatTable
from kart.language import _
from kart.track.building.layouts import USUAL_WIDTH, bare_track, is_a_loop, route_along
from kart.track.file.text import fixed_word
from kart.track.geometry.pose import Point
from kart.track.model.track import Outline, Prop, Route, Track

_LEAST_MASS = 30.0
"""g. A lighter thing would be a poor edge for the road."""
_MASS_A_MM = 0.6
"""g for each mm across a thing. That is far lighter than life, so that a mug slides."""
_SMALLEST_PART = 150.0
"""mm²."""
_SMALLEST_BOX = 8
"""Pixels."""
_MOST_THINGS = 100
_CUT = 3.0
"""mm that are left between two things which are parted."""
_JOINED = 15.0
"""mm. In one box, pieces that are less than twice that apart become one thing."""
_PICTURE_BYTES = 0.75 * own_things.MOST_PICTURE_BYTES
"""It leaves room for things that are added later."""
_QUALITIES = ((1, own_things.QUALITY), (1, 55), (2, 60), (4, 50), (8, 30))
"""By how much the pictures are shrunk, and their quality. Each is tried in turn."""


@dataclass(frozen=True)
class PhotoLayout:
    things: tuple[Outline, ...] = ()
    drawn: tuple[Point, ...] = ()
    """The loop that the user drew, if they did."""
    road: Track | None = None
    """On a plain table."""
    trouble: str = ""
    """Why there is no road."""


def get_ready() -> None:
    """Load OpenCV, which takes a good part of a second."""
    importlib.import_module("kart.editor.photos.vision.filling")


def found_on(table: FlatTable) -> PhotoLayout:
    """With no road yet."""
    from kart.editor.photos.vision.finding import things_on

    return _with_more(PhotoLayout(), table, things_on(table))


def thing_in_a_box(photo: Image.Image, one: Point, other: Point) -> BaseGeometry:
    """In pixels, like the box's two corners. Raises Refused."""
    from kart.editor.photos.vision.finding import thing_in

    box = shapely.MultiPoint([one, other]).envelope.intersection(shapely.box(0, 0, *photo.size))
    left, top, right, bottom = box.bounds
    if not min(right - left, bottom - top) >= _SMALLEST_BOX:
        raise Refused(_("Drag a box right round the thing."))
    return thing_in(photo, (left, top, right, bottom)).intersection(box)


def with_the_thing_in(
    layout: PhotoLayout, table: FlatTable, one: Point, other: Point
) -> PhotoLayout:
    """Between two corners of a box. It takes the place of what was found there, and joins the
    pieces that the box holds. Raises Refused."""
    if len(layout.things) >= _MOST_THINGS:
        cause = _("That would take more than the limit of {limit} things.")
        raise Refused(cause.format(limit=_MOST_THINGS))
    box, detail = shapely.MultiPoint([one, other]).envelope, table.scale
    found = thing_in_a_box(table.picture, *((x * detail, y * detail) for x, y in (one, other)))
    area = scale(found, 1 / detail, 1 / detail, origin=(0, 0))
    if pieces := [each for each in map(shapely.Polygon, layout.things) if box.contains(each)]:
        joined = shapely.union_all([area, *pieces]).buffer(_JOINED).buffer(-_JOINED)
        area = max(shapely.get_parts(joined), key=lambda part: part.intersection(area).area)
    apart = tuple(each for each in layout.things if not area.intersects(shapely.Polygon(each)))
    # Of a clump that the thing was part of, what lies outside the box stays.
    clumps = [shapely.Polygon(each) for each in layout.things if each not in apart]
    rests = shapely.get_parts([clump.difference(area.buffer(_CUT)) for clump in clumps])
    outside = [rest for rest in rests if not box.contains(rest.centroid)]
    return _with_more(replace(layout, things=apart), table, [area, *outside])


def without_the_thing_at(layout: PhotoLayout, at: Point, reach: float) -> PhotoLayout:
    gaps = [shapely.Polygon(each).distance(shapely.Point(at)) for each in layout.things]
    if min(gaps, default=reach) >= reach:
        return layout
    dropped = gaps.index(min(gaps))
    return replace(layout, things=layout.things[:dropped] + layout.things[dropped + 1 :])


def parted(layout: PhotoLayout, table: FlatTable, stroke: Sequence[Point]) -> PhotoLayout:
    """Raises Refused."""
    cut = shapely.LineString([*stroke, stroke[-1]]).buffer(_CUT / 2)
    pieces = {
        each: shapely.get_parts(shapely.Polygon(each).difference(cut)) for each in layout.things
    }
    whole = tuple(each for each, parts in pieces.items() if len(parts) == 1)
    if whole == layout.things:
        raise Refused(_("Draw a line right across, where the two things touch."))
    halves = [part for parts in pieces.values() if len(parts) > 1 for part in parts]
    return _with_more(replace(layout, things=whole), table, halves)


def with_a_loop(layout: PhotoLayout, stroke: Sequence[Point]) -> PhotoLayout:
    """For the road to follow. Raises Refused."""
    if not (is_a_loop(stroke) and route_along(stroke)):
        raise Refused(_("Hold the button and draw one big loop, all the way round."))
    return replace(layout, drawn=tuple(stroke))


def with_a_road(layout: PhotoLayout, table: Outline) -> PhotoLayout:
    props = tuple(_props(layout.things))
    track = replace(bare_track("", table, Route(USUAL_WIDTH, ())), props=props)
    try:
        if layout.drawn:
            return replace(layout, road=routing.with_a_drawn_road(track, layout.drawn), trouble="")
        return replace(layout, road=routing.with_a_suggested_road(track), trouble="")
    except Refused as refusal:
        return replace(layout, road=None, trouble=str(refusal))


def track_of(layout: PhotoLayout, table: FlatTable, name: str) -> Track:
    """With its pictures. Without a road, it is a draft."""
    from kart.editor.photos.vision.filling import bare_table

    bare = bare_table(table, layout.things)
    track = layout.road or bare_track("", table.outline, Route(USUAL_WIDTH, ()))
    for shrinking, quality in _QUALITIES:
        picture = own_things.picture_of(bare.reduce(shrinking), "table", quality)
        props = _props(
            layout.things, table.picture.reduce(shrinking), table.scale / shrinking, quality
        )
        track = replace(
            track, name=name, table=replace(track.table, picture=picture), props=tuple(props)
        )
        if own_things.picture_bytes(track) < _PICTURE_BYTES:
            break
    return drafts.tidied(replace(track, description=_("Made from a photo.")))


def _props(
    things: Sequence[Outline], photo: Image.Image | None = None, scale: float = 1, quality: int = 0
) -> list[Prop]:
    props = []
    for number, outline in enumerate(things, 1):
        key = fixed_word(_("thing {number}").format(number=number))
        prop = own_things.thing_of(key, outline, photo, scale, quality)
        mass = max(_LEAST_MASS, round(_MASS_A_MM * shapely.Polygon(outline).area ** 0.5, 0))
        props.append(replace(prop, kind=replace(prop.kind, mass=mass), mass=mass))
    return props


def _with_more(layout: PhotoLayout, table: FlatTable, areas: Sequence[BaseGeometry]) -> PhotoLayout:
    things, top = list(layout.things), shapely.Polygon(table.outline)
    for area in areas:
        outline = tidy_outline(area.intersection(top), things)
        if outline and shapely.Polygon(outline).area > _SMALLEST_PART:
            things.append(outline)
    return replace(layout, things=tuple(things[:_MOST_THINGS]))
