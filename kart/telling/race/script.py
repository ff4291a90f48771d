"""The script of the kart race."""

from collections.abc import Callable

from kart.host.best_runs import score_of
from kart.host.games import AnyPlan
from kart.host.seats import Plan
from kart.language import _
from kart.rules import events
from kart.rules.events import Event
from kart.rules.game import KART
from kart.rules.state import State
from kart.rules.view import View
from kart.telling import names
from kart.telling.race import finish, highlights, log, sounds, timing
from kart.telling.race.skids import skids_of
from kart.telling.script import Moment, Script
from kart.telling.viewer import Viewer
from kart.track.model.pieces import Colour

RaceMoment = Moment[State, Event]
RaceViewer = Viewer[State, Event, View]

_AIM_TIME = 0.55
"""s for which another's aim is shown before their flick."""
_IN_THE_AIR = 0.25
"""The speed at which a jump is shown: in life it is over in a tenth of a second."""
_MOST_SKIDS = 12
_WITH_WORDS = (
    events.CardsRevealed,
    events.AbilityUsed,
    events.BonusStolen,
    events.Punctured,
    events.PointOwed,
    events.OrderChanged,
)
_TO_BE_READ = 0.5


class RaceScript(Script[State, Event]):
    game = KART
    duration = staticmethod(timing.duration)
    cues = staticmethod(sounds.cues_of)
    lines = staticmethod(log.lines_of)
    highlights = staticmethod(highlights.highlights)

    def __init__(self, calm: bool = False) -> None:
        """A calm one has no slow motion for a close finish."""
        self._calm = calm

    def title(self, plan: AnyPlan | None = None) -> str:
        return names.track_name(plan.track) if isinstance(plan, Plan) else ""

    def kinds_of_highlight(self) -> list[str]:
        return [_("laps"), _("overtakes"), _("hits"), _("falls")]

    def lead_in(self, event: Event, is_own: Callable[[str], bool]) -> float:
        return _AIM_TIME * (isinstance(event, events.Flicked) and not is_own(event.colour))

    def pace(self, moment: RaceMoment) -> float:
        event, time = moment.event, moment.time
        trails = event.slide.trails.values() if isinstance(event, events.Flicked) else ()
        in_the_air = any(f.start <= time < f.end for trail in trails for f in trail.flights)
        return _IN_THE_AIR if in_the_air else 1 if self._calm else finish.pace_at(moment)

    def hurried(self, moment: RaceMoment, pace: float) -> float:
        """What must be read gets only some of it."""
        return pace**_TO_BE_READ if isinstance(moment.event, _WITH_WORDS) else pace

    def makes_way_for(self, moment: RaceMoment, latest: State) -> Colour | None:
        """Whoever is offered an ability gets its button as soon as the cards are up."""
        up = isinstance(moment.event, events.CardsRevealed) and moment.time > timing.FACE_DOWN_TIME
        return latest.prompt.colour if up and latest.prompt else None

    def after(self, moment: RaceMoment, event: Event) -> RaceMoment:
        exits, skids = moment.exits, moment.skids
        if isinstance(event, events.Flicked):
            exits, skids = (), (*skids, *skids_of(moment.state.course, event))[-_MOST_SKIDS:]
        elif isinstance(event, events.LeftTrack):
            exits += (event.at,)
        return Moment(KART.evolve(moment.state, event), exits=exits, skids=skids)

    def remark(self, plan: AnyPlan, state: State) -> str:
        unfinished = _("given up") if state.over else _("unfinished")
        points = names.cost(score_of(state)) if state.finishers else unfinished
        return _("Time trial: {points}").format(points=points) * plan.time_trial

    def progress(self, plan: AnyPlan, round: int) -> str:
        trial = _("Time trial") + " · " + self.title(plan)
        return trial if plan.time_trial else super().progress(plan, round)


RACE_SCRIPT = RaceScript()


def seconds_on_screen(event: Event) -> float:
    """In a replay at the usual speed, at most."""
    trails = event.slide.trails.values() if isinstance(event, events.Flicked) else ()
    in_the_air = sum(flight.end - flight.start for trail in trails for flight in trail.flights)
    lead_in = RACE_SCRIPT.lead_in(event, lambda player: False)
    return lead_in + timing.duration(event) + in_the_air * (1 / _IN_THE_AIR - 1)
