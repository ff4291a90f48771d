"""Guests take seats and play, over plain sockets."""

import json
import random
from dataclasses import replace

import pytest
from websockets import ConnectionClosed

import kart
from kart.host import starting
from kart.host.host import Host
from kart.host.seats import GUEST, HUMAN, Aim
from kart.host.worker import InlineBots
from kart.language import LANGUAGES
from kart.rules.file_forms import CODEC
from kart.rules.house_rules import FAMILY
from kart.rules.kit import Bonus, Token
from kart.rules.pending import TokenOffer
from kart.telling.rivals import Occasion, rival_saying
from kart.web.live.messages import PointAt
from tests.effort import seeds
from tests.host.test_secrets import OWNER, common_action, twins
from tests.scenes import change, hold, on_a_straight
from tests.web.hosts import host_of, plan_for, wait_until


def test_of_two_guests_who_take_one_seat_one_gets_it_and_the_other_is_told(serve, call):
    served = serve(plan_for("blue", "red", green="rookie"))
    both = [call(served.link), call(served.link, language="fr")]
    with served:
        for each in both:
            each.say("take_seat", colour="red", name="Ann")
    verdicts = [each.until("verdict") for each in both]
    assert sorted(verdict["refusal"] for verdict in verdicts) == ["", "taken"]
    assert [each.latest["room"]["own"] for each in both] == [
        None if verdict["words"] else "red" for verdict in verdicts
    ]
    assert both[1].take("green") == both[1].take("black") == "taken"
    assert both[1].latest["verdict"]["words"] == "Quelqu’un d’autre a pris cette place."


def test_a_guest_changes_seat_only_in_the_lobby_and_name_at_any_time(serve, call):
    served = serve(plan_for("blue", "red"))
    ann, seating = call(served.link), served.party.seating
    assert [ann.take("blue", "An"), ann.take("red", "An")] == [""] * 2
    assert [seat.name for seat in seating.plan.seats] == ["", "An"]
    ann.say("leave_seat")
    assert ann.catch_up()["room"]["own"] is None
    assert served.drivers == [GUEST, GUEST]
    ann.take("red", "An")
    served.start(host := starting.start(seating.plan))
    assert ann.take("blue") == "another_hand"
    for name, shown in (("", "Red"), (" Ann\n", "Ann")):
        ann.say("rename", name=name)
        assert ann.catch_up()["room"]["names"]["red"][0] == shown
    assert kart.load_recording(host.recorder.path).plan.seats[1].name == "Ann"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("  Zoé\n\tB ", "Zoé B"),
        ("{name} </b> %s 👨‍👩‍👧", "{name} </b> %s 👨‍👩‍👧"),
        ("a\0\ud800\u202eb", "a b"),
        ("x" * 200, "x" * 24),
    ],
    ids=["spaces", "marks", "controls", "long"],
)
def test_a_name_stays_text_and_reaches_the_recording(serve, call, tmp_path, typed, shown):
    served = serve(plan_for("blue"))
    guest = call(served.link)
    guest.take("blue", typed)
    served.start(starting.start(served.party.seating.plan, tmp_path / "race.jsonl"))
    assert guest.catch_up()["seat"]["status"][1].startswith(f"{shown}: choose")
    assert kart.load_recording(tmp_path / "race.jsonl").plan.seats[0].name == shown


def test_an_action_that_is_sent_twice_or_late_is_played_once(seated):
    served, blue = seated(host_of(on_a_straight(blue=0, red=-200)), "blue")
    moment = blue.moment()
    assert [blue.act(kart.Flick(0.1), **moment) for _ in range(2)] == ["", "stale"]
    assert blue.act(kart.Flick(0.1), **blue.moment() | {"race": 0}) == "stale"
    assert blue.act(kart.Flick(7)) == "out_of_range"
    assert served.actions == [kart.Flick(0.1)]


def test_a_guest_moves_only_their_own_kart_and_an_onlooker_none(seated, call):
    served, red = seated(host_of(on_a_straight(blue=0, red=-200)), "red")
    onlooker = call(served.link)
    assert red.act(kart.Flick(0.1)) == "not_your_turn"
    assert onlooker.act(kart.Flick(0.1)) == "not_your_seat"
    assert onlooker.latest["seat"]["offers"] is None
    assert served.actions == []


