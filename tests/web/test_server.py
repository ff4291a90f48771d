"""What the server gives out, and its limits."""

import http.client
import json
import random
import socket
import time
from contextlib import ExitStack, closing, suppress
from urllib.parse import urlsplit

import pytest
from websockets import ConnectionClosed, InvalidStatus

import kart
from kart.web.live import connection, listener, server
from tests.effort import SOAK
from tests.scenes import on_a_straight
from tests.web.hosts import host_of, plan_for, wait_until
from tools.pretend_guests.callers import PATIENCE, socket_at
from tools.pretend_guests.nonsense import bad_message


@pytest.fixture
def race(serve, call):
    """Blue is to flick."""
    host = host_of(on_a_straight(blue=0, red=-200, points=5))
    served = serve(host.plan, public_url="https://Kart.example.org:443/")
    blue = call(served.link)
    blue.take("blue")
    served.start(host)
    return served, blue


def address_of(served):
    return "127.0.0.1", urlsplit(served.link).port


def fetch(served, path, method="GET"):
    with closing(http.client.HTTPConnection(*address_of(served), timeout=PATIENCE)) as connection:
        connection.request(method, path.replace("SECRET", served.party.seating.address.secret))
        response = connection.getresponse()
        response.body = response.read()
        return response


def test_only_the_pages_own_files_are_served_and_only_under_the_secret(race):
    served, _blue = race
    own = ["", "live/seat.js", "page.css", served.party.table.name]
    assert [fetch(served, f"/SECRET/{name}").status for name in own] == [200] * 4
    others = ["/", "/page.css", "/SECRETx/", "/%C3%A9%FF/", "//SECRET/"]
    others += [f"/SECRET/{name}" for name in ("../looks.py", "%2e%2e/looks.py", "replay.html")]
    assert {fetch(served, path).status for path in others} == {404}
    assert fetch(served, "/SECRET/", "POST").status == 405
    assert fetch(served, "/SECRET").headers["Location"] == served.party.seating.address.secret + "/"


def test_the_policy_allows_nothing_foreign_or_inline(race):
    policy = fetch(race[0], "/SECRET/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert not [word for word in ("unsafe", "*", "http") if word in policy]


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1", "https://example.org"])
def test_a_socket_from_another_page_is_refused(race, origin):
    with pytest.raises(InvalidStatus, match="403"):
        socket_at(race[0].link, origin=origin)


def test_a_tunnels_address_is_in_the_link_and_its_page_is_let_in(race, call):
    served, _blue = race
    assert (
        served.party.links[0]
        == f"https://Kart.example.org:443/{served.party.seating.address.secret}/"
    )
    assert call(served.link, origin="https://kart.example.org").latest["room"]["started"]


@pytest.mark.parametrize("wrong", [{"token": "short"}, {"language": "../fr"}])
def test_a_socket_needs_a_token_and_a_language(race, wrong):
    with pytest.raises(InvalidStatus, match="400"):
        socket_at(race[0].link, **wrong)


def test_a_message_that_is_too_large_closes_that_socket_alone(race, call):
    served, blue = race
    other = call(served.link)
    other.say("take_seat", colour="red", name="x" * connection.LARGEST_MESSAGE)
    with pytest.raises(ConnectionClosed, match="1009"):
        other.until("verdict")
    assert blue.act(kart.Flick(0.1)) == ""


def test_so_do_too_many_messages(race, call):
    served, blue = race
    other = call(served.link)
    with suppress(ConnectionClosed):
        for _ in range(20 * connection.LONGEST_BURST):
            other.say("race_again")
    with pytest.raises(ConnectionClosed, match="1008"):
        other.until("verdict")
    assert blue.act(kart.Flick(0.1)) == ""


def test_onlookers_past_the_limit_are_refused_but_never_a_guest(race, call):
    served, blue = race
    blue.cut()
    for _ in range(server.MOST_ONLOOKERS):
        call(served.link)
    with pytest.raises(ConnectionClosed, match="1013"):
        call(served.link)
    assert call(served.link, blue.token).act(kart.Flick(0.1)) == ""


def test_silent_connections_make_way_for_new_ones(race, call, monkeypatch):
    served, blue = race
    monkeypatch.setattr(listener, "MOST_OTHER_CONNECTIONS", 5)
    with ExitStack() as stack:
        silent = []
        for _ in range(8):
            silent.append(stack.enter_context(socket.create_connection(address_of(served), 10)))
            assert fetch(served, "/SECRET/").status == 200
        assert silent[0].recv(1) == b""
    assert blue.act(kart.Flick(0.1)) == ""


def test_a_page_that_stops_reading_is_cut_off_and_holds_nobody_up(race):
    served, blue = race
    with closing(socket_at(served.link, max_queue=1)):
        wait_until(lambda: served.party.onlookers)
        with served as party:
            [deaf] = [visitor for visitor in party._told if visitor.token != blue.token]
        for _ in range(100 * connection.MOST_UNREAD):
            if served.party.onlookers:
                deaf.send("x" * 100_000)
                time.sleep(0.001)
        assert not served.party.onlookers
    assert blue.act(kart.Flick(0.1)) == ""


def test_bad_messages_change_nothing(race, call, capfd):
    served, blue = race
    lots, moment, before = random.Random(1), blue.moment(), served.state
    for _ in range(250 if SOAK else 15):
        guest = call(served.link, blue.token)
        for _ in range(40):
            guest.socket.send(bad_message(lots, moment))
        guest.say("race_again", extra=1)
        guest.until("verdict", lambda verdict: "'extra'" in verdict.get("cause", ""))
    assert call(served.link, blue.token).moment() == moment
    assert served.state is before
    assert capfd.readouterr().err == ""


def test_what_is_not_http_is_refused_without_a_word_on_the_terminal(race, caplog):
    with socket.create_connection(address_of(race[0]), PATIENCE) as connection:
        connection.sendall(b"\x16\x03\x01 a browser that tries https\r\n\r\n")
        assert b" 400 " in connection.recv(100)
    assert caplog.records == []


@pytest.mark.parametrize("kept", ["", "/games/Zo%C3%A9"])
def test_a_public_address_may_have_a_path_which_its_proxy_keeps_or_takes_off(serve, call, kept):
    served = serve(plan_for("blue"), public_url="https://example.org/games/Zo%C3%A9/")
    secret = served.party.seating.address.secret
    assert served.party.links[0] == f"https://example.org/games/Zo%C3%A9/{secret}/"
    assert [fetch(served, f"{kept}/SECRET/{name}").status for name in ("", "page.css")] == [200] * 2
    assert fetch(served, f"{kept}/page.css").status == 404
    link = served.link.replace(f"/{secret}", f"{kept}/{secret}")
    assert call(link, origin="https://example.org").take("blue") == ""


def test_a_message_names_what_is_wrong_with_it(race):
    race[1].socket.send(json.dumps({"type": "take_seat", "colour": "pink", "name": ""}))
    assert race[1].until("verdict")["cause"] == "colour: 'pink' is not a known colour"
