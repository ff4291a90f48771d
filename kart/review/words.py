"""A judged move, in a player's words."""

import math
from collections.abc import Iterator

from kart.language import _, ngettext
from kart.physics.slide import Slide
from kart.review.remedies import remedy_for
from kart.review.verdicts import PlayedMove, Verdict
from kart.rules import actions, events
from kart.rules.evolve import evolve_all
from kart.rules.kit import Bonus
from kart.rules.state import State
from kart.telling import names
from kart.telling.race import results
from kart.telling.race.contacts import Encounter, touches
from kart.telling.race.log import is_at_a_hole
from kart.telling.race.overtakes import overtaken_between
from kart.telling.script import Name
from kart.track.geometry.pose import turn_between

_NOTICEABLE = 60.0
"""mm between two places to stop, below which the difference is put down to something else."""
_ASKEW = 20.0
"""Degrees, likewise."""


def fault_of(move: PlayedMove, verdict: Verdict, name: Name) -> str:
    """What went wrong, and what was better."""
    sentences = [_cause(move, verdict, name), remedy_for(move, verdict.better)]
    if verdict.would_finish:
        won = _("That would have won the race at once.")
        sentences.append(won if would_win(move, verdict) else _("That would have finished."))
    return " ".join(filter(None, sentences))


def would_win(move: PlayedMove, verdict: Verdict) -> bool:
    state = move.view.state
    return verdict.would_finish and len(state.players) > 1 and not state.finishers


def praise_of(move: PlayedMove, name: Name) -> str:
    assert move.flicked
    trail = move.flicked.slide.trails[move.flicked.colour]
    banks = [what for how, what in touches(move.view.state, move.flicked) if how is Encounter.BANK]
    overtaken = overtaken_between(move.view.state, _with_progress(move), move.flicked.colour)
    if trail.flights:
        text = _("A jump that gained {length}.")
    elif banks:
        text = _("A bank off {thing} that gained {length}.")
    else:
        text = _("A clean flick that gained {length}.")
    words = text.format(length=names.distance(ground_gained(move)), thing=banks and banks[0])
    overtook = _("It overtook {other}.").format(other=", ".join(map(name, overtaken)))
    return f"{words} {overtook}" if overtaken else words


def ground_gained(move: PlayedMove) -> float:
    assert move.flicked
    progress = _with_progress(move).players[move.colour].progress
    return results.ground_gained(move.view.state, move.flicked, progress)


def _with_progress(move: PlayedMove) -> State:
    """The state before it, with the progress and the standings that it led to."""
    return evolve_all(move.view.state, (e for e in move.events if isinstance(e, events.Progressed)))


def _cause(move: PlayedMove, verdict: Verdict, name: Name) -> str:
    match move.action:
        case actions.Flick():
            return next(_mishaps(move), "") or _flaw(move, verdict, name)
        case actions.Steer() if isinstance(verdict.better, actions.Steer):
            return _("This steer left the kart badly aimed.")
        case actions.Steer():
            return _("There was no need to steer.")
        case actions.Rescue():
            return _("The kart could have driven on without a rescue.")
        case actions.DiscardCard(card):
            return _("The {card} was given up, though a lower card would do.").format(card=card)
        case actions.EndTurn():
            left = move.view.players[move.colour].points
            return ngettext(
                "The turn ended with {n} point unused.",
                "The turn ended with {n} points unused.",
                left,
            ).format(n=left)
    return _("The missile missed.")


def _mishaps(move: PlayedMove) -> Iterator[str]:
    for event in move.events:
        match event:
            case events.LeftTrack(move.colour, fell=True) if is_at_a_hole(move.view.state, event):
                yield _("This flick sent the kart into a hole.")
            case events.LeftTrack(move.colour, fell=True):
                yield _("This flick sent the kart off the table.")
            case events.LeftTrack(move.colour):
                yield _("This flick left the track.")
            case events.SpunAround(move.colour):
                yield _("This flick ran into {token}.").format(token=names.a_bonus(Bonus.OIL))
            case events.Flipped(move.colour, blown_up=True):
                yield _("This flick ran into {token}.").format(token=names.a_bonus(Bonus.DYNAMITE))
            case events.Flipped(move.colour) | events.CameDownOn(move.colour):
                yield _("This jump landed badly.")
            case events.PointsLost(move.colour):
                yield _("This flick was penalised for bumping.")


def _flaw(move: PlayedMove, verdict: Verdict, name: Name) -> str:
    """Of a flick that broke no rule."""
    assert move.flicked
    if (gained := ground_gained(move)) < -_NOTICEABLE:
        return _("This flick went backwards.")
    if verdict.would_finish:
        return _("This flick didn’t reach the finish.")
    if verdict.other_way:
        return _("This flick took the slower way.")
    if not isinstance(verdict.better, actions.Flick):
        return _("The kart was badly aimed for this flick.")
    best = move.replaced_by(verdict.better)
    assert best.flicked
    short = ground_gained(best) - gained
    if short > _NOTICEABLE:
        for how, what in touches(move.view.state, move.flicked):
            thing = name(what) if how is Encounter.KART else what
            return _("This flick hit {thing}.").format(thing=thing)
        return _("This flick could have gone further.")
    if _askew(move, move.flicked.slide) > _askew(move, best.flicked.slide) + _ASKEW:
        return _("This flick left the kart facing the wrong way.")
    if short < -_NOTICEABLE and verdict.better.power < move.flicked.flick.power:
        return _("This flick went too far to set up the next.")
    return _("This flick left the kart badly placed for the next.")


def _askew(move: PlayedMove, slide: Slide) -> float:
    """Degrees between the kart at rest and the road ahead of it."""
    start = move.view.poses[move.colour]
    end = slide.poses.get(move.colour, start)
    return abs(turn_between(end.heading, move.view.road_heading(math.dist(start.at, end.at) + 200)))
