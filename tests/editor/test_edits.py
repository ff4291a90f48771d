import contextlib
import json
import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

from kart import load_track
from kart.editor.document.document import Document
from kart.editor.document.files import TrackFile
from kart.editor.edits import arranging, edits, folding, own_things, parts, picking, roads
from kart.editor.edits.edits import Refused
from kart.editor.edits.parts import ROADS, Part, Ref
from kart.editor.edits.properties import properties_of
from kart.editor.edits.sliding import slid
from kart.editor.edits.values import set_values
from kart.editor.imports.drawings import DrawnLine
from kart.editor.imports.drawn_routes import SizedLine, route_of
from kart.track.building.tables import TableShape
from kart.track.checks.errors import errors_of
from kart.track.file.reading import read_draft
from kart.track.file.thing_entries import KINDS
from kart.track.model.catalogue import THING_SETS
from kart.track.model.faults import TrackError
from kart.track.model.track import Patch, Ramp, Surface, Wall, WallKind, usual_prop
from kart.track.road.centreline import Centreline
from tests.effort import seeds

GATE, PLATE = frozenset([Ref(Part.GATE, 0)]), frozenset([Ref(Part.PROP, 0)])


@pytest.fixture
def oval():
    return load_track("oval")


def all_edits(track, lots):
    def point():
        return lots.uniform(-100, 1700), lots.uniform(-100, 1000)

    def outline():
        return tuple(point() for _ in range(lots.randint(3, 5)))

    def any_road_point():
        return lots.choice([ref for ref in corners if ref.part in ROADS])

    def shortcut():
        ends = lots.sample(parts.points_of(track.route), 2)
        return roads.add_shortcut(track, [ends[0], point(), ends[1]])

    def several_at_once():
        shared = properties_of(track, chosen) or properties_of(track, frozenset())
        value = lots.choice(["45", "rail", "ice", "things", True, False, None])
        return set_values(track, lots.choice(shared).paths, value), chosen

    def drawing():
        return DrawnLine.of(
            np.array([complex(*at) for at in outline()]), curved=lots.random() < 0.5
        )

    def own_thing():
        area = shapely.MultiPoint(outline()).convex_hull
        return own_things.thing_of("mug", own_things.tidy_outline(area), photo, 0.02)

    photo = Image.frombytes("RGB", (32, 20), lots.randbytes(32 * 20 * 3))
    photo_of_a_table = own_things.picture_of(photo, "mug", 50)
    some_props = frozenset(
        Ref(Part.PROP, n) for n in range(len(track.props)) if lots.random() < 0.4
    )
    kinds = lots.choice(THING_SETS).heavy
    wholes = list(parts.wholes(track))
    corners = [ref for ref, _ in picking.corners_on_show(track, frozenset(wholes))]
    chosen = frozenset(lots.sample(lots.choice([wholes, corners, wholes + corners]), 2))
    new = {
        Part.PROP: usual_prop(KINDS[lots.choice(["mug", "fork", "box"])], point()),
        Part.RAMP: Ramp(point(), 30.0, (88.0, 63.0), 24.0),
        Part.WALL: Wall(outline(), 8.0, 30.0, lots.choice(list(WallKind)), lots.random() < 0.5),
        Part.PATCH: Patch(Surface.FELT, outline()),
        Part.HOLE: outline(),
        Part.TABLE: outline(),
    }
    path = lots.choice([("laps",), ("name",), ("route", "width"), ("route", "points", 1, 2)])
    return [
        lambda: (edits.move(track, chosen, (lots.uniform(-90, 90), 7.3)), chosen),
        lambda: (edits.rotate(track, chosen, point(), lots.uniform(-400, 400)), chosen),
        lambda: (edits.scale(track, chosen, point(), lots.uniform(0.1, 3)), chosen),
        lambda: (roads.widen(track, any_road_point(), lots.uniform(0, 500)), chosen),
        lambda: (set_values(track, [path], lots.choice(["77", 'é"', None])), chosen),
        lambda: edits.add(track, *lots.choice(list(new.items()))),
        lambda: edits.delete(track, chosen),
        lambda: edits.paste(track, track, chosen, (30, 30)),
        lambda: edits.insert_corner(track, any_road_point(), point()),
        lambda: edits.add(track, Part.PROP, own_thing()),
        lambda: edits.add(track, Part.CHALK, outline()),
        lambda: (arranging.group(track, some_props), some_props),
        lambda: (arranging.ungroup(track, some_props), some_props),
        lambda: (arranging.lock(track, some_props, lots.random() < 0.7), some_props),
        lambda: (arranging.mirror(track, chosen, point()[0]), chosen),
        lambda: (arranging.mirror_all(track), chosen),
        lambda: (arranging.reshape_the_table(track, lots.choice(list(TableShape))), frozenset()),
        lambda: (replace(track, table=replace(track.table, picture=photo_of_a_table)), chosen),
        lambda: (set_values(track, [(*ref.path, "look") for ref in some_props], "1"), chosen),
        lambda: roads.start_at(track, point()),
        lambda: roads.reverse(track),
        lambda: roads.sketch_road(track, [*(loop := outline()), loop[0]]),
        lambda: roads.sketch_stage(track, outline()),
        lambda: roads.add_row(track, outline()[:2], kinds),
        lambda: roads.line_with(track, kinds),
        lambda: roads.place_gates(track),
        lambda: slid(*edits.paste(track, track, chosen, (5, 5))),
        lambda: roads.lay_route(track, route_of(SizedLine(drawing(), lots.uniform(0.5, 1.5), 180))),
        shortcut,
        several_at_once,
    ]


