"""The time trial, for Gymnasium."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box

from kart.envs import observations
from kart.envs.controls import CONTROLS, action_for, controls_for
from kart.envs.observations import Observation
from kart.envs.tracks import AnyTrack, loaded
from kart.host.race import Race
from kart.rules.actions import Action
from kart.rules.time_trial import score
from kart.rules.view import View
from kart.track.building.reversal import NotReversible, in_reverse
from kart.track.file.library import DEFAULT_TRACK
from kart.track.model.pieces import Colour

POINTS_A_METRE = 4.0
"""Of reward, for progress. Over a whole run they add up to the same for every driver."""
_PATIENCE = 20
"""Points, and as many again for each metre, after which a run is cut short."""
_DRIVER = Colour.BLUE
_PICTURE = (960, 544)
"""Pixels. Films want multiples of 16."""


class TrialEnv(gymnasium.Env[Observation, Any]):
    """It has no chance in it, so a seed changes nothing."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 4}  # noqa: RUF012
    race: Race
    view: View
    _length: float

    def __init__(
        self,
        track: AnyTrack = DEFAULT_TRACK,
        laps: int | None = None,
        reverse: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode must be "rgb_array" or None, not {render_mode!r}')
        try:
            self._track = in_reverse(loaded(track)) if reverse else loaded(track)
        except NotReversible as error:
            raise ValueError(f"this track can't be driven the other way round: {error}") from None
        self._laps, self.render_mode = laps, render_mode
        self.observation_space = Box(-1, 1, (observations.SIZE,), np.float32)
        self.action_space = Box(-1, 1, (CONTROLS,), np.float32)
        self._start()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._start()
        return observations.driving_observation(self.view), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self.race.state.over:
            raise gymnasium.error.ResetNeeded("the time trial is over; call reset()")
        if isinstance(action, Action):
            raise TypeError(f"a step takes five numbers; use env.controls_for({action!r})")
        before = self._worth()
        self.race.play(_DRIVER, action_for(self.view, action))
        self.view, info = self.race.view(_DRIVER), self._info()
        over, tired = info["is_success"], info["score"] > _PATIENCE * (1 + self._length / 1000)
        observation = observations.driving_observation(self.view)
        return observation, self._worth() - before, over, tired and not over, info

    def render(self) -> Any:
        """The whole table, as rows of red, green and blue. Only this loads pygame."""
        if self.render_mode is None:
            return None
        from kart.ui.export.track_picture import picture_of_a_race

        return np.array(picture_of_a_race(self.race.state, _PICTURE))

    def controls_for(self, action: Action) -> Observation:
        """The numbers that make that flick, steer or rescue now."""
        return controls_for(self.view, action)

    def _start(self) -> None:
        self.race = Race(self._track, [_DRIVER], laps=self._laps, seed=0, time_trial=True)
        self.view = self.race.view(_DRIVER)
        self._length = self.race.state.settings.laps * self.race.state.course.way.lap

    def _worth(self) -> float:
        player = self.race.state.players[_DRIVER]
        return POINTS_A_METRE * min(player.progress, self._length) / 1000 - score(player)

    def _info(self) -> dict[str, Any]:
        player, over = self.race.state.players[_DRIVER], self.race.state.over
        upright = not player.upside_down
        mask = np.array([upright, True, upright], np.int8) * (not over)
        return {"score": score(player), "is_success": over, "action_mask": mask}
