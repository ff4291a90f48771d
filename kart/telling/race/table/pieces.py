"""The pieces, as drawings that stand on the table."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import count, takewhile

from kart import folders
from kart.rules.kit import Token
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import Kind, prop_name
from kart.track.model.prop_kind import PropKind
from kart.track.model.track import Prop
from kart.track.road.course import Course

_ART = folders.ASSETS / "art"
_SIDE, _TALLEST_SIDE, _MOST_OF_A_THING = 0.3, 50.0, 0.2
"""A side shows as that share of a height of up to so many mm, and at most that of the width."""


@dataclass(frozen=True, slots=True)
class Figure:
    """One drawing on the table."""

    art: str
    pose: Pose
    height: float
    stretch: tuple[float, float] = (1.0, 1.0)
    lift: float = 0.0
    """mm above the table; negative as it falls."""
    opacity: float = 1.0
    side: float = 0.0
    """mm of its side that show, below its top."""
    moving: bool = False


def figures_of(course: Course, poses: Mapping[str, Pose]) -> dict[str, Figure]:
    """The pieces by name, lowest layer first."""
    figures = {
        name: figure if figure.pose == poses[name] else replace(figure, pose=poses[name])
        for name, figure in _laid_out(course).items()
        if name in poses
    }
    for kind in (Kind.BLOCK, Kind.KART):
        for name, pose in poses.items():
            piece = course.pieces[name]
            if piece.kind is kind:
                figures[name] = Figure(piece.picture, pose, piece.height)
    return figures


@lru_cache(maxsize=2)
def _laid_out(course: Course) -> dict[str, Figure]:
    return {prop_name(n): figure for n, figure in enumerate(prop_figures(course.track.props))}


def token_figure(token: Token, opacity: float = 1) -> Figure:
    return Figure(f"tokens/{token.kind}", Pose(*token.at), 0, opacity=opacity)


def prop_figures(props: Iterable[Prop]) -> list[Figure]:
    """Things of one kind take its looks in turn."""
    before: Counter[str] = Counter()
    figures = []
    for prop in props:
        figures.append(prop_figure(prop, before[prop.kind.key]))
        before[prop.kind.key] += 1
    return figures


def prop_figure(prop: Prop, look: int = 0) -> Figure:
    looks = looks_of(prop.kind)
    look = look if prop.look is None else prop.look
    side = min(_SIDE * min(prop.height, _TALLEST_SIDE), _MOST_OF_A_THING * min(prop.size))
    figure = Figure(looks[look % len(looks)], Pose(*prop.at, prop.angle), prop.height, prop.stretch)
    return replace(figure, side=side) if prop.kind.upright else figure


def looks_of(kind: PropKind) -> list[str]:
    return [kind.picture] if kind.own else _drawings_like(kind.picture)


@cache
def _drawings_like(picture: str) -> list[str]:
    """`props/book`, then `props/book-2` and so on."""
    others = (f"{picture}-{number}" for number in count(2))
    return [picture, *takewhile(lambda name: (_ART / f"{name}.svg").exists(), others)]
