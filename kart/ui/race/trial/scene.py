"""The screen of a time trial: the race's, with a ghost, medals and a table of scores."""

from functools import cached_property, partial

from kart import theme
from kart.career import profiles
from kart.career.medals import all_targets
from kart.career.runs.run import Run, RunChallenge
from kart.career.runs.scores import Score, Whose, key_of, scores_on
from kart.career.runs.sectors import points_lost
from kart.host.best_runs import geometry_of
from kart.host.host import Host
from kart.host.seats import Plan
from kart.host.time_trial import Trial, TrialResult, ghost_of
from kart.language import _
from kart.telling.names import points
from kart.track.file.library import SHIPPED
from kart.track.model.pieces import Colour
from kart.ui.navigator import Navigator
from kart.ui.play.panels import dialog_to_close
from kart.ui.race.honours import keep_the_result
from kart.ui.race.hud.layout import HudLayout
from kart.ui.race.scene import RaceScene
from kart.ui.race.trial.ghost import draw_ghost, draw_score_to_beat
from kart.ui.race.trial.medal_setter import MEDAL_SETTER
from kart.ui.race.trial.results import Opponent, draw_trial_results
from kart.ui.race.trial.scores import (
    SCORES_A_PAGE,
    SCORES_CARD,
    draw_points_lost,
    draw_scores,
    name_of,
)
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command
from kart.ui.widgets.pages import Pages
from kart.ui.widgets.screen import Screen

CHOSEN_GHOSTS: dict[tuple[str, int], str] = {}
"""The key of a score, by geometry and laps. Elsewhere the ghost is one's own best run."""