def any_change(document, lots, turn):
    """Each kind in its turn, so that every seed tries them all."""
    changes = [
        *(lambda edit=edit: document.edit(*edit()) for edit in all_edits(document.track, lots)),
        lambda: document.type(document.now.text.replace("\n", " ")),
        document.tidy,
    ]
    changes[turn % len(changes)]()


def kept_of(document):
    return document.track, document.now.text


@pytest.mark.parametrize("seed", seeds(2, soak=200))
def test_any_edits_can_be_checked_saved_and_opened_and_all_undone(seed, oval, tmp_path):
    lots, document = random.Random(seed), Document.new(oval)
    first, versions = document.now, [kept_of(document)]
    for turn in lots.sample(range(40), 40):
        with contextlib.suppress(Refused, TrackError):
            any_change(document, lots, turn)
        versions += [kept_of(document)] * (kept_of(document) != versions[-1])
        assert (
            read_draft(folding.unfolded(document.now.text).encode(), Path("track"))
            == document.track
        )
        assert all(parts.points_at(document.track, ref) for ref in document.selection)
    assert len(versions) > 10
    assert all(fault.cause for fault in errors_of(document.track))
    document.save(TrackFile(tmp_path / "draft.json"))
    assert Document.open(tmp_path / "draft.json").track == document.track
    for version in reversed(versions[:-1]):
        document.undo()
        assert kept_of(document) == version
    assert not document.can_undo
    assert (document.track, document.now.text) == (first.track, first.text)


def test_moving_and_deleting_a_gate_is_right_in_the_json_through_undo_and_redo(oval):
    def gates():
        return {
            gate["colour"]: gate["blocks"][0] for gate in json.loads(document.now.text)["gates"]
        }

    document = Document.new(oval)
    seen = [gates()]
    document.edit(edits.move(document.track, GATE, (10, -2.5)))
    seen.append(gates())
    document.edit(*edits.delete(document.track, GATE))
    seen.append(gates())
    assert [each.get("yellow") for each in seen] == [[1180, 392], [1190, 389.5], None]
    for step, expected in (
        (document.undo, 1),
        (document.undo, 0),
        (document.redo, 1),
        (document.redo, 2),
    ):
        step()
        assert gates() == seen[expected]
        assert document.unsaved == (expected != 0)


def test_turning_a_group_turns_each_thing_and_their_places(oval):
    turned = edits.rotate(oval, PLATE | GATE, (1020, 378), 90)
    assert (turned.props[0].at, turned.props[0].angle) == ((1020, 378), 110)
    assert turned.gates[0].blocks[0] == (1006, 538)


def test_a_resized_prop_keeps_a_mass_that_was_given_and_scales_the_usual_one(oval):
    assert edits.scale(oval, PLATE, (0, 0), 0.5).props[0].mass == 95
    given = set_values(oval, [("props", 0, "mass")], "50")
    assert edits.scale(given, PLATE, (0, 0), 0.5).props[0].mass == 50


def test_a_pasted_gate_takes_a_free_colour_until_there_is_none(oval):
    track, [new] = edits.paste(oval, oval, GATE, (30, 30))
    assert parts.thing(track, new).colour == "grey"
    with pytest.raises(Refused, match="at most four"):
        edits.paste(track, oval, GATE, (60, 60))


def test_the_start_moves_and_the_race_turns_round_on_the_same_road(oval):
    before = Centreline(oval.route)
    moved = Centreline(roads.start_at(oval, (780, 130))[0].route)
    assert moved.pose(0).x == pytest.approx(780, abs=10)
    assert moved.length == pytest.approx(before.length, rel=0.002)
    turned = Centreline(roads.reverse(oval)[0].route)
    assert turned.pose(500).at == pytest.approx(before.pose(-500).at, abs=1)


def test_the_road_keeps_three_points(oval):
    all_but_two = frozenset(Ref(Part.ROUTE, 0, i) for i in range(2, len(oval.route.points)))
    with pytest.raises(Refused, match="three points"):
        edits.delete(oval, all_but_two)


def test_an_edit_past_a_limit_is_refused_and_changes_nothing(oval):
    document = Document.new(oval)
    with pytest.raises(Refused, match="limit is 10 m"):
        document.edit(edits.scale(oval, frozenset([Ref(Part.TABLE)]), (0, 0), 20))
    assert (document.track, document.can_undo) == (oval, False)


def test_typing_keeps_the_last_good_track_and_holds_off_other_edits(oval):
    document = Document.new(oval)
    document.type(document.now.text.replace('"laps": 5', '"laps": 7'))
    document.type(document.now.text.replace('"width"', '"widht"'))
    assert document.track.laps == 7
    assert "did you mean" in document.now.faults[0].cause
    with pytest.raises(Refused, match="mend the JSON"):
        document.edit(oval)
