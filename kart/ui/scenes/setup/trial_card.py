"""What there is to beat in a time trial: one's best run, and the medals."""

from typing import NamedTuple

from kart import theme
from kart.career import wins
from kart.career.medals import Targets, shipped_targets
from kart.career.wins import Contest, Metal
from kart.host.best_runs import best_score
from kart.language import _
from kart.telling import names
from kart.track.model.track import Track
from kart.ui.race.honours import draw_targets
from kart.ui.race.trial.medal_setter import MEDAL_SETTER
from kart.ui.widgets.box import Box
from kart.ui.widgets.menu_cards.card import draw_card, draw_centred
from kart.ui.widgets.screen import Screen

_MEDALS_WIDTH = 350.0
_STOPWATCH = 84.0
_MEDAL = 56.0


class _Standing(NamedTuple):
    best: int | None
    targets: Targets | None
    """A shipped track's are for its own laps, whatever laps are chosen."""
    won: Metal


class TrialCard:
    def __init__(self) -> None:
        self._known: dict[tuple[Track, int, str], _Standing] = {}

    def update(self) -> bool:
        if changed := MEDAL_SETTER.update():
            self._known.clear()
        return changed

    def draw(self, screen: Screen, box: Box, track: Track, laps: int, profile: str) -> None:
        laps = track.laps_driven(laps)
        if (track, laps, profile) not in self._known:
            self._known[track, laps, profile] = _standing(track, laps, profile)
        best, targets, won = self._known[track, laps, profile]
        medals, rest = draw_card(screen, box).inset(theme.PAD).cut_right(_MEDALS_WIDTH, theme.PAD)
        _draw_best(screen, rest, best)
        screen.panel(medals, theme.ROW)
        medals = medals.inset(theme.GAP)
        if targets is None:
            busy = _("The bots are setting the medals…") * MEDAL_SETTER.is_busy
            draw_centred(screen, busy or _("This track has no medals."), medals, theme.SOFT)
        elif targets.laps != laps:
            text = _("The medals are for {laps}.").format(laps=names.laps(targets.laps))
            draw_centred(screen, text, medals, theme.SOFT)
        else:
            draw_targets(screen, medals.centred(height=_MEDAL), targets, won)


def _standing(track: Track, laps: int, profile: str) -> _Standing:
    best = best_score(track, laps, profile)
    targets = shipped_targets(track) or MEDAL_SETTER.targets_for(track, laps)
    won = wins.metal_of(wins.won(profile), Contest.MEDAL, targets.key) if targets else Metal.NONE
    if targets and targets.laps == laps and best is not None:
        won = max(won, targets.metal_for(best))
    return _Standing(best, targets, won)


def _draw_best(screen: Screen, box: Box, best: int | None) -> None:
    watch, box = box.cut_left(_STOPWATCH, theme.PAD)
    screen.art("menus/stopwatch", watch)
    about = _("Drive alone, in as few points as you can. Each move costs 1, and a fall 3 more.")
    height = theme.TITLE.line + screen.height_of(about, box.width, theme.SOFT)
    score, words = box.centred(height=height).cut_top(theme.TITLE.line)
    text = (
        _("No best run yet")
        if best is None
        else _("Your best: {points}").format(points=names.points(best))
    )
    screen.text(text, score, theme.TITLE)
    screen.paragraph(about, words, theme.SOFT)
