"""The page of a race, opened from the disk in Chromium."""

import io
import json
import math
from contextlib import closing
from datetime import datetime

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import kart
from kart.cli import main
from kart.host import starting
from kart.host.recordings import Recording
from kart.host.seats import HUMAN, Plan, Seat
from kart.host.simulate import simulate
from kart.language import speaking
from kart.track.model.pieces import Colour
from kart.web import replay_page
from tests import phrases
from tests.recorded import KEPT, with_a_blunder
from tests.scenes import rectangle, track
from tests.web.legibility import illegible

NAME, TITLE = "</script><b>", '"; alert(1)// </title>$race'
ARABIC = "ليلى"
LAPTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}}
BARE = "#notices { display: none }"
BOX_OF = """([selector, text]) => {
  const texts = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
  while (!texts.nextNode().data.includes(text));
  const range = new Range();
  range.setStart(texts.currentNode, texts.currentNode.data.indexOf(text));
  range.setEnd(texts.currentNode, range.startOffset + text.length);
  return range.getBoundingClientRect().toJSON();
}"""
WATCH_THE_CAMERA = """async () => {
  const { prototype: camera } = (await import("kart/camera.js")).Camera;
  const watching = camera.watching;
  camera.watching = function (at, closer) {
    window.watched = at;
    return watching.call(this, at, closer);
  };
}"""
WATCH_THE_LANDINGS = """async () => {
  const { prototype: marks } = (await import("kart/marks.js")).Marks;
  const draw = marks.paint;
  marks.paint = function (painted) {
    const { width, height } = this.pen.canvas, toCanvas = this.pen.getTransform();
    const isSeen = ([x, y]) => {
      const pixel = toCanvas.transformPoint({ x, y });
      return 0 < pixel.x && pixel.x < width && 0 < pixel.y && pixel.y < height;
    };
    const ways = painted.filter(mark => mark.width === 4.5 && mark.paths && !mark.closed);
    if (ways.length === 2) window.inView = ways.map(way => way.paths[0].every(isSeen));
    draw.call(this, painted);
  };
}"""
AT_EVERY_REST = """async () => {
  const { timeline } = (await import("kart/replay.js")).race;
  const { figuresAt } = await import("kart/timeline.js");
  return JSON.stringify(timeline.rests.map(time => figuresAt(timeline, time)));
}"""
COUNT_THE_SOUNDS = """
window.sounds = 0;
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function () { window.sounds++; start.call(this); };
"""


def exported(recording, out):
    assert main(["export", str(recording), str(out)]) == 0
    return out


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """Its page, and the number of its blunder."""
    folder = tmp_path_factory.mktemp("page")
    seats = (Seat(Colour.RED, HUMAN, NAME), Seat(Colour.BLUE, HUMAN))
    blunder = with_a_blunder(folder / "race.jsonl", seats=seats, on=track(name=TITLE))
    return exported(folder / "race.jsonl", folder / "race.html"), blunder