class TrialScene(RaceScene):
    def __init__(self, navigator: Navigator, host: Host) -> None:
        assert isinstance(host.plan, Plan)
        self._plan, self._laps = host.plan, host.match.state.settings.laps
        self._where = geometry_of(host.plan.track), self._laps
        self._pages = Pages(SCORES_A_PAGE)
        super().__init__(navigator, host)
        self._read_the_scores()
        self.ghost = self._chosen()
        self._has_begun = False

    def update(self, seconds: float) -> bool:
        if not self._has_begun:
            # A command makes this screen before the window's loop, in which medals are set.
            self._has_begun = True
            self.targets = MEDAL_SETTER.targets_for(self._plan.track, self._laps)
        was_judged = self._judged
        changed, has_medals = super().update(seconds), MEDAL_SETTER.update()
        if has_medals and self._judged:
            keep_the_result(self.host, self._navigator.tell)
        if has_medals or self._judged != was_judged:
            self._read_the_scores()
        return changed or has_medals

    @property
    def _trial(self) -> Trial:
        assert self.viewer.latest.trial
        return self.viewer.latest.trial

    def _read_the_scores(self) -> None:
        self.targets = MEDAL_SETTER.targets_for(self._plan.track, self._laps)
        self.scores = scores_on(self._plan.track, self._laps, self.targets)

    def _chosen(self) -> Score | None:
        wanted = (CHOSEN_GHOSTS.get(self._where), profiles.owner_of(self._plan.seats[0]))
        found = (
            each for key in wanted for each in self.scores if key in (each.key, key_of(each.run))
        )
        return next(found, None)

    def _choose(self, score: Score) -> None:
        CHOSEN_GHOSTS[self._where] = score.key
        self.ghost = score
        self._dialogs.clear()
        if self.viewer.over:
            self._restart()

    def _draw_ghost(self, screen: Screen) -> None:
        if self.ghost:
            draw_ghost(
                screen.surface, self.table.control.camera, self.ghost.ghost, self.viewer.moment
            )

    def _draw_top(self, screen: Screen, layout: HudLayout, mover: Colour | None) -> None:
        super()._draw_top(screen, layout, mover)
        words = _("No best run yet. Yours will be the ghost."), theme.TEXT
        if self._trial.aided:
            words = _("With help, this run won’t count."), theme.WARNING
        elif self.ghost:
            to_beat = _("To beat: {points}").format(points=points(self.ghost.run.score))
            words = f"{to_beat} · {name_of(self.ghost)}", theme.TEXT
        choose = partial(self._open, self._draw_the_scores)
        draw_score_to_beat(screen, layout.hand, words, self.targets, choose)

    def _declare_the_rerun(self, screen: Screen) -> None:
        """Its key starts again here."""

    def _corner(self) -> list[Command]:
        keys = KeyCommand.RERUN.shortcuts
        return [
            Command("retry", _("Start again"), self._restart, keys, icon="icons/again"),
            *super()._corner(),
        ]

    def _draw_the_scores(self, screen: Screen) -> None:
        height = SCORES_CARD[1] + theme.BIG_BUTTON
        box = dialog_to_close(screen, _("Scores"), SCORES_CARD[0], height, self._go_back)
        draw_scores(screen, box, self.scores, self._pages, self.ghost, self._choose)

    def _draw_results(self, screen: Screen) -> None:
        if (result := self._trial.result) is None:
            return
        ghost = self.ghost
        is_own = ghost is None or ghost.key == profiles.owner_of(self._plan.seats[0])
        opponent = None if ghost is None or is_own else Opponent(name_of(ghost), ghost.run.score)
        ways = self._ways_on()
        stage = draw_trial_results(
            screen, self.viewer, result, self.targets, opponent, ways, self._celebrated
        )
        room = stage.podium.centred(height=SCORES_CARD[1])
        card = _titled(screen, room.cut_left(SCORES_CARD[0])[0], _("Scores"))
        draw_scores(screen, card, self.scores, self._pages, ghost, self._choose)
        if self._points_lost:
            card = _titled(screen, room.cut_right(SCORES_CARD[0])[0], _("Where the points went"))
            draw_points_lost(screen, card, self.viewer.state.course, self._points_lost)

    @cached_property
    def _points_lost(self) -> list[int]:
        match = self.host.match
        if not (self.ghost and self.ghost.ghost and match.state.finishers):
            return []
        return points_lost(
            ghost_of(match), self.ghost.ghost, match.state.course.way.lap, self._laps
        )

    def _ways_on(self) -> list[Command]:
        navigator, result = self._navigator, self._trial.result
        again = Command("again", _("Start again"), self._restart, KeyCommand.RERUN.shortcuts)
        ways = [again, *self._ways_to_leave()]
        if result and result.finished and not result.aided:
            is_a_reply = len((challenge := self._challenge(result)).runs) > 1
            words = _("Send the reply") if is_a_reply else _("Challenge a friend")
            ways.insert(not is_a_reply, Command("send", words, partial(navigator.send, challenge)))
        return ways

    def _ways_to_leave(self) -> list[Command]:
        navigator = self._navigator
        ways = [Command("set_up", _("Change the set-up"), navigator.set_up)]
        if self.targets and self.targets.name:
            same_way = [each for each in all_targets() if each.reverse == self.targets.reverse]
            same_way.sort(key=lambda each: [*SHIPPED].index(each.name))
            following = same_way[(same_way.index(self.targets) + 1) % len(same_way)]
            ways = [Command("next_track", _("Next track"), partial(navigator.take_on, following))]
        ways += [way for way in self._ways_to_watch() if way.name == "review"]
        ways.append(Command("challenges", _("Challenges"), navigator.challenges))
        ways.append(Command("title", _("Title screen"), navigator.title))
        return ways + self._keeper.commands()

    def _challenge(self, result: TrialResult) -> RunChallenge:
        """A friend's run that has been beaten goes back with it."""
        seat = self._plan.seats[0]
        name = seat.name or profiles.profile(profiles.owner_of(seat)).name
        own, ghost = Run.of(self.host.match, name), self.ghost
        challenge = RunChallenge(self._plan.track, self._laps, (own,))
        if ghost and ghost.whose is Whose.FRIEND and result.score < ghost.run.score:
            return challenge.in_reply_to(ghost.run)
        return challenge


def _titled(screen: Screen, box: Box, title: str) -> Box:
    heading, rest = screen.paper(box).inset(theme.PAD, theme.GAP).cut_top(theme.HEADING.line)
    screen.text(title, heading, theme.HEADING, "centre")
    return rest
