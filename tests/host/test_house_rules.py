"""House rules and the time limit, in a hosted and recorded race."""

import json
from contextlib import closing
from dataclasses import replace

import pytest

import kart
from kart import ChooseCard, Flick
from kart.cli import main
from kart.host import starting
from kart.host.host import Host
from kart.host.recordings import Recording
from kart.host.seats import HUMAN, Plan, Seat
from kart.match.verify import first_difference
from kart.rules.house_rules import FAMILY, RULEBOOK
from kart.track.model.pieces import Colour
from tests.recorded import KEPT, AtTheTable, with_a_blunder
from tests.scenes import track

KIND = FAMILY.with_extra(Colour.RED, 1)
HUMANS = (Seat(Colour.BLUE, HUMAN), Seat(Colour.RED, HUMAN))


@pytest.fixture
def path(tmp_path):
    with_a_blunder(tmp_path / "race.jsonl", over=False, house=KIND)
    return tmp_path / "race.jsonl"


def test_a_race_is_resumed_taken_over_and_verified_by_its_own_rules(path):
    recording = Recording(path)
    assert first_difference(recording.story) is None
    assert recording.story.state.players["red"].owed == 1
    for host in (starting.resume(path), starting.take_over(recording, 3, recording.plan.seats)):
        with closing(host):
            assert host.match.state.settings.house == host.plan.again().house == KIND


def test_a_review_prices_a_fall_by_the_rules_of_its_race(path, tmp_path, capsys):
    hard = tmp_path / "hard.jsonl"
    with_a_blunder(hard, over=False, house=RULEBOOK.with_extra(Colour.RED, 1))
    losses = []
    for each in (path, hard):
        assert main(["review", str(each), "--json"]) == 0
        moves = map(json.loads, capsys.readouterr().out.splitlines())
        losses.append(max(move["loss"] for move in moves if move["player"] == "red"))
    assert 0 < losses[0] < losses[1]


def test_a_recording_of_a_release_has_none_and_one_by_the_rulebook_names_none(tmp_path):
    assert Recording(KEPT).plan.house == RULEBOOK
    with_a_blunder(tmp_path / "plain.jsonl")
    assert "house_rules" not in (tmp_path / "plain.jsonl").read_text()


def test_a_recording_with_impossible_extra_points_is_refused(path):
    path.write_text(path.read_text().replace('[["red",1]]', '[["red",9]]'))
    with pytest.raises(kart.RecordingError, match="extra points"):
        Recording(path)


def test_the_flags_reach_a_simulated_race(tmp_path, capsys):
    flags = ["--no-abilities", "--soft-hits", "--bonus-cards", "Missile, oil"]
    flags += ["--extra-points", "red=2", "--players", "red=rookie,blue=rookie", "--laps", "1"]
    assert main(["simulate", "frost", *flags, "--record", str(tmp_path / "out")]) == 0
    [made] = (tmp_path / "out").iterdir()
    wanted = replace(FAMILY, bonus_cards=("oil", "missile"), extra_points=(("red", 2),))
    assert Recording(made).plan.house == wanted


@pytest.mark.parametrize(
    "flag", ["--bonus-cards=oil,none", "--extra-points=red", "--extra-points=red=1,red=2"]
)
def test_a_flag_that_makes_no_sense_is_refused(flag):
    assert main(["simulate", flag]) == 2


def run_bots(host):
    while host.run_bots():
        pass


def test_when_time_is_up_a_bot_makes_that_move_and_the_seat_stays_the_humans():
    table = AtTheTable(host := Host(Plan(track(), HUMANS, seed=1, house=FAMILY, turn_limit=20)))
    host.let_time_pass(19)
    table.play("red", ChooseCard(2))
    assert (host.seconds_left, host.run_bots()) == ({"blue": 1}, False)
    host.let_time_pass(1)
    with pytest.raises(kart.IllegalAction):
        table.play("blue", ChooseCard(2))
    run_bots(host)
    assert (table.state.active, host.seconds_left) == ("blue", {"blue": 20})
    host.let_time_pass(15)
    table.play("blue", Flick(0.1))
    host.let_time_pass(5)
    run_bots(host)
    assert table.state.flicks > 1
    assert (table.state.active, host.seconds_left) == ("red", {"red": 20})
    assert host.updates(None).seats == HUMANS


def test_with_no_limit_nobody_is_hurried():
    host = Host(Plan(track(), HUMANS))
    host.let_time_pass(1e6)
    assert (host.seconds_left, host.run_bots()) == ({}, False)
