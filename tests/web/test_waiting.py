"""Guests who leave, idle or stay away, over plain sockets."""

import re
from dataclasses import replace

import pytest

import kart
from kart.host import starting
from kart.host.host import Host
from kart.host.seats import GUEST
from kart.web.live.attendance import LONGEST_WAIT
from kart.web.live.guest_list import guest_list_of, seats_to_resume
from kart.web.live.seating import Seating
from tests.scenes import hold, on_a_straight
from tests.web.hosts import host_of, plan_for, wait_until, whole_of_loopback

BOT = "racer"
with_or_without_a_window = pytest.mark.parametrize("headless", [False, True])


def blue_to_move():
    race = on_a_straight(blue=0, red=-200, green=-300)
    hold(race, "blue", "missile")
    return host_of(race)


def room(caller):
    return caller.catch_up()["room"]


def on_offer(caller):
    return [seat["colour"] for seat in room(caller)["seats"] if seat["free"]]


def hand(caller):
    offers = caller.catch_up()["seat"]["offers"]
    return offers and [card["kind"] for card in offers["bonus"]]


def press_the_button(caller):
    message = room(caller)["button"]["message"]
    caller.say(message.pop("type"), **message)
    caller.catch_up()


def go_away(served, caller):
    colour = room(caller)["own"]
    caller.cut()
    wait_until(lambda: colour in served.party.attendance.away)


@with_or_without_a_window
def test_a_guest_who_leaves_is_replaced_by_a_bot_and_then_by_anyone(seated, call, headless):
    served, red = seated(blue_to_move(), "red", headless=headless)
    red.say("leave_seat")
    assert (room(red)["own"], hand(red), served.drivers) == (None, None, [GUEST, BOT, GUEST])
    assert on_offer(red) == ["red"]
    assert call(served.link).take("red") == ""
    assert served.drivers == [GUEST] * 3
    assert "Someone else has your seat" in room(red)["notice"]


@with_or_without_a_window
def test_after_a_minutes_silence_the_others_can_hand_a_seat_to_a_bot(seated, call, headless):
    served, blue, red = seated(blue_to_move(), "blue", "red", headless=headless)
    onlooker = call(served.link)
    served.let_pass(LONGEST_WAIT - 1)
    red.say("hand_over", colours=["blue"])
    assert (room(red)["notice"], room(red)["button"]) == ("Waiting for Blue (0:59).", None)
    assert "waiting for you" in room(blue)["notice"]
    assert blue.act(kart.Flick(0.1)) == ""
    served.let_pass(LONGEST_WAIT - 1)
    assert room(red)["button"] is None
    served.let_pass(LONGEST_WAIT)
    onlooker.say("hand_over", colours=["blue"])
    assert [room(each)["button"] for each in (onlooker, blue)] == [None, None]
    assert served.drivers == [GUEST] * 3
    press_the_button(red)
    blue = call(served.link, blue.token)
    assert (served.drivers, on_offer(onlooker)) == ([BOT, GUEST, GUEST], ["green"])
    press_the_button(blue)
    assert served.drivers == [GUEST] * 3


def test_a_latecomer_is_told_when_a_seat_can_be_taken(seated, call):
    served, blue, *_others = seated(blue_to_move(), "blue", "red", "green")
    late = call(served.link)
    assert room(late)["notice"] == "You are watching."
    go_away(served, blue)
    served.let_pass(18)
    assert room(late)["notice"].endswith("Blue is away, and that seat can be taken in 0:42.")


def test_a_pause_is_no_silence(seated):
    served, _blue, red = seated(blue_to_move(), "blue", "red")
    served.party.paused = True
    served.let_pass(LONGEST_WAIT)
    served.party.paused = False
    assert (room(red)["notice"], room(red)["button"]) == ("", None)


def test_with_no_window_a_bot_takes_over_after_a_countdown_that_nothing_restarts(seated, call):
    served, blue, red = seated(blue_to_move(), "blue", "red", headless=True)
    go_away(served, blue)
    served.let_pass(LONGEST_WAIT - 10)
    go_away(served, red)
    served.let_pass(10 * LONGEST_WAIT)
    red = call(served.link, red.token)
    assert room(red)["notice"] == "Waiting for Blue to come back. A bot takes over in 0:10."
    served.let_pass(10)
    assert served.drivers == [BOT, GUEST, GUEST]
    assert room(call(served.link, blue.token))["own"] == "blue"
    assert served.drivers == [GUEST] * 3


def test_an_idle_guest_who_reloads_is_not_replaced_unasked(seated):
    served, blue, _red = seated(blue_to_move(), "blue", "red", headless=True)
    served.let_pass(2 * LONGEST_WAIT)
    go_away(served, blue)
    served.let_pass(1)
    assert served.drivers == [GUEST] * 3


@with_or_without_a_window
def test_an_abandoned_seat_goes_to_a_new_browser_and_to_no_other_player(seated, call, headless):
    served, blue, red, green = seated(blue_to_move(), "blue", "red", "green", headless=headless)
    blue.say("rename", name="Ann")
    for each in (red, green):
        each.say("leave_seat")
    assert green.take("red") == "another_hand"
    go_away(served, blue)
    served.let_pass(LONGEST_WAIT - 1)
    new = call(served.link)
    assert new.take("blue") == "taken"
    served.let_pass(1)
    assert (on_offer(red), red.take("blue"), hand(red)) == (["red"], "another_hand", None)
    assert (new.take("blue"), hand(new)) == ("", ["play_missile"])
    assert room(new)["names"]["blue"][0] == "Ann"
    assert hand(call(served.link, blue.token)) is None


