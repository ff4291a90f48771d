"""The host: who may do what, and when."""

import json
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

import kart
from kart import ChooseCard, EndTurn, Flick, IllegalAction, Steer
from kart.bots.drivers.driver import Driver
from kart.bots.drivers.levels import ACE
from kart.host import starting
from kart.host.games import SIDE_GAMES, SidePlan
from kart.host.host import Host
from kart.host.seats import HUMAN, Plan, Seat
from kart.match.secret import HIDDEN
from kart.rules.game import KART
from kart.rules.pending import RevealOffer
from kart.telling.race.script import RACE_SCRIPT
from kart.telling.viewer import Viewer
from kart.track.model.pieces import Colour
from tests.host.as_json import as_json
from tests.recorded import AtTheTable
from tests.scenes import give, hold, on_a_straight, stage, track

HUMANS = (Seat(Colour.RED, HUMAN), Seat(Colour.BLUE, HUMAN))
FROM_ANOTHER_THREAD = """
import json, sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import kart
from kart.host import starting
from kart.host.seats import HUMAN, Plan, Seat
from kart.language import speaking
from kart.telling.race.script import RACE_SCRIPT
from kart.telling.viewer import Viewer
from kart.track.model.pieces import Colour

seats = (Seat(Colour.BLUE, HUMAN), Seat(Colour.RED, "rookie"))
host = starting.start(Plan(kart.load_track("oval"), seats, laps=1, seed=3))
together = Barrier(2)

def run_the_bots():
    starting.use_worker_processes(host)
    while not host.updates(None).view.state.over:
        assert host.failure is None
        host.run_bots()

def watch(language, own):
    viewer = Viewer(host, RACE_SCRIPT, own)
    while not viewer.over:
        viewer.catch_up()
        viewer.skip_all()
        if view := viewer.mover:
            viewer.play(view.colour, kart.bot("rookie").choose(view))
    with speaking(language):
        return [line.text for line in viewer.log() if together.wait(60) is not None]

with ThreadPoolExecutor(3) as threads:
    jobs = [threads.submit(watch, "en", ["blue"]), threads.submit(watch, "fr", [])]
    threads.submit(run_the_bots).result()
    logs = [job.result() for job in jobs]
host.close()
assert kart.load_recording(host.recorder.path).over
assert "pygame" not in sys.modules
print(json.dumps(logs))
"""


def hosted(race, seats=HUMANS, **options):
    return Host(Plan(race.state.course.track, seats, **options), race.match)


def refusal(attempt, *arguments):
    with pytest.raises(IllegalAction) as caught:
        attempt(*arguments)
    return caught.value.code


def test_a_whole_race_is_played_from_other_threads_and_told_in_two_languages_at_once():
    done = subprocess.run(
        [sys.executable, "-c", FROM_ANOTHER_THREAD], capture_output=True, timeout=300
    )
    assert done.returncode == 0, done.stderr.decode()
    english, french = json.loads(done.stdout)
    assert (english[0], english[-1]) == ("The race is over", "The start")
    assert (french[0], french[-1]) == ("La course est finie", "Le départ")
    assert len(english) == len(french) > 20
    assert not set(english) & set(french)


def test_a_repeated_or_late_submit_is_refused_and_changes_nothing(tmp_path):
    with closing(starting.start(Plan(track(), HUMANS[:1], seed=1), tmp_path / "r.jsonl")) as host:
        host.submit("red", 0, ChooseCard(5))
        looked_at = host.updates("red").step
        host.submit("red", looked_at, Flick(0.1))
        before = host.updates("red"), host.recorder.path.read_bytes()
        for step in (looked_at, 0, -1, before[0].step + 1, None, "2", 2.0):
            assert refusal(host.submit, "red", step, Flick(0.1)) == "stale"
        assert (host.updates("red"), host.recorder.path.read_bytes()) == before


def test_so_is_one_that_was_meant_for_a_host_that_has_closed(tmp_path):
    with closing(starting.start(Plan(track(), HUMANS[:1], seed=1), tmp_path / "r.jsonl")) as old:
        old.submit("red", 0, ChooseCard(5))
        old.submit("red", 1, Flick(0.1))
        old.take_back("red", 2)
    assert refusal(old.submit, "red", 3, Flick(0.1)) == "stale"
    with closing(starting.resume(old.recorder.path)) as new:
        for step in range(4):
            assert refusal(new.submit, "red", step, Flick(0.1)) == "stale"
            assert new.updates("red", step).start
    assert len(old.match.steps) == len(new.match.steps) == 1


def test_a_viewer_offers_no_move_on_a_step_that_it_has_not_shown(monkeypatch):
    host = hosted(on_a_straight(blue=0, red=-200))
    viewer, updates = Viewer(host, RACE_SCRIPT, ["red"]), host.updates

    def while_blue_ends_the_turn(seat, since):
        if seat == "red":
            host.submit("blue", 0, EndTurn())
        return updates(seat, since)

    with monkeypatch.context() as patch:
        patch.setattr(host, "updates", while_blue_ends_the_turn)
        viewer.catch_up()
    assert viewer.mover is None
    viewer.catch_up()
    assert viewer.mover.colour == viewer.state.active == "red"


