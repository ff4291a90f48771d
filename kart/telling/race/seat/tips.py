"""What the first lessons leave out. Each is taught once, in a line, when it first comes up."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kart.language import _
from kart.rules import events
from kart.rules.actions import Flick
from kart.rules.events import Event
from kart.rules.house_rules import HouseRules
from kart.rules.kit import Ability, Bonus
from kart.rules.pending import RevealOffer
from kart.rules.rulebook import PLAYS, USES
from kart.rules.view import View
from kart.telling import names
from kart.track.model.track import Edges, Track, WallKind

_SPIN_FROM_ROUND = 3
_IN_REACH = 1200.0
"""mm from a ramp."""


class Tip(NamedTuple):
    key: str
    """Profiles keep it, so it never changes."""
    art: str
    text: str


def tip_for(event: Event | None, house: HouseRules, name_of: Callable[[str], str]) -> Tip | None:
    """For what is about to be shown, whoever does it."""
    match event:
        case events.MissileFired(guided=guided):
            return _about(Bonus.GUIDED_MISSILE if guided else Bonus.MISSILE, house)
        case events.TokenLaid(token=token) | events.TokenReturned(token):
            return _about(token.kind, house)
        case events.Flipped(colour):
            text = _("A kart on its roof can’t move. Turning it back costs {cost}.")
            cost = names.points(house.cost_of_four_wheels)
            return Tip("roof", f"karts/{colour}_upside_down", text.format(cost=cost))
        case events.AbilityUsed(colour=colour, ability=ability):
            text = _what_it_did(ability, house).format(name=name_of(colour))
            return Tip(
                f"against {ability}", _art_of(ability), f"{names.ability_name(ability)}! {text}"
            )
        case events.BonusDrawn(gate=gate) if gate:
            text = _("Drive between two blocks of one colour, and you draw a Bonus card.")
            return Tip("gates", "tools/gate", text)
    return None


def tips_for(view: View, shows_hand: bool) -> Iterator[Tip]:
    """For a player who is to decide, the most pressing first. None tells of a hidden card."""
    state, house = view.state, view.state.settings.house
    if view.colour is None:
        return
    can_flick, track = Flick in view.options, state.course.track
    usable = [each for each in house.abilities_of(view.colour) if USES[each] in view.options]
    if state.prompt:
        yield from (_own(each, house) for each in usable if isinstance(state.prompt, RevealOffer))
        return
    if can_flick and track.table.picture:
        # On a photo, chalk and shade could be taken for faults of the picture.
        yield from _about_chalk(track)
    if can_flick and any(wall.kind is WallKind.RAIL for wall in track.walls):
        text = _("Bouncing is free. Flick hard along a steel rail, and it carries you round.")
        yield Tip("rail", "tools/rail", text)
    kart = view.poses[view.colour].at
    if can_flick and any(math.dist(kart, ramp.at) < _IN_REACH for ramp in track.ramps):
        text = _("Take a ramp fast and straight, and your kart flies. A slow one slides back.")
        yield Tip("jump", "ramp", text)
    for card in Bonus if shows_hand else ():
        if PLAYS[card] in view.options:
            tip = _about(card, house)
            yield tip._replace(text=tip.text + " " + _("Pick your card below to play it."))
    yield from (_own(each, house) for each in usable if shows_hand)
    if can_flick and state.round >= _SPIN_FROM_ROUND:
        text = _("Spin turns your kart as it slides. Try the bars beside it, as you pull.")
        yield Tip("spin", "icons/steer", text)
    if can_flick:
        yield from _about_chalk(track)


def _about_chalk(track: Track) -> Iterator[Tip]:
    if track.route.edges is Edges.THINGS:
        text = _("Chalk lines close the gaps between things. Cross one, and you are off the track.")
        yield Tip("chalk", "tools/sketch", text)


def _about(card: Bonus, house: HouseRules) -> Tip:
    loss = _("a point") if house.soft_hits else _("an Action card, and so a turn")
    text = {
        Bonus.OIL: _("Oil: a kart that touches it spins round, and its turn stops."),
        Bonus.DYNAMITE: _("Dynamite: a kart that touches it is flipped, and its turn stops."),
        Bonus.MISSILE: _("A missile flies straight ahead. The kart that it hits loses {loss}."),
        Bonus.GUIDED_MISSILE: _("A guided missile finds the leader, who loses {loss}."),
    }[card]
    return Tip(card.value, f"cards/{card}", text.format(loss=loss))


def _own(ability: Ability, house: HouseRules) -> Tip:
    text = _("Your ability, {name}. {effect}")
    effect = names.ability_effect(ability, house)
    return Tip(
        ability.value,
        _art_of(ability),
        text.format(name=names.ability_name(ability), effect=effect),
    )


def _what_it_did(ability: Ability, house: HouseRules) -> str:
    if ability is Ability.PUNCTURING and house.soft_hits:
        return _("{name} takes a point from the kart just in front.")
    return {
        Ability.REVERSE: _("{name} flicks backwards."),
        Ability.PUNCTURING: _("{name} stops the kart just in front from flicking in this round."),
        Ability.DOUBLE_BOOST: _("{name} flicks twice for 1 point."),
        Ability.MINE_CLEARANCE: _("Dynamite does nothing to {name} in this turn."),
        Ability.MEGA_MISSILE: _("{name} may send a guided missile at any kart."),
        Ability.TRACTION: _("Oil does nothing to {name} in this turn."),
        Ability.PILOTING: _("{name} steers for free."),
        Ability.SPEED: _("{name} plays first in this round, whatever the cards say."),
        Ability.CENTERED_SHOT: _("{name} may fire a missile in any direction."),
        Ability.PICKPOCKET: _("{name} takes a Bonus card from a kart that was passed."),
    }[ability]


def _art_of(ability: Ability) -> str:
    return f"abilities/{ability}"
