"""What an action would do, as marks and words. Each is made from the seat's own view."""

from dataclasses import replace
from typing import NamedTuple

from kart.language import _
from kart.rules import actions
from kart.rules.actions import Action, Flick, Steer
from kart.rules.kit import Token
from kart.rules.missiles import line_of_fire
from kart.rules.pending import RevealOffer
from kart.rules.placing import room_to_turn
from kart.rules.rulebook import CARD_OF
from kart.rules.state import State
from kart.rules.view import View, targets_of
from kart.telling.race.seat.pointing import AT_A_KART
from kart.telling.race.table import marks
from kart.telling.race.table.aim import wings
from kart.telling.race.table.pieces import token_figure
from kart.telling.race.table.shapes import Mark
from kart.telling.script import Name
from kart.track.geometry.pose import ahead
from kart.track.model.pieces import Colour

_TO_THE_SPOT = 4 * marks.RING


class Forecast(NamedTuple):
    marks: list[Mark]
    words: str = ""
    possible: bool = True


def forecast_of(view: View, colour: Colour, action: Action, name: Name) -> Forecast:
    state, kart = view.state, view.poses[colour]
    match action:
        case Flick() if slid := view.preview(action).trails.get(colour):
            return Forecast(marks.landing([each.pose.at for each in slid.keyframes], slid.end.pose))
        case Steer():
            if spot := room_to_turn(state, colour, action.heading):
                return Forecast(marks.pointer(spot.pose))
            return Forecast([], _("No room to face that way"), possible=False)
        case actions.PlayOil() | actions.PlayDynamite():
            return Forecast([token_figure(Token(CARD_OF[type(action)], (action.x, action.y)))])
        case actions.PlayMissile() | actions.CenteredShot():
            shot = line_of_fire(state, colour, getattr(action, "heading", kart.heading))
            sights = marks.sights(view.poses[shot.hit].at) if shot.hit else []
            return Forecast(
                marks.line_of_fire(shot.start, shot.end) + sights, _hitting(state, shot.hit, name)
            )
    return _at_a_kart(view, colour, action, name) if isinstance(action, AT_A_KART) else Forecast([])


def _at_a_kart(view: View, colour: Colour, action: Action, name: Name) -> Forecast:
    targets = targets_of(view, type(action))
    chosen = getattr(action, "target", targets[0])
    shown = marks.line_of_fire(view.poses[colour].at, view.poses[chosen].at)
    for target in targets:
        shown += marks.sights(view.poses[target].at, lit=target == chosen)
    if isinstance(action, actions.Puncturing):
        return Forecast(shown, _("It will puncture {kart}").format(kart=name(chosen)))
    is_a_missile = not isinstance(action, actions.Pickpocket)
    return Forecast(shown, _hitting(view.state, chosen, name) if is_a_missile else "")


def _hitting(state: State, hit: Colour | None, name: Name) -> str:
    if hit is None:
        return _("It will miss")
    harmless = _("It will hit {kart}, who has no card to lose")
    can_be_hurt = state.players[hit].cards or state.settings.house.soft_hits
    text = _("It will hit {kart}") if can_be_hurt else harmless
    return text.format(kart=name(hit))


def hint_marks(view: View, colour: Colour, action: Action) -> list[Mark]:
    """With the gold spot of which a hint speaks. That of a pull depends on the screen."""
    shown = forecast_of(view, colour, action, str).marks
    if isinstance(action, Flick) and action.spin:
        kart = view.poses[colour]
        line = replace(kart, heading=kart.heading + action.straight_on)
        return shown + wings(line, action.spin)
    if isinstance(action, Steer | actions.CenteredShot):
        return shown + marks.spot(ahead(view.poses[colour].at, action.heading, _TO_THE_SPOT))
    if isinstance(action, actions.PlayOil | actions.PlayDynamite):
        return shown + marks.spot((action.x, action.y))
    return shown


def threatened(view: View) -> list[Mark]:
    """Sights on the kart that the question at the reveal is about."""
    asked = isinstance(view.state.prompt, RevealOffer) and actions.Puncturing in view.options
    targets = targets_of(view, actions.Puncturing) if asked else ()
    return [mark for target in targets for mark in marks.sights(view.poses[target].at)]
