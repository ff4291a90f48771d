"""A time trial on the screen: the ghost, and the score to beat."""

from collections.abc import Callable, Sequence

import pygame

from kart import theme
from kart.career.medals import Targets
from kart.host.time_trial import GhostMove
from kart.language import _
from kart.telling.race.script import RaceMoment
from kart.telling.race.table.pieces import Figure
from kart.telling.race.trial import ghost_at
from kart.ui.draw.camera import Camera
from kart.ui.draw.pieces import draw_figures
from kart.ui.race.honours import draw_targets
from kart.ui.race.trial.medal_setter import MEDAL_SETTER
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_GHOSTLY = 0.42


def draw_ghost(
    surface: pygame.Surface, camera: Camera, ghost: Sequence[GhostMove], moment: RaceMoment
) -> None:
    if pose := ghost_at(ghost, moment):
        figure = Figure(f"karts/{next(iter(moment.state.players))}", pose, 0, opacity=_GHOSTLY)
        draw_figures(surface, camera, [figure])


def draw_score_to_beat(
    screen: Screen,
    hand: Box,
    words: tuple[str, str],
    targets: Targets | None,
    press: Callable[[], object],
) -> None:
    """In the place of the cards, while the run goes on. The words come with their ink."""
    has_medals = bool(targets) or MEDAL_SETTER.is_busy
    box = hand.inset(theme.HUD_BUTTON[0] + theme.MARGIN, theme.GAP + theme.TIGHT)
    box = box.cut_bottom(theme.HUD_BUTTON[1] + theme.SMALL_BUTTON * has_medals)[0]
    fill = theme.BUTTON_HOVER if screen.hotspot("best", box, press) else theme.PANEL
    tip = _("Each move costs 1 point, and a fall 3 more.") + " " + _("Click to choose the ghost.")
    screen.explain("best", tip)
    box = screen.paper(box, fill).inset(theme.PAD, theme.GAP)
    if has_medals:
        medals, box = box.cut_bottom(theme.SIDE_BUTTON)
        if targets:
            draw_targets(screen, medals.centred(theme.FOU_CARD + theme.MARGIN), targets)
        else:
            screen.text(_("The bots are setting the medals…"), medals, theme.SMALL, "centre")
    screen.text(words[0], box, theme.BODY, "centre", words[1])
