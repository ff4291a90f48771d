"""Several lines of text, with a cursor and a selection."""

import re

_WORD = re.compile(r"[\w.-]+|\s+|.")


class TextBuffer:
    def __init__(self) -> None:
        self.text = ""
        self.cursor = self.anchor = 0
        """Indices into the text. What lies between them is selected."""

    @property
    def span(self) -> tuple[int, int]:
        return min(self.cursor, self.anchor), max(self.cursor, self.anchor)

    @property
    def selected(self) -> str:
        return self.text[slice(*self.span)]

    @property
    def line(self) -> int:
        """The cursor's, counted from 0."""
        return self.text.count("\n", 0, self.cursor)

    @property
    def line_start(self) -> int:
        return self.text.rfind("\n", 0, self.cursor) + 1

    @property
    def line_end(self) -> int:
        return (self.text + "\n").index("\n", self.cursor)

    def replace_all(self, text: str) -> None:
        """The cursor stays, unless the text before it has changed."""
        if text != self.text:
            pairs = enumerate(zip(text, self.text[: self.cursor], strict=False))
            self.go(next((i for i, (new, old) in pairs if new != old), min(self.cursor, len(text))))
        self.text = text

    def go(self, index: int, selecting: bool = False) -> None:
        self.cursor = max(0, min(len(self.text), index))
        self.anchor = self.anchor if selecting else self.cursor

    def word_edge(self, forwards: bool) -> int:
        rest = self.text[self.cursor :] if forwards else self.text[: self.cursor][::-1]
        word = _WORD.match(rest)
        return self.cursor + (1 if forwards else -1) * (word.end() if word else 0)

    def select_word(self) -> None:
        for word in _WORD.finditer(self.text, self.line_start, self.line_end):
            if word.start() <= self.cursor < word.end():
                self.anchor, self.cursor = word.span()
                return

    def insert(self, text: str) -> None:
        first, last = self.span
        self.text = self.text[:first] + text + self.text[last:]
        self.go(first + len(text))

    def erase_to(self, index: int) -> None:
        """What is selected, if anything is."""
        if not self.selected:
            self.go(index, selecting=True)
        self.insert("")

    def break_line(self) -> None:
        before = self.text[self.line_start : self.span[0]]
        indent = len(before) - len(before.lstrip(" ")) + 2 * before.endswith(("[", "{"))
        self.insert("\n" + " " * indent)
