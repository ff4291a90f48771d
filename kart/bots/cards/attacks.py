"""Missiles, punctures and thefts."""

from collections.abc import Iterator

from kart.bots.bot import Skill, player_of
from kart.bots.cards.action_cards import can_finish
from kart.bots.planning.judge import FOU_WORTH, missile_worth
from kart.rules import actions
from kart.rules.actions import Action
from kart.rules.kit import Bonus
from kart.rules.missiles import line_of_fire
from kart.rules.passing import just_in_front
from kart.rules.view import View
from kart.track.geometry.pose import bearing

STRONG_CARD = 4
"""A turn of this many points is worth a Fou du Volant card to spoil."""


def attack(view: View, skill: Skill) -> Action | None:
    """The one that is most worth its price, if any is. Only a cunning bot pays a point."""
    options, state = view.options, view.state
    if actions.Flick in options and options[actions.Flick].cost == 0:
        # Any other action would forfeit the second flick of a Double Boost.
        return None
    priced = ((options[type(shot)].cost, shot, worth) for shot, worth in _shots(view))
    gains = [(worth - cost, shot) for cost, shot, worth in priced if skill.cunning or not cost]
    gain, shot = max(gains, key=lambda entry: entry[0], default=(0, None))
    if gain > 0:
        return shot
    if actions.Pickpocket in options and Bonus.MISSILE not in view.players[player_of(view)].bonus:
        targets = options[actions.Pickpocket].choices["target"]
        return actions.Pickpocket(min(targets, key=state.standings.index))
    return puncture(view, skill)


def puncture(view: View, skill: Skill) -> Action | None:
    """Puncture the kart just in front, if its turn is worth spoiling and it isn't being lapped."""
    state, own = view.state, view.players[player_of(view)]
    if actions.Puncturing not in view.options or not (other := just_in_front(state, own.colour)):
        return None
    target = state.players[other]
    points = target.played or 0
    worth_it = points >= STRONG_CARD
    if skill.cunning:
        is_its_best = points >= max(target.cards, default=0)
        worth_it = is_its_best or not own.cards or can_finish(state, other, points, skill)
    matters = own.progress - target.progress < state.course.way.lap / 2
    return actions.Puncturing() if worth_it and matters else None


def _shots(view: View) -> Iterator[tuple[Action, float]]:
    state, colour, options = view.state, player_of(view), view.options
    kart = state.poses[colour]
    if actions.PlayGuidedMissile in options:
        yield actions.PlayGuidedMissile(), missile_worth(state, colour, state.leader)
    if actions.PlayMissile in options:
        hit = line_of_fire(state, colour, kart.heading).hit
        yield actions.PlayMissile(), missile_worth(state, colour, hit)
    for other in state.rivals_of(colour):
        if actions.MegaMissile in options:
            yield actions.MegaMissile(other), missile_worth(state, colour, other) - FOU_WORTH
        if actions.CenteredShot in options:
            heading = bearing(kart.at, state.poses[other].at)
            worth = missile_worth(state, colour, line_of_fire(state, colour, heading).hit)
            yield actions.CenteredShot(heading), worth - FOU_WORTH / 2
