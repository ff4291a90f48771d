"""The buttons below the log: the last flick, hints, the bots' pace and the menu."""

from kart.language import _
from kart.ui import theme
from kart.ui.play.panels import pace_commands
from kart.ui.race.hints import Hints
from kart.ui.race.session import RaceSession
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_commands
from kart.ui.widgets.screen import Screen


def draw_side_buttons(
    screen: Screen, box: Box, session: RaceSession, hints: Hints, others: list[Command]
) -> Box:
    """Returns the room that is left above."""
    for commands in (
        [*_hint(session, hints), *others],
        pace_commands(session),
        _last_flick(session),
    ):
        if commands:
            row, box = box.cut_bottom(theme.SIDE_BUTTON, theme.TIGHT)
            draw_commands(screen, row, commands)
    return box


def _hint(session: RaceSession, hints: Hints) -> list[Command]:
    view = session.mover

    def ask() -> None:
        if view:
            session.note_aid()
            hints.ask(view)

    hint = Command(
        "hint",
        _("Hint"),
        ask,
        keys=["h"],
        tip=_("See what the ace would do now."),
        objection="" if view else _("Wait until it is your move."),
        lit=bool(hints.words),
    )
    return [hint] if session.plan.allows_hints and session.humans else []


def _last_flick(session: RaceSession) -> list[Command]:
    rerun = Command(
        "rerun",
        _("Replay flick"),
        session.rerun,
        keys=["r"],
        tip=_("Watch the last flick again, in slow motion."),
        objection="" if session.last_flick() else _("Nobody has flicked yet."),
        lit=session.rerunning,
    )
    take_back = Command(
        "take_back",
        _("Take back"),
        session.take_back,
        keys=["backspace"],
        tip=_("Undo your last flick, and all that followed it."),
        objection=_("You haven’t flicked yet.") if session.flick_to_take_back() is None else "",
    )
    return [rerun, take_back] if session.offers_take_back else [rerun]
