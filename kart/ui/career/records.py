"""The page of records: cups and best runs to watch, and friends' runs to beat."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from kart import folders, theme
from kart.career import profiles
from kart.career.cups import CUPS
from kart.career.medals import targets_for
from kart.career.runs.run import Run, RunChallenge
from kart.career.runs.scores import challenge_beside, friends_tracks
from kart.career.wins import Contest, Metal, Wins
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
    picture: Track | str = "icons/close"
    """A track, or the name of a drawing."""
    challenge: RunChallenge | None = None
    is_a_friends: bool = False


class RecordPage(GoalPage):
    def __init__(self, navigator: Navigator, wins: Wins) -> None:
        super().__init__(navigator, wins, _ABREAST * _ROWS)
        places = {
            Metal.GOLD: _("First"),
            Metal.SILVER: _("Second"),
            Metal.BRONZE: _("Third"),
            Metal.NONE: _("Fourth"),
        }
        self._read = {
            folders.user_recordings() / Path(win.recording).name: _Record(
                _(cup.title),
                places[Metal(win.metal)],
                Metal(win.metal),
                picture=f"menus/cup_{cup.id}",
            )
            for cup in CUPS
            if (win := wins.get((Contest.CUP, cup.id))) and win.recording
        }
        self._friends = friends_tracks()
        self._paths = [*self._friends, *self._read, *best_runs.kept_runs(current_profile())]

    def update(self) -> bool:
        if unread := self.pages.first_missing(self._paths, self._read):
            self._read[unread] = (_friends_run if unread in self._friends else _record_in)(unread)
        return super().update() or unread is not None

    def draw(self, screen: Screen, box: Box) -> None:
        if not self._paths:
            text = _("Your cups, your best time trials and your friends’ challenges will be here.")
            draw_empty_page(screen, box, "trophy", text)
        cards = zip(self.pages.shown(self._paths), self.pages.cells(box, _ABREAST), strict=False)
        for index, (path, cell) in enumerate(cards):
            hovered = screen.hotspot(f"record:{index}", cell, partial(self._open, path))
            face = draw_card(screen, cell, hovered)
            if (record := self._read.get(path)) and result_or_cause(
                partial(self._draw_record, screen, face, record)
            ):
                self._read[path] = record._replace(picture="icons/close")
            if record and record.challenge:
                send = partial(self._navigator.send, record.challenge)
                corner = (
                    face.inset(RIM + theme.TIGHT)
                    .cut_top(theme.CONTROL)[0]
                    .cut_left(theme.BIG_BUTTON)[0]
                )
                draw_command(
                    screen,
                    corner,
                    Command(f"send:{index}", "", send, tip=_("Challenge a friend"), icon="share"),
                )

    def _open(self, path: Path) -> None:
        if path not in self._friends:
            self._navigator.watch(path, come_back=True)
        elif challenge := challenge_beside(path):
            self._navigator.accept(challenge)

    def _draw_record(self, screen: Screen, face: Box, record: _Record) -> None:
        foot, rest = face.inset(RIM).cut_bottom(theme.SMALL.line)
        result, rest = rest.cut_bottom(theme.BODY.line, 2)
        title, picture = rest.cut_bottom(theme.LARGE.line, theme.TIGHT)
        screen.text(as_typed(record.title), title, theme.LARGE, "centre")
        screen.text(record.result, result, theme.BODY, "centre")
        screen.text(record.when, foot.inset(RIM, 0), theme.SMALL)
        go = _("Beat it") if record.is_a_friends else _("Watch")
        screen.text(f"▶ {go}", foot.inset(RIM, 0), theme.SMALL_STRONG, "right", theme.INFO)
        if isinstance(record.picture, Track):
            draw_track_picture(screen, picture, record.picture, self._pictures)
        else:
            screen.panel(picture, theme.ROW)
            screen.art(record.picture, picture.inset(theme.PAD))
        pin_medal(screen, picture, record.metal)


def _friends_run(path: Path) -> _Record:
    if (challenge := challenge_beside(path)) is None:
        return _Record(path.name, _("can’t be read"), is_a_friends=True)
    [run], track = challenge.runs, challenge.track
    name = as_typed(run.name) or _("A friend")
    result = f"{name} · {names.points(run.score)}"
    laps = names.laps(challenge.laps)
    return _Record(names.track_name(track), result, when=laps, picture=track, is_a_friends=True)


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