@pytest.fixture(scope="module")
def long_race(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # The reviews of a whole race would take most of the time.
        patch.setattr(replay_page.Review, "next_move", None)
        return exported(KEPT, tmp_path_factory.mktemp("page") / "kept.html")


@pytest.fixture
def visit(browser):
    """No visit may ask for anything, open a dialog, or meet an error."""
    troubles, contexts = [], []

    def visit(file, **device):
        contexts.append(browser.new_context(offline=True, **device or LAPTOP))
        page = contexts[-1].new_page()
        page.add_init_script(COUNT_THE_SOUNDS)
        for kind in ("pageerror", "dialog", "console", "websocket"):
            page.on(kind, lambda trouble: troubles.append(trouble))
        own = ("data:", file.as_uri())
        page.on("request", lambda asked: asked.url.startswith(own) or troubles.append(asked.url))
        page.goto(file.as_uri())
        page.wait_for_selector("#standings li" if device.get("java_script_enabled", True) else "h1")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert troubles == []


def position(page):
    return float(page.input_value("#position"))


def wait_until_it_stops(page):
    expect(page.locator("#play")).to_have_text("Play", timeout=60_000)


def red_kart_in(page):
    """Its place, as shares of the part of the canvas that is left free."""
    picture = np.asarray(Image.open(io.BytesIO(page.locator("#table").screenshot(style=BARE))), int)
    red = np.abs(picture[..., :3] - (0xE0, 0x37, 0x2F)).max(axis=2) < 45
    return tuple(np.median(np.argwhere(red), axis=0)[::-1] / picture.shape[1::-1])


def test_names_are_shown_as_they_were_typed(visit, race):
    page = visit(race[0])
    assert page.title() == f"{TITLE} · Kart sur Glace"
    assert page.text_content("main h1") == TITLE
    page.click("#position")
    for part in ("#standings", "#log", "#summary"):
        expect(page.locator(part)).to_contain_text(NAME)


def test_it_plays_with_sound_pauses_and_plays_fast_to_the_end(visit, race):
    page = visit(race[0])
    page.click("#start")
    page.wait_for_function("() => window.sounds > 0")
    page.click("#play")
    wait_until_it_stops(page)
    paused, sounds = position(page), page.evaluate("window.sounds")
    page.click("#show-more")
    page.click("#sound")
    page.select_option("#speed", "8")
    assert position(page) == paused > 0
    page.click("#play")
    expect(page.locator("#log")).to_contain_text("lost a card", timeout=60_000)
    wait_until_it_stops(page)
    assert position(page) == pytest.approx(float(page.get_attribute("#position", "max")))
    assert page.evaluate("window.sounds") == sounds


def test_the_arrows_step_by_action_and_the_log_keeps_up(visit, race):
    page = visit(race[0])
    for key in ["ArrowRight"] * 4 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.locator("#log button", has_text="flicked")).to_have_count(1)
    expect(page.locator("#standings .moving")).to_contain_text("Blue")


def test_a_finding_and_a_line_of_the_log_lead_to_their_move(visit, race):
    page = visit(race[0])
    page.click("#show-review")
    page.click("#findings button:not(:has(.best)) >> nth=0")
    expect(page.locator("#key")).to_be_visible()
    before_the_blunder = position(page)
    page.click("#show-more")
    expect(page.locator("#key")).to_be_hidden()
    page.click(f"#log button:has-text('{phrases.FLICKED}') >> nth=0")
    expect(page.locator("#play")).to_have_text("Pause")
    assert position(page) < before_the_blunder
    wait_until_it_stops(page)
    assert position(page) == before_the_blunder


