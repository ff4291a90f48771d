"""A tool may move what the user placed. It deletes nothing, and adds only what it is for."""

import math
from dataclasses import replace
from pathlib import Path

import pytest

from kart import load_track
from kart.editor.edits import parts, roads
from kart.editor.edits.edits import Refused
from kart.track.building import layouts
from kart.track.checks.errors import errors_of
from kart.track.file.thing_entries import KINDS
from kart.track.model.pieces import area_under
from kart.track.model.track import Edges, GateColour, usual_prop
from kart.track.road.course import course_of

DINNER, RING = load_track(Path(__file__).with_name("dinner.json")), layouts.o_track("ring")
FORKED = roads.add_shortcut(RING, [(1150, 690), (1150, 210)])[0]
LOOP = parts.points_of(RING.route)


def belongings(track):
    """All that is on the table, apart from where it is."""
    props = [replace(prop, at=(0, 0)) for prop in track.props]
    return props, [gate.colour for gate in track.gates], track.walls, track.patches, track.ramps


def test_a_shortcut_moves_aside_the_heavy_things_in_its_way():
    forked = roads.add_shortcut(DINNER, [(900, 1190), (860, 630), (900, 70)])[0]
    assert belongings(forked) == belongings(DINNER)
    [branch] = course_of(forked).way.branches
    moved = {
        old.kind.key for old, new in zip(DINNER.props, forked.props, strict=True) if new != old
    }
    assert {"bowl", "mug"} <= moved <= {"bowl", "mug", "plate", "fork", "spoon"}
    for old, new in zip(DINNER.props, forked.props, strict=True):
        assert math.dist(old.at, new.at) < 120
        assert new.mass < 100 or branch.line.path.distance(area_under(new)) > 50
    assert errors_of(forked) == []


def test_a_shortcut_is_refused_if_a_thing_has_nowhere_to_go():
    wide = replace(usual_prop(KINDS["tray"], (800, 450)), size=(1000, 320), mass=5000)
    track = replace(RING, props=(wide,), route=replace(RING.route, edges=Edges.THINGS))
    with pytest.raises(Refused, match="tray"):
        roads.add_shortcut(track, [(1000, 720), (1000, 180)])


@pytest.mark.parametrize(
    "loop",
    [[(x, 450 + 1.7 * (y - 450)) for x, y in LOOP], LOOP[::-1]],
    ids=["wider", "the other way"],
)
def test_a_shortcut_moves_onto_a_new_road(loop):
    redrawn = roads.sketch_road(FORKED, [*loop, loop[0]])[0]
    assert len(course_of(redrawn).way.branches) == 1
    assert errors_of(redrawn) == []


@pytest.mark.parametrize(
    "edit",
    [
        roads.place_gates,
        lambda track: roads.sketch_road(track, [*LOOP, LOOP[0]]),
        lambda track: roads.sketch_stage(track, LOOP[:-2]),
    ],
    ids=["spaced", "road", "stage"],
)
def test_gates_that_move_keep_their_colours_and_their_order_round_the_lap(edit):
    first, _, last = RING.gates
    gates = (replace(last, colour=GateColour.PURPLE), replace(first, colour=GateColour.GREY))
    track = replace(RING, gates=gates)
    edited = edit(track)[0]
    assert belongings(edited) == belongings(track)
    purple, grey = (roads.road_of(edited).nearest(gate.blocks[0]) for gate in edited.gates)
    assert grey < purple
