"""The two side games, through mouse events."""

import itertools

import pytest

from kart.host.games import SidePlan
from kart.host.seats import HUMAN, Seat
from kart.sidegames.race_cards.cards import Card
from kart.sidegames.race_cards.state import Play
from kart.track.model.pieces import Colour
from kart.ui.preferences import PREFERENCES
from kart.ui.sidegames.race_cards.cards import SHAPE, draw_card
from kart.ui.widgets.box import Box
from tests import phrases
from tests.ui.contrast import hard_to_read
from tests.ui.set_up import added, without
from tests.ui.side_play import move, next_move, side_tour


def sit(desk, game, *drivers, seed=3, **plan):
    desk.screens.race(SidePlan(game, tuple(map(Seat, Colour, drivers)), seed, **plan))
    desk.frame()


@pytest.mark.long
@pytest.mark.parametrize("game", ["race-cards", "emergency"])
def test_a_whole_game_is_played_left_continued_and_watched(desk, game):
    desk.resize((800, 500))
    sit(desk, game, HUMAN, "rookie", "rookie")
    for _ in range(3):
        move(desk)
    next_move(desk)
    left = desk.state
    for button in ("menu", "title", "continue"):
        desk.click(button)
    assert desk.state == left
    while move(desk):
        pass
    [winner] = desk.state.winners
    assert desk.sees(f"{winner.title()} wins!")
    desk.click("watch")
    desk.scene.replay.seek(10**6)
    desk.frame()
    assert desk.scene.replay.moment.state.winners == (winner,)


def test_more_games_sets_one_up_for_two_to_four(desk):
    for button in (
        "more",
        "game:emergency",
        *added("orange", "ace"),
        *added("black", "ace"),
        "start",
    ):
        desk.click(button)
    assert desk.sees(phrases.GAME_PLAYERS.format(2, 4))
    for button in (*without("black"), "start"):
        desk.click(button)
    assert (desk.scene.host.plan.game, len(desk.state.players)) == ("emergency", 4)


def test_a_hand_is_hidden_from_the_other_humans_until_its_owner_asks(desk):
    sit(desk, "race-cards", HUMAN, HUMAN)
    for _ in range(2):
        next_move(desk)
        assert "card:0" not in desk.buttons
        desk.click("uncover")
        assert "card:5" in desk.buttons
        move(desk)
        assert "card:0" not in desk.buttons


def test_the_button_that_uncovers_a_hand_is_clear_of_its_cards(desk):
    sit(desk, "race-cards", HUMAN, HUMAN)
    next_move(desk)
    desk.click("uncover")
    assert desk.app.screen.hotspot_at(desk.pointer) is None


@pytest.mark.parametrize("game", ["race-cards", "emergency"])
def test_the_log_is_in_the_menu_and_bots_can_be_skipped_while_they_play(desk, game):
    sit(desk, game, HUMAN, "rookie")
    viewer = desk.scene.viewer
    while move(desk) and viewer.latest.view.state.active in viewer.humans:
        assert "skip_bots" not in desk.buttons
    viewer.skip_all()
    desk.move((1, 1))
    desk.click("skip_bots")
    desk.wait_until(lambda: viewer.mover)
    assert desk.reads_in_the_log(next(viewer.log()).text)


def test_a_card_that_cannot_be_played_says_why(desk):
    sit(desk, "race-cards", HUMAN, HUMAN, open_hands=True)
    while not isinstance((view := next_move(desk)).options[0], Play):
        move(desk)
    hand, before = view.state.players[view.colour].hand, desk.state
    desk.click(f"card:{next(i for i, card in enumerate(hand) if card != 'green_light')}")
    assert desk.sees(phrases.FIRST_CARD_GAME_MUST)
    assert desk.state == before


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", "fr"])
def test_text_fits_its_box_and_can_be_read(desk, monkeypatch, language):
    PREFERENCES.change("language", language)
    desk.resize((1024, 640))
    cut, faint = {}, {}
    for stop in side_tour(desk):
        cut |= {text: stop for text in desk.app.screen.cut_short if "/" not in text}
        if language == "en" and (found := hard_to_read(desk, monkeypatch)):
            faint[stop] = found
    assert (cut, faint) == ({}, {})


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize("scale", [0.625, 1, 1.5])
def test_every_card_has_room_for_its_name(desk, language, scale):
    PREFERENCES.change("language", language)
    screen = desk.app.screen
    screen.begin(screen.surface, scale)
    for card, height in itertools.product(Card, range(62, 100, 6)):
        draw_card(screen, Box(0, 0, SHAPE * height, height), card)
    assert screen.cut_short == []
