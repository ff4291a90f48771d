"""Making a kind of thing of one's own, and the plain words for its weight and its bounce."""

import math
from collections.abc import Sequence
from dataclasses import replace

import shapely
from PIL import Image, ImageDraw, ImageFilter, ImageStat
from shapely.affinity import rotate, translate
from shapely.geometry.base import BaseGeometry

from kart.language import later
from kart.track.file.fields import clockwise
from kart.track.geometry.pose import Point, normal_heading
from kart.track.model.picture import Picture, decoded, picture_at, uri_of
from kart.track.model.prop_kind import OWN_COLOUR, Material, OwnLook, PropKind, own_kind
from kart.track.model.track import Outline, Prop, Track, usual_prop

WEIGHTS = {8.0: later("Light"), 45.0: later("Medium"), 400.0: later("Heavy")}
"""g. A kart sends the first flying, pushes the second along, and bounces off the third."""
BOUNCES = {
    Material.CLOTH: later("Soft"),
    Material.PLASTIC: later("Firm"),
    Material.RUBBER: later("Bouncy"),
}
MOST_PICTURE_BYTES = 1_000_000
QUALITY = 82
_MOST_CORNERS = 40
_DETAIL, _NOTCH, _THINNEST = 0.8, 4.0, 2.0
"""mm by which an outline may be simplified, of a notch that is closed, and of a part that stays."""
_NEARLY_CONVEX, _NEARLY_SQUARE = 1.03, 1.15
_LONGEST_PICTURE = 640


def largest_loop(stroke: Sequence[Point]) -> shapely.Polygon:
    """That a stroke makes once its ends are joined. It is empty if there is none."""
    loops = shapely.polygonize([shapely.node(shapely.LineString([*stroke, stroke[0]]))])
    largest = max(shapely.get_parts(loops), key=lambda loop: loop.area, default=shapely.Polygon())
    return shapely.Polygon(largest.exterior)


def tidy_outline(area: BaseGeometry, others: Sequence[Outline] = ()) -> Outline:
    """Its largest part that is clear of the others, in few corners. It is empty if none is left."""
    area = area.buffer(_NOTCH, 3).buffer(-_NOTCH, 3)
    if area.convex_hull.area < _NEARLY_CONVEX * area.area:
        area = area.convex_hull
    taken = shapely.union_all([shapely.Polygon(each) for each in others])
    for step in range(20):
        detail = _DETAIL * 1.3**step
        clear = area.difference(taken.buffer(detail + 1))
        solid = clear.buffer(-_THINNEST / 2, 2).buffer(_THINNEST / 2, join_style="mitre")
        largest = max(shapely.get_parts(solid), key=lambda part: part.area, default=None)
        if largest is None or largest.is_empty:
            break
        simple = shapely.Polygon(largest.exterior).simplify(detail)
        outline = tuple((round(x, 1), round(y, 1)) for x, y in simple.boundary.coords[:-1])
        if len(outline) <= _MOST_CORNERS and _is_sound(outline, taken):
            return outline
    return ()


def _is_sound(outline: Outline, taken: BaseGeometry) -> bool:
    area = shapely.Polygon(outline)
    return bool(area.is_valid and area.buffer(-_THINNEST / 3) and not area.intersects(taken))


def thing_of(
    key: str,
    outline: Outline,
    photo: Image.Image | None = None,
    scale: float = 1,
    quality: int = QUALITY,
) -> Prop:
    """Where the outline lies. The photo has so many pixels a millimetre, from (0, 0)."""
    area = shapely.Polygon(outline)
    at, angle = (round(area.centroid.x, 1), round(area.centroid.y, 1)), _lengthways(area)
    own = rotate(translate(area, -at[0], -at[1]), -angle, origin=(0, 0))
    look = OwnLook(clockwise([(round(x, 2), round(y, 2)) for x, y in own.exterior.coords]))
    if photo:
        image, colour = _cut_out(photo, scale, look.outline, at, angle)
        look = OwnLook(look.outline, colour, picture_of(image, key, quality))
    return usual_prop(own_kind(key, look), at, angle)


def picture_of(image: Image.Image, name: str, quality: int) -> Picture:
    return replace(picture_at(uri_of(image, quality)), name=name)


def picture_bytes(track: Track) -> int:
    return sum(len(picture.uri) for picture in track.pictures)


def mirrored_kind(kind: PropKind) -> PropKind:
    """About its own x axis. Each of the catalogue's is the same either way."""
    if (look := kind.own) is None:
        return kind
    picture = look.picture and flipped(look.picture, Image.Transpose.FLIP_TOP_BOTTOM)
    outline = clockwise([(x, 0.0 - y) for x, y in look.outline])
    look = OwnLook(outline, look.colour, picture)
    return own_kind(kind.key, look, kind.height, kind.material, kind.mass)


def flipped(picture: Picture, way: Image.Transpose) -> Picture:
    image = decoded(picture)
    return picture_of(image.transpose(way), picture.name, QUALITY) if image else picture


def _lengthways(area: BaseGeometry) -> float:
    """Its kind lies along the x axis, so that the boxes which physics and bots use are tight."""
    first, second, third = (
        complex(*at) for at in shapely.get_coordinates(area.oriented_envelope)[:3]
    )
    short, long = sorted((second - first, third - second), key=abs)
    if area.envelope.area < _NEARLY_SQUARE * abs(short * long):
        return 0.0
    return normal_heading(round(math.degrees(math.atan2(long.imag, long.real))) % 180)


def _cut_out(
    photo: Image.Image, scale: float, outline: Outline, at: Point, angle: float
) -> tuple[Image.Image, str]:
    """Its picture, which keeps nothing of what is round it, and its mean colour."""
    left, top, right, bottom = shapely.Polygon(outline).bounds
    detail = min(scale, _LONGEST_PICTURE / max(right - left, bottom - top))
    size = (max(2, round((right - left) * detail)), max(2, round((bottom - top) * detail)))
    across, down = (right - left) / size[0], (bottom - top) / size[1]
    cos, sin = scale * math.cos(math.radians(angle)), scale * math.sin(math.radians(angle))
    x, y = at[0] * scale + left * cos - top * sin, at[1] * scale + left * sin + top * cos
    numbers = (across * cos, -down * sin, x, across * sin, down * cos, y)
    image = photo.transform(size, Image.Transform.AFFINE, numbers, Image.Resampling.BICUBIC)
    mask = Image.new("L", size)
    pixels = [((x - left) / across, (y - top) / down) for x, y in outline]
    ImageDraw.Draw(mask).polygon(pixels, fill=255)
    mean = ImageStat.Stat(image.convert("RGB"), mask).mean if mask.getbbox() else None
    colour = f"#{bytes(map(round, mean)).hex()}" if mean else OWN_COLOUR
    plain = Image.new("RGB", size, colour)
    plain.paste(image, mask=mask.filter(ImageFilter.MaxFilter(5)))
    return plain, colour