def test_a_guest_who_comes_back_has_the_same_seat_and_state(seated, call):
    served, blue, red = seated(host_of(on_a_straight(blue=0, red=-200)), "blue", "red")
    blue.act(kart.Flick(0.2))
    before = dict(blue.latest)
    blue.cut()
    red.until("room", lambda room: "Waiting for Blue to come back" in room["notice"])
    assert call(served.link).take("blue") == "taken"
    after = call(served.link, blue.token).catch_up()
    assert [after[kind] for kind in ("room", "seat")] == [before[kind] for kind in ("room", "seat")]
    _time, x, *_ = after["table"]["timeline"]["figures"]["blue"]["keys"][-1]
    assert x == pytest.approx(served.state.poses["blue"].x, abs=0.1)
    assert after["table"]["timeline"]["log"][-1][2] == "Blue flicked 20 cm"


def test_of_two_tabs_the_newer_drives(seated, call):
    served, older = seated(host_of(on_a_straight(blue=0, red=-200)), "blue")
    newer = call(served.link, older.token)
    with pytest.raises(ConnectionClosed, match="4000"):
        older.until("nothing")
    assert newer.act(kart.Flick(0.1)) == ""


def test_a_seat_is_lent_to_a_bot_and_given_back(seated):
    served, blue = seated(host_of(on_a_straight(blue=0, red=-200, points=2)), "blue")
    with served as party:
        party.seating.lend("blue")
    wait_until(lambda: served.state.active == "red")
    assert blue.act(kart.EndTurn()) == "not_your_seat"
    assert "A bot is driving for you" in blue.latest["room"]["notice"]
    with served as party:
        party.seating.give_back("blue")
    assert blue.catch_up()["seat"]["offers"]["abilities"]
    assert served.drivers == [GUEST, GUEST]


def test_a_seat_that_is_freed_goes_to_a_new_phone_and_the_old_one_only_watches(seated, call):
    served, old = seated(host_of(on_a_straight(blue=0, red=-200)), "blue")
    with served as party:
        party.seating.set_free("blue")
    new = call(served.link)
    assert new.take("blue", "Ann") == ""
    assert [each.act(kart.Flick(0.1)) for each in (old, new)] == ["not_your_seat", ""]


def test_a_latecomer_takes_over_from_the_bot_that_drove_a_free_seat(seated, call):
    served, _blue = seated(host_of(on_a_straight(blue=0, red=-200)), "blue")
    with served as party:
        party.seating.lend("red")
    assert served.drivers == [GUEST, "racer"]
    assert call(served.link).take("red") == ""
    assert served.drivers == [GUEST, GUEST]


def test_guests_keep_their_seats_in_the_next_race_unless_the_plan_gives_them_away(seated):
    served, *guests = seated(Host(plan_for("blue", "red", "black")), "blue", "red", "black")
    with served as party:
        party.seating.lend("red")
        blue, red, black = party.seating.plan.seats
        seats = (blue, red, replace(black, driver=HUMAN))
        party.follow(Host(replace(party.seating.plan.again(), seats=seats)))
    assert [each.catch_up()["room"]["own"] for each in guests] == ["blue", "red", None]
    assert [bool(each.latest["seat"]["offers"]) for each in guests] == [True, False, False]


@pytest.mark.parametrize("aim", Aim)
def test_the_path_is_predicted_only_for_a_seat_that_may_see_it(seated, aim):
    _served, blue = seated(host_of(on_a_straight(blue=0, red=-200), aim), "blue")
    blue.say("predict", flick=CODEC.write(kart.Flick(0.3)), **blue.moment())
    ends = [round(mark["paths"][0][-1][0], -1) for mark in blue.until("forecast")["marks"][:1]]
    assert ends == [300] * (aim is Aim.PATH)


@pytest.mark.parametrize("allowed", [True, False])
def test_hints_and_take_backs_are_there_if_the_race_allows_them(seated, allowed):
    host = host_of(on_a_straight(blue=0, red=-200), hints=allowed, take_back=allowed)
    served, blue, red = seated(host, "blue", "red")
    refusal = "" if allowed else "aid_not_allowed"
    assert blue.ask("hint", **blue.moment()) == refusal
    assert bool(blue.latest["seat"]["turn"]["hint"]) == allowed == blue.latest["seat"]["hints"]
    assert red.catch_up()["seat"]["turn"] is None
    blue.act(kart.Flick(0.1))
    assert blue.ask("take_back", **blue.moment()) == refusal
    assert len(served.actions) == (not allowed)
    assert red.catch_up()["table"]["notice"] == "A flick was taken back." * allowed


def test_a_hint_that_comes_while_the_guest_aims_is_shown(seated, monkeypatch):
    served, blue = seated(host_of(on_a_straight(blue=0, red=-200), hints=True), "blue")
    monkeypatch.setattr(InlineBots, "ready", False)
    moment = blue.moment()
    assert blue.ask("hint", **moment) == ""
    with served as party:
        monkeypatch.setattr(InlineBots, "ready", True)
        party._broadcast.forecast("blue", PointAt(**moment, kind="steer", at=(100, 0)))
    assert blue.catch_up()["seat"]["turn"]["hint"]["action"]


