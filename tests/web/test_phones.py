"""The page of a seat, in Chromium, by touch."""

from typing import get_args

import pytest
from playwright.sync_api import expect

import kart
from kart.host.host import Host
from kart.host.seats import HUMAN
from kart.rules.kit import Bonus, Token
from kart.rules.pending import FullHand, OwedDiscard, Prompt, RevealOffer, TokenOffer
from kart.rules.rulebook import RULES
from kart.ui.export.looks import looks_of
from tests import phrases
from tests.scenes import change, give, hold, on_a_straight, track
from tests.web.hosts import host_of, plan_for, wait_until
from tests.web.legibility import illegible
from tests.web.phones import LYING, RACE, UPRIGHT, are_alike

SHORT = track(route={"points": [[-580, 0], [300, 0]], "closed": False})
OIL, DYNAMITE = (Token(kind, (0, 0)) for kind in (Bonus.OIL, Bonus.DYNAMITE))
COVERED = """([x, y]) => [...document.querySelectorAll("main :is(.paper, .label, button, #count)")]
  .map((each) => each.getBoundingClientRect())
  .some((box) => box.left < x + 20 && x - 20 < box.right && box.top < y + 20 && y - 20 < box.bottom)
"""
MOVES = {
    "blue": [
        kart.Flick(0.2, -12, 0.4),
        kart.Steer(40),
        kart.Rescue(),
        kart.EndTurn(),
        kart.PlayOil(-100, 0),
        kart.PlayDynamite(-60, 40),
        kart.PlayMissile(),
        kart.PlayGuidedMissile(),
        kart.Reverse(0.1, 5),
        kart.Puncturing(),
    ],
    "red": [kart.DoubleBoost(0.1), kart.FourWheels(300)],
    "black": [kart.MegaMissile("green")],
    "green": [kart.Piloting(20)],
    "orange": [kart.CenteredShot(135), kart.Pickpocket("green")],
}
ANSWERS = {
    "blue": [
        (OwedDiscard("blue"), kart.DiscardCard(4)),
        (FullHand("blue"), kart.DiscardBonus("oil")),
        (FullHand("blue"), kart.PlayMissile()),
        (RevealOffer("blue"), kart.Puncturing()),
        (RevealOffer("blue"), kart.Decline()),
    ],
    "red": [(TokenOffer("red", DYNAMITE), kart.MineClearance())],
    "black": [(TokenOffer("black", OIL), kart.Traction())],
    "green": [(RevealOffer("green"), kart.Speed())],
}


def scene_for(colour, action, prompt=None):
    """The player has every card, and has just passed one kart. Two more are ahead."""
    others = [each for each in ("green", "red", "blue", "black") if each != colour][:3]
    places = [(-120, 70), 120 if isinstance(action, kart.Puncturing) else 400, 600]
    race = on_a_straight(**{colour: -200, **dict(zip(others, places, strict=True))}, points=5)
    hold(race, others[0], "oil")
    race.play(colour, kart.Flick(0.2))
    hold(race, colour, *Bonus, "fou")
    give(race, colour, upside_down=isinstance(action, kart.FourWheels), cards=(2, 3, 4))
    change(
        race,
        queue=(prompt,) if prompt else (),
        tokens=(OIL, DYNAMITE) if "token" in repr(prompt) else (),
    )
    if isinstance(prompt, RevealOffer):
        change(race, turn=None, order=(*others, colour))
    return host_of(race)


def test_the_scenes_below_have_every_action_and_every_prompt():
    prompts, answers = zip(*(pair for pairs in ANSWERS.values() for pair in pairs), strict=True)
    moves = [move for moves in MOVES.values() for move in moves]
    assert {kart.ChooseCard, *map(type, [*moves, *answers])} == set(RULES)
    assert set(map(type, prompts)) == set(get_args(Prompt))


@pytest.mark.long
@pytest.mark.parametrize("colour", MOVES)
def test_every_action_is_made_by_touch(serve, phone, colour):
    served = serve(plan_for(colour), looks_of=looks_of)
    guest = phone(served, LYING if colour == "orange" else UPRIGHT).join(colour)
    for prompt, meant in [*((None, move) for move in MOVES[colour]), *ANSWERS.get(colour, [])]:
        served.start(scene_for(colour, meant, prompt))
        made = guest.do(meant)
        assert are_alike(made, meant), (made, meant)


