"""A hint on the screen: where to pull or to click, and the same in words."""

from dataclasses import replace

from kart.host.updates import Hint
from kart.language import _, later
from kart.rules import actions
from kart.rules.actions import Action, Flick, Reverse, Steer
from kart.rules.kit import Bonus, Token
from kart.rules.rulebook import ABILITY_OF
from kart.telling import names
from kart.telling.race.pieces import token_figure
from kart.telling.race.script import RaceViewer
from kart.telling.race.wording import figures_of_a_flick
from kart.track.pose import ahead
from kart.ui.draw import marks
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import draw_figures
from kart.ui.preferences import by_gesture
from kart.ui.race.tools.pull import FULL_PULL, SLACK
from kart.ui.widgets.screen import Screen

_PLAYED = {
    actions.PlayOil: Bonus.OIL,
    actions.PlayDynamite: Bonus.DYNAMITE,
    actions.PlayMissile: Bonus.MISSILE,
    actions.PlayGuidedMissile: Bonus.GUIDED_MISSILE,
}
_SAID_ALONE = {
    actions.Decline: later("keep the Fou du Volant card"),
    actions.Rescue: later("rescue your kart, from the menu"),
    actions.EndTurn: later("end the turn"),
}


def in_words(hint: Hint | None) -> str:
    if hint is None:
        return ""
    if hint.action:
        return _("Hint: {advice}").format(advice="  ·  ".join(_advice(hint.action) + _gain(hint)))
    if hint.trouble:
        return _("The ace has no advice: {cause}").format(cause=hint.trouble)
    return _("The ace is thinking…")


def draw(screen: Screen, camera: Camera, viewer: RaceViewer) -> None:
    view, action, surface = viewer.mover, viewer.hint and viewer.hint.action, screen.surface
    if view is None or view.colour is None:
        return
    kart = view.poses[view.colour]
    if isinstance(action, Flick):
        heading = kart.heading + action.angle + 180 * isinstance(action, Reverse)
        marks.draw_forecast(surface, camera, view.colour, view.preview(action))
        marks.draw_spot(surface, camera, ahead(kart.at, heading, -SLACK - action.power * FULL_PULL))
    elif isinstance(action, Steer | actions.CenteredShot):
        marks.draw_pointer(surface, camera, replace(kart, heading=action.heading))
        marks.draw_spot(surface, camera, ahead(kart.at, action.heading, 4 * marks.RING))
    elif isinstance(action, actions.PlayOil | actions.PlayDynamite):
        token = Token(_PLAYED[type(action)], (action.x, action.y))
        draw_figures(surface, camera, [token_figure(token, opacity=0.6)])
        marks.draw_spot(surface, camera, token.at)
    elif isinstance(action, actions.MegaMissile | actions.Pickpocket):
        marks.draw_sights(surface, camera, view.poses[action.target].at, lit=True)


def _gain(hint: Hint) -> list[str]:
    if not isinstance(hint.action, Flick) or round(hint.saves, 1) <= 0:
        return []
    return [_("worth {points}").format(points=names.some_points(hint.saves))]


def _advice(action: Action) -> list[str]:
    words = []
    if type(action) in ABILITY_OF:
        words.append(
            _("use {ability}").format(ability=names.ability_name(ABILITY_OF[type(action)]))
        )
    elif type(action) in _PLAYED:
        words.append(_("play {card}").format(card=names.a_bonus(_PLAYED[type(action)])))
    match action:
        case Flick():
            words += [
                by_gesture(_("pull to the gold spot"), _("swipe from the gold spot")),
                *figures_of_a_flick(action),
            ]
        case Steer():
            words.append(_("steer towards the gold spot"))
        case actions.ChooseCard(card):
            words.append(_("choose the {card}").format(card=card))
        case actions.DiscardCard(card):
            words.append(_("give up the {card}").format(card=card))
        case actions.DiscardBonus(bonus):
            words.append(_("discard {card}").format(card=names.a_bonus(Bonus(bonus))))
        case actions.Decline() | actions.Rescue() | actions.EndTurn():
            words.append(_(_SAID_ALONE[type(action)]))
    return words
