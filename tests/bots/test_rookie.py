from kart import Flick, PlayMissile, Steer
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ROOKIE
from kart.host.host import Host
from kart.host.seats import Plan, Seat
from kart.host.simulate import bots_play
from kart.rules import events
from kart.track.geometry.pose import turn_between
from kart.track.model.pieces import Colour
from tests.scenes import give, hold, of_kind, on_a_straight, rectangle, track


def test_it_flicks_along_an_open_road():
    race = on_a_straight(red=0)
    action = Driver(ROOKIE).choose(race.view("red"))
    assert isinstance(action, Flick)
    assert race.view("red").preview(action).poses["red"].x > 280


def test_it_turns_round_when_it_faces_the_wrong_way():
    action = Driver(ROOKIE).choose(on_a_straight(red=(0, 0, 180)).view("red"))
    assert isinstance(action, Steer)
    assert abs(turn_between(0, action.heading)) < 20


def test_it_drives_round_a_hole():
    race = on_a_straight(track(holes=[rectangle(150, -30, 250, 120)]), red=0, points=5)
    for _ in range(4):
        assert not of_kind(
            race.play("red", Driver(ROOKIE).choose(race.view("red"))), events.LeftTrack
        )
    assert race.state.poses["red"].x > 300


def test_it_gets_out_of_a_u_of_walls_and_finishes():
    table = track(walls=[{"points": [[0, -45], [150, -45], [150, 45], [0, 45]]}])
    race = on_a_straight(table, red=100, laps=1)
    for _ in bots_play(Host(Plan(table, (Seat(Colour.RED, "rookie"),)), race.match)):
        pass
    assert race.state.finishers == ("red",)


def test_it_rights_itself_in_a_u_of_walls_and_gets_out():
    table = track(walls=[{"points": [[0, -45], [150, -45], [150, 45], [0, 45]]}])
    race = on_a_straight(table, red=100, laps=1)
    give(race, "red", upside_down=True)
    for _ in bots_play(Host(Plan(table, (Seat(Colour.RED, "rookie"),)), race.match)):
        pass
    assert race.state.finishers == ("red",)


def test_it_jumps_a_gap_that_spans_the_road():
    table = track(ramps=[{"at": [400, 0]}], holes=[rectangle(450, -150, 520, 150)])
    race = on_a_straight(table, red=(420, 80), laps=1)
    for _ in bots_play(Host(Plan(table, (Seat(Colour.RED, "rookie"),)), race.match)):
        pass
    assert race.state.finishers == ("red",)


def test_it_drives_round_a_token():
    race = on_a_straight(red=0, oil=150)
    assert not race.view("red").preview(Driver(ROOKIE).choose(race.view("red"))).touches


def test_it_fires_a_missile_only_at_someone_with_a_card_to_lose():
    race = on_a_straight(red=0, blue=400)
    hold(race, "red", "missile")
    assert Driver(ROOKIE).choose(race.view("red")) == PlayMissile()
    give(race, "blue", cards=())
    assert Driver(ROOKIE).choose(race.view("red")) != PlayMissile()
