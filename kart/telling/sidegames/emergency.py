"""The script of The Emergency! Game."""

from collections.abc import Iterator

from kart.language import _, ngettext
from kart.sidegames.emergency import state as events
from kart.sidegames.emergency.rules import EMERGENCY, MISSIONS, SPIN_AGAIN
from kart.sidegames.emergency.state import HOSPITAL, Event, Player, State
from kart.telling.script import Cue, LogLine, Name
from kart.telling.sidegames.script import SideScript
from kart.track.model.pieces import Colour

_SECONDS_A_SPACE = 0.13
_SHOWN: dict[type, tuple[float, str]] = {
    events.Spun: (0.9, "tick"),
    events.Drove: (2 * _SECONDS_A_SPACE, "steer"),
    events.Drew: (1.0, "card"),
    events.Attended: (0.9, "bonus"),
    events.Completed: (1.2, "lap"),
    events.HandedOver: (0.9, "card"),
}
_TICKS = (0.1, 0.17, 0.23, 0.29, 0.35, 0.42, 0.5, 0.62)


class EmergencyScript(SideScript[State, Event]):
    game = EMERGENCY
    highlighted = (events.Drew, events.Attended, events.Completed)
    shown = _SHOWN

    def title(self, plan: object = None) -> str:
        return _("The Emergency! Game")

    def blurb(self) -> str:
        return _(
            "For two to four. Take a call, spin, and find the quickest way across town. The first "
            "to complete three missions wins."
        )

    def kinds_of_highlight(self) -> list[str]:
        return [_("cards"), _("arrivals"), _("missions")]

    def duration(self, event: Event) -> float:
        spaces = len(event.route) if isinstance(event, events.Drove) else 0
        return super().duration(event) + spaces * _SECONDS_A_SPACE

    def cues(self, state: State, event: Event) -> Iterator[Cue]:
        if isinstance(event, events.Spun):
            yield from (Cue(time, "tick") for time in _TICKS)
        else:
            yield from super().cues(state, event)

    def score(self, state: State, colour: Colour) -> tuple[str, str]:
        player = state.players[colour]
        done = _("{done} of {all} done").format(done=len(player.completed), all=MISSIONS)
        if player.call is None:
            return done, _("finished") if colour in state.winners else _("no call")
        return done, _next_stop(state, player)

    def lines(self, state: State, event: Event, name: Name) -> Iterator[LogLine]:
        more: dict[str, object] = {}
        match event:
            case events.Spun(count=count):
                again = _("{name} spun {count}, and spins again") * (
                    count in SPIN_AGAIN and state.round > 0
                )
                text, more = again or _("{name} spun {count}"), {"count": count}
            case events.Drew(card=card) if card != HOSPITAL:
                text = _("A call for {name}: {place}")
                more = {"place": _(state.city.calls[card].where)}
            case events.Drew(extra=extra):
                text = (
                    _("{name} drew an extra Hospital card")
                    if extra
                    else _("{name} drew a Hospital card")
                )
            case events.Drove(route=route) if route[-1] in state.roads.stop_signs:
                text = _("{name} halts at a stop sign")
            case events.Drove(route=route):
                text = ngettext(
                    "{name} drove {count} space", "{name} drove {count} spaces", len(route)
                )
                more = {"count": len(route)}
            case events.Attended():
                text = _("{name} reached the emergency")
            case events.Completed():
                text = _("{name} completed a mission!")
            case events.HandedOver(target=target) if target:
                text = _("{name} handed {other} a Hospital card")
                more = {"other": name(target)}
            case _:
                yield from super().lines(state, event, name)
                return
        yield LogLine(event.colour, text.format(name=name(event.colour), **more))


def _next_stop(state: State, player: Player) -> str:
    if player.call is not None and not player.attended:
        return _(state.city.calls[player.call].where)
    return _("Hospital") if player.bound else _("Headquarters")


EMERGENCY_SCRIPT = EmergencyScript()
