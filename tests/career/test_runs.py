"""Runs from friends: as text, as pictures, and in a track's table of scores."""

import random
import shutil
import textwrap
from dataclasses import replace
from datetime import date

import pytest

from kart import Flick, Rescue, Steer, load_track
from kart.career import daily, wins
from kart.career.medals import bots_trial, shipped_targets
from kart.career.runs import cards, codes
from kart.career.runs.run import MOST_MOVES, Run, RunChallenge, Unreadable, driven
from kart.career.runs.scores import Whose, keep_friends_runs, scores_on
from kart.career.runs.sectors import points_lost
from kart.host.best_runs import best_run, geometry_of
from kart.host.time_trial import ghost_of
from kart.rules.game import KART
from kart.track.building.reversal import in_reverse
from kart.ui.career.send_scene import message_of
from tests.career.sending import (
    SENT,
    challenge_of,
    drive_as_ones_own,
    picture_of,
    picture_with,
    run_by,
)


def through_text(challenge, _path):
    return codes.challenge_in_text(codes.code_of(challenge))


def through_a_picture(challenge, path):
    return cards.challenge_in_picture(picture_of(challenge, path / "sent.png"))


EITHER_WAY = pytest.mark.parametrize("sent", [through_text, through_a_picture])


@EITHER_WAY
def test_a_reply_arrives_with_both_runs_and_the_names_as_typed(sent, tmp_path):
    reply = challenge_of(run_by("ace", "<b>李"), run_by("rookie"))
    opened = sent(reply, tmp_path)
    assert (opened.runs, opened.laps) == (reply.runs, 1)
    assert geometry_of(opened.track) == geometry_of(reply.track)


@EITHER_WAY
def test_the_score_comes_from_the_moves(sent, tmp_path):
    honest = run_by("rookie")
    assert sent(challenge_of(replace(honest, score=1)), tmp_path).runs == (honest,)


@EITHER_WAY
@pytest.mark.parametrize("cut", [lambda moves: moves[:-1], lambda moves: (*moves, Flick(0.1))])
def test_moves_that_dont_end_at_the_finish_are_refused(sent, cut, tmp_path):
    run = run_by("rookie")
    with pytest.raises(Unreadable):
        sent(challenge_of(replace(run, moves=cut(run.moves))), tmp_path)


@EITHER_WAY
def test_a_run_of_other_rules_that_ends_otherwise_here_shows_unchecked(sent, tmp_path):
    old = replace(run_by("rookie"), rules=KART.rules - 1)
    assert sent(challenge_of(old), tmp_path).runs[0].is_checked
    keep_friends_runs(sent(challenge_of(replace(old, moves=old.moves[:3])), tmp_path))
    [score] = scores_on(load_track("oval"), 1, None)
    assert (score.run.score, score.is_checked, score.ghost) == (old.score, False, ())


def test_a_message_with_forty_moves_of_a_hand_is_under_600_characters():
    lots = random.Random(0)
    flicks = [Flick(lots.random(), lots.uniform(-30, 30), lots.uniform(-1, 1)) for _ in range(32)]
    moves = (*map(rounded, flicks), *[Steer(123.456)] * 7, Rescue())
    run = Run("Marie-Charlotte", 43, moves)
    assert len(message_of(RunChallenge(in_reverse(load_track("library")), 2, (run,)))) < 600


def rounded(flick):
    return Flick(round(flick.power, 4), round(flick.angle, 2), round(flick.spin, 3))


@pytest.mark.parametrize(
    "chat",
    [
        lambda text: textwrap.fill(text, 31).replace("\n", "\r\n"),
        lambda text: textwrap.indent(textwrap.fill(text, 40), "> "),
        lambda text: f"[12:04] Mum: “{text}” 1 more go?",
        lambda text: "\u200b".join(text).lower(),
        lambda text: f"my kart 2day, {text[:150]}\n{text}",
    ],
)
def test_a_text_survives_a_chat(chat):
    challenge = challenge_of(run_by("rookie"))
    assert codes.challenge_in_text(chat(message_of(challenge))).runs == challenge.runs


