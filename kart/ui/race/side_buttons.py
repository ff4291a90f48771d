"""The buttons below the log: the last flick, hints, the bots' pace and the menu."""

from kart.language import _
from kart.telling.race.results import last_flick
from kart.telling.race.script import RaceViewer
from kart.ui import theme
from kart.ui.play.panels import pace_commands
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.screen import Screen


def draw_side_buttons(screen: Screen, box: Box, viewer: RaceViewer, others: list[Command]) -> Box:
    """Returns the room that is left above."""
    for commands in (
        [*_hint(viewer), *others],
        pace_commands(viewer),
        _last_flick(viewer),
    ):
        if commands:
            row, box = box.cut_bottom(theme.SIDE_BUTTON, theme.TIGHT)
            draw_commands(screen, row, commands)
    return box


def _hint(viewer: RaceViewer) -> list[Command]:
    hint = Command(
        "hint",
        _("Hint"),
        viewer.ask_for_a_hint,
        keys=["h"],
        tip=_("See what the ace would do now."),
        objection="" if viewer.mover else _("Wait until it is your move."),
        lit=viewer.hint is not None,
    )
    return [hint] if viewer.latest.offers_hints and viewer.humans else []


def _last_flick(viewer: RaceViewer) -> list[Command]:
    rerun = Command(
        "rerun",
        _("Replay flick"),
        lambda: viewer.rerun(last_flick(viewer)),
        keys=["r"],
        tip=_("Watch the last flick again, in slow motion."),
        objection="" if last_flick(viewer) else _("Nobody has flicked yet."),
        lit=viewer.rerunning,
    )
    # The button must not give the finish away before the kart gets there.
    finishing = viewer.latest.view.state.over
    take_back = Command(
        "take_back",
        _("Take back"),
        viewer.take_back,
        keys=["backspace"],
        tip=_("Undo your last flick, and all that followed it."),
        objection="" if viewer.may_take_back or finishing else _("You haven’t flicked yet."),
    )
    return [rerun, take_back] if viewer.latest.offers_take_backs and not viewer.over else [rerun]
