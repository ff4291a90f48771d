"""A picture of a whole table: of a track with its name on a label, or of a race under way."""

import pygame
from PIL import Image

from kart import theme
from kart.editor.imports.pictures import carrying
from kart.language import _
from kart.rules.state import State
from kart.telling import names
from kart.telling.race.table import marks
from kart.telling.race.table.pieces import figures_of
from kart.telling.script import Moment
from kart.track.geometry.pose import Pose
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.track.road.course import course_of
from kart.ui.draw.camera import whole_table
from kart.ui.draw.moment import draw_on_table
from kart.ui.draw.paint import paint_marks
from kart.ui.draw.pieces import draw_figures, fixed_figures
from kart.ui.draw.table import TablePainter, painter_of
from kart.ui.draw.text.direction import as_typed
from kart.ui.export.images import image_of
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen

_UNITS_ACROSS = 960.0
_SHAPES = (0.2, 1.2)
"""The least and greatest height of the table's picture, as shares of its width."""
_LABEL = theme.TITLE.line + theme.BODY.line + theme.PAD


def png_of(track: Track, width: int) -> bytes:
    """A picture that carries it."""
    course, screen, scale = course_of(track), Screen(), width / _UNITS_ACROSS
    left, top, right, bottom = course.ground.table.bounds
    shape = max(_SHAPES[0], min(_SHAPES[1], (bottom - top) / (right - left)))
    height = shape * _UNITS_ACROSS + _LABEL
    surface = pygame.Surface((width, round(height * scale)), depth=32)
    screen.begin(surface, scale)
    camera = whole_table(course, screen.pixels(screen.box.cut_bottom(_LABEL)[1]))
    grid: dict[str, Pose] = dict(zip(Colour, course.start.grid(course.start.room), strict=False))
    TablePainter(course).draw(surface, camera)
    paint_marks(surface, camera, marks.gates(course, course.layout))
    figures = figures_of(course, {**course.layout, **grid}).values()
    draw_figures(surface, camera, [*fixed_figures(course), *figures])
    _draw_labels(screen, screen.box.inset(theme.PAD, theme.GAP).cut_bottom(_LABEL)[0], track)
    return carrying(image_of(surface), track)


def picture_of_a_race(state: State, size: tuple[int, int]) -> Image.Image:
    surface = pygame.Surface(size, depth=32)
    camera = whole_table(state.course, surface.get_rect())
    painter_of(state.course).draw(surface, camera)
    draw_on_table(surface, camera, Moment(state), plain=True)
    return image_of(surface)


def _draw_labels(screen: Screen, row: Box, track: Track) -> None:
    hint = _("Drop this picture on the game, to race here.")
    game, own = row.cut_right(screen.width_of(hint, theme.SMALL) + 2 * theme.PAD, theme.PAD)
    _draw_label(screen, game, "Kart sur Glace", hint, theme.HEADING, theme.SMALL)
    name = as_typed(names.track_name(track))
    author = _("by {author}").format(author=track.author) if track.author else ""
    facts = " · ".join(filter(None, (names.length_of(track), author)))
    width = max(screen.width_of(name, theme.TITLE), screen.width_of(facts, theme.SOFT))
    own = own.cut_left(min(own.width, width + 2 * theme.PAD))[0]
    _draw_label(screen, own, name, facts, theme.TITLE, theme.SOFT)


def _draw_label(
    screen: Screen, box: Box, title: str, note: str, large: theme.Type, small: theme.Type
) -> None:
    words = screen.paper(box).inset(theme.GAP, 0).centred(height=large.line + small.line)
    top, bottom = words.cut_top(large.line)
    screen.text(title, top, large, "centre")
    screen.text(note, bottom, small, "centre")
