"""The race in words: whose move it is, and why something isn't allowed."""

from collections.abc import Collection, Mapping

from kart.host.seats import Seat
from kart.language import _, ngettext
from kart.match.refusal import Refusal
from kart.physics.constants import FULL_TURN
from kart.rules import events
from kart.rules.actions import ChooseCard, Flick, Pickpocket, Piloting, Steer
from kart.rules.driving import CONE
from kart.rules.kit import Bonus
from kart.rules.passing import JUST_IN_FRONT
from kart.rules.pending import FullHand, OwedDiscard, RevealOffer, TokenOffer
from kart.rules.refusals import Why
from kart.rules.state import State
from kart.rules.time_trial import FALL_PENALTY
from kart.rules.view import View
from kart.telling import names
from kart.telling.race.overtakes import just_overtaken
from kart.telling.race.script import RaceMoment, RaceViewer
from kart.track.geometry.pose import turn_between
from kart.track.model.pieces import Colour

_SHORT_OF_TIME = 15
"""s."""


def lap_count(state: State) -> str:
    """The lap is the furthest that any kart has begun, so it never goes back."""
    lap = min(state.settings.laps, max(player.laps for player in state.players.values()) + 1)
    text = _("Lap {lap} of {laps}") if state.course.track.route.closed else _("Stage")
    return text.format(lap=lap, laps=state.settings.laps)


def lap_and_round(state: State) -> str:
    round_ = _("Round {number}").format(number=state.round)
    return lap_count(state) if state.settings.time_trial else f"{lap_count(state)} · {round_}"


def cheer(moment: RaceMoment) -> str:
    """For a lap or an overtake."""
    match moment.event:
        case events.LapCompleted(lap=lap) if lap == moment.state.settings.laps:
            return _("Finished!")
        case events.LapCompleted(lap=lap):
            last = lap + 1 == moment.state.settings.laps
            return _("Last lap!") if last else _("Lap {lap}").format(lap=lap + 1)
        case events.FlickSettled() if overtaken := just_overtaken(moment.state):
            return "▲" * len(overtaken) + " " + _("Overtake!")
    return ""


def status(viewer: RaceViewer, instruction: str | None = None) -> tuple[Colour | None, str]:
    """Whose move it is and what to do. `instruction` is for the human who is to move."""
    view, moment = viewer.mover, viewer.playback.moment
    if view and view.colour:
        text = instruction or task(view)
        return view.colour, _("{name}: {task}").format(name=viewer.name(view.colour), task=text)
    if viewer.rerunning:
        return None, _("Again, in slow motion…")
    if viewer.over:
        return None, _("The race is over.")
    if isinstance(moment.event, events.CardsRevealed):
        first = moment.event.cards[0][0]
        return first, _("Cards up! {name} plays first.").format(name=viewer.name(first))
    if isinstance(moment.event, events.Finished):
        colour = moment.event.colour
        return colour, _("{name} has crossed the line!").format(name=viewer.name(colour))
    if (prompt := moment.state.prompt) and not moment.event:
        return prompt.colour, _("{name} is deciding…").format(name=viewer.name(prompt.colour))
    if active := moment.state.active:
        human = viewer.seats[active].is_human
        text = _("{name} is on the move…") if human else _("{name} is playing…")
        return active, text.format(name=viewer.name(active))
    if moment.state.order:
        return None, _("The cards are up.")
    if humans := [c for c in moment.state.waiting if viewer.at_rest and viewer.seats[c].is_human]:
        text = ngettext(
            "{names} is choosing a card…", "{names} are choosing their cards…", len(humans)
        )
        return None, text.format(names=", ".join(map(viewer.name, humans)))
    return None, _("Cards are being chosen…")


def time_is_short(
    seconds_left: Mapping[Colour, int], seats: Collection[Seat], own: Colour | None
) -> str:
    """Empty while everyone has plenty."""
    colour = (
        own
        if own in seconds_left
        else min(seconds_left, key=seconds_left.__getitem__, default=None)
    )
    if colour is None or (left := seconds_left[colour]) > _SHORT_OF_TIME:
        return ""
    text = _("{name} has {seconds} s left.") if left else _("Time is up: a bot moves for {name}.")
    return text.format(name=names.name_among(seats, colour), seconds=left)


