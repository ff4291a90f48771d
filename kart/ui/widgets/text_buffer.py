"""Text with a cursor and a selection."""

import bisect
import re
import unicodedata

from kart.ui.draw.text.letters import cut_to, edges

_INDENT = "  "
_ONE_INDENT = re.compile(r"^(?:  ?|\t)", re.MULTILINE)
_LINE_START = re.compile(r"^(?=.)", re.MULTILINE)
_WORD = re.compile(r"[\w.-]+|\s+|.")
_CONTEXT = 200
"""Characters either side of an index that are looked at to find its letter or its word."""


class TextBuffer:
    def __init__(self, text: str = "", longest: int | None = None) -> None:
        self.text, self._longest = text, longest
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

    def letter_edge(self, forwards: bool) -> int:
        if forwards:
            return self._edges_around(self.cursor)[1]
        return self._edges_around(max(0, self.cursor - 1))[0]

    def word_edge(self, forwards: bool) -> int:
        if forwards:
            rest = self.text[self.cursor : self.cursor + _CONTEXT]
        else:
            rest = self.text[max(0, self.cursor - _CONTEXT) : self.cursor][::-1]
        word = _WORD.match(_with_marks_as_letters(rest))
        length = word.end() if word else 0
        if forwards:
            return self._edges_around(self.cursor + max(0, length - 1))[1]
        return self._edges_around(self.cursor - length)[0]

    def start_of_line(self, number: int) -> int:
        """Counted from 0."""
        return sum(map(len, self.text.split("\n")[:number])) + number

    def line_away(self, lines: int) -> int:
        """The index in the cursor's column, so many lines further down."""
        every = self.text.split("\n")
        number = max(0, min(len(every) - 1, self.line + lines))
        column = min(len(every[number]), self.cursor - self.line_start)
        return self._edges_around(self.start_of_line(number) + column)[0]

    def select_all(self) -> None:
        self.anchor, self.cursor = 0, len(self.text)

    def select_word(self) -> None:
        """At the end of a line, the word before."""
        start = self.line_start
        for word in _WORD.finditer(_with_marks_as_letters(self.text[start : self.line_end])):
            if start + word.end() > min(self.cursor, self.line_end - 1):
                self.anchor = self._edges_around(start + word.start())[0]
                self.cursor = self._edges_around(start + word.end() - 1)[1]
                return

    def insert(self, text: str) -> None:
        """As much of it as there is room for."""
        first, last = self.span
        if self._longest is not None:
            text = cut_to(text, max(0, self._longest - len(self.text) + last - first))
        self.text = self.text[:first] + text + self.text[last:]
        self.go(first + len(text))

    def erase_to(self, index: int) -> None:
        """What is selected, if anything is."""
        if not self.selected:
            self.go(index, selecting=True)
        self.insert("")

    def break_line(self) -> None:
        """Between two brackets, the closing one gets a line of its own."""
        before, after = self.text[self.line_start : self.span[0]], self.text[self.span[1] :][:1]
        margin = "\n" + " " * (len(before) - len(before.lstrip(" ")))
        opens = before.endswith(("[", "{"))
        closing = margin * (opens and after in ("]", "}"))
        self.insert(margin + _INDENT * opens + closing)
        self.go(self.cursor - len(closing))

    def indent(self) -> None:
        """The selected lines, or else at the cursor."""
        if self.selected:
            self._change_the_margin(_LINE_START, _INDENT)
        else:
            self.insert(_INDENT)

    def outdent(self) -> None:
        self._change_the_margin(_ONE_INDENT, "")

    def _change_the_margin(self, old: re.Pattern[str], new: str) -> None:
        """A line at whose very start the selection ends is not among its lines."""
        first, last = self.span
        start = self.text.rfind("\n", 0, first) + 1
        end = (self.text + "\n").index("\n", max(first, last - 1))
        margins = list(old.finditer(self.text, start, end))

        def moved(index: int) -> int:
            before = [margin for margin in margins if margin.start() < index]
            return index + sum(len(new) - min(m.end(), index) + m.start() for m in before)

        self.text = self.text[:start] + old.sub(new, self.text[start:end]) + self.text[end:]
        self.anchor, self.cursor = moved(self.anchor), moved(self.cursor)

    def _edges_around(self, index: int) -> tuple[int, int]:
        """Of the letter that the character at that index belongs to."""
        start = max(0, index - _CONTEXT)
        cuts = edges(self.text[start : index + _CONTEXT])
        after = bisect.bisect(cuts, index - start)
        return start + cuts[after - 1], start + cuts[min(after, len(cuts) - 1)]


def _with_marks_as_letters(text: str) -> str:
    """To `re`, an accent or a vowel sign would end a word."""
    return "".join("a" if unicodedata.category(c).startswith("M") else c for c in text)
