"""One race, as the messages for its pages. They hold only what `updates` gives a seat."""

import contextlib
from collections.abc import Callable
from itertools import islice
from typing import Any

from kart.host.host import Host
from kart.host.seats import Aim, Seat
from kart.host.updates import Hint
from kart.language import _, speaking
from kart.match.refusal import IllegalAction, Refusal
from kart.rules.actions import Action, Flick, FourWheels
from kart.rules.events import Event
from kart.rules.file_forms import CODEC
from kart.rules.view import View, seems_stuck
from kart.telling.names import player_name
from kart.telling.race import log, words
from kart.telling.race.results import last_flick
from kart.telling.race.script import RACE_SCRIPT, RaceMoment, RaceViewer
from kart.telling.race.seat.advice import hint_in_words
from kart.telling.race.seat.forecasts import forecast_of, hint_marks, threatened
from kart.telling.race.seat.pointing import pointed_at
from kart.telling.race.table.marks import own_stretch
from kart.telling.race.voices import Saying, Voices
from kart.telling.viewer import Viewer
from kart.track.model.pieces import Colour
from kart.web.live.messages import PointAt, Predict, written
from kart.web.live.offers import offers_to
from kart.web.live.outcome import outcome_of
from kart.web.looks import marks_as_data
from kart.web.timeline import PageTimeline, Sequel

_LINES_FOR_A_NEWCOMER = 40
_MOST_NEWS = 2


