"""The viewer: a recording, with the game's own drawing."""

from collections.abc import Callable
from functools import cached_property, partial

import pygame

from kart import theme
from kart.host.recordings import Recording
from kart.host.seats import Plan
from kart.language import _
from kart.review.findings import objection_to
from kart.telling import names
from kart.telling.reel import highlights_of
from kart.telling.replay import Replay
from kart.telling.showing import Clip
from kart.track.model.pieces import Colour
from kart.ui.app import Scene
from kart.ui.export.frames import Film
from kart.ui.frontends import FRONTENDS
from kart.ui.navigator import Navigator
from kart.ui.play.keeping import TrackKeeper
from kart.ui.race.replay_table import RaceReplayTable
from kart.ui.replay.exporting import ExportDialog
from kart.ui.replay.layout import ViewerLayout, lay_out
from kart.ui.replay.menu import Menu
from kart.ui.replay.reviewing import Reviewing
from kart.ui.replay.timeline import Timeline
from kart.ui.replay.transport import Transport
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.screen import Screen


class ReplayScene(Scene):
    def __init__(
        self,
        navigator: Navigator,
        recording: Recording,
        back: Callable[[], object],
        review: bool = False,
    ) -> None:
        self._navigator, self._back = navigator, back
        self.replay = Replay(recording, SPEAKER.play_between)
        self.transport = Transport(self.replay)
        self.table = FRONTENDS[recording.header.game].replay_table(recording)
        self._export: ExportDialog | None = None
        self._timeline = Timeline(recording)
        self._menu = Menu(self.replay, self.transport, navigator.tell)
        self._charted = False
        self._keeper = TrackKeeper(recording.plan, navigator.tell)
        self._screen: Screen | None = None
        self.reviewing: Reviewing | None = None
        if review:
            self._open_review()

    @property
    def _review(self) -> Reviewing | None:
        return self.reviewing if self.reviewing and self.reviewing.is_open else None

    @cached_property
    def _reel(self) -> list[Clip]:
        return highlights_of(self.replay.recording)

    @property
    def _in_the_highlights(self) -> bool:
        return bool(self.transport.showing and self.transport.showing.clips is self._reel)

    def handle(self, event: pygame.Event) -> bool:
        if self._screen and not self._export:
            if (action := self._timeline.handle(event, self._screen)) is not None:
                self.transport.go_to(action)
            self._menu.handle(event, self._screen)
            self.table.handle(event, self._screen)
        return False

    def update(self, seconds: float) -> bool:
        if self._export and self._export.open:
            return self._export.update()
        self._export = None
        found = bool(self._review and self._review.update())
        return (
            found | self.transport.update(seconds) | self.table.update(seconds, self.replay.moment)
        )

    def close(self) -> None:
        self.transport.playing = False
        if self.reviewing:
            self.reviewing.pane.close()
        if self._export:
            self._export.close()

    def opaque_part(self, window: Box) -> Box:
        return window if self.table.has_a_camera else super().opaque_part(window)

    def draw(self, screen: Screen) -> None:
        """Tab goes in this order. Of two controls that have one key, the later takes it."""
        self._screen, moment, review, table = screen, self.replay.moment, self._review, self.table
        card = review.pane.height(screen) if review else 0
        layout = lay_out(screen.box, table.has_a_camera, card, self._charted, self._menu.is_open)
        export = self._export if self._export and self._export.open else None
        table.draw(screen, layout.places, moment, self.replay.position)
        table.draw_words(screen, layout.places, moment, may_notify=not export)
        self._draw_bar(screen, layout)
        if review:
            review.draw(screen, layout.places.clear, layout.card)
        table.draw_map(screen, layout.small_map, moment)
        back = Command("back", "", self._back, ["escape"], _("Back"), icon="icons/left")
        draw_command(screen, layout.back, back)
        table.draw_standings(screen, layout.places, moment.state, self._label())
        self._menu.draw(screen, layout.menu_button, layout.menu, self._rows_of_the_menu())
        if export:
            export.draw(screen)

    def _draw_bar(self, screen: Screen, layout: ViewerLayout) -> None:
        transport, review, position = self.transport, self._review, self.replay.position
        draw_command(screen, layout.play, transport.play_command())
        line = screen.paper(layout.timeline).inset(theme.PAD, 0)
        if transport.speed != 1:
            speed, line = line.cut_right(theme.BIG_BUTTON)
            screen.text(names.speed(transport.speed), speed, theme.STRONG, "right")
        self._timeline.draw(screen, line, position, transport.marked)
        if self._charted:
            graph = review.draw_graph if review else None
            self._timeline.draw_chart(screen, layout.chart, position, graph)
        reviewing = Command(
            "review",
            _("Review"),
            review.shut if review else self._open_review,
            keys=["r"],
            tip=_("Where the race was won and lost, and what was better."),
            objection=objection_to(self.replay.recording),
            lit=bool(review),
            icon="icons/review",
        )
        draw_command(screen, layout.review, reviewing)
        share = Command("export", _("Share"), self._open_export, icon="icons/share")
        draw_command(screen, layout.share, share)

    def _label(self) -> str:
        if (showing := self.transport.showing) and self._in_the_highlights:
            words = _("Highlights · {done} of {all}")
            return words.format(done=showing.index + 1, all=len(showing.clips))
        return ""

    def _rows_of_the_menu(self) -> list[list[Command]]:
        replay, recording = self.replay, self.replay.recording
        over = not recording.state_at(replay.position).waiting
        take_over = Command(
            "take_over",
            _("Take over from here"),
            partial(self._navigator.take_over, recording, replay.position),
            tip=_("Play on from this moment, as a new race."),
            objection=_("The race is over here. Go back a little.") * over,
        )
        cards = Command(
            "cards",
            _("All cards"),
            partial(replay.show_cards, not replay.open_cards),
            keys=["c"],
            tip=_("Show everyone’s secret cards."),
            objection="" if recording.over else _("Only once the race is over."),
            lit=replay.open_cards,
        )
        chart = Command(
            "chart",
            _("Chart"),
            partial(setattr, self, "_charted", not self._charted),
            keys=["g"],
            tip=_("Show when things happened. In a review, show the gaps."),
            lit=self._charted,
        )
        highlights = Command(
            "highlights",
            _("Highlights"),
            self._toggle_highlights,
            keys=["h", *["escape"] * self._in_the_highlights],
            tip=_("Watch the best half minute."),
            objection=objection_to(recording)
            or ("" if self._reel else _("Nothing much has happened yet.")),
            lit=self._in_the_highlights,
        )
        return [
            [*self.table.commands(), cards],
            [highlights, chart],
            [take_over],
            self._puzzle_commands(),
            self._keeper.commands(),
        ]

    def _puzzle_commands(self) -> list[Command]:
        """One, or none. It is for the kart whose turn it is, or else the leader."""
        if not isinstance(self.replay.recording.plan, Plan):
            return []
        state = self.replay.recording.state_at(self.replay.position)
        racing = (c for c in (state.active, *state.standings) if c in state.poses)
        player = next((c for c in racing if not state.players[c].upside_down), None)
        make = partial(self._navigator.make_a_puzzle, state, player or Colour.BLUE)
        over = _("The race is over here. Go back a little.") * (player is None)
        tip = _("From this moment, to keep and to send.")
        return [Command("puzzle", _("Make a puzzle"), make, tip=tip, objection=over)]

    def _toggle_highlights(self) -> None:
        if self._in_the_highlights:
            self.transport.go_to(self.replay.position)
        else:
            self.transport.show(self._reel)

    def _open_review(self) -> None:
        assert isinstance(self.table, RaceReplayTable)
        self.reviewing = self.reviewing or Reviewing(
            self._navigator, self.replay, self.transport, self.table
        )
        self._menu.is_open = False
        self.reviewing.open()

    def _open_export(self) -> None:
        self.transport.playing = False
        clip = Film(self.replay.recording, [Clip(*self.transport.range)], self.table.framing)
        self._export = ExportDialog(clip, self._reel, self._navigator.tell)