def why_refused(viewer: RaceViewer, refusal: Refusal) -> str:
    words: dict[str, str] = {
        Why.CARDS_FIRST: _("First choose an Action card from your hand."),
        Why.PROMPT_FIRST: _("First answer the question that is being asked."),
        Why.NOT_A_CHOICE: _("You don’t hold that card."),
        Why.NOT_ASKED: _("It will be offered to you when the moment comes."),
        Why.NO_POINTS: _("You don’t have enough action points left."),
        Why.NO_ROOM: _("There is no room for the kart to face that way."),
        Why.TURN_STOPPED: _("A mishap has stopped your turn."),
        Why.UPSIDE_DOWN: _("Your kart is upside down. 4 Wheels rights it, for {cost}."),
        Why.NOT_UPSIDE_DOWN: _("Your kart is not upside down."),
        Why.PUNCTURED: _("You have a puncture, and can’t flick in this round."),
        Why.NO_SUCH_CARD: _("You need {card} for that."),
        Why.NO_TOKEN: _("All ten of those tokens are on the table."),
        Why.NO_SPOT: _("There is no free spot for the token."),
        Why.NO_LEADER: _("Nobody leads until a kart has moved."),
        Why.IS_LEADER: _("You are the leader yourself."),
        Why.NO_TARGET: _("There is no other kart to aim at."),
        Why.FOU_USED: _("Your Fou du Volant card comes back when all hands are empty."),
        Why.NOBODY_AHEAD: _("No kart is just in front of you, within {distance}."),
        Why.HAS_PLAYED: _("{name} has no turn to come in this round."),
        Why.NOT_AFTER_FLICK: _("That comes right after your own flick."),
        Why.NOBODY_PASSED: _("You haven’t just passed anyone who holds a Bonus card."),
    }
    colour, card = refusal.arguments.get("colour"), refusal.arguments.get("card")
    return words.get(refusal.code, _("That isn’t allowed now.")).format(
        name=viewer.name(colour) if isinstance(colour, str) else "",
        card=names.a_bonus(card) if isinstance(card, Bonus) else "",
        distance=names.distance(JUST_IN_FRONT),
        cost=names.points(viewer.state.settings.house.cost_of_four_wheels),
    )


def task(view: View) -> str:
    match view.state.prompt:
        case OwedDiscard():
            return _("choose an Action card to give up.")
        case FullHand():
            return _("play or discard one of your four Bonus cards.")
        case TokenOffer() | RevealOffer():
            return _("use your Fou du Volant card, or keep it?")
    if ChooseCard in view.options:
        return _("choose an Action card for this round.")
    refusal = view.why_not(Flick)
    tasks: dict[str, str] = {
        Why.PUNCTURED: _("a puncture! You may steer or play cards, then end your turn."),
        Why.TURN_STOPPED: _("your turn has stopped. Use your ability, or end the turn."),
        Why.UPSIDE_DOWN: _("you are upside down. Play a card, or end your turn."),
    }
    spent = _("no points left. Play something free if you can, or end your turn.")
    return tasks.get(refusal.code if refusal else "", spent)


def rescue_price(view: View) -> str:
    if view.state.settings.time_trial:
        return _("Like a fall, it adds {points}").format(points=names.cost(FALL_PENALTY))
    if view.state.settings.house.soft_hits:
        return _("Like a fall, it ends your turn and costs a point")
    return _("Like a fall, it costs a card and your turn")


def passing_chance(view: View) -> str | None:
    """An ability that is on offer only until the next move."""
    if Pickpocket in view.options:
        return _("you passed someone! Pickpocket is on offer until your next move.")
    if Piloting in view.options and Flick not in view.options:
        return _("Piloting would turn your kart for free. Or end your turn.")
    return None


def wrong_way(view: View) -> str | None:
    """When no flick could gain ground, and a steer is on offer that forfeits no free flick."""
    if view.colour is None or not {Flick, Steer} <= view.options.keys():
        return None
    astray = turn_between(view.poses[view.colour].heading, view.road_heading())
    if abs(astray) <= 90 + CONE or view.options[Flick].cost == 0:
        return None
    if Piloting in view.options:
        return _("you face the wrong way. Piloting would turn your kart for free.")
    return _("you face the wrong way. Steer first.")


def briefly(refusal: Refusal) -> str:
    words: dict[str, str] = {
        Why.NO_POINTS: _("too few points"),
        Why.TURN_STOPPED: _("turn stopped"),
        Why.UPSIDE_DOWN: _("upside down"),
        Why.NOT_UPSIDE_DOWN: _("not flipped"),
        Why.PUNCTURED: _("punctured"),
        Why.NO_SUCH_CARD: _("no card"),
        Why.NO_TOKEN: _("no token"),
        Why.NO_SPOT: _("no room"),
        Why.NO_LEADER: _("no leader"),
        Why.IS_LEADER: _("you lead"),
        Why.NOBODY_AHEAD: _("none close"),
        Why.HAS_PLAYED: _("too late"),
        Why.NOT_AFTER_FLICK: _("after a flick"),
        Why.NOBODY_PASSED: _("pass a kart"),
        Why.NOT_ASKED: _("if offered"),
    }
    return words.get(refusal.code, "")


def figures_of_a_flick(flick: Flick) -> list[str]:
    figures = [_("{power}%").format(power=round(100 * flick.power))]
    if angle := round(flick.angle):
        figures.append(angle_in_words(angle))
    return [*figures, spin_in_words(flick.spin)] if flick.spin else figures


def angle_in_words(angle: int) -> str:
    words = _("{angle}° right") if angle > 0 else _("{angle}° left")
    return words.format(angle=abs(angle))


def spin_in_words(spin: float) -> str:
    words = _("spin {turn}° right") if spin > 0 else _("spin {turn}° left")
    return words.format(turn=round(abs(spin) * FULL_TURN)) if spin else ""
