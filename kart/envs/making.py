"""The public ways to an environment, and from a trained policy to a bot."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from numpy.typing import ArrayLike

from kart.bots.bot import Bot
from kart.envs.controls import action_for
from kart.envs.observations import Observation, driving_observation
from kart.envs.tracks import AnyTrack, loaded
from kart.host import roster
from kart.rules.actions import Action, Flick, FourWheels, Rescue, Steer
from kart.rules.view import View, seems_stuck
from kart.track.file.library import DEFAULT_TRACK
from kart.track.model.pieces import Colour

if TYPE_CHECKING:
    from kart.envs.aec import RaceEnv
    from kart.envs.trial import TrialEnv

Policy = Callable[[Observation], ArrayLike]

_LIBRARIES = ("gymnasium", "pettingzoo")


def trial_env(
    track: AnyTrack = DEFAULT_TRACK,
    laps: int | None = None,
    reverse: bool = False,
    render_mode: str | None = None,
) -> "TrialEnv":
    """A Gymnasium environment of the time trial. The track may be a name or a path."""
    with _from_the_extra():
        from kart.envs.trial import TrialEnv
    return TrialEnv(track, laps, reverse, render_mode)


def aec_env(
    track: AnyTrack = DEFAULT_TRACK, players: int | Sequence[str] = 2, laps: int | None = None
) -> "RaceEnv":
    """A PettingZoo environment of the race. `players` is how many, or their colours."""
    with _from_the_extra():
        from kart.envs.aec import RaceEnv
    if isinstance(players, int):
        if not 1 <= players <= len(Colour):
            raise ValueError(f"players must be from 1 to {len(Colour)}, not {players}")
        players = list(Colour)[:players]
    return RaceEnv(loaded(track), players, laps)


def policy_bot(policy: Policy) -> Bot:
    """A bot that drives as the policy says, from an observation of `trial_env` to its action.

    A time trial has no cards, so the built-in rookie plays those, and asks for a rescue.
    """
    if not callable(policy):
        raise TypeError(f"a policy is a function from an observation to an action, not {policy!r}")
    return _PolicyBot(policy, roster.bot("rookie"))


@dataclass(frozen=True)
class _PolicyBot:
    policy: Policy
    card_player: Bot

    def choose(self, view: View) -> Action:
        if seems_stuck(view):
            return Rescue()
        other = self.card_player.choose(view)
        drives = type(other) in (Flick, Steer, Rescue) and Flick in view.options
        if not (drives or isinstance(other, FourWheels)):
            return other
        own = action_for(view, self.policy(driving_observation(view)))
        # The second flick of a Double Boost may be all that is left.
        return own if type(own) in view.options else other


@contextmanager
def _from_the_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in _LIBRARIES:
            raise
        install = f'"{sys.executable}" -m pip install'
        advice = f'{install} -e ".[agents]" in a clone, or else {install} gymnasium pettingzoo'
        raise ModuleNotFoundError(
            f"the environments need {error.name}; run {advice}", name=error.name
        ) from None
