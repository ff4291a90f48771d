from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE
from kart.telling.race.table.aim import FULL_PULL, SLACK
from kart.track.geometry.pose import ahead
from tests import phrases
from tests.scenes import on_a_straight, stands_near
from tests.ui.set_up import driver, options


def test_a_hint_shows_the_aces_flick_and_changes_nothing(desk):
    race = on_a_straight(red=0, blue=-200)
    desk.sit_at(race, bots=["blue"])
    view, state = race.view("red"), race.state
    flick = Driver(ACE).choose(view)
    desk.click("hint")
    desk.wait_until(lambda: desk.sees(f"Hint: {phrases.PULL_GOLD_SPOT}"))
    assert race.state is state
    desk.point_at((0, 0))
    desk.press()
    desk.point_at(ahead((0, 0), flick.angle, -SLACK - flick.power * FULL_PULL))
    desk.release()
    desk.settle()
    assert stands_near(race, "red", view.preview(flick).poses["red"].at, within=20)
    assert not desk.sees(phrases.HINT)


def test_among_humans_there_are_no_hints_unless_set_up_allowed_them(desk):
    for button in ("race", *driver("red", "human"), "start"):
        desk.click(button)
    assert "hint" not in desk.buttons
    desk.screens.set_up()
    desk.frame()
    for button in (*options("hints"), *driver("green", "ace"), "start"):
        desk.click(button)
    assert "hint" in desk.buttons
    assert desk.learns_from("face:green", "Professor Hoot")


def test_the_bots_turns_are_skipped_up_to_the_next_move_by_a_human(desk):
    race = on_a_straight(red=0, blue=-200, green=-300)
    desk.sit_at(race, bots=["blue", "green"])
    desk.end_turn()
    desk.click("skip_bots")
    # No time passes, so nothing could be played out.
    while desk.scene.viewer.mover is None:
        desk.frame(0)
    assert race.state.flicks >= 2
    assert desk.state == race.view(None).state
    desk.frame(0)
    assert not desk.scene.viewer.skipping
