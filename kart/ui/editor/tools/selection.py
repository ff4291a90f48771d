"""The commands that work on what is selected."""

from collections.abc import Callable
from functools import partial

from kart.editor.edits import arranging, edits, parts, picking
from kart.editor.edits.edits import Edited
from kart.editor.edits.sliding import slid
from kart.language import _
from kart.track.geometry.pose import Point
from kart.ui.editor.state import GRID, TURN, EditorState
from kart.ui.widgets.controls import Command
from kart.ui.widgets.screen import Screen

_BESIDE = (3 * GRID, 3 * GRID)
_GROWTH = 1.1
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_PAN = 80
"""Units by which an arrow moves the view."""
_copied: list[Edited] = []
"""The last copy. It outlasts its document, to be pasted into another."""


def selection_commands(state: EditorState, pointer: Point | None) -> list[list[Command]]:
    """In rows. Only those that can be used."""
    selection = state.document.selection

    def command(
        name: str, label: str, tip: str, keys: list[str], action: Callable[[], object]
    ) -> Command:
        return Command(name, label, action, keys, tip)

    duplicate = partial(
        state.do, lambda track: slid(*edits.paste(track, track, selection, _BESIDE))
    )
    delete = partial(state.do, lambda track: edits.delete(track, selection))
    paste = Command(
        "paste",
        _("Paste"),
        partial(_paste, state, pointer),
        ["ctrl+v"],
        _("Put down what was copied, under the pointer."),
    )
    pasting = [[paste]] if _copied else []
    if not selection:
        return pasting
    if any(parts.is_locked(state.document.track, ref) for ref in selection):
        unlock = partial(state.do, lambda track: arranging.lock(track, selection, False))
        return [
            *pasting,
            [command("lock", _("Unlock"), _("Let it be changed again."), ["ctrl+l"], unlock)],
        ]
    return [
        *pasting,
        _arranging(state),
        [
            command("turn:left", "↺", _("Turn to the left."), ["q"], partial(_turn, state, -TURN)),
            command("turn:right", "↻", _("Turn to the right."), ["e"], partial(_turn, state, TURN)),
            command(
                "smaller",
                _("Smaller"),
                _("Make it smaller."),
                ["z"],
                partial(_scale, state, 1 / _GROWTH),
            ),
            command(
                "larger", _("Larger"), _("Make it larger."), ["x"], partial(_scale, state, _GROWTH)
            ),
        ],
        [
            command(
                "duplicate", _("Duplicate"), _("Make another beside it."), ["ctrl+d"], duplicate
            ),
            command(
                "copy",
                _("Copy"),
                _("Copy it, to paste here or in another track."),
                ["ctrl+c"],
                partial(_copy, state),
            ),
            command("delete", _("Delete"), _("Take it away."), ["delete", "backspace"], delete),
        ],
    ]


def _arranging(state: EditorState) -> list[Command]:
    selection = state.document.selection
    props = arranging.props_in(state.document.track, selection)
    commands = [
        Command("mirror", _("Mirror"), partial(_mirror, state), ["m"], _("Swap left and right."))
    ]
    if props:
        lock = partial(state.do, lambda track: arranging.lock(track, selection, True))
        commands.append(
            Command("lock", _("Lock"), lock, ["ctrl+l"], _("Keep it from being moved."))
        )
    if props and props[0].group and all(prop.group == props[0].group for prop in props):
        part = partial(state.do, lambda track: arranging.ungroup(track, selection))
        commands.append(
            Command("group", _("Ungroup"), part, ["ctrl+g"], _("Let them go one by one."))
        )
    elif props[1:]:
        join = partial(state.do, lambda track: arranging.group(track, selection))
        commands.append(Command("group", _("Group"), join, ["ctrl+g"], _("Move them as one.")))
    return commands


def declare_keys(screen: Screen, state: EditorState) -> None:
    """Those that have no button."""
    document = state.document
    everything = frozenset(
        r for r in parts.wholes(document.track) if not parts.is_locked(document.track, r)
    )
    screen.shortcut("select_all", partial(document.select, everything), ["ctrl+a"])
    screen.shortcut("cut", partial(_cut, state), ["ctrl+x"])
    for key, way in _ARROWS.items():
        screen.shortcut(f"nudge:{key}", partial(_nudge, state, way, 1), [key])
        screen.shortcut(f"shove:{key}", partial(_nudge, state, way, GRID), [f"shift+{key}"])


def _centre(state: EditorState) -> Point:
    track, selection = state.document.track, state.document.selection
    points = {point for ref in selection for point in parts.points_at(track, ref)}
    left, top, right, bottom = picking.bounds_of(track, selection)
    return points.pop() if len(points) == 1 else ((left + right) / 2, (top + bottom) / 2)


def _turn(state: EditorState, degrees: float) -> None:
    selection = state.document.selection
    state.do(lambda track: slid(edits.rotate(track, selection, _centre(state), degrees), selection))


def _mirror(state: EditorState) -> None:
    selection, x = state.document.selection, _centre(state)[0]
    state.do(lambda track: slid(arranging.mirror(track, selection, x), selection))


def _scale(state: EditorState, factor: float) -> None:
    selection = state.document.selection
    state.do(lambda track: slid(edits.scale(track, selection, _centre(state), factor), selection))


def _nudge(state: EditorState, way: Point, step: float) -> None:
    """With nothing selected, the view moves."""
    if selection := state.document.selection:
        by = (way[0] * step, way[1] * step)
        state.do(lambda track: slid(edits.move(track, selection, by), selection), run="nudge")
    else:
        pixels = _PAN * state.view.density
        state.view.pan((-way[0] * pixels, -way[1] * pixels))


def _copy(state: EditorState) -> None:
    _copied[:] = [(state.document.track, state.document.selection)]


def _cut(state: EditorState) -> None:
    if selection := state.document.selection:
        _copy(state)
        state.do(lambda track: edits.delete(track, selection))


def _paste(state: EditorState, pointer: Point | None) -> None:
    [(source, copied)] = _copied
    left, top, right, bottom = picking.bounds_of(source, copied)
    by = (pointer[0] - (left + right) / 2, pointer[1] - (top + bottom) / 2) if pointer else _BESIDE
    if state.do(lambda track: slid(*edits.paste(track, source, copied, state.snapped(by)))):
        state.tool = "select"
