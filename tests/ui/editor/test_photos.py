"""From a photo to a race, things of one's own, and arranging them, with the mouse."""

import math
import socket

import pygame
import pytest
import shapely
from PIL import Image, ImageDraw

from kart import folders, load_track
from kart.editor.document import own_palette
from kart.editor.document.document import Document
from kart.editor.edits.parts import Part, Ref
from kart.host import archive
from kart.track.model.track import Edges
from tests import phrases
from tests.track.own import uri, with_a_thing
from tests.track.samples import plain, read
from tests.track.test_format_3 import KEPT
from tests.ui.editor.editor import Editor
from tests.web.test_photos import jpeg, post

CORNERS = [(100, 100), (900, 600), (900, 100), (100, 600)]


@pytest.fixture
def photo(tmp_path):
    image = Image.new("RGB", (1000, 700), "grey")
    ImageDraw.Draw(image).rectangle((100, 100, 900, 600), "tan")
    for x, colour in ((400, "navy"), (600, "darkgreen")):
        ImageDraw.Draw(image).circle((x, 350), 40, colour)
    image.save(path := tmp_path / "IMG 1.jpg")
    return path


def clicks(desk, *buttons):
    for button in buttons:
        desk.frame(1)
        desk.click(button)


def stroke(desk, easel, *points):
    pixels = [[n * desk.app.screen.scale for n in easel.on_the_screen(at)] for at in points]
    desk.frame(1)
    desk.move(pixels[0])
    desk.press()
    for pixel in pixels[1:]:
        desk.move(pixel)
    desk.release()


def wait_for_the_road(desk):
    desk.wait_until(lambda: desk.scene.step.layout.road)
    return desk.scene.step.layout


def mark_and_find(desk, photo):
    desk.post(pygame.DROPFILE, file=str(photo))
    assert desk.sees(phrases.MESSENGER_STRIPPED_IT)
    for corner in CORNERS:
        stroke(desk, desk.scene.step.easel, corner)
    Editor(desk).fill("size:0", "160 cm")
    desk.click("find")
    return wait_for_the_road(desk)


def test_a_dropped_photo_is_raced_and_saved_with_the_table_in_it(desk, photo):
    assert len(mark_and_find(desk, photo).things) == 2
    desk.click("race")
    desk.wait_until(lambda: "start" in desk.buttons)
    clicks(desk, "start")
    track = desk.state.course.track
    assert track == load_track(folders.user_tracks() / f"{track.name}.json")
    assert (max(track.table.outline), len(track.pictures)) == (
        pytest.approx((1600, 1000), abs=10),
        3,
    )


def test_each_mending_can_be_undone_and_the_editor_gets_the_result(desk, photo):
    first, step = mark_and_find(desk, photo), desk.scene.step
    stroke(desk, step.easel, (600, 500))
    assert len(wait_for_the_road(desk).things) == 1
    stroke(desk, step.easel, (480, 380), (720, 620))
    desk.wait_until(lambda: len(step.layout.things) == 2)
    clicks(desk, "mend:part")
    stroke(desk, step.easel, (1000, 350), (1000, 650))
    assert len(wait_for_the_road(desk).things) == 3
    clicks(desk, "mend:road")
    loop = ((800 + 450 * math.cos(t / 6), 500 + 250 * math.sin(t / 6)) for t in range(38))
    stroke(desk, step.easel, *loop)
    assert min(point.x for point in wait_for_the_road(desk).road.route.points) > 300
    clicks(desk, *["undo"] * 4)
    assert wait_for_the_road(desk) == first
    desk.click("edit")
    desk.wait_until(lambda: "save" in desk.buttons)
    editor = Editor(desk)
    assert (editor.document.unsaved, len(editor.track.props)) == (True, 2)
    editor.document.select(frozenset({Ref(Part.PROP, 0)}))
    clicks(desk, "tool:more", "tool:table")
    assert not editor.document.selection
    assert {"shape:oval", "shape:round"} & {*desk.buttons} == {"shape:oval"}
    clicks(desk, "tool:select", "untrace")
    assert editor.track.table.picture is None


@pytest.mark.parametrize("leave", ["cancel", "a photo", "quit"])
def test_the_game_listens_for_a_phone_only_while_that_dialog_is_open(desk, leave):
    clicks(desk, "editor", "new:photo", "phone")
    inbox = desk.scene._dialog.phone.inbox
    if leave == "a photo":
        assert post(inbox, jpeg()) == 200
        desk.wait_until(lambda: "find" in desk.buttons)
    else:
        desk.click("cancel") if leave == "cancel" else desk.app.show(None)
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", inbox.address.port), 5)


