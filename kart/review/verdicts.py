"""Each move beside the best that its player could have made, knowing what they knew."""

from collections.abc import Iterator
from dataclasses import dataclass

from kart.bots.advice.advice import Advice, appraised, best_drive, without_luck
from kart.bots.advice.appraisal import appraise
from kart.bots.bot import player_of
from kart.match.secret import HIDDEN
from kart.rules import actions, events
from kart.rules.actions import Action
from kart.rules.decide import decide
from kart.rules.events import Event, Flicked
from kart.rules.game import RaceMatch
from kart.rules.rulebook import ABILITY_OF
from kart.rules.view import View, seems_stuck
from kart.track.model.pieces import Colour

_DRIVING = (actions.Flick, actions.Steer, actions.EndTurn, actions.Rescue)
_WORTH_A_SECOND_LOOK = 0.8
"""Points. Trying the better move with a shaken hand takes four more flicks."""


@dataclass(frozen=True, eq=False)
class PlayedMove:
    number: int
    """The action's, as in the recording: the first is 1."""
    view: View
    """Its player's, just before."""
    action: Action
    events: tuple[Event, ...]

    def replaced_by(self, action: Action) -> "PlayedMove":
        happened = decide(self.view.state, self.colour, action)
        return PlayedMove(self.number, self.view, action, happened)

    @property
    def colour(self) -> Colour:
        return player_of(self.view)

    @property
    def flicked(self) -> Flicked | None:
        return next((event for event in self.events if isinstance(event, Flicked)), None)


@dataclass(frozen=True)
class Verdict:
    number: int
    player: Colour
    loss: float = 0.0
    """Action points."""
    better: Action | None = None
    """None if nothing was lost, or if it was better to do nothing."""
    other_way: bool = False
    """Whether the move took another branch than the better one does."""
    would_finish: bool = False
    """Whether the better move ends the player's race, and this one doesn't."""


def moves_of(match: RaceMatch, player: str | None = None) -> Iterator[PlayedMove]:
    """By default, everyone's."""
    for index, step in enumerate(match.steps):
        if step.action and player in (None, step.player):
            view = match.game.view(match.states[index], step.player)
            yield PlayedMove(index + 1, view, step.action, match.seen(step.events, step.player))


def is_judged(move: PlayedMove) -> bool:
    """Which card to choose, and when to use an ability or a token, are matters of taste."""
    return isinstance(move.action, (*_DRIVING, actions.DiscardCard)) or _missed(move)


def judge(move: PlayedMove) -> Verdict:
    view, colour = move.view, move.colour
    if not is_judged(move):
        return Verdict(move.number, colour)
    if _missed(move):
        loss = appraise(view).total - appraise(view, move.events).total
        return Verdict(move.number, colour, _tidy(loss))
    if (best := _best_instead(move)) is None:
        return Verdict(move.number, colour)
    played = appraise(view, move.events)
    loss = _tidy(best.worth.total - played.total)
    if loss > _WORTH_A_SECOND_LOOK:
        loss = _tidy(without_luck(view, best) - played.total)
    return Verdict(
        move.number,
        colour,
        loss,
        best.action if loss else None,
        played.branches != best.worth.branches,
        loss > 0 and best.worth.to_go == 0 < played.to_go,
    )


def _missed(move: PlayedMove) -> bool:
    return any(isinstance(e, events.MissileFired) and not e.hit for e in move.events)


def _best_instead(move: PlayedMove) -> Advice | None:
    view, action = move.view, move.action
    if isinstance(action, actions.DiscardCard):
        return appraised(view, actions.DiscardCard(min(view.players[player_of(view)].cards)))
    if isinstance(action, actions.Rescue) and seems_stuck(view):
        return None
    drive = best_drive(_without_cards(view, keep_fou=type(action) in ABILITY_OF))
    return appraised(view, drive) if drive else None


def _without_cards(view: View, keep_fou: bool) -> View:
    """So the better move gives no hand away, and nobody is blamed for saving an ability."""
    player = view.players[player_of(view)]
    hidden, fou = (HIDDEN,) * len(player.bonus), player.fou and keep_fou
    return View(view.colour, view.state.with_player(player.colour, bonus=hidden, fou=fou))


def _tidy(loss: float) -> float:
    return round(max(0.0, loss), 2)
