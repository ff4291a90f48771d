"""A guest at a phone: all that they do goes in as touches."""

import math

from playwright.sync_api import expect

from kart import Flick, View
from kart.rules.pending import RevealOffer, TokenOffer
from kart.telling.race.seat.controls import has_more_to_spend
from kart.track.geometry.pose import ahead
from tests import phrases
from tests.web.hosts import wait_until
from tools.pretend_guests.callers import PATIENCE

NAME = "kart.test"
"""The browser takes it for this machine, yet not for a secure context."""
UPRIGHT, LYING = {"width": 360, "height": 640}, {"width": 844, "height": 390}
expect.set_options(timeout=PATIENCE * 1000)

_PAGE = "import(`${location.pathname}live/seat.js`)"
RACE = f"(await {_PAGE}).race"
ON_THE_PAGE = f"""async ([x, y]) => {{
  const at = {RACE}.stage.camera.matrix.transformPoint({{ x, y }});
  const box = document.getElementById("canvas").getBoundingClientRect();
  return [box.left + at.x, box.top + at.y];
}}"""
READY = f"""async ([race, step]) => {{
  const frame = () => new Promise(requestAnimationFrame);
  const ready = ({{ room, driver }}) => room.race === race && driver.seat?.step >= step;
  const page = await {_PAGE};
  const giveUp = performance.now() + {PATIENCE * 1000};
  do {{
    await frame();
    await frame();
    if (performance.now() > giveUp) throw new Error(document.body.innerText);
  }} while (!(page.race && ready(page.race) && document.body.dataset.doing === "resting"));
}}"""
HURRY = """{
  const [now, frame] = [performance.now.bind(performance), requestAnimationFrame];
  window.skipped = 0;
  performance.now = () => now() + window.skipped;
  window.requestAnimationFrame = (then) => frame((time) => then(6 * time));
}"""
"""The page's animations run six times as fast, and a test can skip its waits."""


class Phone:
    def __init__(self, page, served):
        self.page, self.served, self.colour = page, served, None
        self._touches = page.context.new_cdp_session(page)
        page.goto(served.link.replace("127.0.0.1", NAME))

    def join(self, colour, name=""):
        self.page.fill("#name", name)
        self.page.tap(f"[name='take:{colour}']")
        expect(self.page.locator(f"[name='take:{colour}']")).to_have_attribute(
            "aria-pressed", "true"
        )
        self.colour = colour
        return self

    def sees(self, words, where="main"):
        expect(self.page.locator(where)).to_contain_text(words, use_inner_text=True)

    def settle(self):
        """Until it is this guest's move, and the camera is still."""
        with self.served as party:
            moment = [party.race, self.served.host.updates(None).step]
        self.page.evaluate(READY, moment)

    def tap(self, name):
        self.page.locator(f"[name='{name}']").first.tap()

    def answer(self, name):
        self._outwait_a_double_tap()
        self.tap(name)

    def _outwait_a_double_tap(self):
        self.page.evaluate("window.skipped += 360")

    def touch(self, kind, *pixels):
        points = [{"x": x, "y": y, "id": index} for index, (x, y) in enumerate(pixels)]
        self._touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def pixel_of(self, point):
        return self.page.evaluate(ON_THE_PAGE, list(point))

    def touch_the_table(self, point):
        self.touch("touchStart", self.pixel_of(point))
        self.touch("touchEnd")

    def pull(self, power, angle=0):
        """Without letting go. Returns where the finger is."""
        kart = self.page.evaluate(f"async () => {RACE}.driver.tool.line")
        x, y = self.pixel_of((kart["x"], kart["y"]))
        full = min(200, 0.68 * (self.page.viewport_size["height"] - y))
        self.touch("touchStart", (x, y))
        for share in (0.5, 1):
            finger = ahead((x, y), 90 + angle, share * (12 + power * full))
            self.touch("touchMove", finger)
        return finger

    def do(self, action):
        """Returns the action that the host took."""
        self.settle()
        self._outwait_a_double_tap()
        before, state = len(self.served.actions), self.served.state
        self._choose(action, state)
        if isinstance(action, Flick):
            self.settle()
            self.page.fill("#spin", str(round(5 * action.spin)))
            self.pull(action.power, action.angle)
            self.touch("touchEnd")
        elif self.page.evaluate(f"async () => {RACE}.driver.tool?.offer.kind") == action.tag:
            self.settle()
            self.touch_the_table(self._aimed_at(action, state))
            self.tap("confirm")
        return wait_until(lambda: self.served.actions[before:])[0]

    def _choose(self, action, state):
        hand = state.players[self.colour].bonus
        if action.tag in ("choose_card", "discard_card"):
            self.tap(f"card:{action.card}")
        elif action.tag == "discard_bonus":
            self.tap(f"discard_bonus:{hand.index(action.card)}")
        elif action.tag.startswith("play_"):
            self.tap(f"bonus:{hand.index(action.tag.removeprefix('play_'))}")
        elif action.tag == "rescue":
            self.page.tap("#open-menu")
            self.tap("rescue")
        elif action.tag == "end_turn" and has_more_to_spend(View(self.colour, state)):
            self.tap("end_turn")
            self.sees(phrases.PRESS_AGAIN, "#advice")
            assert self.served.state is state
            self.answer("end_turn")
        elif isinstance(state.prompt, RevealOffer | TokenOffer) and action.tag != "decline":
            self.tap("accept")
        elif action.tag not in ("flick", "four_wheels"):
            self.tap(action.tag)

    def _aimed_at(self, action, state):
        if hasattr(action, "heading"):
            return ahead(state.poses[self.colour].at, action.heading, 150)
        if hasattr(action, "x"):
            return action.x, action.y
        return state.poses[getattr(action, "target", self.colour)].at


def are_alike(made, meant):
    """As far as a finger can say."""
    slack = {"power": 0.02, "angle": 2, "spin": 0.01, "heading": 2, "x": 6, "y": 6}
    return type(made) is type(meant) and all(
        math.isclose(getattr(made, name), value, abs_tol=slack[name])
        if name in slack
        else getattr(made, name) == value
        for name in meant.__dataclass_fields__
        if name != "tag" and (value := getattr(meant, name)) is not None
    )
