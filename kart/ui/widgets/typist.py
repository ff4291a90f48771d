"""What keys, clicks and input methods do to text, in a field as in a box of several lines."""

import contextlib
import time
from collections.abc import Callable

import pygame

from kart.ui.widgets import keys
from kart.ui.widgets.text_buffer import TextBuffer

TEXT_EVENTS = (pygame.TEXTINPUT, pygame.TEXTEDITING)

_DOUBLE_CLICK = 0.4
_OTHER_NAMES = {"shift+delete": "ctrl+x", "shift+insert": "ctrl+v", "ctrl+insert": "ctrl+c"}
_WITH_OPTION = {
    pygame.K_LEFT: "ctrl+left",
    pygame.K_RIGHT: "ctrl+right",
    pygame.K_BACKSPACE: "ctrl+backspace",
}
_WITH_COMMAND = {pygame.K_LEFT: "home", pygame.K_RIGHT: "end"}
_MIRRORED = {"left": "right", "right": "left", "ctrl+left": "ctrl+right", "ctrl+right": "ctrl+left"}


class Typist:
    def __init__(self, buffer: TextBuffer, tidy: Callable[[str], str]) -> None:
        """All that is typed or pasted goes through `tidy`."""
        self.buffer, self._tidy = buffer, tidy
        self.composing = ""
        """What an input method has put together so far. The keys are its own until it is done."""
        self._dragging = False
        self._clicked = (0.0, -1)

    def shown(self) -> TextBuffer:
        """With what is being composed, which ends at the cursor."""
        if not self.composing:
            return self.buffer
        shown = TextBuffer(self.buffer.text)
        shown.anchor, shown.cursor = self.buffer.span
        shown.insert(self.composing)
        return shown

    def handle(
        self, event: pygame.Event, pointed_at: Callable[[], int], right_to_left: bool = False
    ) -> bool:
        """`pointed_at` gives the index under the pointer. False for an event of no use here."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(pointed_at())
        elif event.type == pygame.MOUSEMOTION and self._dragging and event.buttons[0]:
            self.buffer.go(pointed_at(), selecting=True)
        elif event.type in TEXT_EVENTS:
            self._write(event)
        elif event.type == pygame.KEYDOWN:
            self._press(event, right_to_left)
        else:
            self._dragging &= event.type != pygame.MOUSEBUTTONUP
            return False
        return True

    def stop_composing(self) -> None:
        if self.composing:
            self.composing = ""
            # Only this makes the input method forget it too.
            pygame.key.stop_text_input()
            pygame.key.start_text_input()

    def _write(self, event: pygame.Event) -> None:
        text = self._tidy(event.text)
        self.composing = text if event.type == pygame.TEXTEDITING else ""
        if text and not self.composing:
            self.buffer.insert(text)

    def _click(self, index: int) -> None:
        self.stop_composing()
        self.buffer.go(index, selecting=bool(pygame.key.get_mods() & pygame.KMOD_SHIFT))
        twice = index == self._clicked[1] and time.monotonic() - self._clicked[0] < _DOUBLE_CLICK
        if twice:
            self.buffer.select_word()
        self._dragging, self._clicked = not twice, (time.monotonic(), index)

    def _press(self, event: pygame.Event, right_to_left: bool) -> None:
        if self.composing:
            return
        buffer, selecting = self.buffer, bool(event.mod & pygame.KMOD_SHIFT)
        key = _name_of(event)
        key = _OTHER_NAMES.get("shift+" * selecting + key, key)
        key = _MIRRORED.get(key, key) if right_to_left else key
        if key in ("left", "right") and buffer.selected and not selecting:
            buffer.go(buffer.span[key == "right"])
        elif (target := self._target(key)) is not None:
            buffer.go(target, selecting)
        elif key.endswith(("backspace", "delete")):
            way = key.replace("backspace", "left").replace("delete", "right")
            buffer.erase_to(self._target(way) or 0)
        elif key == "ctrl+a":
            buffer.select_all()
        else:
            with contextlib.suppress(pygame.error, ValueError):
                self._use_the_clipboard(key)

    def _use_the_clipboard(self, key: str) -> None:
        if key in ("ctrl+c", "ctrl+x") and self.buffer.selected:
            pygame.scrap.put_text(self.buffer.selected)
        if key == "ctrl+x":
            self.buffer.insert("")
        elif key == "ctrl+v" and (text := self._tidy(pygame.scrap.get_text())):
            self.buffer.insert(text)

    def _target(self, key: str) -> int | None:
        buffer = self.buffer
        match key:
            case "left" | "right":
                return buffer.letter_edge(forwards=key == "right")
            case "ctrl+left" | "ctrl+right":
                return buffer.word_edge(forwards=key == "ctrl+right")
            case "home" | "end":
                return buffer.line_start if key == "home" else buffer.line_end
            case "ctrl+home" | "ctrl+end":
                return 0 if key == "ctrl+home" else len(buffer.text)
        return None


def _name_of(event: pygame.Event) -> str:
    """Without Shift. On a Mac, Option and Command have their own ways of moving through text."""
    if event.mod & pygame.KMOD_ALT:
        return _WITH_OPTION.get(event.key, "")
    if event.mod & pygame.KMOD_GUI and event.key in _WITH_COMMAND:
        return _WITH_COMMAND[event.key]
    return keys.name_of(event).replace("shift+", "")
