"""What goes wrong at a party, as its guests see it in Chromium."""

import json
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import kart
from kart.host import archive
from kart.track.file.writing import data_of
from kart.ui.export.looks import looks_of
from kart.web.live.attendance import LONGEST_WAIT
from tests import phrases
from tests.scenes import give, hold, on_a_straight, track
from tests.web import kart_with_a_clock
from tests.web.hosts import host_of, plan_for, wait_until
from tests.web.phones import NAME, RACE
from tools.pretend_guests.callers import hosted

DASH = track(route={"points": [[-580, 0], [-80, 0]], "closed": False})
NO_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); },
})"""


@pytest.fixture
def headless(tmp_path):
    """Starts `kart host` on a stage that one flick finishes or, given no players, `kart resume`."""
    (stage := tmp_path / "dash.json").write_text(json.dumps(data_of(DASH)))
    with ExitStack() as afterwards:

        def headless(players=None):
            race = ("host", stage, "--port", 0, "--seed", 1, "--players", players)
            words = (*(race if players else ["resume"]), "--headless")
            return afterwards.enter_context(hosted(*words, program=kart_with_a_clock.__name__))

        yield headless


def kill(host):
    host.process.kill()
    host.process.wait()


def is_shown(phone, part, shown=True):
    expect(phone.page.locator(part)).to_be_visible(visible=shown)


def ready_to_flick(phone):
    flicking = f"async () => {RACE}.driver.tool && document.body.dataset.doing === 'resting'"
    wait_until(lambda: phone.page.evaluate(flicking))


def flick(phone, power):
    phone.pull(power)
    phone.touch("touchEnd")


@pytest.mark.long
def test_a_party_of_three_goes_on_whatever_its_guests_and_its_host_do(headless, phone):
    host = headless("blue=guest,orange=guest,red=guest")
    names = {"blue": "Ann", "orange": "Bob", "red": "Cy"}
    ann, bob, cy = (phone(host).join(colour, name) for colour, name in names.items())

    # Cy leaves, and a bot chooses a card for him. Bob does nothing.
    cy.page.tap("#open-menu")
    cy.page.tap("#leave")
    cy.sees(phrases.YOU_ARE_WATCHING, "#notice")
    ann.tap("card:5")
    bob.sees("Bob: choose", "#status")
    ann.sees(phrases.IS_CHOOSING_A_CARD.format("Bob"), "#status")
    hand = ann.page.locator("#hand img").get_attribute("src")

    # Ann changes browser. Her seat is then on offer, but not to Cy, who has been in this race.
    ann.page.context.close()
    ann = phone(host)
    expect(ann.page.locator("[name='take:blue']")).to_contain_text("Away")
    kart_with_a_clock.let_pass(LONGEST_WAIT)
    expect(ann.page.locator("[name='take:blue']")).to_be_enabled()
    cy.sees("Waiting for Bob (1:00)", "#notice")
    cy.page.tap("#join")
    expect(cy.page.locator("#seats button:enabled")).to_have_attribute("name", "take:red")
    cy.page.tap("#watch")
    ann.join("blue")
    expect(ann.page.locator("#hand img")).to_have_attribute("src", hand)
    expect(cy.page.locator("#hand img:visible")).to_have_count(0)

    # She hands Bob's seat to a bot, and wins.
    ann.page.tap("#remedy")
    bob.sees(phrases.BOT_DRIVING, "#notice")
    ready_to_flick(ann)
    flick(ann, 0.6)
    ann.sees(phrases.SOMEONE_WINS.format("Ann"), "#results")

    # The host is killed at the result, and resumed. Ann reloads, and nothing starts unasked.
    kill(host)
    for each in (ann, bob, cy):
        is_shown(each, "#link")
    assert headless().link == host.link
    bob.page.tap("#again")
    bob.sees(phrases.WAITING_FOR.format("Ann"), "#results")
    ann.page.reload()
    ann.sees(phrases.SOMEONE_WINS.format("Ann"), "#results")
    assert len(archive.recordings()) == 1
    ann.page.tap("#again")
    for each, name in ((ann, "Ann"), (bob, "Bob")):
        each.sees(f"{name}: choose", "#status")
    cy.page.tap("#join")
    cy.join("red", "Cy").sees("Cy:", "#status")


@pytest.mark.long
def test_a_flick_that_dies_with_the_host_is_asked_for_again(headless, phone):
    host = headless("red=guest")
    red = phone(host).join("red")
    red.tap("card:5")
    ready_to_flick(red)
    sockets = []
    red.page.on("websocket", sockets.append)
    red.pull(0.6)
    kill(host)
    red.touch("touchEnd")
    for _try in range(2):
        red.page.wait_for_event("requestfailed")
    assert sockets == []
    headless()
    red.sees(phrases.MOVE_NOT_PLAYED, "#advice")
    ready_to_flick(red)
    flick(red, 0.6)
    is_shown(red, "#results")
    red.page.tap("#results-menu")
    is_shown(red, "#leave")


def test_a_name_is_kept_when_the_race_starts_under_it_and_can_be_changed(serve, phone):
    served = serve(plan_for("blue"), looks_of=looks_of)
    blue = phone(served).join("blue")
    blue.page.locator("#name").press_sequentially("Zo")
    served.start()
    is_shown(blue, "#watch")
    blue.page.keyboard.type("é\n")
    blue.sees("Zoé: choose", "#status")
    is_shown(blue, "#lobby", False)
    blue.page.tap("#open-menu")
    blue.page.fill("#own-name", "Zorro")
    blue.page.tap("#close-menu")
    blue.sees("Zorro: choose", "#status")


def test_with_storage_blocked_a_change_of_language_keeps_the_seat(serve, phone):
    served = serve(plan_for("blue"), looks_of=looks_of)
    blue = phone(served, first=NO_STORAGE).join("blue", "Ann")
    served.start()
    blue.page.tap("#open-menu")
    blue.page.select_option("#language", "fr")
    blue.sees("Ann\xa0: choisis", "#status")


def test_on_the_roof_the_page_says_how_to_right_the_kart(serve, phone):
    race = on_a_straight(blue=(0, 0, 140), points=5)
    give(race, "blue", upside_down=True)
    served = serve(plan_for("blue"), looks_of=looks_of)
    blue = phone(served).join("blue")
    served.start(host_of(race))
    for part in ("#status", "#advice", "[name='confirm']"):
        blue.sees(phrases.WHEELS, part)
    blue.tap("end_turn")
    blue.sees(phrases.PRESS_AGAIN, "#advice")
    blue.answer("confirm")
    assert wait_until(lambda: served.actions) == [kart.FourWheels(0)]


def test_captions_come_one_at_a_time_and_stay_for_two_seconds_and_until_the_next(serve, phone):
    race = on_a_straight(blue=0, red=200, green=-200, points=5)
    hold(race, "blue", "missile")
    served = serve(plan_for("green"), looks_of=looks_of)
    green = phone(served).join("green")
    served.start(host := host_of(race))
    green.sees(phrases.IS_ON_THE_MOVE.format("Blue"))
    captions, clock = green.page.locator("#caption:visible"), green.page.clock
    clock.install(time=0)
    clock.pause_at(1)
    for colour, action in (("blue", kart.PlayMissile()), ("red", kart.DiscardCard(3))):
        with served:
            host.submit(colour, host.updates(colour).step, action)
    last_step = f"async () => {RACE}.seat.step"
    wait_until(lambda: green.page.evaluate(last_step) == host.updates(None).step)
    wait_until(lambda: clock.run_for(20) or captions.count())
    clock.run_for(2000)
    assert captions.all_inner_texts() == ["Blue’s missile hit Red"]
    clock.run_for(4000)
    assert captions.all_inner_texts() == ["Red lost a card: the 3"]


@pytest.mark.parametrize("lack", ["scripts", "a feature"])
def test_a_browser_that_cannot_play_is_told_what_is_needed(serve, browser, lack):
    served = serve(plan_for("blue"))
    with browser.new_context(java_script_enabled=lack != "scripts") as context:
        context.add_init_script("delete window.reportError")
        (page := context.new_page()).goto(served.link.replace("127.0.0.1", NAME))
        expect(page.locator("#needs")).to_be_visible()
        expect(page.locator("#needs")).to_contain_text("Safari 15.4")
        expect(page.locator("#needs")).to_have_css("color", "rgb(58, 37, 22)")
        expect(page.locator("#link")).to_have_css("background-color", "rgb(220, 178, 124)")
        assert "importmap" not in page.content()
