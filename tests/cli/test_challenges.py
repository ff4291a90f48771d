import json
from dataclasses import replace

from kart import load_track
from kart.career.medals import shipped_targets
from kart.career.runs import cards
from kart.host import archive, starting
from kart.host.seats import HUMAN, Plan, Seat
from kart.track.model.pieces import Colour
from tests.career.sending import SENT, challenge_of, picture_of, run_by


def recording_of(moves):
    seats = (Seat(Colour.BLUE, HUMAN, "Zoé"),)
    host = starting.start(Plan(load_track("oval"), seats, 1, time_trial=True))
    for move in moves:
        host.submit("blue", host.updates("blue").step, move)
    host.close()
    return archive.recordings()[0]


def test_medals_prints_the_laps_and_the_three_scores(kart, own_track):
    targets = shipped_targets(load_track("picnic"))
    assert kart("medals picnic --json").races() == [
        {key: getattr(targets, key) for key in ("laps", "gold", "silver", "bronze")}
    ]
    own = json.loads(kart("medals --json", own_track("mine", laps=1)).out)
    assert own["laps"] == 1 < own["gold"] < own["silver"] < own["bronze"]


def test_a_run_is_exported_as_a_challenge_that_verifies_and_replaces_no_file(kart, tmp_path):
    run, out = run_by("ace"), tmp_path / "run.png"
    assert kart("export --challenge", path := recording_of(run.moves), out).status == 0
    assert cards.challenge_in_picture(out).runs == (run,)
    assert kart("verify", out).status == 0
    assert str(out) in kart("export --challenge", path, out).complaint(1)


def test_an_unfinished_run_is_no_challenge(kart, tmp_path):
    path = recording_of(run_by("ace").moves[:2])
    assert kart("export --challenge", path, tmp_path / "run.png").complaint(1)
    assert not (tmp_path / "run.png").exists()


def test_verify_finds_an_edited_score_and_plays_a_puzzles_solution(kart, tmp_path):
    run = run_by("ace")
    path = picture_of(challenge_of(replace(run, score=1)), tmp_path / "run.png")
    assert f" {run.score}" in kart("verify", path).complaint(1)
    assert kart("verify", SENT / "puzzle-1.png").status == 0