@pytest.mark.long
def test_two_guests_and_a_bot_finish_a_race(serve, phone):
    served = serve(plan_for("red", "black", orange="rookie", on=SHORT), looks_of=looks_of)
    names = {"red": "</b><img src=x>", "black": "Zoé"}
    phones = {"red": phone(served), "black": phone(served, LYING, locale="fr-CA")}
    for colour, each in phones.items():
        each.join(colour, names[colour])
    assert phones["red"].page.evaluate("isSecureContext") is False
    phones["black"].sees(names["red"], "#lobby")
    served.party.pace = 4
    served.start()
    driver = kart.bot("rookie")
    while not served.state.over:
        with served:
            waiting = [c for c in served.state.waiting if c in phones]
            action = waiting and driver.choose(served.host.updates(waiting[0]).view)
        if action:
            phones[waiting[0]].do(action)
    assert served.state.finishers
    phones["red"].sees(phrases.WINS, "#results")
    phones["black"].sees("gagne", "#results")
    phones["black"].sees(names["red"], "#results")


def test_a_reload_a_cut_and_a_turn_of_the_phone_keep_the_seat(blue):
    blue.do(kart.Flick(0.1))
    blue.page.reload()
    blue.do(kart.Flick(0.1))
    blue.page.set_viewport_size(LYING)
    blue.settle()
    with blue.served as party:
        for visitor in party._told:
            visitor._in_its_thread(lambda transport: transport.abort(), visitor.transport)
        cut = set(party._told)
    wait_until(lambda: set(party._told) - cut)
    assert are_alike(blue.do(kart.Flick(0.3)), kart.Flick(0.3))
    assert blue.served.state.players["blue"].points == 2


def test_a_second_tab_takes_the_seat_until_the_first_asks_for_it(blue, phone):
    second = phone(blue.served, beside=blue)
    second.colour = "blue"
    blue.sees(phrases.SEAT_NOW_OPEN_ANOTHER, "#link")
    second.do(kart.Flick(0.1))
    blue.page.bring_to_front()
    blue.page.tap("#here")
    blue.do(kart.Flick(0.1))
    second.sees(phrases.ANOTHER_TAB, "#link")


def test_no_stray_touch_flicks_scrolls_or_selects(blue):
    page = blue.page
    page.evaluate("window.neverReloaded = true")
    finger = blue.pull(0.5)
    blue.touch("touchStart", finger, (60, 200))
    blue.touch("touchEnd")
    blue.pull(0.5)
    blue.touch("touchCancel")
    for start, end in [((180, 20), (180, 600)), ((1, 300), (300, 300)), ((60, 150), (60, 630))]:
        blue.touch("touchStart", start)
        for share in (0.2, 0.6, 1):
            blue.touch("touchMove", [a + (b - a) * share for a, b in zip(start, end, strict=True)])
        blue.touch("touchEnd")
    page.dblclick("#status")
    after = "[window.neverReloaded, scrollY, visualViewport.scale, `${getSelection()}`]"
    assert page.evaluate(after) == [True, 0, 1, ""]
    # Chromium takes a tap that follows a swipe at once for a wish to stop a scroll.
    page.wait_for_timeout(400)
    blue.do(kart.EndTurn())
    assert blue.served.actions == [kart.EndTurn()]


def test_a_double_tap_is_one_action(serve, phone):
    race = on_a_straight(blue=0)
    change(race, queue=(OwedDiscard("blue"), OwedDiscard("blue")))
    served = serve(plan_for("blue"), looks_of=looks_of)
    guest = phone(served).join("blue")
    served.start(host_of(race))
    guest.settle()
    guest.page.locator("#choices button").first.evaluate("card => [card.click(), card.click()]")
    guest.do(kart.DiscardCard(5))
    assert served.actions == [kart.DiscardCard(2), kart.DiscardCard(5)]


def test_the_path_a_hint_and_a_take_back_by_mouse(blue):
    page, (x, y) = blue.page, blue.pixel_of((0, 0))
    page.click("#hint")
    blue.sees(phrases.HINT, "#advice")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y + 60, steps=3)
    path = f"{RACE}.driver.tool.forecast?.marks[0]?.paths[0].at(-1)[0]"
    full = 0.68 * (UPRIGHT["height"] - y)
    wait_until(lambda: abs((page.evaluate(f"async () => {path}") or 0) - 48_000 / full) < 15)
    page.mouse.up()
    wait_until(lambda: blue.served.actions)
    page.click("#take-back")
    wait_until(lambda: not blue.served.actions)


def test_pulling_to_the_gold_spot_makes_the_flick_of_the_hint(blue):
    blue.page.tap("#hint")
    expect(blue.page.locator("#spot")).to_be_in_viewport()
    spot = blue.page.locator("#spot").bounding_box()
    with blue.served:
        hinted = blue.served.host.updates("blue").hint.action
    blue.touch("touchStart", blue.pixel_of((0, 0)))
    blue.touch("touchMove", (spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2))
    blue.touch("touchEnd")
    assert are_alike(wait_until(lambda: blue.served.actions)[0], hinted)


