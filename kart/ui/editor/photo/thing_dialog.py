"""A thing of one's own: drawn, or cut out of a photo, and then given its weight and bounce."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pygame
import shapely
from PIL import Image, ImageDraw
from shapely.affinity import scale
from shapely.geometry.base import BaseGeometry

from kart import theme
from kart.editor.edits.edits import Refused, telling_why_not
from kart.editor.edits.own_things import BOUNCES, WEIGHTS, largest_loop, thing_of, tidy_outline
from kart.editor.edits.values import MM_A_CM, length_in
from kart.editor.photos.layout import thing_in_a_box
from kart.language import _
from kart.track.file.text import fixed_word
from kart.track.geometry.pose import Point
from kart.track.model.prop_kind import Material
from kart.ui.app import Scene
from kart.ui.editor.dialogs.photo_chooser import PhotoChooser
from kart.ui.editor.dialogs.picture_layout import draw_wide_dialog, write
from kart.ui.editor.photo.easel import Easel
from kart.ui.editor.photo.jobs import PhotoJobs
from kart.ui.editor.state import EditorState
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import choices
from kart.ui.widgets.controls import Command, button, caption, labelled
from kart.ui.widgets.form import Form
from kart.ui.widgets.screen import Screen

_PAPER, _SQUARE = (900, 690), 30
"""Pixels. A square is a centimetre."""
_USUAL_LENGTH, _LENGTHS = 100.0, (10.0, 1000.0)


class ThingDialog(Scene):
    def __init__(self, state: EditorState) -> None:
        self._state, self._form, self.jobs = state, Form(), PhotoJobs(state.tell)
        self._chooser: PhotoChooser | None = None
        self._photo: Image.Image | None = None
        self.easel = Easel(_squared_paper())
        self._area: BaseGeometry | None = None
        """In the easel's pixels."""
        self._name, self._length, self._colour = "", _USUAL_LENGTH, theme.CRAYONS[0]
        self._mass, self._material = [*WEIGHTS][1], Material.PLASTIC

    def handle(self, event: pygame.Event) -> bool:
        if self._chooser:
            return self._chooser.handle(event)
        if self._form.handle(event):
            return True
        if (stroke := self.easel.handle(event))[1:]:
            self._outline(stroke)
        return False

    def update(self, seconds: float) -> bool:
        working = self._photo is not None and self.jobs.update(seconds)
        return (self._chooser or self._form).update(seconds) or working

    def takes_drop(self, path: Path) -> bool:
        self._choose().open(path)
        return True

    def close(self) -> None:
        self._put_the_chooser_away()
        self.jobs.close()

    def draw(self, screen: Screen) -> None:
        if self._chooser:
            self._chooser.draw(screen)
            return
        how = (
            _("Drag a box round the thing.")
            if self._photo
            else _("Draw its outline, all the way round.")
        )
        keep = Command("keep", _("Keep it"), self._keep, objection="" if self._area else how)
        picture, card = draw_wide_dialog(
            screen, _("A thing of your own"), keep, self._state.dismiss
        )
        self.easel.draw(screen, picture)
        if self._area:
            outline = [(x, y) for x, y in shapely.get_coordinates(self._area).tolist()]
            self.easel.draw_line(outline, theme.WHITE if self._photo else self._colour, 4)
        self.easel.draw_stroke(as_a_box=self._photo is not None)
        self.jobs.draw_progress(screen, picture)
        row, card = write(screen, card, how, theme.STRONG).cut_top(theme.CONTROL, theme.PAD)
        words = _("Another photo") if self._photo else _("Cut it out of a photo")
        button(screen, "photo", row, words, self._choose)
        self._draw_traits(screen, card)

    def _draw_traits(self, screen: Screen, card: Box) -> None:
        (name, length), card = (
            card.rows(2, theme.GAP, theme.CONTROL),
            card.cut_top(2 * theme.BIG_BUTTON)[1],
        )
        cell, rename = labelled(screen, name, _("Name")), partial(setattr, self, "_name")
        self._form.field(screen, "name", cell, self._name, rename, when_empty=_("my thing"))
        cell, text = labelled(screen, length, _("Length (cm)")), f"{self._length / MM_A_CM:g}"
        self._form.field(screen, "length", cell, text, self._set_length)
        row, card = caption(screen, card, _("How heavy?")).cut_top(theme.CONTROL, theme.PAD)
        weights = {mass: _(words) for mass, words in WEIGHTS.items()}
        choices(screen, "weight", row, weights, self._mass, partial(setattr, self, "_mass"))
        row, card = caption(screen, card, _("How bouncy?")).cut_top(theme.CONTROL, theme.PAD)
        bounces = {material: _(words) for material, words in BOUNCES.items()}
        choices(screen, "bounce", row, bounces, self._material, partial(setattr, self, "_material"))
        if self._photo is None:
            row = caption(screen, card, _("Colour")).cut_top(theme.CONTROL)[0]
            for ink, cell in zip(
                theme.CRAYONS, row.columns(len(theme.CRAYONS), theme.TIGHT), strict=True
            ):
                screen.hotspot(f"colour:{ink}", cell, partial(setattr, self, "_colour", ink))
                screen.paper(cell, ink, theme.CORNER, theme.TEXT if ink == self._colour else None)

    def _choose(self) -> PhotoChooser:
        title, cancel = _("Choose a photo of the thing"), self._put_the_chooser_away
        self._chooser = self._chooser or PhotoChooser(title, self._take, cancel, self._state.tell)
        return self._chooser

    def _put_the_chooser_away(self) -> None:
        if self._chooser:
            self._chooser.close()
        self._chooser = None

    def _take(self, photo: Image.Image) -> None:
        self._put_the_chooser_away()
        self.jobs.cancel()
        self._photo, self.easel, self._area, self._length = photo, Easel(photo), None, _USUAL_LENGTH

    def _outline(self, stroke: list[Point]) -> None:
        if self._photo:
            work = partial(thing_in_a_box, self._photo, stroke[0], stroke[-1])
            self.jobs.start(_("Cutting it out…"), work, partial(setattr, self, "_area"))
            return
        largest = largest_loop(stroke)
        if largest.area < _SQUARE**2:
            self._state.tell(_("That is too thin. Draw all the way round it."))
        else:
            self._area = largest
            self._length = round(_length_of(largest) / _SQUARE * MM_A_CM)

    def _set_length(self, text: str) -> None:
        with telling_why_not(self._state.tell):
            length = length_in(text)
            if not _LENGTHS[0] <= length <= _LENGTHS[1]:
                raise Refused(_("A thing can be from 1 cm to 1 m long."))
            self._length = length

    def _keep(self) -> None:
        assert self._area
        detail, key = _length_of(self._area) / self._length, fixed_word(self._name or _("my thing"))
        with telling_why_not(self._state.tell):
            outline = tidy_outline(scale(self._area, 1 / detail, 1 / detail, origin=(0, 0)))
            if not outline:
                raise Refused(_("At that length it would be too thin. Make it longer."))
            kind = thing_of(key or "?", outline, self._photo, detail).kind
            assert kind.own
            look = kind.own if self._photo else replace(kind.own, colour=self._colour)
            kind = replace(kind, mass=self._mass, material=self._material, own=look)
            self._state.keep_as_own(kind)


def _length_of(area: BaseGeometry) -> float:
    return float(2 * shapely.minimum_bounding_radius(area))


def _squared_paper() -> Image.Image:
    paper = Image.new("RGB", _PAPER, theme.FIELD)
    pen = ImageDraw.Draw(paper)
    for at in range(0, max(_PAPER), _SQUARE):
        pen.line([(at, 0), (at, _PAPER[1])], theme.LIP)
        pen.line([(0, at), (_PAPER[0], at)], theme.LIP)
    return paper
