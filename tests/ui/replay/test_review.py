import time

import pygame
import pytest

from kart import folders, theme
from kart.host import archive
from kart.host.games import SIDE_GAMES, SidePlan
from kart.host.seats import Seat
from kart.host.simulate import simulate_into
from kart.telling.reel import LENGTH
from kart.track.model.pieces import Colour
from kart.ui.draw.caching import PICTURE_THREAD
from tests import phrases
from tests.recorded import KEPT, with_a_blunder
from tests.ui.monkey import Monkey


@pytest.fixture
def path(tmp_path):
    return tmp_path / "race.jsonl"


def review(desk, path):
    desk.screens.watch(path)
    desk.frame()
    desk.click("review")
    desk.wait_until(lambda: not desk.scene.reviewing.pane.review.next_move)


def yellow_on_the_table(desk):
    table = desk.surface.subsurface(desk.scene.table.table.control.camera.viewport)
    return pygame.mask.from_threshold(table, theme.GATE["yellow"], (30, 30, 50)).count()


def test_the_review_goes_to_the_costliest_move_and_draws_the_better_one(desk, path):
    blunder = with_a_blunder(path)
    review(desk, path)
    assert desk.scene.replay.position == blunder - 1
    assert desk.sees(phrases.BETTER)
    with_the_better_flick = yellow_on_the_table(desk)
    desk.key(pygame.K_PAGEUP)
    assert not desk.sees(phrases.BETTER)
    assert with_the_better_flick > yellow_on_the_table(desk) + 20
    desk.click("finding:2")
    second = desk.scene.reviewing.pane.findings[1].number
    assert desk.scene.replay.position == second - 1 < blunder - 1
    desk.click("review:watch")
    desk.wait_until(lambda: not desk.scene.transport.playing)
    assert desk.scene.replay.position == second


def test_the_card_has_no_figures_until_it_is_pointed_at(desk, path):
    with_a_blunder(path)
    review(desk, path)
    chosen = desk.scene.reviewing.pane.chosen
    assert desk.sees(chosen.text)
    assert not any(map(desk.sees, ("%", "°", chosen.points, phrases.LOST_IN_ALL)))
    desk.hover("review:figures")
    assert all(map(desk.sees, (chosen.figures, chosen.points, phrases.LOST_IN_ALL)))


def test_both_ways_of_each_finding_are_in_sight_and_clear_of_the_card(desk, path):
    with_a_blunder(path)
    review(desk, path)
    control = desk.scene.table.table.control
    for key, finding in enumerate(desk.scene.reviewing.pane.findings, 1):
        desk.click(f"finding:{key}")
        desk.wait_until(lambda: not desk.scene.update(5))
        card = desk.app.screen.pixels(desk.buttons["try_again"].box)
        for x, y in map(control.camera.to_screen, finding.places):
            assert control.viewport.collidepoint(x, y)
            assert x > card.right


def test_another_players_review_is_a_click_away(desk, path):
    with_a_blunder(path)
    review(desk, path)
    desk.click("review:blue")
    pane = desk.scene.reviewing.pane
    assert desk.sees(phrases.BEST_FLICK)
    assert pane.review.done < 1
    desk.wait_until(lambda: not pane.review.next_move)
    assert {finding.colour for finding in pane.findings} == {"blue"}


def test_a_move_is_tried_again_from_that_very_spot_and_nothing_is_written(desk, path):
    blunder, recorded = with_a_blunder(path), path.read_bytes()
    review(desk, path)
    viewer = desk.scene
    before = viewer.replay.recording.state_at(blunder - 1)
    desk.click("try_again")
    desk.settle()
    assert desk.state.poses == before.poses
    assert desk.scene.viewer.mover.players["red"].points == before.players["red"].points
    desk.flick("red", 0.4)
    assert desk.state.poses["red"].x > before.poses["red"].x + 50
    assert not desk.scene.viewer.seats["blue"].is_human
    desk.key(pygame.K_ESCAPE)
    assert desk.scene is viewer
    assert desk.sees(phrases.TRY_IT_AGAIN)
    assert (path.read_bytes(), archive.recordings()) == (recorded, [])


