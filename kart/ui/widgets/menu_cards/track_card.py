"""A track on a card: its picture, its name and its grade."""

from kart import theme
from kart.telling import names
from kart.track.building.reversal import REVERSED
from kart.track.file.library import GRADES, Grade
from kart.track.model.track import Track
from kart.track.road.course import course_of
from kart.ui.draw.text.direction import as_typed
from kart.ui.draw.thumbnail import Thumbnails, thumbnail
from kart.ui.widgets.box import Box
from kart.ui.widgets.menu_cards.card import RIM, size_in_pixels
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_MOST_CROP = 1.35
"""A table whose shape differs more than this from the picture's is shown whole."""
_BLEED = 1.03
"""The table is this much larger than the picture, so that no sliver of floor shows."""


def draw_track_picture(screen: Screen, box: Box, track: Track, later: Thumbnails | None) -> None:
    """With `later`, a picture that is not ready yet comes in a later frame."""
    if not screen.pixels(box).colliderect(screen.surface.get_clip()):
        return
    whole = _filling(box, track)
    pixels = screen.pixels(whole)
    pixels.size = size_in_pixels(screen, whole)
    with rounded_corners(screen, box, theme.CORNER):
        if later:
            later.draw(screen.surface, pixels, track)
        else:
            screen.surface.blit(thumbnail(track, pixels.size), pixels)


def _filling(box: Box, track: Track) -> Box:
    left, top, right, bottom = course_of(track).ground.table.bounds
    width, height = right - left, bottom - top
    least, most = sorted((box.width / width, box.height / height))
    if most > _MOST_CROP * least:
        return box
    return box.centred(width * most * _BLEED, height * most * _BLEED)


def draw_small_card(
    screen: Screen, face: Box, track: Track, later: Thumbnails, style: theme.Type = theme.STRONG
) -> Box:
    """The name and the grade are under the picture, whose box this returns."""
    grade, rest = face.inset(RIM).cut_bottom(theme.SMALL.line)
    name, picture = rest.cut_bottom(style.line, theme.TIGHT)
    draw_track_picture(screen, picture, track, later)
    screen.text(as_typed(names.track_name(track)), name, style, "centre")
    _draw_grade(screen, grade.centred(_grade_width(screen, track, theme.SMALL)), track, theme.SMALL)
    return picture


def draw_large_card(screen: Screen, face: Box, track: Track) -> None:
    """It has the description too."""
    about, rest = face.inset(RIM + 2).cut_bottom(2 * theme.SMALL.line)
    line, picture = rest.cut_bottom(theme.HEADING.line + theme.TIGHT, theme.TIGHT)
    draw_track_picture(screen, picture, track, None)
    grade, name = line.inset(RIM, 0).cut_right(_grade_width(screen, track, theme.BODY), theme.GAP)
    screen.text(as_typed(names.track_name(track)), name, theme.HEADING)
    _draw_grade(screen, grade, track, theme.BODY)
    words = description_of(track) if names.grade_of(track) else _in_one_paragraph(track)
    screen.paragraph(words, about.inset(RIM, 0), theme.SMALL)


def description_of(track: Track) -> str:
    """With the length of a lap."""
    return " ".join(filter(None, (_in_one_paragraph(track), names.length_of(track) + ".")))


def _in_one_paragraph(track: Track) -> str:
    return as_typed(" ".join(names.track_description(track).splitlines()))


def _grade_width(screen: Screen, track: Track, style: theme.Type) -> float:
    if word := names.grade_of(track):
        return len(Grade) * style.line + theme.GAP + screen.width_of(word, style)
    return screen.width_of(names.length_of(track), style)


def _draw_grade(screen: Screen, box: Box, track: Track, style: theme.Type) -> None:
    """Stars and a word. A track of one's own has no grade, so it gives its length."""
    if word := names.grade_of(track):
        grade = GRADES[track.name.removesuffix(REVERSED.format(track=""))]
        stars, box = box.cut_left(len(Grade) * style.line, theme.GAP)
        for index, cell in enumerate(stars.columns(len(Grade), 0)):
            screen.art("icons/star" if index <= grade.value else "icons/star_empty", cell)
    screen.text(word or names.length_of(track), box, style)