def test_the_highlights_leap_over_the_dull_parts(visit, race):
    page = visit(race[0])
    page.click("#show-more")
    page.click("#highlights")
    expect(page.locator("#highlights")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#log")).to_contain_text("Blue plays a 5", timeout=1000)


def test_the_kart_is_drawn_where_it_stands_and_the_table_turns_on_a_phone(visit, race):
    recording = kart.load_recording(race[0].with_suffix(".jsonl"))
    state = recording.state_at(race[1] - 1)
    left, _top, right, _bottom = state.course.ground.table.bounds
    along = (state.poses["red"].x - left) / (right - left)
    for axis, size in enumerate([(1600, 720), (390, 800)]):
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = visit(race[0], viewport=viewport, device_scale_factor=2)
        for _ in range(race[1] - 1):
            page.keyboard.press("ArrowRight")
        expect(page.locator("#start")).to_be_hidden()
        assert red_kart_in(page)[axis] == pytest.approx(along, abs=0.01)


@pytest.fixture(scope="module")
def in_french(race):
    with speaking("fr"):
        return exported(race[0].with_suffix(".jsonl"), race[0].with_stem("course"))


@pytest.mark.long
@pytest.mark.parametrize("size", [(320, 568), (390, 740), (740, 340), (820, 1180)])
def test_in_french_every_control_fits_a_small_screen(visit, in_french, size):
    screen = dict(zip(("width", "height"), size, strict=True))
    page = visit(in_french, viewport=screen, has_touch=True)
    page.tap("#show-review")
    expect(page.locator("#summary")).to_contain_text("Points d’action perdus")
    page.tap("#show-more")
    for control in page.locator("nav > *, #options > *, .follow, #table").all():
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 28
        assert box["x"] + box["width"] <= size[0]
        assert box["y"] + box["height"] <= size[1]
        assert control.evaluate("each => each.scrollWidth <= each.clientWidth")


def test_it_opens_with_at_most_ten_controls(visit, long_race):
    page = visit(long_race)
    drivers = page.locator("#standings li").count()
    controls = page.locator("button:visible, input:visible, select:visible").count()
    assert controls - drivers + len(Colour) <= 10
    assert page.evaluate("[...document.fonts].map((font) => font.family)") == ["Fredoka"] * 2


@pytest.mark.parametrize("device", [PHONE, LAPTOP])
def test_in_french_all_its_text_can_be_read(visit, in_french, device):
    page = visit(in_french, **device)
    assert illegible(page) == []
    page.press("#position", "End")
    for control in ("#show-more", "#show-review", "#findings button:not(:has(.best)) >> nth=0"):
        page.click(control)
        assert illegible(page) == []


def test_space_plays_after_a_click_on_a_button(visit, race):
    page = visit(race[0])
    page.click("#show-more")
    page.click("#sound")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    expect(page.locator("#sound")).to_have_attribute("aria-pressed", "false")


def test_the_page_ends_on_the_result(visit, race):
    page = visit(race[0])
    page.press("#position", "End")
    expect(page.locator("#caption")).to_have_text("Race ended early")


def test_with_no_scripts_it_shows_the_result_the_chart_and_the_log(visit, race):
    page = visit(race[0], java_script_enabled=False, **PHONE)
    assert page.text_content("#report h1") == TITLE
    assert [NAME in text for text in page.locator("#places li").all_inner_texts()] == [False, True]
    assert page.locator("#chart").bounding_box()["height"] > 250
    assert page.locator("#report").bounding_box()["width"] == 360
    report = page.locator("#lines li").all_text_contents()
    ending = page.inner_text("#ending")
    page = visit(race[0])
    expect(page.locator("#report")).to_have_count(0)
    page.press("#position", "End")
    expect(page.locator("#log button")).to_have_text(report[::-1])
    expect(page.locator("#caption")).to_have_text(ending)


@pytest.mark.parametrize(("player", "opacity"), [("", "0"), ("throw new Error()", "1")])
def test_with_scripts_the_winner_is_hidden_unless_the_player_fails(
    browser, race, tmp_path, player, opacity
):
    file = tmp_path / "slow.html"
    file.write_text(race[0].read_text("utf-8").replace('import "kart/replay.js";', player), "utf-8")
    page = browser.new_page()
    page.goto(file.as_uri())
    page.evaluate("document.getAnimations().forEach((each) => { each.currentTime = 5000 })")
    shown = page.evaluate("getComputedStyle(document.getElementById('report')).opacity")
    page.close()
    assert shown == opacity


def test_the_page_of_an_unfinished_race_says_so_where_it_stops(visit, tmp_path):
    with_a_blunder(tmp_path / "race.jsonl", over=False)
    page = visit(exported(tmp_path / "race.jsonl", tmp_path / "race.html"))
    expect(page.locator("#caption")).to_be_empty()
    page.press("#position", "End")
    expect(page.locator("#caption")).to_contain_text("Unfinished")


def test_a_review_is_headed_by_the_name_and_then_the_total(visit, race):
    page = visit(race[0])
    page.click("#show-review")
    name, total = (page.evaluate(BOX_OF, ["#summary", text]) for text in (NAME, "points"))
    assert name["bottom"] <= total["top"]
    assert name["left"] == pytest.approx(page.locator("#summary").bounding_box()["x"])


def test_an_arabic_name_does_not_turn_its_sentence_round(visit, tmp_path):
    seats = (Seat(Colour.RED, "ace", ARABIC), Seat(Colour.BLUE, "rookie"))
    plan = Plan(track(route={"points": [[-580, 0], [900, 0]], "closed": False}), seats, 1, 1)
    with closing(starting.start(plan, tmp_path / "race.jsonl")) as host:
        simulate(plan, host)
    page = visit(exported(tmp_path / "race.jsonl", tmp_path / "race.html"))
    page.press("#position", "End")
    expect(page.locator("#caption")).to_contain_text(ARABIC)
    lefts = [page.evaluate(BOX_OF, ["#caption", text])["left"] for text in (ARABIC, "wins", "!")]
    assert lefts == sorted(lefts)


@pytest.mark.long
def test_the_log_of_a_long_race_is_whole_and_winds_back(visit, long_race):
    page = visit(long_race)
    lines = page.evaluate("import('kart/replay.js').then(({ race }) => race.timeline.log)")
    page.press("#position", "End")
    assert len(lines) > 200
    expect(page.locator("#log button")).to_have_text([line[2] for line in reversed(lines)])
    page.click("#position")
    so_far = [line[2] for line in reversed(lines) if line[0] <= position(page)]
    expect(page.locator("#log button")).to_have_text(so_far)


def test_space_pauses_after_a_speed_is_chosen(visit, race):
    page = visit(race[0])
    page.click("#start")
    page.click("#show-more")
    page.focus("#speed")
    page.keyboard.press("ArrowUp")
    assert page.input_value("#speed") == "0.5"
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Play", timeout=1000)


def test_a_tap_in_the_standings_follows_that_kart_and_another_lets_it_go(visit, race):
    page = visit(race[0], has_touch=True, **LAPTOP)
    for _ in range(race[1] - 1):
        page.keyboard.press("ArrowRight")
    page.evaluate(WATCH_THE_CAMERA)
    poses = kart.load_recording(race[0].with_suffix(".jsonl")).state_at(race[1] - 1).poses
    is_watching = "([x, y]) => Math.hypot(window.watched?.x - x, window.watched?.y - y) < 1"
    page.tap("#standings li:has-text('Blue')")
    page.wait_for_function(is_watching, arg=poses["blue"].at, timeout=3000)
    expect(page.locator("#closer")).to_have_attribute("aria-pressed", "true")
    page.press("#follow-red", "Enter")
    page.wait_for_function(is_watching, arg=poses["red"].at, timeout=3000)
    expect(page.locator("#standings [aria-pressed=true]")).to_have_id("follow-red")
    page.tap("#follow-red")
    expect(
        page.locator("#standings [aria-pressed=true], #closer[aria-pressed=true]")
    ).to_have_count(0)


def test_both_ways_of_a_finding_are_in_view_when_zoomed_in(visit, tmp_path):
    short = track(
        table={"outline": rectangle(-700, -300, 1500, 300)},
        route={"points": [[-580, 0], [1400, 0]], "closed": False},
    )
    with_a_blunder(tmp_path / "race.jsonl", on=short)
    page = visit(exported(tmp_path / "race.jsonl", tmp_path / "race.html"))
    page.click("#show-more")
    page.click("#closer")
    page.click("#show-review")
    page.evaluate(WATCH_THE_LANDINGS)
    page.click("#findings button:not(:has(.best)) >> nth=0")
    page.wait_for_function(
        "() => window.inView?.length == 2 && !inView.includes(false)", timeout=3000
    )


def test_every_piece_is_within_a_millimetre_at_every_rest(visit, long_race):
    page, states = visit(long_race), kart.load_recording(KEPT).story.states
    for state, figures in zip(states, json.loads(page.evaluate(AT_EVERY_REST)), strict=True):
        on_the_table = {n: p for n, p in state.poses.items() if state.course.ground.holds(p.at)}
        seen = {name for name, figure in figures.items() if figure["opacity"]}
        assert len(seen) == len(on_the_table) + len(state.tokens)
        for name, pose in on_the_table.items():
            figure = figures[name]
            assert math.dist(pose.at, (figure["x"], figure["y"])) < 1
            assert abs((figure["heading"] - pose.heading + 180) % 360 - 180) < 1


def test_the_page_of_a_live_race_is_the_same_whatever_its_secrets(tmp_path, monkeypatch):
    monkeypatch.setattr(Recording, "created", datetime(2026, 5, 1))

    def page(card, seed):
        race = kart.Race(track(), ["red", "blue"], seed=seed)
        race.play("red", kart.ChooseCard(card))
        race.save(path := tmp_path / f"{seed}.jsonl")
        return race.state.deck, exported(path, tmp_path / f"{seed}.html").read_bytes()

    (one_deck, one), (other_deck, other) = page(2, seed=1), page(5, seed=2)
    assert one_deck != other_deck
    assert one == other