@pytest.mark.parametrize("game", SIDE_GAMES)
def test_a_repeated_submit_is_refused_in_a_side_game_too(game):
    host = Host(SidePlan(game, HUMANS, seed=1))
    [seat] = host.match.state.waiting
    update = host.updates(seat)
    host.submit(seat, update.step, update.view.options[0])
    assert refusal(host.submit, seat, update.step, update.view.options[0]) == "stale"
    assert len(host.match.steps) == 1


def test_others_choosing_their_cards_meanwhile_does_not_make_a_choice_stale():
    host = Host(Plan(track(), (*HUMANS, Seat(Colour.BLACK, "rookie")), seed=1))
    step = host.updates("red").step
    assert host.run_bots()
    host.submit("blue", step, ChooseCard(2))
    assert refusal(host.submit, "blue", step, ChooseCard(3)) == "stale"
    host.submit("red", step, ChooseCard(5))
    assert host.match.state.players["red"].played == 5
    assert refusal(host.submit, "red", step, Flick(0.1)) == "stale"


def test_nobody_plays_for_a_bot_or_for_a_kart_that_is_not_there():
    host = hosted(on_a_straight(red=0, blue=-200), (Seat(Colour.RED, "rookie"), HUMANS[1]))
    for seat in ("red", "green", None):
        assert refusal(host.submit, seat, 0, Flick(0.1)) == "not_your_seat"
    assert refusal(host.submit, "blue", 0, Flick(0.1)) == "not_your_turn"


def test_a_take_back_is_reported_and_no_steps_id_comes_again():
    host = hosted(on_a_straight(red=0, blue=-200), take_back=True)
    start, first = host.match.state, host.updates("blue").step
    for action in (Flick(0.1), Steer(10)):
        AtTheTable(host).play("red", action)
    watched = host.updates("blue", first)
    assert (len(watched.moves), watched.start, watched.taken_back) == (2, None, False)
    assert (watched.may_take_back, host.updates("red").may_take_back) == (False, True)
    assert refusal(host.take_back, "blue", watched.step) == "aid_not_allowed"
    host.take_back("red", watched.step)
    told = host.updates("blue", watched.step)
    assert (told.taken_back, told.moves, host.match.state) == (True, (), start)
    assert told.step > watched.step
    assert refusal(host.submit, "red", first, Flick(0.1)) == "stale"
    assert refusal(host.take_back, "red", watched.step) == "stale"


def test_aids_that_the_plan_does_not_allow_are_refused():
    host = hosted(on_a_straight(red=0, blue=-200))
    host.submit("red", 0, Flick(0.1))
    assert refusal(host.take_back, "red", 1) == refusal(host.ask_for_a_hint, "red", 1)
    assert refusal(host.take_back, "red", 1) == "aid_not_allowed"


def test_a_hint_is_from_the_seats_own_view_is_for_it_alone_and_lasts_one_decision():
    race = on_a_straight(red=0, blue=400)
    hold(race, "red", "missile")
    host = hosted(race, hints=True)
    host.ask_for_a_hint("red", 0)
    assert host.updates("red").hint.action == Driver(ACE).choose(race.view("red"))
    assert host.updates("blue").hint is host.updates(None).hint is None
    host.submit("red", 0, EndTurn())
    assert host.updates("red").hint is None


def test_whoever_plays_first_is_not_asked_about_an_ability_at_the_reveal():
    def waiting_after(blue, red):
        race = kart.Race(track(), ["red", "blue"], seed=1)
        on_the_move = on_a_straight(red=200, blue=0).state
        race.match.states[-1] = replace(
            race.state, poses=on_the_move.poses, standings=("red", "blue")
        )
        give(race, "red", moved=True)
        table = AtTheTable(hosted(race))
        table.play("red", ChooseCard(red))
        table.play("blue", ChooseCard(blue))
        return table.state.prompt, table.waiting

    assert waiting_after(blue=5, red=2) == (None, ("blue",))
    assert waiting_after(blue=2, red=5) == (RevealOffer("blue"), ("blue",))


def test_an_update_has_a_json_form_in_which_others_choices_are_hidden():
    host = Host(Plan(track(), HUMANS, seed=1))
    host.submit("red", 0, ChooseCard(5))
    assert host.updates("blue", 0).moves[0].action is HIDDEN
    red, blue = (json.loads(as_json(host.updates(seat, 0), KART.codec)) for seat in ("red", "blue"))
    assert red["moves"][0]["action"] == {"type": "choose_card", "card": 5}
    chosen = {"type": "card_chosen", "colour": "red", "card": "hidden"}
    assert blue["moves"] == [{"player": "red", "action": "hidden", "events": [chosen]}]
    assert blue["view"]["options"]["choose_card"]["choices"] == {"card": [2, 3, 4, 5]}
    assert blue["view"]["state"]["seed"] is None


def test_a_bot_that_gets_ready_while_it_may_not_move_plays_the_same_race():
    ends = []
    for waits in (0, 2):
        host = Host(
            Plan(stage(), (Seat(Colour.RED, "rookie"), Seat(Colour.BLUE, "rookie")), seed=3)
        )
        while not host.match.state.over:
            assert not any(host.run_bots(may_move=False) for _ in range(waits))
            assert host.run_bots()
        ends.append(host.match.state)
    assert ends[0] == ends[1]
