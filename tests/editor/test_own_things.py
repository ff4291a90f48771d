"""A track's own things and pictures in the editor: pasting, arranging, the text and the palette."""

from dataclasses import replace

import pytest
import shapely
from shapely.affinity import scale

from kart import folders, load_track
from kart.editor.document import own_palette, recovery
from kart.editor.document.document import Document
from kart.editor.document.files import TrackFile
from kart.editor.edits import arranging, drafts, edits, picking
from kart.editor.edits.edits import Refused
from kart.editor.edits.parts import Part, Ref
from kart.editor.edits.values import set_values
from kart.track.building.tables import TableShape
from kart.track.checks.errors import errors_of
from kart.track.file.writing import text_of
from kart.track.model.pieces import area_under
from tests.track.own import HORSESHOE, uri, with_a_thing
from tests.track.samples import plain, read
from tests.track.test_format_3 import KEPT

FIRST, SECOND, THIRD = (frozenset([Ref(Part.PROP, number)]) for number in range(3))
LARGE = uri(None, (400, 400))


@pytest.fixture
def photographed():
    return read(plain(name="Ours", **with_a_thing(picture=LARGE)))


def test_things_of_one_name_from_three_tracks_keep_their_own_shapes_and_pictures():
    tracks = [
        read(plain(**with_a_thing(name="mug", picture=uri("red")))),
        read(plain(**with_a_thing(HORSESHOE, name="mug", picture=uri("blue")))),
        read(plain(props=[{"kind": "mug", "at": [1000, 500]}])),
    ]
    document = Document.new(tracks[0])
    for number, other in enumerate(tracks[1:], 1):
        document.edit(*edits.paste(document.track, other, FIRST, (200 * number, 0)))
    for pasted, track in zip(read(text_of(document.track)).props, tracks, strict=True):
        [own] = track.props
        assert pasted.kind.footprint == own.kind.footprint
        assert (pasted.kind.own and pasted.kind.own.picture.uri) == (
            own.kind.own and own.kind.own.picture.uri
        )


def test_the_text_is_short_and_whatever_is_written_has_the_picture(photographed, tmp_path):
    document, file = Document.new(photographed), TrackFile(tmp_path / "ours.json")
    assert len(document.now.text) < 2000
    document.type(document.now.text.replace('"laps": 3', '"laps": 2') + "// mine")
    [backup] = document.save(file)
    assert load_track(file.path) == replace(photographed, laps=2) == load_track(backup)
    assert not document.unsaved
    opened = Document.open(file.path)
    assert (opened.now.text, opened.save(file)) == (document.now.text, [])


def test_unsaved_work_keeps_its_picture_through_a_crash(photographed):
    document, copy = Document.new(photographed), recovery.RecoveryCopy()
    document.type(document.now.text + "oops")
    copy.keep(document)
    copy.release()
    [kept] = folders.unsaved_tracks().glob("*.json")
    assert kept.read_text().count(LARGE) == 2
    found, recovered = recovery.left_behind()
    found.release()
    assert (recovered.now.text, recovered.track) == (document.now.text, photographed)


def test_the_editor_keeps_a_tracks_pictures_under_a_megabyte(photographed):
    document = Document.new(photographed)
    other = read(plain(**with_a_thing(picture=uri(None, (401, 400)))))
    with pytest.raises(Refused, match="1 MB"):
        document.edit(*edits.paste(document.track, other, FIRST, (200, 0)))
    document.edit(*edits.delete(document.track, FIRST))
    assert (document.track.kinds, document.track.pictures) == ([], [])


def test_a_mirrored_track_is_the_same_seen_in_a_glass():
    lopsided = [[-50, -40], [70, -40], [70, -10], [-20, -10], [-20, 60], [-50, 60]]
    keys = with_a_thing(lopsided, (800, 500), uri(), prop={"angle": 25, "locked": True})
    track = read(plain(**keys, ramps=[{"at": [1300, 200]}], route={"chalk": [[[5, 5], [90, 9]]]}))
    mirrored = drafts.tidied(arranging.mirror_all(track))
    expected = scale(area_under(track.props[0]), -1, 1, origin=(1000, 0))
    assert area_under(mirrored.props[0]).symmetric_difference(expected).area < 1
    assert (mirrored.ramps[0].at, mirrored.ramps[0].angle) == ((700, 200), 180)
    assert mirrored.route.chalk == (((1995, 5), (1910, 9)),)
    assert (mirrored.props[0].locked, errors_of(mirrored)) == (True, [])


@pytest.mark.parametrize(
    "edit",
    [
        lambda track: edits.move(track, FIRST | SECOND, (1, 0)),
        lambda track: edits.resize(track, min(FIRST), (50, 50)),
        lambda track: edits.delete(track, FIRST),
        lambda track: arranging.mirror(track, FIRST, 0),
    ],
)
def test_what_is_locked_is_not_changed_until_it_is_unlocked(edit):
    track = load_track(KEPT)
    with pytest.raises(Refused, match="locked"):
        edit(track)
    assert edit(unlocked := arranging.lock(track, FIRST, False)) != unlocked


def test_a_box_takes_whole_groups_and_nothing_locked_and_a_copy_is_a_group_of_its_own():
    track = load_track(KEPT)
    assert picking.pick_within(track, (570, 490), (610, 510)) == SECOND | THIRD
    assert picking.pick_within(track, (1370, 490), (1390, 510)) == frozenset()
    more, _new = edits.paste(track, track, FIRST | SECOND | THIRD, (0, 99))
    copies = more.props[3:]
    assert copies[1].group == copies[2].group not in ("", "lunch")
    assert not copies[0].locked


@pytest.mark.parametrize(
    ("shape", "area"),
    [(TableShape.ROUND, 3.14), (TableShape.OVAL, 1.57), (TableShape.ROUNDED, 1.97)],
)
def test_a_table_takes_a_shape(shape, area):
    outline = arranging.reshape_the_table(read(plain()), shape).table.outline
    assert shapely.Polygon(outline).area / 1e6 == pytest.approx(area, abs=0.01)


def test_a_bounce_is_set_for_the_whole_kind():
    track = set_values(load_track(KEPT), [("kinds", "horseshoe", "material")], "rubber")
    assert track.props[0].kind.material == "rubber"
    assert track.pictures == load_track(KEPT).pictures


def test_the_palette_keeps_two_things_of_one_name_and_outlives_a_damaged_file(photographed):
    other = read(plain(**with_a_thing(HORSESHOE))).kinds[0]
    kept = [own_palette.keep(kind) for kind in (photographed.kinds[0], other, other)]
    (folders.own_things() / "broken.json").write_text("{")
    assert set(own_palette.kept_kinds()) == {*kept} == {photographed.kinds[0], other}
    own_palette.forget(other)
    assert [*own_palette.kept_kinds()] == photographed.kinds
    assert len([*folders.own_things().glob("*.bak")]) == 1