def test_a_code_that_is_cut_or_changed_anywhere_is_refused():
    code = codes.code_of(challenge_of(run_by("ace")))
    for at in range(len(code) - 3):
        changed = code[:at] + ("B" if code[at] == "C" else "C") + code[at + 1 :]
        for text in (code[:at], changed):
            with pytest.raises(Unreadable):
                codes.challenge_in_text(text)


def test_each_bad_text_has_a_cause_of_its_own():
    code, causes = codes.code_of(challenge_of(run_by("ace"))), set()
    for text in ("hello", code[:40], code.replace("KART1", "KART2"), code + " " * 20_000):
        with pytest.raises(Unreadable) as refusal:
            codes.challenge_in_text(text)
        causes.add(str(refusal.value))
    assert len(causes) == 4


def test_only_a_track_that_everyone_has_goes_as_text():
    oval, days = load_track("oval"), daily.track_of(date(2026, 12, 26))
    assert not codes.has_a_code(replace(oval, props=oval.props[1:]))
    challenge = RunChallenge(days, 1, (Run.of(bots_trial(days, 1, "rookie", 1), ""),))
    assert through_text(challenge, None) == challenge


@pytest.mark.parametrize(
    "changes",
    [
        {"format": 2},
        {"format": None},
        {"laps": 0},
        {"laps": 10**9},
        {"laps": "2"},
        {"runs": []},
        {"runs": [None]},
        {"runs": [KART.codec.write(Run("", 1, (Rescue(),) * (MOST_MOVES + 1)))]},
        {"runs": [KART.codec.write(Run("x" * cards.LONGEST_NOTE, 1, ()))]},
    ],
)
def test_a_bad_or_oversized_picture_is_refused(tmp_path, changes):
    with pytest.raises(Unreadable):
        cards.challenge_in_picture(
            picture_of(challenge_of(run_by("ace")), tmp_path / "a.png", **changes)
        )


@pytest.mark.parametrize("note", ["", "[", "[]", "[" * 100_000, '{"format": 1}'], ids=len)
def test_so_is_one_whose_note_is_no_challenge(tmp_path, note):
    with pytest.raises(Unreadable):
        cards.challenge_in_picture(
            picture_with(tmp_path / "a.png", cards.KEYWORD, note, load_track("oval"))
        )


def test_a_friends_run_is_there_once_and_is_never_ones_own():
    drive_as_ones_own(own := run_by("rookie"))
    for _ in range(2):
        keep_friends_runs(challenge_of(run_by("ace"), own))
    oval = load_track("oval")
    assert [(each.whose, each.run.moves) for each in scores_on(oval, 1, None)] == [
        (Whose.FRIEND, run_by("ace").moves),
        (Whose.DRIVER, own.moves),
    ]
    assert Run.of(best_run(oval, 1).story, own.name) == own
    assert not wins.won()


def test_the_gold_run_is_in_the_table_and_has_a_ghost():
    oval = load_track("oval")
    targets = shipped_targets(oval)
    [gold] = scores_on(oval, targets.laps, targets)
    assert gold.ghost[-1].score == gold.run.score <= targets.gold


def test_the_points_lost_add_up_and_lie_where_they_were_spent():
    oval, moves = load_track("oval"), run_by("ace").moves
    quick = driven(moves, oval, 1)
    lap, heading = quick.state.course.way.lap, quick.states[0].poses["blue"].heading
    dithering = driven((Steer(heading + 90), Steer(heading), *moves), oval, 1)
    first, *rest = points_lost(ghost_of(dithering), ghost_of(quick), lap, 1)
    assert (first, set(rest)) == (2, {0})
    slow = ghost_of(driven(run_by("rookie").moves, oval, 1))
    lost = points_lost(ghost_of(quick), slow, lap, 1)
    assert sum(lost) == run_by("ace").score - run_by("rookie").score


def test_format_1_opens_as_a_text_a_picture_and_a_kept_run(home):
    text = codes.challenge_in_text((SENT / "code-1.txt").read_text("utf-8"))
    picture = cards.challenge_in_picture(SENT / "challenge-1.png")
    (folder := home / "friends" / f"{geometry_of(text.track)}-1").mkdir(parents=True)
    shutil.copy(SENT / "friend-1.json", folder)
    [kept] = scores_on(text.track, 1, None)
    assert text.runs == picture.runs == (kept.run,)
    assert (kept.run.name, kept.run.score) == ("Zoé", 9)
