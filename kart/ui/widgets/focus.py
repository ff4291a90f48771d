"""Which control the keyboard is on."""

from collections.abc import Mapping

from kart.ui.widgets.box import Box

_WAYS = {"left": -1, "right": 1, "up": -1j, "down": 1j}
_SIDEWAYS_COST = 3


class Focus:
    def __init__(self) -> None:
        self.name: str | None = None

    def forget(self) -> None:
        self.name = None

    def move(self, key: str, boxes: Mapping[str, Box]) -> None:
        """Tab goes in the order of drawing, and an arrow to the nearest control that way."""
        names = list(boxes)
        if not names or key not in ("tab", "shift+tab", *_WAYS):
            return
        if self.name is None or self.name not in boxes:
            self.name = names[-1 if key == "shift+tab" else 0]
        elif key in _WAYS:
            here = complex(*boxes[self.name].centre)
            seen = {name: (complex(*box.centre) - here) / _WAYS[key] for name, box in boxes.items()}
            ahead = {
                n: at.real + _SIDEWAYS_COST * abs(at.imag) for n, at in seen.items() if at.real > 1
            }
            self.name = min(ahead, key=ahead.__getitem__, default=self.name)
        else:
            self.name = names[(names.index(self.name) + (1 if key == "tab" else -1)) % len(names)]
