"""The ways from one screen to another."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path

import pygame
from PIL import Image

from kart.career import daily, own_puzzles, profiles, wins
from kart.career.challenges import Challenge
from kart.career.cups import Cup, cup_of, under_way
from kart.career.medals import Targets
from kart.career.own_puzzles import puzzle_at
from kart.career.quick_race import quick_race
from kart.career.received import received_in
from kart.career.runs import codes
from kart.career.runs.run import RunChallenge, Unreadable
from kart.career.runs.scores import keep_friends_runs, key_of
from kart.career.suggestion import FirstRace, Suggestion
from kart.editor.document import recovery
from kart.editor.document.document import Document
from kart.editor.document.own_tracks import new_name
from kart.editor.edits import drafts
from kart.editor.edits.edits import Refused
from kart.editor.imports import imports
from kart.editor.imports.imports import BarePicture, Imported
from kart.editor.imports.pictures import photo_in
from kart.host import starting
from kart.host.best_runs import geometry_of
from kart.host.championship import Championship
from kart.host.games import AnyPlan
from kart.host.host import Host
from kart.host.recordings import Recording
from kart.host.roster import has_bot
from kart.host.seats import HUMAN, Plan, Seat
from kart.language import _
from kart.match.lines import RecordingError, is_a_recording
from kart.review.findings import Finding
from kart.rules.game import KART
from kart.rules.state import State
from kart.track.checks.errors import errors_of
from kart.track.checks.warnings import damaged_pictures
from kart.track.file.library import readable
from kart.track.file.reading import load_track
from kart.track.model.faults import TrackError
from kart.track.model.pieces import Colour
from kart.track.model.track import Track
from kart.ui.app import App
from kart.ui.career.challenge_scene import ChallengeScene
from kart.ui.career.garage import GarageScene
from kart.ui.career.goals_scene import GoalsScene
from kart.ui.career.puzzle_maker import PuzzleMakerScene
from kart.ui.career.send_scene import SendScene, greeting_of
from kart.ui.drivers import change_profile, current_profile, seat_for_a_trial
from kart.ui.editor.laying_scene import LayingScene
from kart.ui.editor.photo.scene import PhotoScene
from kart.ui.editor.recovery_scene import RecoveryScene
from kart.ui.editor.scene import EditorScene
from kart.ui.editor.start import StartScene
from kart.ui.editor.test_drive import BotRaceScene, TestDriveScene
from kart.ui.frontends import FRONTENDS, SIDE_FRONTENDS
from kart.ui.hosting import WindowHosting
from kart.ui.preferences import PREFERENCES
from kart.ui.race.trial.scene import CHOSEN_GHOSTS
from kart.ui.replay.retry import RetryScene
from kart.ui.replay.scene import ReplayScene
from kart.ui.scenes.championship import ChampionshipScene
from kart.ui.scenes.going_on import CupUnderWayScene
from kart.ui.scenes.library import LibraryScene
from kart.ui.scenes.lobby import LobbyScene
from kart.ui.scenes.seating import SeatingScene
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.remembered import recalled
from kart.ui.scenes.setup.scene import SetupScene
from kart.ui.scenes.setup.side_scene import SideSetupScene
from kart.ui.scenes.title import TitleScene
from kart.web.live.guest_list import seats_to_resume
from kart.web.live.hosting import Hosting
from kart.web.live.party import Party


class Screens:
    """The `Navigator` of the real game."""

    def __init__(self, app: App, hosting: Hosting | None = None) -> None:
        self._app, self.hosting = app, WindowHosting(app, hosting)
        self.tell = app.tell
        notices = [PREFERENCES.load(), *map(wins.notice_of_damage, profiles.everyone())]
        self.tell(" ".join(filter(None, [*notices, profiles.notice_of_damage()])))
        app.on_drop = self.open_file

    @property
    def party(self) -> Party | None:
        return self.hosting.party

    @cached_property
    def _draft(self) -> Draft:
        return recalled()

    def welcome(self) -> None:
        """The title, which on a first run offers the lessons."""
        self._app.show(TitleScene(self, welcoming=not PREFERENCES.welcomed))

    def with_the_driver(self, plan: AnyPlan) -> AnyPlan:
        """The first human seat goes to the title screen's driver. Its kart stays the same."""
        first = next((seat for seat in plan.seats if seat.driver == HUMAN), None)
        own = profiles.seat_of(current_profile())
        seats = (replace(own, colour=s.colour) if s is first else s for s in plan.seats)
        return replace(plan, seats=tuple(seats))

    def garage(self) -> None:
        self._app.show(GarageScene(self))

    def challenges(self) -> None:
        self._app.show(GoalsScene(self))

    def challenge(self, challenge: Challenge) -> None:
        self._app.show(ChallengeScene(self, self._app.show, challenge))

    def take_on(self, goal: Suggestion) -> None:
        own = seat_for_a_trial()
        if isinstance(goal, Challenge):
            self.challenge(goal)
        elif isinstance(goal, FirstRace):
            self.quick_race()
        elif isinstance(goal, Cup):
            self._enter(goal, own)
        elif isinstance(goal, Targets):
            self._time_trial(goal.track, own, goal.laps)
        else:
            self.lay_a_track(lambda: self._time_trial(daily.track_of(goal), own, daily.LAPS))

    def _enter(self, cup: Cup, own: Seat) -> None:
        start = partial(self.race, cup.plan(own))
        if begun := under_way(cup, own.profile):
            go_on = partial(self.resume, begun.path)
            self._app.show(CupUnderWayScene(begun, go_on, start, self.challenges))
        else:
            start()

    def lay_a_track(self, job: Callable[[], object]) -> None:
        self._app.while_saying(_("Laying the table…"), job)

    def _time_trial(self, track: Track, own: Seat, laps: int) -> None:
        self._sit(
            starting.start(Plan(track, (own,), laps, time_trial=True, take_back=False, hints=False))
        )

    def quick_race(self) -> None:
        own = current_profile()
        record = profiles.profile(own)
        change_profile(own, quick_races=record.quick_races + 1)
        self._sit(starting.start(quick_race(profiles.seat_of(own), record)))

    def title(self) -> None:
        self.hosting.close()
        self._app.show(TitleScene(self))

    def set_up(self, game: str = KART.name) -> None:
        side = game in SIDE_FRONTENDS
        self._app.show(
            SideSetupScene(self, self._draft, game) if side else SetupScene(self, self._draft)
        )

    def race(self, plan: AnyPlan) -> None:
        if plan.time_trial and not plan.seats[0].profile:
            plan = replace(plan, seats=(replace(plan.seats[0], profile=current_profile()),))
        if isinstance(plan, Plan) and not (plan.quick or cup_of(plan)):
            self._draft.adopt(plan)
        self._gather_for(plan)

    def championship(self, plan: Plan, championship: Championship) -> None:
        self._app.show(ChampionshipScene(self, plan, championship))

    def library(self) -> None:
        self.hosting.close()
        self._app.show(LibraryScene(self))

    def watch(self, path: Path, come_back: bool = False, review: bool = False) -> None:
        back = self._way_back() if come_back else self.library
        if recording := self._read(path):
            self._app.show(ReplayScene(self, recording, back, review))

    def try_again(self, recording: Recording, finding: Finding) -> None:
        self._app.show(RetryScene(self, recording, finding, self._way_back()))

    def resume(self, path: Path, seats: tuple[Seat, ...] | None = None) -> None:
        """A bot that this run doesn't have is only a label, so someone else must take its seat."""
        if (recording := self._read(path)) is None:
            return
        seats = seats or seats_to_resume(recording, recording.plan.seats)
        if missing := [s.driver for s in seats if not (s.is_human or has_bot(s.driver))]:
            text = _("The bot “{bot}” is not here. Choose who takes its seat.").format(
                bot=missing[0]
            )
            self._app.show(SeatingScene(text, seats, partial(self._go_on, recording), self.library))
        else:
            self._go_on(recording, seats)

    def take_over(self, recording: Recording, actions: int) -> None:
        def start(seats: tuple[Seat, ...]) -> None:
            self._sit(starting.take_over(recording, actions, seats))

        text = _("This moment becomes a new race. The recording stays as it is.")
        first, *others = recording.plan.seats
        if not any(seat.is_human for seat in recording.plan.seats):
            first = replace(first, driver=HUMAN)
        self._app.show(SeatingScene(text, (first, *others), start, self._way_back()))

    def lay_the_table(self, plan: Plan) -> None:
        self._app.show(LayingScene(self, plan, self._gather_for))

    def editor(self, imported: Imported | None = None) -> None:
        def go_on() -> None:
            if imported:
                self._bring_in(imported)
            else:
                self._app.show(StartScene(self, self._edit))

        if found := recovery.left_behind():
            self._app.show(RecoveryScene(found, self._edit, go_on))
        else:
            go_on()

    def photo(self, photo: Image.Image, note: str = "") -> None:
        self.hosting.close()
        self._app.show(PhotoScene(self, photo, note))

    def race_next(self, track: Track) -> None:
        self._draft.choose_track(track)

    def test_drive(self, host: Host) -> None:
        editor = self._app.waiting = self._app.waiting or self._app.scene
        scene = TestDriveScene if host.plan.time_trial else BotRaceScene
        self._app.show(scene(self, host, partial(self._app.show, editor)))

    def send(self, what: RunChallenge | Challenge) -> None:
        try:
            self._app.show(SendScene(what, self.tell, self._way_back()))
        except Unreadable as cause:
            self.tell(_("That can’t be sent: {cause}.").format(cause=cause))

    def make_a_puzzle(self, state: State, player: Colour) -> None:
        back = self._way_back()
        if isinstance(self._app.scene, TestDriveScene):
            # Its host is closed as it goes out of sight.
            back = partial(self._app.show, self._app.waiting)
        self._app.show(PuzzleMakerScene(self, self._app.show, puzzle_at(state, player), back))

    def paste(self) -> None:
        try:
            self.accept(codes.challenge_in_text(pygame.scrap.get_text()))
        except (Unreadable, pygame.error, UnicodeError) as cause:
            self.tell(_("What was copied can’t be opened: {cause}.").format(cause=cause))

    def accept(self, received: RunChallenge | Challenge) -> None:
        """Keep it, and start on it."""
        trouble = ""
        try:
            if isinstance(received, Challenge):
                own_puzzles.keep(received)
            else:
                keep_friends_runs(received)
        except OSError as error:
            self.tell(trouble := _("That could not be done: {cause}").format(cause=error.strerror))
        self.hosting.close()
        if isinstance(received, Challenge):
            self.challenge(received)
        else:
            CHOSEN_GHOSTS[geometry_of(received.track), received.laps] = key_of(received.runs[0])
            self._time_trial(received.track, seat_for_a_trial(), received.laps)
            self.tell(trouble or greeting_of(received))

    def open_file(self, path: Path) -> None:
        """If the editor is open, it gets it. If not, a recording is watched and a track set up."""
        editing = isinstance(self._app.scene, EditorScene | StartScene)
        try:
            if received := received_in(path):
                self.accept(received)
                return
            watching = not editing and is_a_recording(path)
            if not watching and (imported := imports.in_a_file(path)):
                if not editing and isinstance(imported, Document) and _can_be_raced(imported):
                    self._set_up_on(imported.track)
                else:
                    self._bring_in(imported)
            elif watching or path.suffix.lower() != ".json":
                self.watch(path)
            elif editing:
                self._edit(Document.open(path))
            else:
                self._set_up_on(load_track(path))
        except TrackError as error:
            self.tell(f"{readable(path.name)}: {error.faults[0]}")
        except (Refused, Unreadable) as cause:
            self.tell(f"{readable(path.name)}: {cause}")

    def quit(self) -> None:
        self._app.quit()

    def _way_back(self) -> Callable[[], None]:
        """To the screen that is on show now."""
        return partial(self._app.show, self._app.scene)

    def _set_up_on(self, track: Track) -> None:
        self._draft.choose_track(track)
        self.set_up()

    def _bring_in(self, imported: Imported) -> None:
        if isinstance(imported, Document):
            self._edit(imported)
            return
        if isinstance(imported, BarePicture):
            self._open_a_photo(imported.path)
            return
        scene = EditorScene(self, Document.new(drafts.empty_track(new_name())), blank=True)
        scene.importing.receive(imported)
        if scene.state.dialog:
            self._app.show(scene)

    def _open_a_photo(self, path: Path) -> None:
        note = _("Was this meant to be a track? A messenger has stripped it: ask for it as a file.")
        try:
            self.photo(photo_in(path), note)
        except Refused as cause:
            self.tell(f"{readable(path.name)}: {cause}")

    def _edit(
        self, document: Document, kept: recovery.RecoveryCopy | None = None, blank: bool = False
    ) -> None:
        self.hosting.close()
        self._app.show(EditorScene(self, document, kept, blank))

    def _gather_for(self, plan: AnyPlan) -> None:
        """By way of the lobby, if a guest's seat is free, or its guest is away."""

        def start(plan: AnyPlan) -> None:
            self._sit(starting.start(plan))

        if not self.hosting.prepare_for(plan):
            return
        if self.party and self.party.attendance.absent:
            self._app.show(LobbyScene(self, self.party, start))
        else:
            start(self.party.seating.plan if self.party else plan)

    def _sit(self, host: Host, resumed: Path | None = None) -> None:
        if not self.hosting.prepare_for(host.plan, resumed):
            host.close()
            return
        if self.party:
            self.party.follow(host)
        self._app.show(FRONTENDS[host.plan.game].scene(self, host))
        if isinstance(host.plan, Plan) and any(damaged_pictures(host.plan.track)):
            self.tell(
                _("A picture in this track is damaged, so a plain colour shows in its place.")
            )

    def _go_on(self, recording: Recording, seats: tuple[Seat, ...]) -> None:
        if recording.over and recording.championship and isinstance(recording.plan, Plan):
            plan = replace(recording.plan, seats=seats)
            self.hosting.prepare_for(plan, recording.path)
            self.championship(plan, recording.championship)
            return
        try:
            host = starting.resume(recording.path)
        except RecordingError as error:
            self._complain(error)
        else:
            host.reseat(seats)
            self._sit(host, recording.path)

    def _read(self, path: Path) -> Recording | None:
        try:
            recording = Recording(path)
        except RecordingError as error:
            self._complain(error)
            return None
        if recording.warning:
            self.tell(_("The last action of this recording was cut short, and is left out."))
        return recording

    def _complain(self, error: RecordingError) -> None:
        self.tell(f"{readable(error.path.name)}: {error.plainly}")


def _can_be_raced(document: Document) -> bool:
    return (
        not document.now.faults
        and drafts.has_road(document.track)
        and not errors_of(document.track)
    )
