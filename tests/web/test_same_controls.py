"""The window and a guest's page are both asked what they offer, at each step of a random race."""

import json
import random
from contextlib import closing

import pytest

from kart.rules.rulebook import RULES
from kart.telling.race.seat.controls import SeatControls
from kart.ui.export.looks import looks_of
from kart.web.live.broadcast import Broadcast
from tests.effort import seeds
from tests.recorded import AtTheTable
from tests.rules.random_play import play_something
from tests.scenes import hold, on_a_straight
from tests.ui.desk import Desk
from tests.web.hosts import plan_for

ON_THE_PAGE = """async (seats) => {
  const { Bar } = await import(`${location.pathname}live/bar.js`);
  const { Driver } = await import(`${location.pathname}live/driver.js`);
  return seats.map(([colour, seat]) => {
    const driver = new Driver({ say() {} }, {}, 0, () => {});
    driver.follow(seat, colour, { x: 0, y: 0, heading: 0 });
    new Bar(driver, {}).show(seat.offers);
    const buttons = document.querySelectorAll("#bar button:not(.dim), #rescue button:not(.dim)");
    const named = [...buttons].map(({ name }) => name).filter((name) => name !== "confirm");
    // As in the window, the tool that a turn starts with is in hand, and needs no button.
    return driver.tool ? [driver.tool.offer.name, ...named] : named;
  });
}"""


def every_control(offered):
    parts = (offered.cards, offered.answers, offered.moves, offered.discards, offered.bonus_cards)
    return [*(each for part in parts for each in part()), *offered.abilities(), offered.rescue()]


def in_the_window(desk, ids):
    """With the menu, which holds Rescue."""
    lit = {name for name, spot in desk.buttons.items() if not spot.dim}
    desk.click("menu")
    lit |= {name for name, spot in desk.buttons.items() if not spot.dim}
    desk.click("resume")
    return lit & ids


def a_lively_race(lots):
    race = on_a_straight(blue=0, green=-90, orange=(-90, 60), black=-180, red=90, seed=7)
    for colour in race.state.players:
        hold(race, colour, "fou", *lots.choices(["oil", "dynamite", "missile"], k=3))
    return race


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds(1, 20))
def test_the_window_and_the_page_offer_a_seat_the_same_controls(seed, serve, phone):
    lots, seats, expected, seen = random.Random(seed), [], [], set()
    with closing(Desk()) as desk:
        desk.sit_at(a_lively_race(lots), open_hands=True)
        host, viewer = desk.scene.host, desk.scene.viewer
        broadcast = Broadcast(host)
        while len(seats) < 120 and not viewer.over:
            view = viewer.mover
            controls = every_control(SeatControls(viewer, view.colour))
            on_offer = {each.name: each.kind for each in controls if each.on_offer}
            assert set(on_offer.values()) == set(view.options)
            assert in_the_window(desk, {each.name for each in controls}) == set(on_offer)
            broadcast.catch_up(1, set())
            seats.append((view.colour, json.loads(broadcast.seat(view.colour, "en"))))
            expected.append(set(on_offer))
            seen |= set(view.options)
            play_something(AtTheTable(host), lots)
            desk.frame()
            desk.settle()
    page = phone(serve(plan_for("blue"), looks_of=looks_of)).page
    assert [set(names) for names in page.evaluate(ON_THE_PAGE, seats)] == expected
    assert len(seen) > len(RULES) / 2
