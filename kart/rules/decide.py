"""From an action to its events: the action itself, then all that follows without a decision."""

from collections.abc import Iterable, Iterator

from kart.match.refusal import IllegalAction, Refusal
from kart.rules import ending, events, mishaps, rounds, rulebook, setup, turns
from kart.rules.actions import Action
from kart.rules.events import Event
from kart.rules.evolve import evolve_all
from kart.rules.options import checked, every_action
from kart.rules.pending import Exit, Fall, Finish
from kart.rules.refusals import Why, because
from kart.rules.state import Phase, State
from kart.track.pieces import Colour


def set_up(state: State) -> tuple[Event, ...]:
    return _run_on(state, [*setup.set_the_table(state), *rounds.start_round(state)])


def decide(state: State, player: str, action: Action) -> tuple[Event, ...]:
    """Raises IllegalAction."""
    colour = colour_of(state, player)
    if type(action) not in rulebook.RULES:
        raise IllegalAction(because(Why.NOT_AN_ACTION, value=action))
    offer = rulebook.offer(state, colour, type(action))
    if isinstance(offer, Refusal):
        raise IllegalAction(offer)
    return _run_on(state, rulebook.perform(state, colour, checked(action, offer), offer))


def stop(state: State) -> tuple[Event, ...]:
    """End the race early, ranked as it stands."""
    if state.phase is Phase.OVER:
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
        step = list(_next_step(state)) if state.phase is not Phase.OVER else []
    return tuple(happened)


def _next_step(state: State) -> Iterator[Event]:
    """What happens next by itself. Nothing does while someone has a real choice."""
    if state.queue:
        return _settle(state)
    if ending.stops_the_race(state):
        return iter([events.RaceEnded(stopped=False)])
    if state.turn and (state.turn.stopped or state.turn.colour in state.finishers):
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
    head = state.queue[0]
    if state.prompt and rulebook.options(state, state.prompt.colour):
        yield from _only_answer(state)
        return
    # A prompt with no possible answer, such as a discard from an empty hand, lapses.
    yield events.Settled()
    match head:
        case Exit():
            yield from mishaps.put_kart_back(state, head)
        case Fall():
            yield from mishaps.settle_fall(state, head)
        case Finish():
            yield from ending.finish(state, head)


def _only_answer(state: State) -> Iterator[Event]:
    """A choice with one possible answer makes itself: a last card, or the end of a spent turn."""
    for colour in state.waiting:
        options = rulebook.options(state, colour)
        if len(options) == 1:
            [(kind, option)] = options.items()
            answers = every_action(kind, option) or []
            if len(answers) == 1:
                return rulebook.perform(state, colour, answers[0], option)
    return iter(())
