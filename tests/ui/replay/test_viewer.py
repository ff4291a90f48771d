import pygame
import pytest

import kart
from kart.host import archive
from kart.host.games import SIDE_GAMES, SidePlan
from kart.host.seats import Seat
from kart.host.simulate import simulate_into
from kart.language import speaking
from kart.match.secret import HIDDEN
from kart.rules import events
from kart.telling.race.highlights import Notable, highlights
from kart.track.model.pieces import Colour
from tests import phrases
from tests.recorded import KEPT, record
from tests.scenes import of_kind
from tests.ui.contrast import hard_to_read


@pytest.fixture
def replay(desk):
    desk.post(pygame.DROPFILE, file=str(KEPT))
    desk.click("play")
    desk.click("menu")
    return desk.scene.replay


def scrub_to(desk, share):
    line = desk.app.screen.pixels(desk.buttons["timeline"].box)
    desk.move(line.midleft)
    desk.move((line.left + 2, line.centery))
    desk.press()
    desk.move((line.left + share * line.width, line.centery))
    desk.release()


def controls(desk):
    return [name for name, spot in desk.buttons.items() if spot.box.width > 0]


def test_a_race_of_five_opens_with_ten_controls_at_most_and_the_table_fills_the_window(
    desk, tmp_path
):
    kart.Race(kart.load_track("library"), list(Colour)).save(tmp_path / "race.jsonl")
    desk.screens.watch(tmp_path / "race.jsonl")
    desk.frame()
    assert {"play", "timeline", "review", "export"} <= set(controls(desk))
    assert len(controls(desk)) <= 10
    assert desk.scene.table.table.control.viewport.size == desk.app.window.size


@pytest.mark.parametrize("game", SIDE_GAMES)
def test_a_smaller_game_opens_with_ten_controls_at_most(desk, tmp_path, game):
    seats = (Seat(Colour.RED, "rookie"), Seat(Colour.BLUE, "rookie"))
    simulate_into(tmp_path, SidePlan(game, seats, seed=1))
    desk.screens.watch(next(tmp_path.glob("*.jsonl")))
    desk.frame()
    assert len(controls(desk)) <= 10


def test_the_keys_of_the_menu_work_while_it_is_shut(desk, replay):
    viewer = desk.scene
    desk.key(pygame.K_ESCAPE)
    assert (desk.scene, "trails" in desk.buttons) == (viewer, False)
    replay.seek(0)
    for key in ["right", "i", "right", "right", "o", "up", "t", "c", "g"]:
        desk.key(pygame.key.key_code(key))
    assert (replay.position, viewer.transport.range, viewer.transport.speed) == (3, (1, 3), 2)
    assert (viewer.table.framing.trails, replay.open_cards) == (True, True)
    assert "timeline:chart" in desk.buttons


def test_a_key_that_cannot_be_used_says_why(desk, tmp_path):
    record(tmp_path / "race.jsonl", actions=5)
    desk.screens.watch(tmp_path / "race.jsonl")
    desk.frame()
    desk.key(pygame.K_c)
    assert desk.app.screen.texts.count(phrases.ONLY_ONCE_RACE_OVER) == 1


def test_a_face_on_the_strip_is_followed_by_a_click_and_each_in_turn_by_keys(desk, replay):
    scrub_to(desk, 0.5)
    desk.frame(5)
    table, order = desk.scene.table, replay.moment.state.standings
    for wanted in (order[1], None):
        desk.follow(order[1])
        assert table.framing.followed == wanted
    while desk.app.screen.focus.name != "standings":
        desk.key(pygame.K_TAB)
    for wanted in (*order, None):
        desk.key(pygame.K_RETURN)
        assert table.framing.followed == wanted


def test_scrubbing_does_not_drag_the_table(desk, replay):
    scrub_to(desk, 0.5)
    assert desk.scene.table.table.control.following


@pytest.mark.parametrize(
    "buttons", [(), ("chart",), ("open_log",), ("export",), ("chart", "review")]
)
def test_its_words_can_be_read(desk, replay, monkeypatch, buttons):
    replay.seek(100)
    for button in buttons:
        desk.click(button)
    assert hard_to_read(desk, monkeypatch) == {}
    assert desk.app.screen.cut_short == []


def test_it_plays_to_the_end_without_physics_or_rules(desk, monkeypatch, tmp_path):
    live = record(tmp_path / "race.jsonl", actions=25)
    for forbidden in ("kart.physics.world.World", "kart.rules.decide._run_on"):
        monkeypatch.setattr(forbidden, None)
    desk.screens.watch(tmp_path / "race.jsonl")
    desk.wait_until(lambda: not desk.scene.transport.playing)
    assert desk.scene.replay.moment.state.poses == live[-1].poses
    desk.click("menu")
    assert desk.sees(phrases.ACTION_OF.format(25, 25))


