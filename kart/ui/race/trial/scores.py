"""The table of scores, in which the ghost is chosen, and where a run's points went against it."""

from collections.abc import Callable, Sequence
from functools import partial

from kart import theme
from kart.career.runs.scores import Score, Whose
from kart.career.runs.sectors import SECTORS
from kart.language import _
from kart.track.road.course import Course
from kart.ui.draw.camera import whole_road
from kart.ui.draw.text.direction import as_typed
from kart.ui.draw.thumbnail import thumbnail
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import button
from kart.ui.widgets.pages import Pages
from kart.ui.widgets.screen import Screen

SCORES_CARD = (300.0, 330.0)
SCORES_A_PAGE = 6
_ROW, _POINTS, _BADGE = 36.0, 40.0, 34.0
_ART = {Whose.DRIVER: "menus/stopwatch", Whose.FRIEND: "icons/share", Whose.GOLD: "medals/gold"}


def name_of(score: Score) -> str:
    usual = {
        Whose.DRIVER: _("Your best"),
        Whose.FRIEND: _("A friend"),
        Whose.GOLD: _("The gold run"),
    }
    name = as_typed(score.run.name) or usual[score.whose]
    return name if score.is_checked else _("{name} (unchecked)").format(name=name)


def draw_scores(
    screen: Screen,
    box: Box,
    scores: Sequence[Score],
    pages: Pages,
    ghost: Score | None,
    choose: Callable[[Score], object],
) -> None:
    hint, box = box.cut_top(theme.SMALL.line, theme.TIGHT)
    words = _("Click one to race its ghost.") if scores else _("No best run yet")
    screen.text(words, hint, theme.SMALL, "centre")
    rows = box.rows(SCORES_A_PAGE, 2, _ROW)
    for score, row in zip(pages.shown(scores), rows, strict=False):
        name, lit = f"ghost:{score.key}", ghost is not None and ghost.key == score.key
        button(screen, name, row, "", partial(choose, score), lit=lit)
        if not score.is_checked:
            screen.explain(name, _("It was driven under other rules, so it has no ghost."))
        icon, rest = row.inset(theme.GAP, theme.TIGHT).moved(0, -1).cut_left(theme.ICON, theme.GAP)
        points, rest = rest.cut_right(_POINTS)
        screen.dot(icon.centre, theme.ICON / 2, theme.BUTTON)
        screen.art(_ART[score.whose], icon.inset(2))
        ink = theme.WHITE if lit else None
        screen.text("✓ " * lit + name_of(score), rest, theme.STRONG, colour=ink)
        screen.text(str(score.run.score), points, theme.LARGE, "right", ink)
    pages.draw(screen, box.cut_bottom(theme.SIDE_BUTTON)[0].centred(theme.FOU_CARD))


def draw_points_lost(screen: Screen, box: Box, course: Course, lost: Sequence[int]) -> None:
    """Each sector's figure lies on its part of the road."""
    legend, picture = box.cut_bottom(2 * theme.SMALL.line, theme.TIGHT)
    pixels = screen.pixels(picture)
    if pixels.colliderect(screen.surface.get_clip()):
        screen.surface.blit(thumbnail(course.track, pixels.size, as_a_trial=True), pixels)
    camera = whole_road(course, pixels)
    for sector, points in enumerate(lost):
        at = camera.to_screen(course.way.middle((sector + 0.5) * course.way.lap / SECTORS).at)
        badge = around(screen.to_units(at), _BADGE + theme.GAP, _BADGE).inside(picture)
        fill = theme.DANGER if points > 0 else theme.GOOD if points else theme.TEXT_SOFT
        screen.panel(badge, fill, _BADGE, theme.WHITE, 2)
        words = f"{points:+}".replace("-", "−") if points else "0"
        screen.text(words, badge, theme.STRONG, "centre", theme.WHITE)
    words = _("+ is where you spent more points than the ghost, and − fewer.")
    screen.paragraph(words, legend, theme.SMALL, "centre")