def test_nobody_moves_while_the_host_has_paused(seated):
    served, blue = seated(host_of(on_a_straight(blue=0, red=-200)), "blue")
    for paused in (True, False):
        served.party.paused = paused
        assert blue.act(kart.Flick(0.1)) == "paused" * paused


def test_a_guest_still_sees_the_card_that_they_chose(seated):
    _served, blue = seated(Host(plan_for("blue", "red")), "blue")
    blue.act(kart.ChooseCard(4))
    assert [card["label"] for card in blue.latest["seat"]["offers"]["cards"]] == ["4"]


def test_a_missiles_victim_is_named(seated, call):
    race = on_a_straight(blue=0, red=200)
    hold(race, "blue", "missile")
    served, blue = seated(host_of(race), "blue")
    call(served.link).take("red", "Tom")
    blue.say("point_at", kind="play_missile", at=[0, 0], **blue.moment())
    assert blue.until("forecast")["words"] == "It will hit Tom"


def test_what_a_guest_hears_does_not_depend_on_anothers_bonus_card(seated, call):
    compared = 0
    for seed in seeds(2, soak=20):
        (hosts, depth), lots, pairs = twins("kart", seed), random.Random(seed), []
        for host in hosts:
            host.reseat(tuple(replace(seat, driver=GUEST) for seat in host.plan.seats))
            served, owner, red = seated(host, OWNER, "red")
            pairs.append((served, owner, red, call(served.link)))
            for each in pairs[-1][1:]:
                each.catch_up()
        for _ in range(25):
            state = hosts[0].match.state
            with pairs[0][0], pairs[1][0]:
                seat = lots.choice(state.waiting)
                if len(state.deck) <= depth + 6 or not (action := common_action(hosts, seat, lots)):
                    break
                for host, (served, *_pages) in zip(hosts, pairs, strict=True):
                    host.submit(seat, host.updates(seat).step, action)
                    served.party.attend()
            compared += 1
        heard = [[page.catch_up() and page.heard for page in pages] for _served, *pages in pairs]
        assert heard[0][0] != heard[1][0]
        assert heard[0][1:] == heard[1][1:]
    assert compared > 20


def test_nor_on_the_action_card_that_another_has_chosen(seated):
    heard = []
    for card in (2, 5):
        _served, blue, red = seated(Host(plan_for("blue", "red")), "blue", "red")
        blue.act(kart.ChooseCard(card))
        heard.append(red.catch_up() and red.heard)
    assert heard[0] == heard[1]


def test_a_guest_sees_their_own_hand_all_through_anothers_turn(seated):
    race = on_a_straight(blue=0, red=-200)
    hold(race, "red", "oil", "missile")
    _served, red = seated(host_of(race), "red")
    hand = red.catch_up()["seat"]["offers"]["bonus"]
    assert [card["label"] for card in hand] == ["Oil slick", "Missile"]


def test_a_guest_who_faces_backwards_is_told_to_steer(seated):
    _served, blue = seated(host_of(on_a_straight(blue=0, red=200)), "blue")
    blue.act(kart.Steer(180))
    assert "wrong way" in blue.latest["seat"]["offers"]["moves"][0]["instruction"]


def test_a_guest_sees_whom_puncturing_would_hit(seated):
    race = on_a_straight(blue=0, red=100)
    hold(race, "blue", "fou")
    _served, blue = seated(host_of(race), "blue")
    blue.say("point_at", kind="puncturing", at=[0, 0], **blue.moment())
    assert "Red" in blue.until("forecast")["words"]


def test_the_question_on_a_token_says_what_was_hit(seated, call):
    race = on_a_straight(red=0)
    hold(race, "red", "fou")
    change(
        race, tokens=(token := Token(Bonus.DYNAMITE, (0, 0)),), queue=(TokenOffer("red", token),)
    )
    served, red = seated(host_of(race), "red")
    for language in LANGUAGES:
        page = call(served.link, red.token, language=language)
        assert "dynamite" in page.catch_up()["seat"]["offers"]["question"]


def test_a_page_is_told_the_house_rules_and_what_a_rival_says(serve, call):
    race = on_a_straight(blue=0, red=(100, 70), soft_hits=True)
    plan = plan_for("blue", red="fox", house=FAMILY)
    served = serve(plan)
    blue = call(served.link)
    assert blue.take("blue") == ""
    served.start(Host(plan, race.match))
    assert blue.act(kart.Flick(0.4)) == ""
    heard = json.dumps(blue.heard, ensure_ascii=False)
    assert rival_saying("fox", Occasion.PASSED) in heard
    assert ("House rules" in heard, "Mega Missile" in heard) == (True, False)
