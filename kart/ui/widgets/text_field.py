"""A line of text being edited. This is the one place that knows pygame_gui."""

import warnings

import pygame

from kart import folders
from kart.ui import theme
from kart.ui.widgets.box import Box
from kart.ui.widgets.screen import Screen


class TextField:
    """Made when a field is clicked, and closed when the editing ends."""

    def __init__(self, screen: Screen, box: Box, text: str, longest: int) -> None:
        # It takes a fifth of a second to import, and many runs never type.
        import pygame_gui

        self._screen = screen
        with warnings.catch_warnings():
            # It warns of fonts that it loads late, and of its own use of deprecated calls.
            warnings.simplefilter("ignore")
            self._manager = pygame_gui.UIManager(screen.surface.size, _look(screen.scale))
            self._entry = pygame_gui.elements.UITextEntryLine(screen.pixels(box), self._manager)
        self._entry.set_text_length_limit(longest)
        self._entry.set_text("".join(c if c.isprintable() else " " for c in text))
        self._entry.focus()
        self._entry.select_range = [0, len(text)]
        pygame.key.start_text_input()

    @property
    def text(self) -> str:
        return self._entry.get_text()

    def is_left_by(self, event: pygame.Event) -> bool:
        """Whether the event is a click somewhere else."""
        return event.type == pygame.MOUSEBUTTONDOWN and not self._entry.rect.collidepoint(event.pos)

    def handle(self, event: pygame.Event) -> None:
        self._manager.process_events(event)

    def update(self, seconds: float) -> None:
        self._manager.update(seconds)

    def draw(self) -> None:
        self._manager.draw_ui(self._screen.surface)

    def close(self) -> None:
        self._entry.kill()


def _look(scale: float) -> dict[str, object]:
    font = {
        "name": "inter",
        "size": str(round(theme.BODY.size * scale)),
        "regular_path": str(folders.ASSETS / "fonts" / f"Inter-{theme.BODY.weight}.otf"),
    }
    colours = {
        "dark_bg": theme.BACKGROUND,
        "normal_text": theme.TEXT,
        "text_cursor": theme.TEXT,
        "selected_bg": theme.ACCENT,
        "selected_text": theme.WHITE,
        "normal_border": theme.ACCENT,
    }
    shape = {
        "shape": "rounded_rectangle",
        "shape_corner_radius": str(round(theme.CORNER * scale)),
        "border_width": str(round(theme.HAIR * scale)),
        "shadow_width": "0",
        "padding": f"{round(theme.TIGHT * scale)},0",
    }
    return {"text_entry_line": {"font": font, "colours": colours, "misc": shape}}
