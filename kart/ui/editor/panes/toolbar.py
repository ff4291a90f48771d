"""The few tools that are always on show, and the drawer that holds the rest."""

import math
from collections.abc import Sequence
from functools import partial

from kart import theme
from kart.editor.edits.drafts import has_road
from kart.language import _
from kart.ui.editor.state import EditorState
from kart.ui.editor.tools.tools import EditorTool, tools
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.controls import Command, button
from kart.ui.widgets.screen import Screen

_ROW, _DRAWER_BUTTON = 68.0, 100.0
_DRAWER_COLUMNS = 3


class Toolbar:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._open = False

    def draw(self, screen: Screen, box: Box) -> None:
        """A tool from the drawer stays in the bar while it is in hand."""
        state, every = self._state, tools().values()
        for tool in every:
            screen.shortcut(f"key:{tool.name}", partial(self._take, tool), [tool.key])
        offered = [t for t in every if has_road(state.document.track) or not t.needs_a_road]
        shown = [self._command(tool) for tool in offered if tool.at_hand]
        more = Command(
            "tool:more", _("More"), self._toggle, (), _("The other tools."), lit=self._open
        )
        held = [self._command(t) for t in every if t.name == state.tool and not t.at_hand]
        shown += [*held, more]
        rows = box.rows(len(shown), theme.TIGHT, min(_ROW, box.height / len(shown) - theme.TIGHT))
        rows[-1] = box.cut_bottom(rows[-1].height)[0]
        if self._open:
            screen.hotspot("drawer:close", screen.box, self._toggle, ["escape"])
        for command, row in zip(shown, rows, strict=True):
            _draw_tool(screen, row, command)
        if self._open:
            drawn = [self._command(tool) for tool in offered if not tool.at_hand]
            _draw_drawer(screen, rows[-1], drawn)

    def _command(self, tool: EditorTool) -> Command:
        tip, lit = f"{tool.instruction} · {keys.key_label(tool.key)}", tool.name == self._state.tool
        return Command(f"tool:{tool.name}", tool.label, partial(self._take, tool), (), tip, lit=lit)

    def _take(self, tool: EditorTool) -> None:
        """Only Select shows the selection, and what can't be seen must not be deleted."""
        self._state.tool, self._open = tool.name, False
        if tool.name != "select":
            self._state.document.select(frozenset())

    def _toggle(self) -> None:
        self._open = not self._open


def _draw_drawer(screen: Screen, beside: Box, commands: Sequence[Command]) -> None:
    count = math.ceil(len(commands) / _DRAWER_COLUMNS)
    width = span(_DRAWER_COLUMNS, _DRAWER_BUTTON, theme.TIGHT)
    height = span(count, _ROW, theme.TIGHT)
    box = Box(beside.right + 2 * theme.GAP, beside.centre[1] - height / 2, width, height)
    box = box.inside(screen.box.inset(theme.PAD + theme.GAP))
    screen.paper(box.inset(-theme.GAP, -theme.GAP - 2).moved(0, 2), theme.ROW)
    rows = box.rows(count, theme.TIGHT, _ROW)
    cells = (cell for row in rows for cell in row.columns(_DRAWER_COLUMNS, theme.TIGHT))
    for command, cell in zip(commands, cells, strict=False):
        _draw_tool(screen, cell, command)


def _draw_tool(screen: Screen, box: Box, command: Command) -> None:
    button(screen, command.name, box, "", command.action, lit=command.lit)
    words, icon = box.inset(theme.TIGHT, theme.GAP).cut_bottom(theme.CAPTION.line, 1)
    screen.art(f"tools/{command.name.removeprefix('tool:')}", icon)
    ink = theme.WHITE if command.lit else theme.TEXT
    screen.text(command.label, words, theme.CAPTION, "centre", ink)
    screen.explain(command.name, command.tip)
