"""The one thing that is most worth saying in the bubble."""

from itertools import islice, takewhile
from typing import NamedTuple

from kart.language import _
from kart.rules import events
from kart.rules.actions import Flick, Reverse
from kart.rules.pending import OwedDiscard
from kart.rules.view import View, seems_stuck
from kart.telling import names
from kart.telling.race import log, words
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.advice import hint_in_words
from kart.telling.race.seat.hot_seat import HotSeat
from kart.telling.race.seat.questions import question_for
from kart.track.model.pieces import Colour
from kart.ui.preferences import PREFERENCES, Gesture
from kart.ui.race.hud.captions import happening
from kart.ui.race.kart_controls import KartControls
from kart.ui.race.tools.flicking import FlickTool
from kart.ui.widgets.bindings import with_keys
from kart.ui.widgets.gamepad import GAMEPAD

_MOST_NEWS = 3
_LEARNT = 2
"""Flicks in a race after which a player is no longer told how to make one."""


class Remark(NamedTuple):
    text: str
    warns: bool = False
    art: str = ""


def remark_for(
    viewer: RaceViewer, controls: KartControls, hot_seat: HotSeat, notice: str, waiting: str
) -> Remark:
    """`notice` is the window's, and `waiting` says which guest is awaited."""
    if warning := controls.notice or notice:
        return Remark(warning, warns=True)
    if said := hint_in_words(viewer.hint, PREFERENCES.gesture is Gesture.SWIPE) or waiting:
        return Remark(said)
    if (view := viewer.mover) is None or view.colour is None:
        return Remark(happening(viewer.moment, viewer.name))
    if hot_seat.is_secret(view):
        return Remark(_("Everyone else, look away. A card’s number is your action points."))
    if controls.tool is None and (question := question_for(view, viewer.name(view.colour))):
        is_known = view.state.prompt is None and view.state.round > 1
        was_hit = isinstance(prompt := view.state.prompt, OwedDiscard) and prompt.hit
        news = _news(viewer, view.colour) if is_known or was_hit else ""
        return Remark(news if is_known else f"{news}\n{question.text}".strip())
    return Remark(
        names.capitalised(_while_driving(viewer, view, view.colour, controls) or " ").strip()
    )


def has_room_for_a_tip(viewer: RaceViewer, controls: KartControls) -> bool:
    """Whether the mover is only being offered something, or has the usual flick in hand."""
    view, tool = viewer.mover, controls.tool
    if view is None or view.colour is None or controls.notice or viewer.hint:
        return False
    if view.state.prompt:
        return True
    is_idle = tool is not None and tool.kind is Flick and not tool.under_way
    return is_idle and _flicks_of(viewer, view.colour) > 0 and not words.wrong_way(view)


def _while_driving(viewer: RaceViewer, view: View, colour: Colour, controls: KartControls) -> str:
    tool = controls.tool
    if tool and not isinstance(tool, FlickTool):
        by_pad = _("point with the stick, then press {go}. B cancels.")
        by_keys = tool.instruction + " " + with_keys(_("Or: {aim_left} {aim_right}, then {go}."))
        return with_keys(by_pad) if GAMEPAD.in_use else by_keys
    is_new = _flicks_of(viewer, colour) < _LEARNT
    if isinstance(tool, FlickTool) and tool.under_way:
        is_typed = tool.by_keys and not GAMEPAD.in_use
        return tool.instruction if is_new or is_typed or tool.needs_explaining else ""
    if seems_stuck(view):
        return _("Stuck? “Rescue my kart” is in the menu: press Esc.")
    is_reversing = tool is not None and tool.kind is Reverse
    if not is_reversing and (said := words.passing_chance(view) or words.wrong_way(view)):
        return said
    if tool is None:
        return words.task(view)
    is_usual = tool.kind is Flick and view.options[Flick].cost > 0
    return (_news(viewer, colour) or tool.instruction * is_new) if is_usual else tool.instruction


def _news(viewer: RaceViewer, colour: Colour) -> str:
    """What was done to that player since their last turn. A lone one was told at their card."""
    history = viewer.playback.history
    if len(viewer.humans) == 1:
        since = takewhile(lambda shown: not _chose(shown[1], colour), reversed(history))
        history = list(since)[::-1]
    news = log.news_for(colour, history, viewer.name)
    return "\n".join(reversed(news[:_MOST_NEWS]))


def _chose(event: events.Event, colour: Colour) -> bool:
    return isinstance(event, events.CardChosen) and event.colour == colour


def _flicks_of(viewer: RaceViewer, colour: Colour) -> int:
    """Counting stops once they have learnt."""
    flicks = (e for _state, e in viewer.playback.history if isinstance(e, events.Flicked))
    return len(list(islice((each for each in flicks if each.colour == colour), _LEARNT)))