def test_a_move_that_is_tried_again_has_a_way_out_by_mouse(desk, path):
    with_a_blunder(path)
    review(desk, path)
    desk.click("try_again")
    desk.settle()
    Monkey(desk, 0).find_the_way_out()
    assert "quit" in desk.buttons


def test_a_race_that_can_go_on_is_reviewed_but_not_tried_again(desk, path):
    with_a_blunder(path, over=False)
    review(desk, path)
    viewer = desk.scene
    desk.click("try_again")
    assert desk.scene is viewer
    assert desk.sees(phrases.ONLY_ONCE_RACE_OVER)


def test_the_podium_leads_to_the_review_and_back(desk):
    with_a_blunder(path := folders.user_recordings() / "race.jsonl", over=False)
    desk.screens.resume(path)
    desk.frame()
    for button in ("menu", "end", "yes"):
        desk.frame(1)
        desk.click(button)
    desk.frame(5)
    podium = desk.scene
    desk.click("review")
    desk.wait_until(lambda: not desk.scene.reviewing.pane.review.next_move)
    desk.hover("review:figures")
    assert desk.sees(phrases.LOST_IN_ALL)
    desk.click("back")
    assert desk.scene is podium


def test_a_click_on_a_line_of_the_log_shows_what_it_tells_of(desk):
    desk.screens.watch(KEPT)
    replay = desk.scene.replay
    desk.scene.transport.go_to(100)
    desk.frame()
    line = list(replay.log())[4]
    for button in ("menu", "open_log", "log:4"):
        desk.click(button)
    assert replay.position == line.action - 1 < 99
    desk.wait_until(lambda: not desk.scene.transport.playing)
    assert replay.position == line.action
    assert line in [each for each in replay.log() if each.action == replay.position]


def test_the_highlights_take_half_a_minute_and_end_with_the_win(desk):
    desk.screens.watch(KEPT)
    desk.frame()
    desk.click("menu")
    desk.click("highlights")
    scene, frames = desk.scene, 0
    assert desk.sees(phrases.HIGHLIGHTS_OF.format(1))
    while scene.transport.playing:
        scene.transport.update(1 / 25)
        frames += 1
    assert LENGTH - 5 < frames / 25 <= LENGTH
    assert scene.replay.moment.state.finishers


def test_escape_stops_the_highlights_and_stays_in_the_viewer(desk):
    desk.screens.watch(KEPT)
    desk.frame()
    desk.key(pygame.K_h)
    desk.key(pygame.K_ESCAPE)
    desk.click("menu")
    assert desk.sees(phrases.REPLAY_ACTION)
    assert not desk.scene.transport.playing


@pytest.mark.parametrize("game", SIDE_GAMES)
def test_the_smaller_games_say_that_they_have_no_review_or_page(desk, tmp_path, game):
    seats = (Seat(Colour.RED, "rookie"), Seat(Colour.BLUE, "rookie"))
    simulate_into(tmp_path, SidePlan(game, seats, seed=1))
    desk.screens.watch(next(tmp_path.glob("*.jsonl")))
    desk.frame()
    desk.click("menu")
    for button in ("review", "highlights", "export"):
        desk.click(button)
        assert desk.sees(phrases.ONLY_KART_RACE_REVIEW)
    assert ".html" not in desk.buttons


def test_a_review_goes_on_after_a_glance_at_another_players(desk, path):
    with_a_blunder(path)
    desk.screens.watch(path)
    desk.frame()
    with PICTURE_THREAD.open():
        desk.click("review")
        pane = desk.scene.reviewing.pane
        first = pane.review
        desk.buttons["review:blue"].action()
        asked = first.next_move
        deadline = time.monotonic() + 60
        while pane._judging.task is not asked:
            assert time.monotonic() < deadline
            pane.update(may_move=False)
        desk.buttons[f"review:{first.colour}"].action()
        desk.wait_until(lambda: first.verdicts)
    assert first.verdicts[0].number == asked.number