class Broadcast:
    """Each message is made once, for all who get it."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._public: RaceViewer = Viewer(host, RACE_SCRIPT, seats=())
        self._seats: dict[Colour, RaceViewer] = {}
        self._made: dict[tuple[object, ...], str] = {}
        self._hints: dict[Colour, Hint] = {}
        self._voices = Voices()

    def catch_up(self, pace: float, languages: set[str]) -> dict[str, str] | None:
        """If the race has moved, the message that tells how, in each of those languages."""
        public = self._public
        before, step = public.moment, public.latest.step
        if public.catch_up():
            self._made.clear()
        if public.latest.step == step:
            return None
        if public.latest.taken_back:
            return {each: self._once(self._taken_back, each) for each in languages}
        happened = [event for move in public.latest.moves for event in move.events]
        told = RACE_SCRIPT.game.retold(before.state, happened)
        sayings = [said for each in told if (said := self._voices.at(*each, public.seats))]
        public.advance(0)
        sequels = {}
        for language in languages:
            with speaking(language):
                sequels[language] = self._sequel(before, happened, sayings, pace)
        public.skip_all()
        return sequels

    def hints_have_changed(self) -> bool:
        """Call it after `catch_up`."""
        asking = self._seats if self._host.plan.allows_hints else ()
        before = self._hints
        self._hints = {colour: hint for colour in asking if (hint := self._viewer(colour).hint)}
        if self._hints != before:
            self._made.clear()
        return self._hints != before

    def table(self, language: str) -> str:
        """As it stands, with every piece."""
        return self._once(self._table, language)

    def seat(self, colour: Colour | None, language: str) -> str:
        """What that guest, or an onlooker, is shown once all has been played out."""
        return self._once(self._seat, language, colour)

    def forecast(self, colour: Colour, question: PointAt | Predict) -> dict[str, Any]:
        """It is empty if that is not on offer."""
        viewer = self._viewer(colour)
        view = viewer.mover
        if view and question.step == viewer.latest.step:
            with contextlib.suppress(IllegalAction):
                if action := _meant(view, viewer.seats[colour], question):
                    shown, said, possible = forecast_of(view, colour, action, viewer.name)
                    made = CODEC.write(action) if possible else None
                    return {"marks": marks_as_data(shown), "words": said, "action": made}
        return {"marks": [], "words": "", "action": None}

    def why_refused(self, refusal: Refusal) -> str:
        return words.why_refused(self._public, refusal)

    def _once(self, make: Callable[..., str], language: str, *arguments: object) -> str:
        if (key := (make, language, *arguments)) not in self._made:
            with speaking(language):
                self._made[key] = make(*arguments)
        return self._made[key]

    def _taken_back(self) -> str:
        return self._table(_("A flick was taken back."))

    def _table(self, notice: str = "") -> str:
        public = self._public
        lines = list(islice(public.log(), _LINES_FOR_A_NEWCOMER))
        earlier = [(0, line.colour, line.text, 0) for line in reversed(lines)]
        timeline = PageTimeline(public.state, public.seats).as_data()
        return written("table", timeline=timeline | {"log": earlier}, notice=notice)

    def _sequel(
        self, before: RaceMoment, happened: list[Event], sayings: list[Saying], pace: float
    ) -> str:
        timeline = PageTimeline(before.state, self._public.seats, Sequel(before.exits, pace))
        timeline.add(happened)
        for saying in sayings:
            said = _("{name}: “{words}”")
            timeline.end_with(said.format(name=player_name(saying.seat), words=saying.text))
        return written("sequel", timeline=timeline.as_data(), status=words.status(self._public))

    def _seat(self, colour: Colour | None) -> str:
        viewer = self._viewer(colour) if colour else self._public
        view, championship = viewer.mover, self._host.plan.championship
        return written(
            "seat",
            step=viewer.latest.step,
            made=self._host.actions_of(colour) if colour else 0,
            status=words.status(viewer, _task(view) if view else None),
            offers=offers_to(viewer, colour) if colour and not viewer.over else None,
            turn=_turn(viewer, view, colour) if view and colour else None,
            hints=bool(view) and viewer.latest.offers_hints,
            takeBack=viewer.may_take_back,
            outcome=outcome_of(viewer, championship) if viewer.over else None,
        )

    def _viewer(self, colour: Colour) -> RaceViewer:
        if colour not in self._seats:
            self._seats[colour] = Viewer(self._host, RACE_SCRIPT, seats=(colour,))
        viewer = self._seats[colour]
        viewer.catch_up()
        viewer.skip_all()
        return viewer


def _meant(view: View, seat: Seat, question: PointAt | Predict) -> Action | None:
    """Only what is on offer, and a flick only for one who may see its path."""
    if isinstance(question, Predict):
        allowed = seat.aim is Aim.PATH and type(question.flick) in view.options
        return question.flick if allowed else None
    kind = next((kind for kind in view.options if kind.tag == question.kind), None)
    return pointed_at(view, seat.colour, kind, question.at) if kind else None


def _task(view: View) -> str:
    if FourWheels in view.options:
        return _("you are upside down. Right your kart with 4 Wheels.")
    driving = _("your move.") if Flick in view.options else words.task(view)
    return words.passing_chance(view) or driving


def _turn(viewer: RaceViewer, view: View, colour: Colour) -> dict[str, Any]:
    """What helps the player to decide."""
    player, way, hint = view.players[colour], view.state.course.way, viewer.hint
    driving = view.state.active == colour and colour in view.poses
    edges = own_stretch(way, colour, view.poses[colour].at, player.progress) if driving else []
    news = log.news_for(colour, viewer.playback.history, viewer.name)[:_MOST_NEWS]
    stuck = [_("Stuck? “Rescue my kart” is in the menu.")] * seems_stuck(view)
    flicked = last_flick(viewer, colour)
    return {
        "points": (player.points, view.state.points_of_card(colour)) if driving else None,
        "edges": marks_as_data(edges),
        "marks": marks_as_data(threatened(view)),
        "aid": viewer.seats[colour].aim,
        "lastPower": flicked and flicked[1].flick.power,
        "news": " · ".join(stuck or reversed(news)),
        "hint": hint
        and {
            "words": hint_in_words(hint),
            "action": CODEC.write(hint.action),
            "marks": marks_as_data(hint_marks(view, colour, hint.action)) if hint.action else [],
        },
    }