@whole_of_loopback
def test_another_browser_on_a_players_phone_gets_only_that_players_seat(serve, call):
    def phone(number):
        return call(served.link, source_address=(f"127.0.0.{number}", 0))

    served = serve((host := blue_to_move()).plan)
    players = {"blue": phone(2), "red": phone(3)}
    for colour, each in players.items():
        each.take(colour)
    served.start(host)
    for each in players.values():
        go_away(served, each)
    served.let_pass(LONGEST_WAIT)
    assert [on_offer(phone(n)) for n in (2, 3, 4)] == [["blue"], ["red"], ["blue", "red", "green"]]
    assert phone(3).take("blue") == "another_hand"


def test_who_has_seen_which_hand_outlasts_the_host_but_not_the_race(seated):
    served, blue = seated(host := starting.start(plan_for("blue", "red")), "blue")
    blue.say("leave_seat")
    assert on_offer(blue) == ["blue"]
    with served:
        resumed = Seating(guest_list_of(host.recorder.path), host.plan)
        resumed.follow(Host(host.plan))
        blue.device = ""
        assert resumed.allowed_to(blue) == {"blue"}
    served.start(Host(host.plan.again()))
    assert blue.take("red") == ""


def test_with_no_window_an_absent_guest_starts_no_race(serve, call):
    served = serve(plan_for("blue", "red"), headless=True)
    ann, bob, attendance = call(served.link), call(served.link), served.party.attendance
    ann.take("blue", "Ann")
    go_away(served, ann)
    bob.take("red", "Bob")
    served.let_pass(LONGEST_WAIT)
    assert room(bob)["notice"] == "Waiting for Ann to come back (1:00)."
    assert not attendance.all_are_ready
    assert on_offer(call(served.link)) == ["blue"]
    press_the_button(bob)
    assert attendance.all_are_ready


def test_at_the_result_each_guest_is_asked_or_replaced(seated, call):
    host = blue_to_move()
    served, blue, red, green = seated(host, "blue", "red", "green", headless=True)
    attendance = served.party.attendance
    with served:
        host.stop()
    served.let_pass(LONGEST_WAIT)
    go_away(served, red)
    blue.say("race_again")
    assert (room(blue)["rematch"], room(blue)["button"], hand(blue)) == (True, None, None)
    assert room(green)["rematch"] is False
    assert "Race again" in room(green)["notice"]
    assert "host" not in room(call(served.link))["next"]
    served.let_pass(LONGEST_WAIT)
    assert (served.drivers, attendance.all_are_ready) == ([GUEST, BOT, GUEST], False)
    press_the_button(blue)
    assert attendance.all_are_ready


def test_who_leaves_at_the_result_still_drove_the_race_that_was_recorded(seated):
    served, blue = seated(host := starting.start(plan_for("blue")), "blue")
    with served:
        host.stop()
    blue.say("leave_seat")
    assert room(blue)["own"] is None
    assert kart.load_recording(host.recorder.path).plan.seats[0].driver == GUEST


def test_the_result_names_those_who_drove_whoever_has_their_seats_now(seated, call):
    served, blue, red = seated(host := starting.start(plan_for("blue", "red")), "blue", "red")
    blue.say("rename", name="Ann")
    red.say("leave_seat")
    blue.catch_up()
    red.catch_up()
    with served:
        host.stop()
    at_the_finish = blue.catch_up()["seat"]["outcome"]
    assert "Ann" in [name for _colour, name, *_rest in at_the_finish[0]["rows"]]
    blue.say("leave_seat")
    assert blue.take("red", "Ann") == call(served.link).take("blue", "Dan") == ""
    assert call(served.link).catch_up()["seat"]["outcome"] == at_the_finish


def test_who_comes_back_at_the_result_keeps_that_seat_when_the_party_is_resumed(seated):
    served, blue, red = seated(host := starting.start(plan_for("blue", "red")), "blue", "red")
    with served as party:
        party.seating.lend("blue")
        host.stop()
    blue.say("drive_again")
    red.say("leave_seat")
    blue.catch_up()
    red.catch_up()
    recording = kart.load_recording(host.recorder.path)
    seats = seats_to_resume(recording, recording.plan.seats)
    assert [seat.driver for seat in recording.plan.seats] == [BOT, GUEST]
    resumed = Seating(guest_list_of(recording.path), replace(recording.plan, seats=seats))
    assert (resumed.driven_with(blue.token), resumed.vacant) == ("blue", ["red"])


def test_a_guest_sees_the_time_run_out_and_a_bot_finishes_only_that_turn(seated):
    host = host_of(on_a_straight(blue=0, red=-200, points=2), turn_limit=20)
    served, blue, red = seated(host, "blue", "red", headless=True)
    with served:
        host.let_time_pass(10)
    assert re.search(r"Blue has \d+ s", room(red)["notice"])
    with served:
        host.let_time_pass(10)
    wait_until(lambda: served.state.active == "red")
    assert (served.state.flicks > 0, served.drivers) == (True, [GUEST, GUEST])
    assert red.act(kart.Flick(0.1)) == ""
    assert room(blue)["own"] == "blue"
