"""Deciding every action of a recording again, and comparing."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kart.match.codec import quoted
from kart.match.game import Action, Event, State, View
from kart.match.match import Match
from kart.match.refusal import IllegalAction

TOLERANCE = 0.02
RELATIVE_TOLERANCE = 1e-6
"""Numbers that are this close, in either way, are equal: platforms differ in the last digits."""
_ONLY_FOR_SHOW = "keyframes"
"""These are thinned and rounded, so a last digit can change which of them are kept."""


@dataclass(frozen=True)
class Difference:
    step: int | None
    """Counted from 0; None for the set-up."""
    cause: str
    rules: int
    """Those that the recording says it was decided by."""


def first_difference(match: Match[State, Action, Event, View]) -> Difference | None:
    """The first that a change of the rules can't explain; failing that, the first of all."""
    excused = None
    for difference in _differing_steps(match):
        if difference.rules == match.game.rules:
            return difference
        excused = excused or difference
    return excused


def _differing_steps(match: Match[State, Action, Event, View]) -> Iterator[Difference]:
    """Each action is decided from the recorded state before it, so differences don't add up."""
    game, write = match.game, match.game.codec.write
    causes = _differences(write(match.opening), write(game.set_up(match.bare)), "events")
    if cause := next(causes, None):
        yield Difference(None, cause, match.rules)
    for index, (step, state) in enumerate(zip(match.steps, match.states, strict=False)):
        try:
            if step.player is None or step.action is None:
                events = game.stop(state)
            else:
                events = game.decide(state, step.player, step.action)
            cause = next(_differences(write(step.events), write(events), "events"), None)
        except IllegalAction as error:
            cause = f"the rules refuse it: {error}"
        if cause:
            yield Difference(index, cause, step.rules)


def _differences(recorded: Any, decided: Any, place: str) -> Iterator[str]:
    if isinstance(recorded, dict) and isinstance(decided, dict):
        place += f"({recorded['type']})" if "type" in recorded else ""
        for key in (key for key in recorded | decided if key != _ONLY_FOR_SHOW):
            left_out = type(recorded.get(key, decided.get(key)))()
            pair = recorded.get(key, left_out), decided.get(key, left_out)
            yield from _differences(*pair, f"{place}.{key}")
    elif isinstance(recorded, list) and isinstance(decided, list):
        for index, pair in enumerate(zip(recorded, decided, strict=False)):
            yield from _differences(*pair, f"{place}[{index}]")
        if len(recorded) != len(decided):
            yield f"{place} has {len(recorded)} entries in the recording, but {len(decided)} now"
    elif not _equal(recorded, decided):
        yield f"{place} is {quoted(recorded)} in the recording, but {quoted(decided)} now"


def _equal(recorded: Any, decided: Any) -> bool:
    if not (isinstance(recorded, float) and isinstance(decided, float | int)):
        return bool(recorded == decided)
    # A heading of 0 may be one of almost 360 elsewhere.
    wraps = min(recorded, decided) < TOLERANCE and abs(abs(recorded - decided) - 360) < TOLERANCE
    return wraps or math.isclose(recorded, decided, rel_tol=RELATIVE_TOLERANCE, abs_tol=TOLERANCE)
