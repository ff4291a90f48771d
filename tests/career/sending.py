"""Runs and puzzles to send, and the files that carry them."""

import json
from functools import cache
from pathlib import Path

from PIL import Image

from kart import Flick, load_track
from kart.career import own_puzzles
from kart.career.goals import Goal
from kart.career.medals import bots_trial
from kart.career.runs import cards
from kart.career.runs.run import Run, RunChallenge
from kart.editor.imports.pictures import carrying
from kart.host.host import Host
from kart.host.seats import HUMAN, Plan, Seat
from kart.track.model.pieces import Colour

SENT = Path(__file__).with_name("sent")
"""A fixture of each format."""
PUTT = Flick(0.3)


@cache
def run_by(level, name="Zoé"):
    """A lap of the oval."""
    return Run.of(bots_trial(load_track("oval"), 1, level, seed=0), name)


def challenge_of(*runs):
    return RunChallenge(load_track("oval"), 1, runs)


def drive_as_ones_own(run):
    host = Host(Plan(load_track("oval"), (Seat(Colour.BLUE, HUMAN),), 1, time_trial=True))
    for move in run.moves:
        host.submit("blue", host.updates("blue").step, move)
    host.close()


def picture_with(path, keyword, note, track):
    text = note if isinstance(note, str) else json.dumps(note)
    path.write_bytes(carrying(Image.new("RGB", (16, 9)), track, {keyword: text}))
    return path


def picture_of(challenge, path, **changes):
    note = json.loads(cards.note_of(challenge)) | changes
    return picture_with(path, cards.KEYWORD, note, challenge.track)


def a_putt():
    """An unproved puzzle from the oval's grid, whose ring lies where `PUTT` stops."""
    match = Plan(load_track("oval"), (Seat(Colour.BLUE, HUMAN),), 1, 0, time_trial=True).start()
    puzzle = own_puzzles.puzzle_at(match.state, Colour.BLUE)
    match.play(Colour.BLUE, PUTT)
    return own_puzzles.with_a_goal(
        puzzle, Goal(kind="ring", ring=(*match.state.poses["blue"].at, 55))
    )
