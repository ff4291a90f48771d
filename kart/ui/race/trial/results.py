"""The results of a time trial: this run on the podium, beside its ghost."""

from collections.abc import Sequence
from typing import NamedTuple

from kart import theme
from kart.career.medals import Targets
from kart.career.wins import Metal
from kart.host.seats import Seat
from kart.host.time_trial import TrialResult
from kart.language import _
from kart.telling import names
from kart.telling.race.script import RaceViewer
from kart.telling.race.trial import against, headline_of, score_in_parts, verdict_of
from kart.ui.play.podium import PLAIN, PodiumStep
from kart.ui.play.results import draw_best_flick, draw_ceremony
from kart.ui.play.stage import Stage, lay_out_stage
from kart.ui.play.ways_on import draw_ways_on
from kart.ui.race.honours import draw_targets, medal_art
from kart.ui.race.outcome import standing_of
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

_CARD = (900.0, 116.0)
_PODIUM = 430.0
_FOOT, _BESIDE_THE_FIGURES = 38.0, 250.0
_HIGH, _LOW = 0.33, 0.25
"""Of the two steps, as shares of the podium's room. The better run has the higher one."""


class Opponent(NamedTuple):
    """A ghost other than one's own best run."""

    name: str
    score: int


def draw_trial_results(
    screen: Screen,
    viewer: RaceViewer,
    result: TrialResult,
    targets: Targets | None,
    opponent: Opponent | None,
    items: Sequence[Command],
    seconds: float,
) -> Stage:
    standing = standing_of(viewer, viewer.state.standings[0])
    metal = targets.metal_for(result.score) if targets and _counts(result) else Metal.NONE
    headline, verdict = headline_of(result), verdict_of(result)
    if opponent and _counts(result):
        verdict = f"{against(result.score, *opponent)} {verdict}"
    remark = _("Time trial") + " · " + names.track_name(viewer.state.course.track)
    stage = lay_out_stage(screen.box, _CARD[1])
    steps = _steps(standing.seat, result, metal, opponent)
    between_the_cards = stage._replace(podium=stage.podium.centred(_PODIUM))
    draw_ceremony(screen, between_the_cards, (headline, remark), steps, seconds)
    draw_ways_on(screen, stage.ways_on, items, seconds)
    card = screen.paper(stage.cards.centred(_CARD[0])).inset(theme.PAD, theme.GAP)
    foot, words = card.cut_bottom(_FOOT, theme.TIGHT)
    ink = theme.DANGER if result.trouble else theme.GOOD if result.is_a_new_best else None
    draw_centred(screen, verdict, words, theme.COACH, ink)
    _draw_figures(screen, foot, score_in_parts(viewer.state), standing.best, targets, metal)
    return stage


def _counts(result: TrialResult) -> bool:
    return result.finished and not result.aided


def _steps(
    seat: Seat, result: TrialResult, metal: Metal, opponent: Opponent | None
) -> list[PodiumStep]:
    """A medal or a new best is celebrated."""
    before, fill, prize = opponent.score if opponent else result.best_before, PLAIN, ""
    if metal:
        fill, prize = theme.MEDALS[Metal.GOLD - metal], medal_art(metal)
    elif result.is_a_new_best:
        fill, prize = theme.LAWN, "icons/star"
    is_beaten = before is not None and (result.score > before or not _counts(result))
    this_run = PodiumStep(
        seat,
        str(result.score),
        _LOW if is_beaten else _HIGH,
        fill,
        won=bool(prize),
        prize=prize,
        caption=_("This run").upper(),
    )
    best = PodiumStep(
        None if before is None else seat,
        "–" if before is None else str(before),
        _HIGH if is_beaten or before == result.score else _LOW,
        caption=_("The ghost").upper() if opponent else _("Best before it").upper(),
        ghost=True,
    )
    return [this_run, best]


def _draw_figures(
    screen: Screen, row: Box, parts: str, best: Command | None, targets: Targets | None, won: Metal
) -> None:
    place, row = row.cut_right(_BESIDE_THE_FIGURES, theme.PAD)
    if best:
        draw_best_flick(screen, place, best)
    if targets:
        medals, row = row.cut_left(_BESIDE_THE_FIGURES, theme.PAD)
        draw_targets(screen, medals, targets, won)
    screen.text(parts, row, theme.SOFT, "centre" if targets else "left")
