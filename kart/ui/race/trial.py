"""A time trial on the screen: the score, the ghost of the best run, and how it ended."""

import bisect
from dataclasses import dataclass, replace

import pygame

from kart.host.best_runs import best_run, keep_if_best, score_of
from kart.host.seats import Plan
from kart.host.sitting import Sitting
from kart.language import _, ngettext
from kart.physics.slide import Trail
from kart.rules import events
from kart.track.pose import Pose
from kart.ui import theme
from kart.ui.draw.camera import Camera
from kart.ui.draw.moment import Moment
from kart.ui.draw.pieces import Figure, draw_figures
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import caption
from kart.ui.widgets.screen import Screen

_GHOSTLY = 0.42


@dataclass(frozen=True)
class TrialResult:
    score: int
    best_before: int | None
    finished: bool
    aided: bool
    is_a_new_best: bool
    trouble: str
    """Why a run that was the best could not be saved."""


class Trial:
    def __init__(self, sitting: Sitting[Plan]) -> None:
        self._sitting = sitting
        best = best_run(sitting.plan.track, sitting.race.state.settings.laps)
        self.best = score_of(best.story.state) if best else None
        self.result: TrialResult | None = None
        self._ghost: list[tuple[int, Pose, Trail | None]] = []
        """After each of its moves: its score, where it stood, and how it slid there."""
        if best:
            [colour] = best.story.state.players
            happened = [(), *(step.events for step in best.story.steps)]
            for state, some in zip(best.story.states, happened, strict=True):
                slides = [e.slide.trails.get(colour) for e in some if isinstance(e, events.Flicked)]
                if colour in state.poses:
                    self._ghost.append(
                        (score_of(state), state.poses[colour], next(iter(slides), None))
                    )

    def ghost_at(self, moment: Moment) -> Pose | None:
        """Where the best run was with the same score. It slides while the kart does."""
        if not self._ghost:
            return None
        now = score_of(moment.state)
        score, pose, trail = self._ghost[
            bisect.bisect(self._ghost, now, key=lambda move: move[0]) - 1
        ]
        sliding = trail and score == now and isinstance(moment.event, events.Flicked)
        return trail.pose_at(moment.time) if trail and sliding else pose

    def settle(self) -> None:
        """If the run has just ended, judge it, and keep it if it is the best."""
        sitting, state = self._sitting, self._sitting.race.state
        if self.result or not state.over:
            return
        # Another window may have set a best since this run began.
        best = best_run(sitting.plan.track, state.settings.laps)
        try:
            kept, trouble = keep_if_best(sitting), ""
        except OSError as error:
            kept, trouble = False, error.strerror or str(error)
        best_before = score_of(best.story.state) if best else None
        self.result = TrialResult(
            score_of(state), best_before, bool(state.finishers), sitting.aided, kept, trouble
        )

    def draw_ghost(self, surface: pygame.Surface, camera: Camera, moment: Moment) -> None:
        if pose := self.ghost_at(moment):
            ghost = Figure(f"karts/{next(iter(moment.state.players))}", pose, 0)
            draw_figures(surface, camera, [replace(ghost, opacity=_GHOSTLY)])

    def draw_best(self, screen: Screen, box: Box) -> None:
        """In the place of the cards, while the run goes on."""
        first, second = caption(screen, box, _("Time trial")).rows(2, theme.TIGHT, theme.BODY.line)
        beat = _("To beat: {points}").format(points=points(self.best or 0))
        screen.text(
            _("No best run yet. Yours will be the ghost.") if self.best is None else beat,
            first,
            theme.BODY,
        )
        if self._sitting.aided:
            screen.text(
                _("With help, this run won’t count."), second, theme.SMALL, colour=theme.GOLD
            )
        else:
            screen.text(_("Each move costs 1 point, and a fall 3 more."), second, theme.SMALL)


def points(count: int) -> str:
    return ngettext("{n} point", "{n} points", count).format(n=count)
