"""The commands that work on what is selected."""

from collections.abc import Callable
from functools import partial

from kart.editor.edits import arranging, edits, parts, picking
from kart.editor.edits.edits import Edited
from kart.editor.edits.parts import Selection
from kart.editor.edits.sliding import slid
from kart.language import _
from kart.track.geometry.pose import Point
from kart.track.model.track import Track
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
    track, selection = state.document.track, state.document.selection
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
    if any(parts.is_locked(track, ref) for ref in selection):
        unlock, tip = partial(_apply, state, arranging.lock, False), _("Let it be changed again.")
        return [*pasting, [Command("lock", _("Unlock"), unlock, ["ctrl+l"], tip)]]
    return [*pasting, _arranging(state), _shaping(state), _copying(state)]


def _arranging(state: EditorState) -> list[Command]:
    props = arranging.props_in(state.document.track, state.document.selection)
    commands = [
        Command("mirror", _("Mirror"), partial(_mirror, state), ["m"], _("Swap left and right."))
    ]
    if props:
        lock, tip = partial(_apply, state, arranging.lock, True), _("Keep it from being moved.")
        commands.append(Command("lock", _("Lock"), lock, ["ctrl+l"], tip))
    if props and props[0].group and all(prop.group == props[0].group for prop in props):
        part, tip = partial(_apply, state, arranging.ungroup), _("Let them go one by one.")
        commands.append(Command("group", _("Ungroup"), part, ["ctrl+g"], tip))
    elif props[1:]:
        join, tip = partial(_apply, state, arranging.group), _("Move them as one.")
        commands.append(Command("group", _("Group"), join, ["ctrl+g"], tip))
    return commands


def _shaping(state: EditorState) -> list[Command]:
    turn = partial(_about_the_centre, state, edits.rotate)
    scale = partial(_about_the_centre, state, edits.scale)
    return [
        Command("turn:left", "↺", partial(turn, -TURN), ["q"], _("Turn to the left.")),
        Command("turn:right", "↻", partial(turn, TURN), ["e"], _("Turn to the right.")),
        Command("smaller", _("Smaller"), partial(scale, 1 / _GROWTH), ["z"], _("Make it smaller.")),
        Command("larger", _("Larger"), partial(scale, _GROWTH), ["x"], _("Make it larger.")),
    ]


def _copying(state: EditorState) -> list[Command]:
    duplicate, delete = partial(_duplicate, state), partial(_apply, state, edits.delete)
    copy, tip = partial(_copy, state), _("Copy it, to paste here or in another track.")
    return [
        Command("duplicate", _("Duplicate"), duplicate, ["ctrl+d"], _("Make another beside it.")),
        Command("copy", _("Copy"), copy, ["ctrl+c"], tip),
        Command("delete", _("Delete"), delete, ["delete", "backspace"], _("Take it away.")),
    ]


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


def _apply(state: EditorState, edit: Callable[..., Track | Edited], *values: object) -> None:
    """An edit that takes the track, the selection and those values."""
    state.do(lambda track: edit(track, state.document.selection, *values))


def _about_the_centre(
    state: EditorState, edit: Callable[[Track, Selection, Point, float], Track], amount: float
) -> None:
    selection = state.document.selection
    state.do(lambda track: slid(edit(track, selection, _centre(state), amount), selection))


def _mirror(state: EditorState) -> None:
    selection, x = state.document.selection, _centre(state)[0]
    state.do(lambda track: slid(arranging.mirror(track, selection, x), selection))


def _duplicate(state: EditorState) -> None:
    state.do(lambda track: slid(*edits.paste(track, track, state.document.selection, _BESIDE)))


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
    if state.document.selection:
        _copy(state)
        _apply(state, edits.delete)


def _paste(state: EditorState, pointer: Point | None) -> None:
    [(source, copied)] = _copied
    left, top, right, bottom = picking.bounds_of(source, copied)
    by = (pointer[0] - (left + right) / 2, pointer[1] - (top + bottom) / 2) if pointer else _BESIDE
    if state.do(lambda track: slid(*edits.paste(track, source, copied, state.snapped(by)))):
        state.tool = "select"
