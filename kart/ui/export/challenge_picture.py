"""The picture that is sent to a friend. It carries a run to beat, or a puzzle."""

import pygame

from kart import theme
from kart.career import own_puzzles
from kart.career.challenges import Challenge
from kart.career.medals import targets_for
from kart.career.runs import cards
from kart.career.runs.run import RunChallenge, driven
from kart.career.wins import Metal
from kart.editor.imports.pictures import carrying
from kart.host.time_trial import ghost_of
from kart.language import _, ngettext
from kart.telling import names
from kart.telling.race.table import marks
from kart.telling.race.table.pieces import Figure
from kart.telling.race.table.shapes import CircleMark, PathMark
from kart.track.model.pieces import Colour
from kart.track.road.course import course_of
from kart.ui.draw.camera import whole_road
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import draw_figures
from kart.ui.draw.text.direction import as_typed
from kart.ui.draw.thumbnail import thumbnail
from kart.ui.export.images import image_of
from kart.ui.export.puzzle_picture import small_picture_of
from kart.ui.race.honours import medal_art
from kart.ui.widgets.box import Box
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

_SIZE, _SCALE = (1600, 900), 1.6
_CARD = 290.0
_SCORE = theme.Type("Bold", 84, leading=1.05)
_ART = 104.0


def picture_to_send(what: RunChallenge | Challenge) -> pygame.Surface:
    screen = Screen()
    screen.begin(pygame.Surface(_SIZE, depth=32), _SCALE)
    screen.clear_around(pygame.Rect(0, 0, 0, 0))
    card, rest = screen.box.inset(theme.PAD).cut_right(_CARD, theme.PAD)
    title, table = screen.paper(rest).inset(theme.GAP).cut_bottom(theme.TITLE.line + theme.GAP)
    foot, card = (
        screen.paper(card).inset(theme.PAD).cut_bottom(theme.HEADING.line + 2 * theme.SMALL.line)
    )
    game, hint = foot.cut_top(theme.HEADING.line)
    screen.text("Kart sur Glace", game, theme.HEADING, "centre", theme.KART_DEEP[Colour.BLUE])
    screen.paragraph(_("Drop this picture on the game, to play."), hint, theme.SMALL, "centre")
    if isinstance(what, Challenge):
        pixels, words = screen.pixels(table), what.title
        screen.surface.blit(small_picture_of(what, pixels.size, 1.3), pixels)
        _draw_the_task(screen, card, what)
    else:
        length = names.laps(what.laps) * what.track.route.closed
        words = " · ".join(filter(None, (names.track_name(what.track), length)))
        _draw_the_run(screen, screen.pixels(table), what)
        _draw_the_score(screen, card, what)
    screen.text(as_typed(words), title, theme.TITLE, "centre")
    return screen.surface


def file_to_send(what: RunChallenge | Challenge, picture: pygame.Surface) -> bytes:
    """A PNG. Raises Unreadable if it is past a limit."""
    if isinstance(what, Challenge):
        return carrying(
            image_of(picture), what.table, {own_puzzles.KEYWORD: own_puzzles.note_of(what)}
        )
    return carrying(image_of(picture), what.track, {cards.KEYWORD: cards.note_of(what)})


def _draw_the_run(screen: Screen, pixels: pygame.Rect, challenge: RunChallenge) -> None:
    track = challenge.track
    screen.surface.blit(thumbnail(track, pixels.size, as_a_trial=True), pixels)
    camera = whole_road(course_of(track), pixels)
    match = driven(challenge.runs[0].moves, track, challenge.laps)
    ghost = ghost_of(match) if match else ()
    paths = [marks.path_so_far(move.trail, move.trail.end.time) for move in ghost if move.trail]
    screen.surface.set_clip(pixels)
    paths = [path for path in paths if path]
    line = [PathMark(paths, theme.WHITE, 11), PathMark(paths, theme.KART[Colour.BLUE], 7)]
    stops = [
        CircleMark(path[-1], 9, theme.WHITE, 3, theme.KART_DEEP[Colour.BLUE]) for path in paths
    ]
    paint_marks(screen.surface, camera, [*line, *stops] if paths else [])
    draw_figures(
        screen.surface, camera, [Figure("karts/blue", m.pose, 14, (1.5, 1.5)) for m in ghost[-1:]]
    )
    screen.surface.set_clip(None)


def _draw_the_score(screen: Screen, card: Box, challenge: RunChallenge) -> None:
    run, *answered = challenge.runs
    targets = targets_for(challenge.track, challenge.laps)
    metal = targets.metal_for(run.score) if targets else Metal.NONE
    art, card = card.cut_top(_ART, theme.GAP)
    screen.art(medal_art(metal) if metal else "menus/stopwatch", art)
    for words, style in (
        (as_typed(run.name) or _("A friend"), theme.TITLE),
        (str(run.score), _SCORE),
        (ngettext("point", "points", run.score), theme.HEADING),
    ):
        row, card = card.cut_top(style.line)
        screen.text(words, row, style, "centre")
    dare = _("Can you do it in fewer?")
    for other in answered:
        dare = _("That beats your {score}. Your turn!").format(score=other.score)
    draw_centred(screen, dare, card, theme.HEADING, theme.DANGER)


def _draw_the_task(screen: Screen, card: Box, puzzle: Challenge) -> None:
    art, card = card.cut_top(_ART, theme.GAP)
    screen.art("menus/puzzle", art)
    row, card = card.cut_top(theme.TITLE.line)
    screen.text(_("A puzzle"), row, theme.TITLE, "centre")
    row, card = card.cut_top(theme.LARGE.line)
    by = _("by {author}").format(author=as_typed(puzzle.author)) if puzzle.author else ""
    screen.text(by, row, theme.LARGE, "centre")
    draw_centred(screen, own_puzzles.task_of(puzzle), card, theme.HEADING, theme.DANGER)
