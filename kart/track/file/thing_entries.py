"""The keys of a track file that are about things: props, the track's own kinds, and pictures."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Self

import shapely
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
    model_validator,
)
from pydantic_core import PydanticKnownError

from kart.language import _
from kart.track.file import fields
from kart.track.file.fields import MAX_TABLE, SHORTEST_SIDE, Entry, one_of, word_among
from kart.track.model.catalogue import THING_SETS
from kart.track.model.faults import shown
from kart.track.model.picture import DATA_URI, Picture, picture_at
from kart.track.model.prop_kind import (
    HEAVIEST,
    LIGHTEST,
    MOST_CORNERS,
    OWN_COLOUR,
    OWN_HEIGHT,
    Material,
    OwnLook,
    PropKind,
    own_kind,
)
from kart.track.model.track import Outline, Prop

KINDS = {kind.key: kind for each in THING_SETS for kind in each.kinds}
"""What any file may call a prop."""
OWN_MATERIALS = [each for each in Material if each is not Material.RAIL]
"""Two things as lively as a rail would part faster than they met."""
_THINNEST = 1


@dataclass
class FileContext:
    """What one entry must know of the rest of its file."""

    unfolded: Mapping[str, Picture] = field(default_factory=dict)
    """The pictures that the text gives in short, as the editor's does."""
    kinds: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)


def context_of(info: ValidationInfo) -> FileContext:
    return info.context or FileContext()


def _picture(value: object, info: ValidationInfo) -> Picture:
    text = value.strip() if isinstance(value, str) else ""
    return context_of(info).unfolded.get(text) or picture_at(text)


def _picture_name(value: object, info: ValidationInfo) -> str:
    if not (names := context_of(info).pictures):
        raise ValueError(_('must be a name from "pictures", and the file has none'))
    return word_among(names, value)


def _kind_name(value: object, info: ValidationInfo) -> str:
    return word_among([*context_of(info).kinds, *KINDS], value)


def _colour(text: str) -> str:
    if not re.fullmatch(r"#[0-9a-f]{6}", colour := text.strip().lower()):
        cause = _('"{text}" is not a colour; write it like "#3a7bd5"')
        raise ValueError(cause.format(text=shown(text)))
    return colour


def _long_enough(side: float, info: ValidationInfo) -> float:
    """Only the track's own things may be as thin as a blade."""
    least = _THINNEST if info.data.get("kind") in context_of(info).kinds else SHORTEST_SIDE
    if side < least:
        raise PydanticKnownError("greater_than_equal", {"ge": least})
    return side


PictureData = Annotated[
    Picture,
    PlainValidator(_picture),
    WithJsonSchema({"type": "string", "pattern": f"^{DATA_URI.pattern}"}),
]
PictureName = Annotated[str, BeforeValidator(_picture_name)]
_Mass = Annotated[fields.Number, Field(ge=LIGHTEST, le=HEAVIEST)]
_Side = Annotated[fields.Number, Field(le=MAX_TABLE), AfterValidator(_long_enough)]


class KindEntry(Entry):
    outline: fields.Ring
    height: fields.Length = OWN_HEIGHT
    mass: _Mass | None = None
    material: Annotated[
        Material, WithJsonSchema({"enum": [*OWN_MATERIALS]}), one_of(OWN_MATERIALS)
    ] = Material.PLASTIC
    colour: Annotated[str, AfterValidator(_colour)] = OWN_COLOUR
    picture: PictureName | None = None

    @field_validator("outline")
    @classmethod
    def _encloses_a_thing(cls, outline: Outline) -> Outline:
        if len(outline) > MOST_CORNERS:
            raise ValueError(
                _("has more than the limit of {max_length} entries").format(max_length=MOST_CORNERS)
            )
        area = shapely.Polygon(outline)
        if not area.is_valid:
            raise ValueError(
                _("crosses itself or encloses nothing; list its corners in order, going round")
            )
        if area.buffer(-_THINNEST / 2 + 0.01).is_empty:
            raise ValueError(_("is under 1 mm thick: lengths are millimetres"))
        if 2 * max(map(abs, area.bounds)) > MAX_TABLE:
            raise ValueError(_("reaches over 5 m from the thing’s middle, which is [0, 0]"))
        return outline

    def kind(self, key: str, pictures: Mapping[str, Picture]) -> PropKind:
        look = OwnLook(self.outline, self.colour, pictures.get(self.picture or ""))
        return own_kind(key, look, self.height, self.material, self.mass)


class PropEntry(Entry):
    kind: Annotated[
        str,
        WithJsonSchema({"anyOf": [{"enum": [*sorted(KINDS)]}, {"type": "string"}]}),
        BeforeValidator(_kind_name),
    ]
    at: fields.Place
    angle: fields.Angle = 0.0
    size: Annotated[tuple[_Side, _Side], fields.TWO_SIDES] | None = None
    radius: Annotated[fields.Length, Field(ge=2)] | None = None
    mass: _Mass | None = None
    height: fields.Length | None = None
    fixed: fields.Flag = False
    look: Annotated[fields.Whole, Field(ge=0, le=999)] | None = None
    group: str = ""
    locked: fields.Flag = False

    @model_validator(mode="after")
    def _sized_by_its_shape(self, info: ValidationInfo) -> Self:
        is_round = self.kind not in context_of(info).kinds and KINDS[self.kind].round
        if is_round and self.size:
            raise ValueError(
                _('"{kind}" is round: give it a "radius", not a "size"').format(kind=self.kind)
            )
        if not is_round and self.radius:
            raise ValueError(
                _('"{kind}" is not round: give it a "size", not a "radius"').format(kind=self.kind)
            )
        return self

    def prop(self, own_kinds: Mapping[str, PropKind]) -> Prop:
        usual = own_kinds.get(self.kind) or KINDS[self.kind]
        length, width = (2 * self.radius,) * 2 if self.radius else self.size or usual.size
        return Prop(
            kind=usual,
            at=self.at,
            angle=self.angle,
            size=(float(length), float(width)),
            mass=self.mass or usual.mass_at((length, width)),
            height=self.height or float(usual.height),
            fixed=self.fixed,
            look=self.look,
            group=self.group.strip(),
            locked=self.locked,
        )


def kinds_called(keys: str) -> tuple[PropKind, ...]:
    """For a fixed list in the code, such as "mug apple book"."""
    return tuple(KINDS[key] for key in keys.split())
