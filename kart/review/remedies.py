"""What would have been better: in a player's words, and in figures for whoever asks."""

from collections.abc import Iterator
from itertools import islice

from kart.language import _
from kart.review.verdicts import PlayedMove
from kart.rules.actions import Action, Flick, Steer
from kart.telling.race.words import angle_in_words, figures_of_a_flick
from kart.track.geometry.pose import turn_between

_MOST_TIPS = 2
_POWER, _ANGLE = (0.05, 0.25), (3.0, 12.0)
"""The least difference that a hand can feel, and the most that is only a little."""
_SPIN = 0.3
_GENTLE, _HARD = 0.3, 0.7


def remedy_for(move: PlayedMove, better: Action | None) -> str:
    played = move.action
    match better:
        case Flick() if isinstance(played, Flick) and played.straight_on == better.straight_on:
            tips = " ".join(islice(_corrections(played, better), _MOST_TIPS))
            return tips or _("It was very nearly right.")
        case Flick():
            return _a_flick(better)
        case Steer() if isinstance(played, Steer):
            right = turn_between(played.heading, better.heading) > 0
            return _("Steer more to the right.") if right else _("Steer more to the left.")
        case Steer():
            right = _turn_of(move, better) > 0
            return _("Steer to the right first.") if right else _("Steer to the left first.")
    return ""


def figures_of(move: PlayedMove, better: Action | None) -> str:
    if isinstance(better, Flick):
        words = _("Better: a flick of {flick}.").format(flick=", ".join(figures_of_a_flick(better)))
        if not isinstance(move.action, Flick):
            return words
        played = _("Played: {flick}.").format(flick=", ".join(figures_of_a_flick(move.action)))
        return f"{played} {words}"
    if isinstance(better, Steer):
        angle = angle_in_words(round(_turn_of(move, better)))
        return _("Better: a steer of {angle}.").format(angle=angle)
    return ""


def _corrections(played: Flick, better: Flick) -> Iterator[str]:
    power, angle = better.power - played.power, better.angle - played.angle
    if abs(angle) > _ANGLE[1]:
        yield _("Aim more to the right.") if angle > 0 else _("Aim more to the left.")
        # Along another line, so the power that was used is not to blame.
        if abs(power) >= _POWER[0]:
            yield _("And flick harder.") if power > 0 else _("And flick more gently.")
    else:
        if abs(power) > _POWER[1]:
            yield _("It was much too soft.") if power > 0 else _("It was much too hard.")
        elif abs(power) >= _POWER[0]:
            yield _("It was a little too soft.") if power > 0 else _("It was a little too hard.")
        if abs(angle) >= _ANGLE[0]:
            yield _("Aim a little to the right.") if angle > 0 else _("Aim a little to the left.")
    if abs(spin := better.spin - played.spin) >= _SPIN:
        if abs(better.spin) < _SPIN:
            yield _("Use less spin.")
        else:
            yield _("Spin more to the right.") if spin > 0 else _("Spin more to the left.")


def _a_flick(flick: Flick) -> str:
    if flick.straight_on:
        return _("It was better to reverse.")
    if flick.power < _GENTLE:
        return _("A gentle flick was better.")
    return _("A hard flick was better.") if flick.power > _HARD else _("A firm flick was better.")


def _turn_of(move: PlayedMove, steer: Steer) -> float:
    return turn_between(move.view.poses[move.colour].heading, steer.heading)
