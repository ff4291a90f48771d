"""Finding things again in a track that has been read anew, where their numbers may have too."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from typing import Any

from kart.editor.edits.parts import SINGLE, Part, Ref, Selection, points_of, thing, things
from kart.track.model.track import Gate, Prop, Track


def followed(selection: Selection, before: Track, after: Track) -> Selection:
    """Without what has gone, or can't be told from its neighbours."""

    @cache
    def numbers(part: Part) -> dict[int, int]:
        old, new = things(before, part), things(after, part)
        return {0: 0} if part in SINGLE and new else _pairs(old, new, points_of)

    @cache
    def corners(old: Ref, new: Ref) -> dict[int, int]:
        return _pairs(points_of(thing(before, old)), points_of(thing(after, new)), tuple)

    found = set()
    for ref in selection:
        if (number := numbers(ref.part).get(ref.number)) is None:
            continue
        whole = Ref(ref.part, number)
        if ref.corner is None:
            found.add(whole)
        elif (corner := corners(ref.whole, whole).get(ref.corner)) is not None:
            found.add(whole._replace(corner=corner))
    return frozenset(found)


def _pairs(
    old: Sequence[Any], new: Sequence[Any], place: Callable[[Any], Hashable]
) -> dict[int, int]:
    """From old numbers to new.

    A thing is known by being unchanged, or else by its place on the table, or else by being
    of the same kind between the same neighbours in the list.
    """
    pairs: dict[int, int] = {}
    for traits in (lambda value: value), place:
        _pair_off(pairs, map(traits, old), map(traits, new))
    _pair_off(pairs, _slots(old, set(pairs)), _slots(new, set(pairs.values())))
    return pairs


def _pair_off(pairs: dict[int, int], old: Iterable[Hashable], new: Iterable[Hashable]) -> None:
    """In order, wherever as many are left on each side with the same traits."""
    groups: defaultdict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, (every, paired) in enumerate(((old, set(pairs)), (new, set(pairs.values())))):
        for number, traits in enumerate(every):
            if number not in paired:
                groups[traits][side].append(number)
    for olds, news in groups.values():
        if len(olds) == len(news):
            pairs.update(zip(olds, news, strict=True))


def _slots(values: Sequence[Any], paired: set[int]) -> list[Hashable]:
    """For each: its kind, and how many that are paired come before it."""
    slots: list[Hashable] = []
    passed = 0
    for number, value in enumerate(values):
        slots.append((_kind_of(value), passed))
        passed += number in paired
    return slots


def _kind_of(value: object) -> str:
    match value:
        case Prop():
            return value.kind.key
        case Gate():
            return value.colour
    return ""
