"""The page of records: best runs to watch or to send, and friends' runs to beat."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from kart import theme
from kart.career import profiles
from kart.career.medals import targets_for
from kart.career.runs.run import Run, RunChallenge
from kart.career.runs.scores import challenge_beside, friends_tracks
from kart.career.wins import Metal, Wins
from kart.host import best_runs
from kart.host.seats import Plan
from kart.language import _
from kart.telling import names
from kart.track.model.track import Track
from kart.ui.career.pages import GoalPage
from kart.ui.draw.text.direction import as_typed
from kart.ui.drivers import current_profile
from kart.ui.navigator import Navigator
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.menu_cards.card import RIM, draw_card, draw_empty_page
from kart.ui.widgets.menu_cards.medals import pin_medal
from kart.ui.widgets.menu_cards.odd_files import result_or_cause
from kart.ui.widgets.menu_cards.track_card import draw_track_picture
from kart.ui.widgets.screen import Screen

_ABREAST, _ROWS = 4, 2


class _Record(NamedTuple):
    title: str
    result: str
    metal: Metal = Metal.NONE
    when: str = ""
    track: Track | None = None
    to_send: RunChallenge | None = None


class RecordPage(GoalPage):
    def __init__(self, navigator: Navigator, wins: Wins) -> None:
        super().__init__(navigator, wins, _ABREAST * _ROWS)
        self._read: dict[Path, _Record] = {}
        self._friends = friends_tracks()
        self._paths = [*self._friends, *best_runs.kept_runs(current_profile())]

    def update(self) -> bool:
        if unread := self.pages.first_missing(self._paths, self._read):
            self._read[unread] = (_friends_run if unread in self._friends else _record_in)(unread)
        return super().update() or unread is not None

    def draw(self, screen: Screen, box: Box) -> None:
        if not self._paths:
            text = _("Your best time trials and your friends’ challenges will be here.")
            draw_empty_page(screen, box, "trophy", text)
        cards = zip(self.pages.shown(self._paths), self.pages.cells(box, _ABREAST), strict=False)
        for index, (path, cell) in enumerate(cards):
            hovered = screen.hotspot(f"record:{index}", cell, partial(self._open, path))
            face = draw_card(screen, cell, hovered)
            if (record := self._read.get(path)) is None:
                continue
            action = _("Beat it") if path in self._friends else _("Watch")
            if result_or_cause(partial(self._draw_record, screen, face, record, action)):
                self._read[path] = record._replace(track=None)
            if record.to_send:
                send, tip = partial(self._navigator.send, record.to_send), _("Challenge a friend")
                row = face.inset(RIM + theme.TIGHT).cut_top(theme.CONTROL)[0]
                command = Command(f"send:{index}", "", send, tip=tip, icon="icons/share")
                draw_command(screen, row.cut_left(theme.BIG_BUTTON)[0], command)

    def _open(self, path: Path) -> None:
        if path not in self._friends:
            self._navigator.watch(path, come_back=True)
        elif challenge := challenge_beside(path):
            self._navigator.accept(challenge)

    def _draw_record(self, screen: Screen, face: Box, record: _Record, action: str) -> None:
        foot, rest = face.inset(RIM).cut_bottom(theme.SMALL.line)
        result, rest = rest.cut_bottom(theme.BODY.line, 2)
        title, picture = rest.cut_bottom(theme.LARGE.line, theme.TIGHT)
        screen.text(as_typed(record.title), title, theme.LARGE, "centre")
        screen.text(record.result, result, theme.BODY, "centre")
        screen.text(record.when, foot.inset(RIM, 0), theme.SMALL)
        screen.text(f"▶ {action}", foot.inset(RIM, 0), theme.SMALL_STRONG, "right", theme.INFO)
        if record.track:
            draw_track_picture(screen, picture, record.track, self._pictures)
        else:
            screen.art("icons/close", picture.inset(theme.PAD))
        pin_medal(screen, picture, record.metal)


def _friends_run(path: Path) -> _Record:
    if (challenge := challenge_beside(path)) is None:
        return _Record(path.name, _("can’t be read"))
    [run], track = challenge.runs, challenge.track
    name = as_typed(run.name) or _("A friend")
    result = f"{name} · {names.points(run.score)}"
    laps = names.laps(challenge.laps)
    return _Record(names.track_name(track), result, when=laps, track=track)


def _record_in(path: Path) -> _Record:
    run = best_runs.run_in(path)
    if run is None or not isinstance(plan := run.plan, Plan):
        return _Record(path.name, _("can’t be read"))
    score, laps = best_runs.score_of(run.story.state), run.story.state.settings.laps
    targets = targets_for(plan.track, laps)
    metal = targets.metal_for(score) if targets else Metal.NONE
    name = profiles.profile(current_profile()).name
    challenge = RunChallenge(plan.track, laps, (Run.of(run.story, name),))
    result = f"{names.points(score)} · {names.laps(laps)}"
    return _Record(
        names.track_name(plan.track), result, metal, names.date(run.created), plan.track, challenge
    )
