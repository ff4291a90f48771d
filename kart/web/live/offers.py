"""A seat's controls, as the buttons of a guest's page."""

from dataclasses import asdict, replace
from typing import Any

from kart.language import _
from kart.rules import actions
from kart.rules.actions import Action, Flick, Steer
from kart.rules.driving import CONE
from kart.rules.file_forms import CODEC
from kart.rules.pending import TokenOffer
from kart.rules.view import View
from kart.telling import names
from kart.telling.race import words
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.controls import Control, SeatControls
from kart.telling.race.seat.pointing import Aiming
from kart.telling.race.seat.questions import question_for
from kart.telling.race.table import aim, marks
from kart.track.geometry.pose import Pose, ahead
from kart.track.model.pieces import Colour
from kart.web.looks import marks_as_data

_DOWN_THE_ROAD = 150.0
_WAYS_A_SIDE = 6
"""Of the cone. A kart is wide enough to sweep all the table between two of them."""


def offers_to(viewer: RaceViewer, colour: Colour) -> dict[str, Any]:
    """The viewer is that of the guest's seat alone, and has shown all that it was told."""
    offered, player = SeatControls(viewer, colour), viewer.known_to(colour).players[colour]
    view = offered.view
    question = view and question_for(view, viewer.name(colour))
    driving = view and view.state.prompt is None and not question
    # A phone has room for only one way to turn the kart.
    useless = Steer if player.upside_down else actions.FourWheels
    # The card that was chosen stays on show.
    chosen = Control("chosen", actions.ChooseCard, str(player.chosen))
    groups = {
        "cards": [chosen] if isinstance(player.chosen, int) else offered.cards(),
        "answers": offered.answers(),
        "moves": [move for move in offered.moves() if driving and move.kind is not useless],
        "discards": offered.discards(),
        "bonus": offered.bonus_cards(),
        "abilities": [a if player.fou else replace(a, note=_("used")) for a in offered.abilities()],
        "menu": [offered.rescue()],
    }
    # Only this title says more than the status does.
    titled = view and isinstance(view.state.prompt, TokenOffer)
    return {"question": question and (" ".join(question) if titled else question.text)} | {
        name: [_button(view, colour, each) for each in group] for name, group in groups.items()
    }


def _button(view: View | None, colour: Colour, control: Control) -> dict[str, Any]:
    data = asdict(control) | {"kind": control.kind.tag, "action": CODEC.write(control.action)}
    return data | _how_to_aim(view, colour, control) if view and control.aiming else data


def _how_to_aim(view: View, colour: Colour, control: Control) -> dict[str, Any]:
    kind, kart = control.kind, view.poses[colour]
    option = view.options[kind]
    if issubclass(kind, Flick):
        line = replace(kart, heading=kart.heading + kind.straight_on)
        cone = marks_as_data(aim.cone(colour, line, strong=True))
        how = {"cone": CONE, "backwards": kind is actions.Reverse, "marks": cone}
        return how | {"dots": _dots(view, colour, line), "instruction": _how_to_flick(view, kind)}
    if option.area:
        area = marks_as_data(marks.lit_area(option.area.geometry))
        how = {"marks": area, "bounds": option.area.geometry.bounds}
        return how | {"instruction": _("Touch the lit area.")}
    if kind is actions.FourWheels:
        return {
            "start": ahead(kart.at, view.road_heading(), _DOWN_THE_ROAD),
            "instruction": _("Touch where the kart should face, then press “4 Wheels”."),
        }
    several = len(option.choices.get("target", ())) > 1
    instructions: dict[Aiming | None, str] = {
        Aiming.TURN: _("Touch where the kart should face."),
        Aiming.POINT: _("Touch where the missile should go."),
        Aiming.TARGET: _("Touch a kart to choose it.") if several else "",
    }
    return {"instruction": instructions[control.aiming]}


def _dots(view: View, colour: Colour, line: Pose) -> list[tuple[list[float], bool]]:
    """The runs across the cone, from left to right."""
    turns = (CONE * step / _WAYS_A_SIDE for step in range(-_WAYS_A_SIDE, _WAYS_A_SIDE + 1))
    ways = (replace(line, heading=line.heading + turn) for turn in turns)
    runs = (aim.run_along(view.state, colour, way, 1) for way in ways)
    return [([round(power, 3) for power in run.powers], run.bumps) for run in runs]


def _how_to_flick(view: View, kind: type[Action]) -> str:
    if kind is actions.DoubleBoost:
        return _("Make the first of your two flicks.")
    if view.options[kind].cost == 0:
        return _("Flick again now, for free.")
    if kind is Flick and (turn := words.wrong_way(view)):
        return names.capitalised(turn)
    return _("Touch your kart, pull back and let go.")
