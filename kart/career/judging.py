"""Whether a challenge has been met, or why it must start again."""

import contextlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kart.career.challenges import Challenge
from kart.career.goals import A_REAL_SPIN, GOALS, PLAYER, Attempt, Goal, History, faces_ahead
from kart.language import _
from kart.match.refusal import IllegalAction
from kart.rules import events
from kart.rules.actions import Action, Flick
from kart.rules.events import Event
from kart.rules.state import State
from kart.telling import names
from kart.telling.race.contacts import Encounter, touches
from kart.track.geometry.pose import turn_between
from kart.track.model.pieces import Colour, prop_called

FACING_WITHIN = 25.0


class ChallengeResult(NamedTuple):
    passed: bool = False
    mistake: str = ""


def verdict_on(goal: Goal, history: History, now: State) -> ChallengeResult:
    """For a table that is at rest."""
    if mistake := next((words for each in history for words in _mistakes(goal, *each)), ""):
        return ChallengeResult(mistake=mistake)
    attempt = Attempt(goal, history, now)
    if GOALS[goal.kind](attempt):
        lacking = _lacking(attempt)
        # A kart in a ring may use the points that it has left to do what it lacks.
        if not (lacking and goal.ring) or _is_spent(attempt):
            return ChallengeResult(not lacking, lacking)
    return ChallengeResult(mistake=_miss(attempt) if _is_spent(attempt) else "")


def verdict_after(challenge: Challenge, actions: Iterable[Action]) -> ChallengeResult:
    """With no screen. An action that is not allowed is passed over."""
    host, verdict = challenge.host(), ChallengeResult()
    history: list[tuple[State, Event]] = []
    while host.run_bots():
        pass
    for action in actions:
        with contextlib.suppress(IllegalAction):
            host.match.play(PLAYER, action)
            history += host.match.told(len(host.match.steps) - 1)
            if any(verdict := verdict_on(challenge.goal, history, host.match.state)):
                break
    return verdict


def _miss(attempt: Attempt) -> str:
    """A plain flick at a ring is told which way it was wrong."""
    goal, now, flicks = attempt.goal, attempt.now, attempt.each(events.Flicked)
    if goal.ring and flicks and PLAYER in now.poses and goal.piece == PLAYER:
        state, last = flicks[-1]
        start, end = (complex(*each.poses[PLAYER].at) for each in (state, now))
        wanted = complex(*goal.ring[:2]) - start
        beyond = ((end - start) / wanted).real * abs(wanted) - abs(wanted)
        if not (last.slide.hit_by(PLAYER) or goal.needs):
            too_long = _("Too far.") if beyond > 0 else _("Too short.")
            return too_long if abs(beyond) > goal.ring[2] else _("Wide of the ring.")
    return _("You ran out of points.")


def _is_spent(attempt: Attempt) -> bool:
    now, player = attempt.now, attempt.now.players[PLAYER]
    ended = any(event.colour == PLAYER for event in attempt.events_of(events.TurnEnded))
    return ended or now.over or (now.active == PLAYER and not (player.points or player.bonus))


def _mistakes(goal: Goal, state: State, event: Event) -> Iterator[str]:
    match event:
        case events.LeftTrack(colour, pushed=False) if colour == PLAYER:
            yield _("Too far: you left the road.")
        case events.SpunAround(colour) if colour == PLAYER:
            yield _("You hit the oil.")
        case events.Flipped(colour) if colour == PLAYER:
            yield _("You landed on the roof.")
        case events.Steered(pose=pose) if goal.kind == "steer":
            if not faces_ahead(state, pose.heading):
                yield _("The race goes the other way: follow the arrows on the road.")
        case events.Flicked(colour) if colour == PLAYER:
            yield from _not_what_was_asked(goal, event.flick)
            for hit in event.slide.hit_by(PLAYER):
                prop = prop_called(state.course.track, hit)
                if (prop.kind.key if prop else hit) in goal.avoid:
                    what = prop.kind.called if prop else names.colour_name(Colour(hit))
                    yield _("You touched {thing}.").format(thing=what)


def _not_what_was_asked(goal: Goal, flick: Flick) -> Iterator[str]:
    if goal.kind == "steer":
        yield _("That was a flick. Click Steer first.")
    elif goal.kind == "spin" and flick.spin > A_REAL_SPIN:
        yield _("That spin turned you right, and the bend goes left.")
    elif goal.kind == "spin" and flick.spin >= -A_REAL_SPIN:
        yield _("That flick had no spin.")


def _lacking(attempt: Attempt) -> str:
    goal, now = attempt.goal, attempt.now
    if (
        goal.facing is not None
        and abs(turn_between(now.poses[PLAYER].heading, goal.facing)) > FACING_WITHIN
    ):
        return _("You face the wrong way.")
    if goal.needs and not any(_shows(goal.needs, *flick) for flick in attempt.flicks):
        return {
            "bank": _("You must bounce off something on the way."),
            "jump": _("You must take the jump."),
            "shortcut": _("You must take the shortcut."),
        }[goal.needs]
    return ""


def _shows(skill: str, state: State, flick: events.Flicked) -> bool:
    trail, way = flick.slide.trails.get(PLAYER), state.course.way
    if skill == "bank":
        return any(how is Encounter.BANK for how, _what in touches(state, flick))
    if skill == "jump" or trail is None:
        return bool(trail and trail.flights)
    path = [trail.pose_at(trail.end.time * step / 100).at for step in range(101)]
    fixes = way.follow(path, state.players[PLAYER].progress)
    return any(way.branch_at(at, fix.progress) for at, fix in zip(path, fixes, strict=False))
