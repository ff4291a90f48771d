from collections import Counter
from functools import cache

import pytest

import kart
from kart import folders
from kart.bots.drivers.levels import RIVALS
from kart.host.host import Host
from kart.host.rivals import rival_in, with_faces
from kart.host.seats import Plan, Seat
from kart.host.simulate import simulate
from kart.rules.game import KART
from kart.telling import names
from kart.telling.race.voices import Voices
from kart.track.model.pieces import Colour

SEATS = with_faces([Seat(colour, "rookie") for colour in Colour])


@cache
def race(seats=SEATS):
    plan = Plan(kart.load_track("oval"), seats, laps=2, seed=4)
    simulate(plan, host := Host(plan))
    return host.match


def sayings(watcher):
    match, voices, seats = race(), Voices(), {seat.colour: seat for seat in SEATS}
    told = KART.retold(KART.view(match.bare, watcher).state, match.events_seen(watcher))
    said = ((state.round, voices.at(state, event, seats)) for state, event in told)
    return [(round_, saying) for round_, saying in said if saying]


def test_what_rivals_say_is_the_same_whoevers_secrets_are_known():
    assert len(sayings(None)) >= 3
    assert all(sayings(colour) == sayings(None) for colour in Colour)


def test_at_most_one_speaks_in_a_round_and_nobody_says_a_thing_twice():
    rounds, said = zip(*sayings(None), strict=True)
    assert max(Counter(rounds).values()) == max(Counter(said).values()) == 1


def test_a_face_gives_a_bot_a_name_of_its_own_and_changes_nothing_in_its_driving():
    assert all(map(rival_in, SEATS))
    assert len({names.name_among(SEATS, colour) for colour in Colour}) == len(Colour)
    assert race().state == race(tuple(Seat(colour, "rookie") for colour in Colour)).state


@pytest.mark.parametrize("rival", RIVALS)
def test_every_rival_can_look_glad_and_sore(rival):
    moods = folders.ASSETS / "art" / "moods"
    assert all((moods / f"{rival}_{mood}.svg").is_file() for mood in ("glad", "sore"))
