"""The aim on a guest's page promises nothing false."""

import pytest
from playwright.sync_api import expect

import kart
from kart.host.seats import Aim
from kart.telling.race.table import aim
from kart.track.model.pieces import KART_LENGTH
from kart.ui.export.looks import looks_of
from tests.scenes import on_a_straight
from tests.web.hosts import host_of, wait_until
from tests.web.phones import RACE

WATCH_THE_MARKS = f"""async () => {{
  const {{ marks }} = {RACE}.stage;
  const paint = marks.paint;
  marks.paint = (painted) => {{
    if (painted[0]?.paths?.[0].length === 3) window.band = painted;
    if (painted[0]?.fill && painted[0].at?.[0] > 0) window.dots = painted;
    paint.call(marks, painted);
  }};
}}"""


@pytest.fixture
def pulling(serve, phone):
    def pulling(power, aid=Aim.ARROW, **others):
        host = host_of(on_a_straight(blue=0, **others, points=5), aid)
        served = serve(host.plan, looks_of=looks_of)
        blue = phone(served).join("blue")
        served.start(host)
        blue.settle()
        blue.page.evaluate(WATCH_THE_MARKS)
        blue.pull(power)
        blue.settle()
        return blue

    return pulling


@pytest.mark.long
@pytest.mark.parametrize("power", [0.1, 0.6])
def test_the_dots_are_the_windows_and_end_before_the_kart_does(pulling, power):
    blue = pulling(power)
    dots = blue.page.evaluate("window.dots")
    windows = aim.aimed(blue.served.state, "blue", kart.Flick(power))
    assert [dot["at"][0] for dot in dots] == pytest.approx([d.at[0] for d in windows], abs=6)
    assert dots[-1]["radius"] < dots[0]["radius"]
    expect(blue.page.locator("#advice")).to_be_empty()
    blue.touch("touchEnd")
    wait_until(lambda: blue.served.actions)
    assert dots[-1]["at"][0] < blue.served.state.poses["blue"].x


def test_the_dots_stop_at_what_is_in_the_way(pulling):
    dots = pulling(1, red=150).page.evaluate("window.dots")
    assert 80 < dots[-1]["at"][0] <= 150 - KART_LENGTH / 2


@pytest.mark.parametrize("aid", [Aim.NONE, Aim.PATH])
def test_every_aid_has_the_band_and_only_the_path_has_figures(pulling, aid):
    page = pulling(0.5, aid).page
    left, hand, right = page.evaluate("window.band")[0]["paths"][0]
    assert left[1] == -right[1] != 0
    assert hand[0] < left[0] < 0
    assert ("%" in page.text_content("#advice")) == (aid is Aim.PATH)
    assert aid is Aim.PATH or page.evaluate("window.dots") is None
