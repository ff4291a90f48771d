import json

import pytest

from kart import Flick
from kart.career import own_puzzles
from kart.career.judging import verdict_after
from kart.career.runs.run import Unreadable
from kart.track.model.pieces import Colour
from tests.career.sending import PUTT, SENT, a_putt, picture_with
from tests.scenes import on_a_straight


def sent(tmp_path, **changes):
    puzzle = own_puzzles.proved(a_putt(), [PUTT])
    note = json.loads(own_puzzles.note_of(puzzle)) | changes
    path = picture_with(tmp_path / "puzzle.png", own_puzzles.KEYWORD, note, puzzle.table)
    return own_puzzles.puzzle_in_picture(path)


def test_a_moment_becomes_a_puzzle_with_the_players_kart_as_blue():
    state = on_a_straight(red=0, blue=200, oil=400).state
    puzzle = own_puzzles.puzzle_at(state, Colour.RED)
    assert puzzle.karts["blue"][:2] == state.poses["red"].at
    assert puzzle.karts["red"][:2] == state.poses["blue"].at
    assert puzzle.oil == (state.tokens[0].at,)


def test_only_a_solution_proves_a_puzzle():
    with pytest.raises(Unreadable):
        own_puzzles.proved(a_putt(), [Flick(0.05)])


def test_one_that_is_opened_twice_is_kept_once_and_putting_it_away_loses_no_file(tmp_path, home):
    for _ in range(2):
        own_puzzles.keep(puzzle := sent(tmp_path))
    assert [*map(own_puzzles.puzzle_in_file, own_puzzles.kept_paths())] == [puzzle]
    own_puzzles.put_away(puzzle)
    assert (own_puzzles.kept_paths(), len([*(home / "puzzles").iterdir()])) == ([], 1)


@pytest.mark.parametrize(
    "changes",
    [
        {"format": 2},
        {"solution": []},
        {"solution": [{"type": "nonsense"}]},
        {"points": 10**6},
        {"karts": {}},
        {"karts": {"blue": [1e300, 0, 0]}},
        {"moved": {"nothing": None}},
        {"oil": [[100, 100]] * 41},
        {"goal": {"kind": "topple", "piece": "nothing"}},
        {"goal": {"kind": "gate"}},
        {"goal": {"kind": "ring"}},
        {"title": "x" * 41},
    ],
    ids=lambda changes: str(changes)[:40],
)
def test_a_bad_or_oversized_one_is_refused(tmp_path, changes):
    with pytest.raises(Unreadable):
        sent(tmp_path, **changes)


def test_one_of_other_rules_opens_without_a_solution_that_fails_here(tmp_path):
    assert sent(tmp_path, rules=1, solution=[]).solution == ()


def test_format_1_opens_as_a_picture_and_as_a_file():
    puzzle = own_puzzles.puzzle_in_picture(SENT / "puzzle-1.png")
    assert own_puzzles.puzzle_in_file(SENT / "puzzle-1.json") == puzzle
    assert verdict_after(puzzle, [PUTT]).passed
