"""The rules of The Emergency! Game."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial, reduce

from immutabledict import immutabledict

from kart.match import chance
from kart.match.codec import PLAIN
from kart.match.game import Game
from kart.match.secret import HIDDEN
from kart.sidegames import common
from kart.sidegames.common import Ended, TurnBegan
from kart.sidegames.emergency.city import City, bay
from kart.sidegames.emergency.driving import Route, routes
from kart.sidegames.emergency.state import (
    HOSPITAL,
    Action,
    Attended,
    Completed,
    Drew,
    Drive,
    Drove,
    Event,
    HandedOver,
    HandOver,
    Met,
    Player,
    Shuffled,
    Spin,
    Spun,
    State,
    evolve,
)
from kart.track.model.pieces import Colour

MISSIONS = 3
HOSPITAL_CARDS = 8
COUNTS = range(1, 7)
SPIN_AGAIN = (1, 2)


def bare_state(city: City, colours: Sequence[Colour], seed: int) -> State:
    players = {colour: Player(colour, bay(seat), bay(seat)) for seat, colour in enumerate(colours)}
    return State(seed, immutabledict(players), city=city)


def whole_deck(city: City) -> list[int]:
    return [*[HOSPITAL] * HOSPITAL_CARDS, *range(len(city.calls))]


def set_up(state: State) -> tuple[Event, ...]:
    """The highest spin starts. Those who tie spin again."""
    happened: list[Event] = [
        Shuffled(chance.shuffled(whole_deck(state.city), state.seed or 0, "deck", 0))
    ]
    hopefuls = list(state.players)
    while len(hopefuls) > 1:
        spins = [_spin(state, c, len(happened) - 1 + index) for index, c in enumerate(hopefuls)]
        happened += spins
        hopefuls = [spin.colour for spin in spins if spin.count == max(s.count for s in spins)]
    happened.append(TurnBegan(hopefuls[0], 1))
    return *happened, *_assignment(_after(state, happened), hopefuls[0])


def routes_of(state: State, colour: Colour) -> dict[str, Route]:
    others = {state.roads.space(p.lane) for p in state.players.values() if p.colour != colour}
    return routes(
        state.roads, state.players[colour].lane, state.spun, state.goal_of(colour), others
    )


def options(state: State, colour: Colour) -> tuple[Action, ...]:
    if colour != state.active:
        return ()
    if state.may_hand_over:
        return tuple(map(HandOver, [*_on_the_same_space(state, colour), None]))
    return tuple(map(Drive, sorted(routes_of(state, colour)))) if state.must_drive else (Spin(),)


def accepted(state: State, player: str, action: Action) -> Action:
    return common.among(options(state, state.seat_of(player)), action)


def decide(state: State, player: str, action: Action) -> tuple[Event, ...]:
    colour, action = state.seat_of(player), accepted(state, player, action)
    if isinstance(action, Spin):
        return (_spin(state, colour, state.spins),)
    if isinstance(action, HandOver):
        handed = HandedOver(colour, action.target)
        return handed, *_go_on(evolve(state, handed), colour)
    happened: list[Event] = [Drove(colour, routes_of(state, colour)[action.to])]
    if action.to in state.goal_of(colour):
        happened += _arrive(_after(state, happened), colour)
    state = _after(state, happened)
    if state.over:
        return tuple(happened)
    if state.players[colour].extras and _on_the_same_space(state, colour):
        return *happened, Met(colour)
    return *happened, *_go_on(state, colour)


def _after(state: State, happened: Iterable[Event]) -> State:
    return reduce(evolve, happened, state)


def _spin(state: State, colour: Colour, number: int) -> Spun:
    return Spun(
        colour, COUNTS[int(len(COUNTS) * chance.uniform(state.seed or 0, "spinner", number))]
    )


def _on_the_same_space(state: State, colour: Colour) -> list[Colour]:
    space = state.roads.space(state.players[colour].lane)
    return [
        c for c, p in state.players.items() if c != colour and state.roads.space(p.lane) == space
    ]


def _assignment(state: State, colour: Colour) -> Iterator[Event]:
    """Draw until an Emergency card comes. Hospital cards after the first are extras."""
    for index, card in enumerate(state.deck if state.players[colour].call is None else ()):
        assert isinstance(card, int)
        yield Drew(colour, card, extra=card == HOSPITAL and index > 0)
        if card != HOSPITAL:
            return


def _arrive(state: State, colour: Colour) -> Iterator[Event]:
    player = state.players[colour]
    if not player.attended:
        yield Attended(colour)
        return
    yield Completed(colour)
    state = evolve(state, Completed(colour))
    if len(player.completed) + 1 == MISSIONS:
        yield Ended((colour,))
    elif player.bound:
        # At the hospital, the next assignment comes by radio.
        shuffled = Shuffled(chance.shuffled(state.deck, state.seed or 0, "deck", state.spins))
        yield shuffled
        yield from _assignment(evolve(state, shuffled), colour)


def _go_on(state: State, colour: Colour) -> Iterator[Event]:
    """Coming home ends the turn, whatever was spun."""
    if state.spun not in SPIN_AGAIN or state.players[colour].call is None:
        turn = state.next_turn()
        yield turn
        yield from _assignment(state, turn.colour)


def seen(event: Event, player: str | None) -> Event:
    return Shuffled((HIDDEN,) * len(event.deck)) if isinstance(event, Shuffled) else event


def every_card(state: State) -> list[int]:
    cards = [card for card in state.deck if isinstance(card, int)]
    for player in state.players.values():
        cards += [*[HOSPITAL] * (player.bound + player.extras), *player.completed]
        cards += [] if player.call is None else [player.call]
    return sorted(cards)


def _is_sound(state: State, event: Event) -> bool:
    route = event.route if isinstance(event, Drove) else ()
    players = all(
        p.extras >= 0 and None not in p.completed and (p.call is not None or not p.attended)
        for p in state.players.values()
    )
    driving = (
        len(route) <= COUNTS[-1]
        and {*route} <= state.roads.lanes.keys()
        and (state.spun in COUNTS or not state.spins)
    )
    return players and driving and every_card(state) == whole_deck(state.city)


EMERGENCY = Game(
    name="emergency",
    rules=1,
    set_up=set_up,
    accepted=accepted,
    decide=decide,
    stop=common.stop,
    evolve=evolve,
    view=partial(common.view_of, options=options),
    seen=seen,
    action_kind=Action,
    event_kind=Event,
    last_event=Ended.tag,
    codec=PLAIN,
    evolve_checked=partial(common.evolve_checked, evolve, _is_sound),
)