def test_a_page_says_when_the_host_has_left(blue):
    with blue.served:
        blue.served.hosting.close()
    blue.sees(phrases.HOST_LEFT_RACE, "#link")


def test_a_paused_page_asks_for_no_move(blue):
    status = blue.page.locator("#status")
    asked = status.inner_text()
    assert asked
    blue.served.party.paused = True
    blue.sees(phrases.HOST_PAUSED_RACE, "#notice")
    expect(status).to_be_empty()
    blue.served.party.paused = False
    expect(status).to_have_text(asked)


def test_end_turn_warns_alone_before_it_throws_a_flick_away(blue):
    blue.tap("end_turn")
    warning = "Points that are left over are lost. Press again to end your turn."
    expect(blue.page.locator("#advice")).to_have_text(warning)
    assert blue.served.actions == []


@pytest.mark.long
def test_stop_asking_declines_for_the_rest_of_the_race(serve, phone):
    served = serve(plan_for("green", red="rookie"), looks_of=looks_of)
    green = phone(served).join("green")
    served.start(Host(plan_for("red", "green")))
    for number, (first, second) in enumerate([(5, 2), (4, 3)]):
        with served:
            served.host.submit("red", served.host.updates("red").step, kart.ChooseCard(first))
        green.do(kart.ChooseCard(second))
        if number == 0:
            green.tap("stop_asking")
        wait_until(lambda: served.state.active == "red")
        assert served.actions[-1] == kart.Decline()
        with served:
            served.host.submit("red", served.host.updates("red").step, kart.EndTurn())
        green.do(kart.EndTurn())


@pytest.mark.long
def test_a_latecomer_watches_or_takes_a_free_seat(blue, phone):
    late = phone(blue.served)
    late.page.tap("#watch")
    late.sees(phrases.IS_ON_THE_MOVE.format("Blue"))
    expect(late.page.locator("#bar")).to_be_hidden()
    late.sees(phrases.YOU_ARE_WATCHING, "#notice")
    late.page.tap("#join")
    late.join("red", "Bob").page.tap("#open-menu")
    late.sees(phrases.DOUBLE_BOOST, "#abilities")


@pytest.mark.long
@pytest.mark.parametrize("locale", ["en", "fr"])
@pytest.mark.parametrize("screen", [UPRIGHT, {"width": 640, "height": 360}])
def test_every_screen_can_be_read_and_nothing_covers_the_kart(serve, phone, locale, screen):
    served = serve(plan_for("red", "green", orange="rookie", on=SHORT), looks_of=looks_of)
    guest = phone(served, screen, locale=locale).join("red", "Marie-Charlotte")
    assert illegible(guest.page) == []
    for prompt in (None, FullHand("red"), OwedDiscard("red"), TokenOffer("red", DYNAMITE)):
        served.start(scene_for("red", kart.Flick(0.1), prompt))
        guest.settle()
        assert illegible(guest.page) == []
        assert guest.page.locator(".label:visible").count() <= 1
        assert not guest.page.evaluate(COVERED, guest.pixel_of(served.state.poses["red"].at))
    for control in ("#standings", "#open-menu"):
        guest.page.tap(control)
        assert illegible(guest.page) == []
    guest.page.tap("#close-menu")
    guest.page.tap("#standings")
    served.start(Host(plan_for("red", on=SHORT)))
    guest.settle()
    assert illegible(guest.page) == []
    guest.do(kart.ChooseCard(5))
    guest.do(kart.Flick(1))
    expect(guest.page.locator(".podium")).to_be_visible()
    assert illegible(guest.page) == []


def test_with_motion_reduced_the_camera_cuts_and_nothing_dances(serve, phone):
    served = serve(plan_for("blue"), looks_of=looks_of)
    blue = phone(served, reduced_motion="reduce").join("blue")
    assert blue.page.evaluate("document.getAnimations().length") == 0
    served.start(host_of(on_a_straight(blue=0)))
    blue.settle()
    leap = f"async () => {RACE}.stage.camera.approach({{ x: 900, y: 0, turn: 0, scale: 1 }}, 0.01)"
    assert blue.page.evaluate(leap) is False


def test_a_guest_is_told_that_the_player_at_the_window_is_choosing(serve, phone):
    served = serve(plan_for("red", blue=HUMAN), looks_of=looks_of)
    red = phone(served).join("red")
    served.start()
    red.do(kart.ChooseCard(5))
    red.sees("Blue", "#status")


def test_a_race_that_was_ended_early_has_no_trophy(blue):
    with blue.served:
        blue.served.host.stop()
    expect(blue.page.locator(".podium")).to_be_visible()
    expect(blue.page.locator(".won")).to_have_count(0)
