import pytest

from kart.host.games import SidePlan
from kart.host.seats import Seat
from kart.track.model.pieces import Colour
from kart.ui.draw.caching import PICTURE_THREAD
from tests.career.sending import challenge_of, run_by
from tests.effort import SOAK, seeds
from tests.ui.monkey import Monkey
from tests.ui.set_up import driver, options
from tools.made_up_photo import made_up_photo

STARTS = [
    ["quick_race"],
    ["editor", "page:more", "open:jump"],
    ["suggested"],
    ["race", *driver("green", "human"), "start", "menu", "end", "yes", "watch"],
    ["race", *options("races:0"), "start"],
    ["race", *options("races:3"), *driver("red", "human"), "start"],
    ["settings"],
    ["editor", "new:sketch"],
    ["more", "start"],
    ["more", "game:emergency", "start"],
    ["editor", "open:bakery"],
    ["challenges", "goals:puzzles", "challenge:no-mugs"],
    ["challenges", "goals:cups", "cup:egg"],
    ["race", *options("lays_the_table"), "start"],
    ["editor", "new:o", "json", "json:find"],
    ["race", *driver("red", "guest"), "start"],
    ["race", "seat:blue"],
    ["race", "all_tracks"],
    ["add_profile"],
    ["settings", "keys"],
    ["race", "options"],
    ["editor", "new:o", "tool:prop", "set:own", "own:new"],
    ["editor", "new:photo", "phone"],
    ["challenges", "goals:daily"],
    ["editor", "new:o", "test_drive", "puzzle"],
]
EVENTS = 2000 if SOAK else 120


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(len(STARTS), soak=500))
def test_a_monkey_meets_no_crash_and_no_dead_end(desk, seed):
    desk.resize((1024, 640))
    with PICTURE_THREAD.open():
        for button in STARTS[seed % len(STARTS)]:
            desk.click(button)
        monkey = Monkey(desk, seed)
        monkey.play(EVENTS)
        monkey.find_the_way_out()
    assert "quit" in desk.buttons


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(2, soak=40))
def test_nor_on_a_photo(desk, seed):
    desk.screens.photo(made_up_photo(seed, width=500).photo)
    desk.frame()
    if seed % 2:
        desk.click("find")
    monkey = Monkey(desk, seed)
    monkey.play(EVENTS)
    monkey.find_the_way_out()
    assert "quit" in desk.buttons


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(2, soak=40))
def test_nor_on_the_result_of_a_friends_challenge(desk, seed):
    desk.screens.accept(challenge_of(run_by("rookie")))
    desk.settle()
    for move in run_by("ace").moves:
        desk.scene.viewer.play("blue", move)
        desk.settle()
    monkey = Monkey(desk, seed)
    monkey.play(EVENTS)
    monkey.find_the_way_out()
    assert "quit" in desk.buttons


def test_a_game_among_bots_has_a_way_out_while_their_moves_are_shown(desk):
    desk.screens.race(SidePlan("race-cards", tuple(map(Seat, Colour, ["rookie"] * 4)), 3))
    desk.wait_until(lambda: len(desk.scene.host.match.steps) > 2)
    Monkey(desk, 0).find_the_way_out()
    assert "quit" in desk.buttons
