"""From an action to its events: the action itself, then all that follows without a decision."""

from collections.abc import Iterable, Iterator

from kart.match.refusal import IllegalAction, Refusal
from kart.rules import bonus, ending, events, mishaps, rounds, rulebook, setup, tokens, turns
from kart.rules.actions import Action
from kart.rules.events import Event
from kart.rules.evolve import evolve_all
from kart.rules.options import Option, checked, only_action
from kart.rules.passing import passed
from kart.rules.pending import (
    Aftermath,
    Draw,
    Exit,
    Fall,
    Finish,
    OwedDiscard,
    Perch,
    TokenHit,
    Tumble,
)
from kart.rules.refusals import Why, because
from kart.rules.state import Phase, State
from kart.track.model.pieces import Colour


def set_up(state: State) -> tuple[Event, ...]:
    return _run_on(state, [*setup.set_the_table(state), *rounds.start_round(state)])


def accepted(state: State, player: str, action: Action) -> Action:
    return checked(action, _option_for(state, player, action))


def decide(state: State, player: str, action: Action) -> tuple[Event, ...]:
    """Raises IllegalAction."""
    option = _option_for(state, player, action)
    colour = colour_of(state, player)
    return _run_on(state, rulebook.perform(state, colour, checked(action, option), option))


def _option_for(state: State, player: str, action: Action) -> Option:
    colour = colour_of(state, player)
    if type(action) not in rulebook.RULES:
        raise IllegalAction(because(Why.NOT_AN_ACTION, value=action))
    offer = rulebook.offer(state, colour, type(action))
    if isinstance(offer, Refusal):
        raise IllegalAction(offer)
    return offer


def stop(state: State) -> tuple[Event, ...]:
    """End the race early, ranked as it stands."""
    if state.over:
        raise IllegalAction(because(Why.RACE_OVER))
    return (events.RaceEnded(stopped=True),)


def colour_of(state: State, player: str) -> Colour:
    if not isinstance(player, str) or player not in state.players:
        players = ", ".join(state.players)
        raise IllegalAction(because(Why.NOT_A_PLAYER, value=player, players=players))
    return state.players[player].colour


def _run_on(state: State, first: Iterable[Event]) -> tuple[Event, ...]:
    happened: list[Event] = []
    step = list(first)
    while step:
        happened += step
        state = evolve_all(state, step)
        step = [] if state.over else list(_next_step(state))
    return tuple(happened)


def _next_step(state: State) -> Iterator[Event]:
    """What happens next by itself. Nothing does while someone has a real choice."""
    if state.queue:
        return _settle(state)
    if ending.stops_the_race(state):
        return iter([events.RaceEnded(stopped=False)])
    if state.turn and state.turn.colour in state.finishers:
        return iter([events.TurnEnded(state.turn.colour)])
    if state.waiting:
        return _only_answer(state)
    if state.phase is Phase.CHOOSING:
        return rounds.reveal(state)
    if state.order:
        return turns.start_turn(state)
    if ending.was_the_last_round(state):
        return iter([events.RaceEnded(stopped=False)])
    return rounds.start_round(state)


def _settle(state: State) -> Iterator[Event]:
    decided = ending.is_decided(state)
    if state.prompt and not decided and any(rulebook.options(state, state.prompt.colour)):
        yield from _only_answer(state)
        return
    # A prompt lapses if it no longer matters, or has no answer: a discard from an empty hand.
    yield events.Settled()
    yield from _consequences(state, decided)


def _consequences(state: State, decided: bool) -> Iterator[Event]:
    """Of the first in the queue. Some no longer matter once the race is `decided`."""
    match state.queue[0]:
        case Exit() as exit:
            yield from mishaps.put_kart_back(state, exit)
        case Perch() as perch:
            yield from mishaps.set_down_short(state, perch)
        case Tumble(colour):
            yield events.Flipped(colour, blown_up=False)
        case Fall() as fall:
            yield from mishaps.settle_fall(state, fall)
        case Finish() as crossing:
            yield from ending.finish(state, crossing)
        case TokenHit() as hit:
            yield from tokens.settle_hit(state, hit)
        case OwedDiscard(colour) if state.settings.house.soft_hits and not decided:
            yield events.PointOwed(colour)
        case Draw() as due if not decided:
            yield from bonus.draw(state, due)
        case Aftermath() as aftermath if not decided:
            yield events.FlickSettled(passed(state, aftermath))


def _only_answer(state: State) -> Iterator[Event]:
    """A choice with one possible answer makes itself: a last card, or the end of a spent turn.

    But only if all can see that it has no other. Else not waiting would tell what the hand holds.
    """
    for colour in state.waiting:
        if not bonus.might_play_one(state, colour) and (
            answer := only_action(rulebook.options(state, colour))
        ):
            return rulebook.perform(state, colour, answer, _option_for(state, colour, answer))
    return iter(())
