"""Puzzles that players make from a moment of a race. docs/formats.md has the format."""

import contextlib
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import shapely

from kart import folders, saving
from kart.career import files
from kart.career.challenges import Challenge
from kart.career.goals import PLAYER, Goal
from kart.career.judging import verdict_after
from kart.career.runs.cards import data_in
from kart.career.runs.run import Unreadable
from kart.host.seats import LONGEST_NAME
from kart.language import _
from kart.rules.actions import Action
from kart.rules.game import KART
from kart.rules.kit import Bonus
from kart.rules.state import State
from kart.telling import names
from kart.track.file import pictures
from kart.track.file.reading import load_track
from kart.track.file.writing import data_of
from kart.track.model.pieces import Colour, Kind, prop_called
from kart.track.road.course import course_of

KEYWORD = "Kart sur Glace puzzle"
"""Of the PNG's text chunk."""
FORMAT = 1
KINDS = ("ring", "home", "gate", "topple", "oil", "missile")
"""Of goal. The others are for lessons."""
POINTS = range(1, 6)
LONGEST_TITLE = 40
_MOST_MOVES, _MOST_TOKENS, _LARGEST_RING = 12, 40, 500


def puzzle_at(state: State, player: Colour) -> Challenge:
    """With a goal and points still to be chosen. The player's kart becomes the blue one."""
    course, swap = state.course, {player: PLAYER, PLAYER: player}
    karts = {swap.get(c, c): c for c in [player, *map(Colour, state.players)] if c in state.poses}
    poses = {name: (pose.x, pose.y, pose.heading) for name, pose in state.poses.items()}
    progress = {new: state.players[old].progress for new, old in karts.items()}
    return Challenge(
        id="",
        title="",
        task="",
        praise="",
        author="",
        track=data_of(course.track),
        karts={new: poses[old] for new, old in karts.items()},
        progress={c: mm - course.way.lap_start(max(0, mm)) for c, mm in progress.items()},
        moved={n: poses.get(n) for n, pose in course.layout.items() if state.poses.get(n) != pose},
        oil=tuple(token.at for token in state.tokens if token.kind is Bonus.OIL),
        dynamite=tuple(token.at for token in state.tokens if token.kind is Bonus.DYNAMITE),
        points=2,
        goal=Goal(kind="ring"),
        solution=(),
    )


def with_a_goal(puzzle: Challenge, goal: Goal) -> Challenge:
    holds = (Bonus.MISSILE,) * (goal.kind == "missile")
    return puzzle.model_copy(update={"goal": goal, "holds": holds})


def proved(puzzle: Challenge, solution: Sequence[Action]) -> Challenge:
    """Raises Unreadable."""
    written = tuple(KART.codec.write(action) for action in solution)
    return _checked(_data_of(puzzle) | {"solution": written, "track": puzzle.track})


def task_of(puzzle: Challenge) -> str:
    goal = puzzle.goal
    prop = prop_called(puzzle.table, goal.piece)
    what = prop.kind.called if prop else names.colour_name(Colour(goal.piece))
    task = {
        "ring": _("Stop in the ring."),
        "home": _("Cross the finish line."),
        "gate": _("Drive through {gate}."),
        "topple": _("Knock {what} off the table.") if prop else _("Push {what} off the road."),
        "oil": _("Push {what} into the oil."),
        "missile": _("Hit {what} with your missile."),
    }[goal.kind].format(what=what, gate=names.gate_name(goal.gate) if goal.gate else "")
    return task + " " + _("You have {points}.").format(points=names.points(puzzle.points))


def note_of(puzzle: Challenge) -> str:
    """For its picture, which carries the track apart."""
    return json.dumps({"format": FORMAT, "rules": KART.rules, **_data_of(puzzle)})


def puzzle_in_picture(path: Path) -> Challenge | None:
    """Its solution is played, to prove it. Raises Unreadable and TrackError."""
    if not pictures.is_a_picture(path) or (text := pictures.carried_text(path, KEYWORD)) is None:
        return None
    return _checked(data_in(text, FORMAT) | {"track": data_of(load_track(path))})


def keep(puzzle: Challenge) -> None:
    """Raises OSError."""
    data = {"rules": KART.rules, **_data_of(puzzle), "track": puzzle.track}
    files.write(_path_of(puzzle), FORMAT, data)


def put_away(puzzle: Challenge) -> None:
    """Its file stays, as a backup. Raises OSError."""
    saving.move_to_a_free_name(_path_of(puzzle), _path_of(puzzle).with_suffix(".bak"))


def kept_paths() -> list[Path]:
    """The newest first."""
    return saving.newest_first(folders.own_puzzles().glob("*.json"))


def puzzle_in_file(path: Path) -> Challenge | None:
    """None if it is damaged. It was proved when it was kept, whatever the rules are now."""
    with contextlib.suppress(*files.READ_ERRORS):
        return _checked(files.read(path, FORMAT) | {"rules": None})
    return None


def _data_of(puzzle: Challenge) -> dict[str, Any]:
    return puzzle.model_dump(
        mode="json", exclude={"id", "task", "praise", "track"}, exclude_defaults=True
    )


def _path_of(puzzle: Challenge) -> Path:
    return folders.own_puzzles() / f"{puzzle.id}.json"


def _checked(data: dict[str, Any]) -> Challenge:
    """One from other rules opens even if its solution no longer works, but without that."""
    is_ours = data.pop("rules", KART.rules) == KART.rules
    try:
        puzzle = Challenge.model_validate(data | {"id": "", "task": "", "praise": ""})
        is_sound = _is_sound(puzzle)
        solved = is_sound and verdict_after(puzzle, puzzle.actions).passed
    except (ValueError, LookupError):
        raise Unreadable(_("it is damaged")) from None
    if not is_sound or (is_ours and not solved):
        raise Unreadable(_("it is damaged, or its own solution doesn’t solve it"))
    identity = json.dumps([puzzle.track, _data_of(puzzle) | {"solution": ()}], sort_keys=True)
    name = f"own-{hashlib.sha256(identity.encode()).hexdigest()[:16]}"
    return puzzle.model_copy(update={"id": name, "solution": puzzle.solution * solved})


def _is_sound(puzzle: Challenge) -> bool:
    goal, is_whole = puzzle.goal, isinstance(puzzle.track, dict) and puzzle.author is not None
    is_small = len(puzzle.solution) <= _MOST_MOVES and len(puzzle.tokens) <= _MOST_TOKENS
    is_brief = len(puzzle.title) <= LONGEST_TITLE and len(puzzle.author or "") <= LONGEST_NAME
    if not (is_whole and is_small and is_brief):
        return False
    course = course_of(puzzle.table)
    poses = [*puzzle.karts.values(), *filter(None, puzzle.moved.values())]
    places = [*(pose[:2] for pose in poses), *(token.at for token in puzzle.tokens)]
    floor = shapely.box(*course.surroundings)
    return (
        goal.kind in KINDS
        and puzzle.points in POINTS
        and PLAYER in puzzle.karts
        and len(puzzle.holds) <= 1
        and puzzle.texts == [puzzle.title] * bool(puzzle.title)
        and puzzle.moved.keys() <= course.layout.keys()
        and (goal.piece in puzzle.karts or course.pieces[goal.piece].kind is Kind.PROP)
        and all(abs(mm) <= course.way.lap for mm in puzzle.progress.values())
        and all(shapely.contains_xy(floor, *at) for at in (*places, (goal.ring or places[0])[:2]))
        and (goal.ring is None or 0 < goal.ring[2] <= _LARGEST_RING)
    )
