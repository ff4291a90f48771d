"""A guest's turn and a shared page, in Firefox and in WebKit."""

import os
import shutil
import time

import pytest

import kart
from kart.cli import main
from kart.ui.export.looks import looks_of
from tests.recorded import with_a_blunder
from tests.web.hosts import plan_for, wait_until
from tests.web.other_browsers import BROWSERS
from tests.web.phones import ON_THE_PAGE, RACE, READY

pytestmark = pytest.mark.long

RED_PIXELS = """() => {
  const canvas = document.querySelector("canvas");
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const isRed = (at) => [0xe0, 0x37, 0x2f].every((each, n) => Math.abs(data[at + n] - each) < 30);
  return data.filter((_, at) => at % 4 === 0 && isRed(at)).length;
}"""


@pytest.fixture(params=BROWSERS)
def other(request, display, tmp_path):
    if not shutil.which(request.param) and not os.environ.get("CI"):
        pytest.skip(f"{request.param} is not installed")
    (folder := tmp_path / "browser").mkdir()
    with BROWSERS[request.param](display, folder) as browser:
        yield browser


def test_a_guest_takes_a_seat_chooses_a_card_and_flicks(other, serve):
    def until_it_is_my_move():
        with served as party:
            moment = [party.race, served.host.updates(None).step]
        other.run(READY, moment)
        time.sleep(0.4)  # An answer that comes sooner is taken for a double tap.

    served = serve(plan_for("red"), looks_of=looks_of)
    other.open(served.link)
    other.click("[name='take:red']")
    wait_until(lambda: other.text_of("[name='take:red'][aria-pressed=true]"))
    served.start()
    until_it_is_my_move()
    other.click("[name='card:5']")
    wait_until(lambda: kart.ChooseCard(5) in served.actions)
    until_it_is_my_move()
    assert other.run(RED_PIXELS) > 10

    start, aim = served.state.poses["red"], other.run(f"async () => {RACE}.driver.tool.line")
    grip, behind = (other.run(ON_THE_PAGE, [aim["x"] - mm, aim["y"]]) for mm in (0, 60))
    other.drag(grip, behind, behind)
    wait_until(lambda: isinstance(served.actions[-1], kart.Flick))
    assert served.state.poses["red"].x > start.x + 50
    until_it_is_my_move()


def test_a_shared_page_draws_the_race_and_plays_it_to_the_end(other, tmp_path):
    race, page = tmp_path / "race.jsonl", tmp_path / "race.html"
    with_a_blunder(race)
    assert main(["export", str(race), str(page)]) == 0
    other.open(page.as_uri())
    wait_until(lambda: other.text_of("#standings li"))
    for control in ("#show-more", "#closer", "#show-more", "#play"):
        other.click(control)
    wait_until(lambda: other.run("() => (({ value, max }) => max - value < 0.01)(position)"))
    assert other.run(RED_PIXELS) > 10
    assert "Red" in other.text_of("#log")