def test_it_steps_by_action_and_by_round_both_ways(desk, replay):
    start = replay.position
    for button in ("action:on", "action:on", "action:back"):
        desk.click(button)
    assert replay.position == start + 1
    rounds = []
    for button in ("round:on", "round:on", "round:back"):
        desk.click(button)
        rounds.append(replay.moment.state.round)
    assert rounds == [2, 3, 2]
    assert replay.recording.state_at(replay.position - 1).round == 1


def test_the_speed_goes_from_a_quarter_to_eight_times(desk, replay):
    for _ in range(4):
        desk.click("slower")
    assert desk.sees("0.25×")
    with speaking("fr"):
        desk.move((1, 1))
        assert desk.sees("0,25×")
    for _ in range(7):
        desk.click("faster")
    steps = replay.recording.story.steps
    replay.seek(next(n for n, step in enumerate(steps) if type(step.action) is kart.Flick))
    desk.click("play")
    before = replay.moment.time
    desk.frame(0.01)
    assert replay.moment.time - before == pytest.approx(0.08)


def test_seeking_to_the_end_and_back_before_an_explosion_shows_all_as_it_was(desk, replay):
    steps = replay.recording.story.steps
    before = next(n for n, step in enumerate(steps) if of_kind(step.events, events.TokenReturned))
    replay.seek(before)
    desk.move((0, 0))
    state, texts = replay.moment.state, desk.app.screen.texts
    scrub_to(desk, 1.2)
    assert replay.position == len(steps)
    replay.seek(before)
    desk.move((0, 0))
    assert state.tokens
    assert (replay.moment.state, desk.app.screen.texts) == (state, texts)


def test_the_timeline_marks_laps_overtakes_hits_and_falls():
    assert {mark.kind for mark in highlights(kart.load_recording(KEPT).story)} == set(Notable)


def test_cards_are_shown_on_request_and_only_once_the_race_is_over(desk, replay, tmp_path):
    assert replay.moment.state.players["red"].bonus == (HIDDEN,)
    desk.click("cards")
    assert (
        replay.moment.state.players["red"].bonus
        == replay.recording.state_at(0).players["red"].bonus
    )
    record(tmp_path / "race.jsonl", actions=5)
    desk.screens.watch(tmp_path / "race.jsonl")
    desk.frame()
    desk.click("menu")
    desk.click("cards")
    assert desk.sees(phrases.ONLY_ONCE_RACE_OVER)
    assert set(desk.scene.replay.moment.state.deck) == {HIDDEN}


def test_a_followed_kart_is_kept_in_a_closer_view_and_trails_are_drawn(desk, replay):
    scrub_to(desk, 0.5)
    desk.wait_until(lambda: not desk.scene.update(5))
    bare = pygame.image.tobytes(desk.surface.subsurface((100, 100, 800, 400)), "RGB")
    desk.click("trails")
    assert bare != pygame.image.tobytes(desk.surface.subsurface((100, 100, 800, 400)), "RGB")
    desk.scene.table.table.control.show_all()
    desk.follow("red")
    desk.frame(5)
    control = desk.scene.table.table.control
    assert control.scale > 1.5 * control.scales[0]
    assert control.camera.viewport.collidepoint(
        control.camera.to_screen(replay.moment.state.poses["red"].at)
    )


def test_taking_over_starts_a_new_race_from_that_moment(desk, replay):
    scrub_to(desk, 0.3)
    before, state = KEPT.read_bytes(), replay.moment.state
    for button in ("take_over", "driver:red:rookie", "start"):
        desk.click(button)
    assert desk.state.poses == state.poses
    assert "red" not in desk.scene.viewer.humans
    assert len(archive.recordings()) == 1
    assert KEPT.read_bytes() == before


def test_a_clip_is_exported_with_progress_and_can_be_cancelled(desk, replay, home, launched):
    for button in ("export", ".gif"):
        desk.click(button)
    assert desk.sees(phrases.EXPORTING)
    desk.click("cancel")
    assert list((home / "exports").iterdir()) == []
    replay.seek(0)
    for button in ("action:on", "clip:from", "action:on", "clip:to", "export"):
        desk.click(button)
    assert desk.sees(phrases.CLIP_FROM_ACTION.format(1, 2))
    desk.click(".gif")
    desk.wait_until(lambda: desk.sees(phrases.SAVED))
    desk.click("folder")
    assert launched == [str(home / "exports")]
    assert [path.name for path in (home / "exports").iterdir()] == ["format-1.gif"]
