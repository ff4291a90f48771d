"""Players put things on the table before a race. This only makes the track."""

import contextlib
from dataclasses import replace

import shapely

from kart.editor.edits import edits
from kart.editor.edits.edits import Refused
from kart.editor.edits.parts import Part
from kart.editor.edits.sliding import slid
from kart.language import _
from kart.track.building import features
from kart.track.building.dice import Dice
from kart.track.building.furnishing import kept_clear
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import warnings_of
from kart.track.file.schema import MAX_PROPS
from kart.track.file.thing_entries import kinds_called
from kart.track.model.pieces import area_under
from kart.track.model.track import Prop, Track
from kart.track.road.course import course_of

THINGS_EACH = 2
KINDS = kinds_called("mug apple soap cube book duck toast eraser pencil spoon")
_BOTS_TRIES = 6


def settled(track: Track, prop: Prop) -> Track:
    """With that thing as its last, beside whatever it would overlap. Nothing is checked."""
    return slid(*edits.add(track, Part.PROP, prop))[0]


def placed(track: Track, prop: Prop) -> Track:
    """Raises Refused if it would spoil the track."""
    if len(track.props) >= MAX_PROPS:
        raise Refused(
            _("That would take more than the limit of {limit} things.").format(limit=MAX_PROPS)
        )
    more, before = settled(track, prop), course_of(track)
    if not before.ground.holds(more.props[-1].at):
        raise Refused(_("Put it on the table."))
    if kept_clear(track).intersects(area_under(more.props[-1])) or _narrows_a_gate(track, more):
        raise Refused(_("Keep the start, the gates and the jumps clear."))
    if errors_of(more) or course_of(more).start.room < before.start.room:
        raise Refused(_("Not there: no kart could get past."))
    known = {warning.place for warning in warnings_of(before)}
    if any(warning.place not in known for warning in warnings_of(course_of(more))):
        raise Refused(_("Not there: it would leave too little room, or be too light for an edge."))
    return more


def _narrows_a_gate(before: Track, after: Track) -> bool:
    """A thing beside a gate can bring chalk or shade across it."""
    gates = shapely.MultiLineString([gate.blocks for gate in before.gates])
    was, now = (course_of(each).way.road.intersection(gates).length for each in (before, after))
    return now < was - 1


def with_a_bots_thing(track: Track, seed: int) -> Track:
    """On the road, by lot. After a few tries that would spoil the track, the bot passes."""
    dice = Dice(seed)
    for _try in range(_BOTS_TRIES):
        more = features.with_obstacles(dice, track, [dice.pick(KINDS)], aside=track.route.width / 3)
        with contextlib.suppress(Refused):
            for prop in more.props[len(track.props) :]:
                return placed(track, prop)
    return track


def as_laid(track: Track, name: str) -> Track:
    """Under a name of its own, since it is no longer the track that it was."""
    pattern = _("{track}, our way")
    return replace(track, name=pattern.format(track=name.removesuffix(pattern.format(track=""))))