def test_a_drawn_thing_is_kept_for_other_tracks_with_its_weight_and_bounce(editor, desk):
    clicks(desk, "tool:prop", "set:own", "own:new")
    stroke(
        desk,
        desk.scene.state.dialog.easel,
        (100, 100),
        (400, 100),
        (400, 130),
        (130, 130),
        (100, 300),
    )
    editor.fill("name", "Bent <b>")
    editor.fill("length", "8")
    clicks(desk, "weight:400.0", "bounce:rubber", "keep")
    editor.open(folders.SHIPPED_TRACKS / "eight.json")
    clicks(desk, "tool:prop", "set:own")
    editor.drag((60, 60))
    kind = editor.track.props[-1].kind
    assert (kind.name, kind.mass, kind.material) == ("bent <b>", 400, "rubber")
    assert shapely.minimum_bounding_radius(shapely.Polygon(kind.own.outline)) == pytest.approx(
        40, abs=2
    )
    assert len(kind.footprint) > 1


def test_a_thing_is_cut_out_of_a_photo_by_a_box(editor, desk, photo):
    clicks(desk, "tool:prop", "set:own", "own:new")
    desk.post(pygame.DROPFILE, file=str(photo))
    stroke(desk, desk.scene.state.dialog.easel, (340, 290), (470, 420))
    desk.wait_until(lambda: not desk.buttons["keep"].dim)
    desk.click("keep")
    [kind] = own_palette.kept_kinds()
    red, _green, blue = bytes.fromhex(kind.own.colour[1:])
    assert (kind.size, blue > 3 * red) == (pytest.approx((100, 100), abs=5), True)
    assert kind.own.picture


def test_a_group_moves_as_one_a_locked_thing_stays_and_a_look_is_chosen(desk):
    (editor := Editor(desk)).open(KEPT)
    before = editor.track.props
    editor.drag((1430, 500), (1430, 600))
    editor.drag((590, 500), (590, 540))
    assert [now.at[1] - old.at[1] for now, old in zip(editor.track.props, before, strict=True)] == [
        0,
        40,
        40,
    ]
    editor.drag((1880, 160))
    assert editor.document.selection == {Ref(Part.PROP, 2)}
    clicks(desk, "value:props.look:1")
    assert editor.track.props[2].look == 1


def test_chalk_is_drawn_on_a_road_among_things_and_the_ruler_changes_nothing(editor, desk):
    editor.take("chalk")
    editor.drag((400, 380), (800, 380))
    assert (editor.track.route.edges, editor.track.route.chalk) == (Edges.PAINTED, ())
    editor.open(KEPT)
    editor.take("chalk")
    editor.drag((900, 320), (1500, 320))
    chalked = editor.track
    assert chalked.route.chalk[-1] == ((900, 320), (1500, 320))
    editor.take("ruler")
    editor.drag((400, 100), (700, 500))
    assert math.dist(*desk.scene.state.ruler) == pytest.approx(500, abs=4)
    assert (editor.track, desk.sees(" mm, ")) == (chalked, True)


def test_a_track_with_a_damaged_picture_races_in_its_colour_and_says_why(desk):
    track = read(plain(**with_a_thing(picture=uri()[:30], colour="#00ff00")))
    desk.screens.editor(Document.new(track))
    Editor(desk).rest()
    assert desk.surface.get_at(desk.scene.state.view.camera.to_screen((990, 498)))[:3] == (
        0,
        255,
        0,
    )
    assert desk.sees("damaged")


def test_a_bot_test_tells_who_jumped_and_one_of_its_races_can_be_watched(desk):
    (editor := Editor(desk)).open(folders.SHIPPED_TRACKS / "frost.json")
    desk.click("playtest")
    desk.wait_until(lambda: desk.scene.playtesting.result.trials)
    clicks(desk, "playtest:stop")
    first = desk.scene.playtesting.result.trials[0]
    assert len(first.lines) == first.flicks
    assert desk.sees("Racer: ")
    clicks(desk, "playtest:watch")
    desk.wait_until(lambda: desk.scene.viewer.over)
    assert (desk.state.flicks, archive.recordings()) == (first.flicks, [])
    desk.key(pygame.K_F5)
    assert editor.track.name == "First Frost"
