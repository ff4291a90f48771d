"""The small buttons in the top corner, each shown only while it can be used."""

from kart.language import _
from kart.telling.race.script import RaceViewer
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.controls import Command


def aids_of(viewer: RaceViewer) -> list[Command]:
    take_back = Command(
        "take_back",
        _("Take back"),
        viewer.take_back,
        KeyCommand.TAKE_BACK.shortcuts,
        _("Undo your last flick, and all that followed it."),
        icon="icons/undo",
    )
    tip, keys = _("See what the ace would do now."), KeyCommand.HINT.shortcuts
    hint = Command("hint", _("Hint"), viewer.ask_for_a_hint, keys, tip, icon="icons/hint")
    aids = []
    # The button must not give the finish away by going before the kart gets there.
    finishing = viewer.latest.view.state.over and viewer.latest.offers_take_backs
    if (viewer.may_take_back or finishing) and not viewer.over:
        aids.append(take_back)
    if viewer.latest.offers_hints and viewer.mover:
        aids.append(hint)
    return aids
