"""What a scene draws on. Whatever can be clicked is declared anew as it is drawn."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

import pygame

from kart import theme
from kart.language import spoken
from kart.theme import Type
from kart.track.geometry.pose import Point
from kart.ui.draw import art, fonts
from kart.ui.draw.caching import PictureCache
from kart.ui.draw.panels import disc, draw_panel, turned_card
from kart.ui.draw.room import strips_around
from kart.ui.draw.text.direction import is_right_to_left
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box
from kart.ui.widgets.focus import Focus
from kart.ui.widgets.gamepad import PAD, STEP, step_of

Align = Literal["left", "centre", "right"]

_TILTED = PictureCache(megabytes=1.6)
_NOWHERE = pygame.Surface((0, 0))
_LEAST_OF_PAPER = 160
"""Of red, green and blue. A darker card has a lip of its own colour."""
_MOST_SHRINK = 0.82
"""Text that is too wide gets this much smaller before it is cut short."""


@dataclass(frozen=True)
class Hotspot:
    box: Box
    action: Callable[[], object]
    shortcuts: Sequence[str]
    dim: bool = False
    """A click then only says why nothing happens."""


def fitting_scale(surface: pygame.Surface) -> float:
    width, height = theme.DESIGN_SIZE
    return max(0.1, min(surface.width / width, surface.height / height))


class Screen:
    def __init__(self) -> None:
        self.surface = pygame.Surface(theme.DESIGN_SIZE)
        self.scale = 1.0
        """Pixels a unit."""
        self.hotspots: dict[str, Hotspot] = {}
        """By name, the topmost last."""
        self.texts: list[str] = []
        """All that is written on the screen."""
        self.cut_short: list[str] = []
        """Those of the texts that did not fit, and the drawings that had no room."""
        self.focus = Focus()
        self.pointer_pixel: Point = (-1, -1)
        self.tip: tuple[Box, str, str] | None = None
        """For the hotspot under the pointer: its box, what it does, and why it can't now."""
        self.notice = ""
        self.pointing_at_text = False
        self.caret: Box | None = None
        self.key_catcher: Callable[[pygame.Event], object] | None = None
        """Set in drawing, it takes the next key before anything else does."""
        self._hovered: str | None = None
        self._pointed_out: str | None = None
        self._pressed: str | None = None
        self._clicked_at: Point | None = None

    @property
    def box(self) -> Box:
        return Box(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    @property
    def pointer(self) -> Point:
        return self.to_units(self.pointer_pixel)

    def begin(self, surface: pygame.Surface, scale: float) -> None:
        self._hovered = self._pointed_out or self.focus.name or self.hotspot_at(self.pointer_pixel)
        self.surface, self.scale = surface, scale
        self.hotspots, self.texts, self.cut_short, self.tip = {}, [], [], None
        self.pointing_at_text, self.caret, self.key_catcher = False, None, None

    def end(self) -> None:
        if spot := self.hotspots.get(self.focus.name or ""):
            self.panel(spot.box.inset(-3), None, theme.CORNER + 3, theme.WHITE, 5)
            self.panel(spot.box.inset(-2), None, theme.CORNER + 2, theme.FOCUS, 3)

    def to_units(self, pixel: Point) -> Point:
        return pixel[0] / self.scale, pixel[1] / self.scale

    def pixels(self, box: Box) -> pygame.Rect:
        left, top = round(box.x * self.scale), round(box.y * self.scale)
        right, bottom = round(box.right * self.scale), round(box.bottom * self.scale)
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def hotspot(
        self,
        name: str,
        box: Box,
        action: Callable[[], object],
        shortcuts: Sequence[str] = (),
        dim: bool = False,
    ) -> bool:
        """Make a box clickable. True if the pointer is over it."""
        self.hotspots[name] = Hotspot(box, action, shortcuts, dim)
        return self._hovered == name

    def shortcut(
        self, name: str, action: Callable[[], object], shortcuts: Sequence[str], dim: bool = False
    ) -> None:
        """Keys that belong to nothing on the screen."""
        self.hotspot(name, Box(0, 0, 0, 0), action, shortcuts, dim)

    def typing_area(self, box: Box) -> None:
        """Over it, the pointer is an I-beam."""
        self.pointing_at_text |= box.holds(self.pointer)

    def explain(self, name: str, text: str | Callable[[], str], objection: str = "") -> None:
        """Give a hotspot a tip. After a click, tips wait until the pointer moves."""
        if self._hovered == name and (self.focus.name or self.pointer_pixel != self._clicked_at):
            words = text if isinstance(text, str) else text()
            self.tip = (self.hotspots[name].box, words, objection) if words or objection else None

    def point_out(self, name: str) -> None:
        """Show that hotspot's tip, until the pointer moves or a key is pressed."""
        self._pointed_out, self._clicked_at = name, None

    def hotspot_at(self, pixel: Point) -> str | None:
        point = self.to_units(pixel)
        return next(
            (n for n, spot in reversed(self.hotspots.items()) if spot.box.holds(point)), None
        )

    def follow_pointer(self, event: pygame.Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.pointer_pixel = event.pos
            self.focus.forget()
        if hasattr(event, "pos") or event.type in (pygame.KEYDOWN, STEP):
            self._pointed_out = None

    def handle(self, event: pygame.Event) -> None:
        """A click is a press and a release on the same hotspot.

        A held key presses a hotspot again only if all of the hotspot's keys may repeat.
        """
        chosen = None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._pressed = self.hotspot_at(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            chosen = self._pressed if self._pressed == self.hotspot_at(event.pos) else None
            self._pressed, self._clicked_at = None, event.pos
        elif step := step_of(event):
            self._move_the_focus(step)
        elif event.type == pygame.KEYDOWN and hasattr(event, "button"):
            chosen = self._press_a_button(event.button, keys.name_of(event))
        elif event.type == pygame.KEYDOWN:
            chosen = self._press(keys.name_of(event))
            if (
                chosen
                and event.held
                and not all(map(keys.repeats, self.hotspots[chosen].shortcuts))
            ):
                chosen = None
        if chosen:
            self.hotspots[chosen].action()

    def _press(self, key: str) -> str | None:
        """Enter and Space are for what has the focus. Tab moves it, as do arrows that are free."""
        if self.focus.name in self.hotspots and key in ("enter", "space"):
            return self.focus.name
        if (chosen := self._with_the_shortcut(key)) is None:
            self._move_the_focus(key)
        return chosen

    def _press_a_button(self, button: str, key: str) -> str | None:
        """On a gamepad. With nothing else to do, A puts the focus on the first control."""
        if button != "A":
            return self._with_the_shortcut(PAD + button) or self._press(key)
        if self.focus.name in self.hotspots:
            return self.focus.name
        chosen = self._with_the_shortcut(PAD + button) or self._with_the_shortcut(key)
        if chosen and not self.hotspots[chosen].dim:
            return chosen
        return self._press("tab")

    def _with_the_shortcut(self, key: str) -> str | None:
        return next((n for n, s in reversed(self.hotspots.items()) if key in s.shortcuts), None)

    def _move_the_focus(self, key: str) -> None:
        self.focus.move(key, {n: s.box for n, s in self.hotspots.items() if s.box.width > 0})

    def tilted(
        self,
        box: Box,
        degrees: float,
        look: Hashable,
        draw: Callable[["Screen", Box], object],
        has_words: bool = True,
    ) -> None:
        """Draw a card, turned clockwise about its middle. `look` is all that it depends on."""
        pixels, window = self.pixels(box), self.surface
        key = (look, pixels.size, degrees, spoken())
        picture = _TILTED.get(key)
        if picture and not has_words:
            window.blit(picture, picture.get_rect(center=pixels.center))
            return
        wanted = picture is None and pixels.colliderect(window.get_clip())
        # Even when the picture is known, this notes its texts.
        self.surface = pygame.Surface(pixels.size, pygame.SRCALPHA) if wanted else _NOWHERE
        try:
            draw(self, Box(0, 0, box.width, box.height))
        finally:
            upright, self.surface = self.surface, window
        if wanted:
            picture = _TILTED.put(key, turned_card(upright, degrees))
        if picture:
            window.blit(picture, picture.get_rect(center=pixels.center))

    def take_notice(self) -> str:
        """For a scene that has a place of its own for the window's notice."""
        notice, self.notice = self.notice, ""
        return notice

    def clear_around(self, spared: pygame.Rect) -> None:
        """Paint the background, except there."""
        area, board = self.surface.get_clip(), max(8, round(theme.BOARD * self.scale))
        for strip in strips_around(area, spared):
            self.surface.fill(theme.BACKGROUND, strip)
            for joint in range(board // 8, area.bottom, board):
                line = pygame.Rect(area.x, joint, area.width, max(1, round(3 * self.scale)))
                self.surface.fill(theme.JOINT, line.clip(strip))

    def cover(self) -> None:
        """Dim all that is drawn so far, and put it out of reach."""
        self.surface.fill(theme.SCRIM, special_flags=pygame.BLEND_RGB_MULT)
        self.hotspots, self.tip, self.pointing_at_text = {}, None, False

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(box).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    @contextmanager
    def squeezed(self, box: Box, share: float) -> Iterator[None]:
        """What is drawn in the box is shown only that wide, like a card that is turning over."""
        rect = self.pixels(box).clip(self.surface.get_clip())
        behind = self.surface.subsurface(rect).copy() if share < 1 and rect else None
        yield
        if behind:
            size = (max(1, round(rect.width * share)), rect.height)
            narrow = pygame.transform.smoothscale(self.surface.subsurface(rect), size)
            self.surface.blit(behind, rect)
            self.surface.blit(narrow, narrow.get_rect(center=rect.center))

    def panel(
        self,
        box: Box,
        fill: str | None,
        corner: float = theme.CORNER,
        outline: str | None = None,
        thickness: float = theme.HAIR,
    ) -> None:
        rect = self.pixels(box)
        line = max(1, round(thickness * self.scale)) if outline else 0
        radius = min(corner * self.scale, min(rect.size) / 2)
        draw_panel(self.surface, rect, fill, radius, outline, line)

    def paper(
        self,
        box: Box,
        fill: str = theme.PANEL,
        corner: float = theme.PANEL_CORNER,
        outline: str | None = None,
    ) -> Box:
        """A thick card that lies on what is behind it. Returns its face."""
        thickness = min(theme.THICKNESS, box.height / 12)
        is_coloured = min(bytes.fromhex(fill[1:7])) < _LEAST_OF_PAPER
        lip = theme.mixed(fill, theme.BLACK, 0.35) if is_coloured else theme.LIP
        face = box.cut_bottom(thickness)[1]
        self.panel(box.cut_bottom(min(box.height, 2 * corner + thickness))[0], lip, corner)
        self.panel(face, fill, corner, outline or lip, 3 if outline else 1)
        return face

    def dot(self, at: Point, radius: float, fill: str | None, outline: str | None = None) -> None:
        line = max(1, round(theme.HAIR * self.scale)) if outline else 0
        image = disc(radius * self.scale, fill, outline, line)
        self.surface.blit(image, image.get_rect(center=(at[0] * self.scale, at[1] * self.scale)))

    def art(self, name: str, box: Box, angle: float = 0, opacity: float = 1) -> None:
        """A drawing, as large as fits the box before it is turned."""
        width, height = art.size_of(name)
        scale = round(min(box.width / width, box.height / height) * self.scale, 3)
        if scale > 0:
            art.draw(self.surface, name, self.pixels(box).center, (scale, scale), angle, opacity)
        else:
            self.cut_short.append(name)

    def width_of(self, text: str, style: Type) -> float:
        return (fonts.width_of(text, style.weight, self.size_of(style)) + 1) / self.scale

    def text(
        self, text: str, box: Box, style: Type, align: Align = "left", colour: str | None = None
    ) -> None:
        """One line, midway between the box's top and bottom, and never wider than it."""
        self.texts.append(text)
        rect, size = self.pixels(box), self.size_of(style)
        smallest = size * _MOST_SHRINK
        while size - 1 >= smallest and fonts.width_of(text, style.weight, size) > rect.width:
            size -= 1
        if fonts.width_of(text, style.weight, size) > rect.width:
            self.cut_short.append(text)
        image = fonts.picture(text, style.weight, size, colour or style.colour, rect.width)
        spare = {"left": 0, "centre": 0.5, "right": 1}[align] * (rect.width - image.width)
        self.surface.blit(image, (rect.x + spare, rect.centery - image.height // 2))

    def lines_of(self, text: str, width: float, style: Type) -> tuple[str, ...]:
        size, room = self.size_of(style), int(width * self.scale)
        return tuple(
            line
            for part in text.split("\n")
            for line in fonts.wrapped(part, style.weight, size, room)
        )

    def height_of(self, text: str, width: float, style: Type) -> float:
        return len(self.lines_of(text, width, style)) * style.line

    def paragraph(
        self, text: str, box: Box, style: Type, align: Align = "left", colour: str | None = None
    ) -> None:
        """As many lines as fit, from the top. The last takes what is left of the text."""
        lines = self.lines_of(text, box.width, style)
        most = max(1, int(box.height / style.line + 0.01))
        align = "right" if align == "left" and is_right_to_left(text) else align
        if len(lines) > most:
            lines = (*lines[: most - 1], " ".join(lines[most - 1 :]))
        for line, row in zip(lines, box.rows(len(lines), 0, style.line), strict=True):
            self.text(line, row, style, align, colour)

    def size_of(self, style: Type) -> int:
        """In pixels."""
        return max(1, round(style.size * self.scale))
