"""The viewer while it shows a review: the card, the graph, and the chosen move on the table."""

import math
from functools import partial

from kart import theme
from kart.language import _
from kart.review.findings import Finding
from kart.telling.race.table.marks import RING
from kart.telling.replay import Replay
from kart.ui.draw.camera import Camera
from kart.ui.draw.paint import paint_marks
from kart.ui.navigator import Navigator
from kart.ui.race.replay_table import RaceReplayTable
from kart.ui.replay.gap_graph import GapGraph
from kart.ui.replay.review_pane import ReviewPane
from kart.ui.replay.transport import Transport
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, label
from kart.ui.widgets.screen import Screen


class Reviewing:
    def __init__(
        self, navigator: Navigator, replay: Replay, transport: Transport, table: RaceReplayTable
    ) -> None:
        self._navigator, self._replay = navigator, replay
        self._transport, self._table = transport, table
        self._graph = GapGraph(replay.recording)
        self.pane = ReviewPane(replay.recording, self._go_to)
        self.is_open = False
        self._framed: Finding | None = None

    def open(self) -> None:
        self.is_open, self._table.underlay, self._framed = True, self._draw_below, None
        self._go_to(self.pane.chosen.number - 1 if self.pane.chosen else self._replay.position)

    def shut(self) -> None:
        self.is_open, self._table.underlay = False, None
        self._table.keep_in_sight(())

    def update(self) -> bool:
        found, shown = self.pane.update(may_move=not self._transport.playing), self._on_the_table
        if shown is not self._framed:
            self._framed = shown
            self._table.keep_in_sight(shown.places if shown else ())
            return True
        return found

    def draw_graph(self, screen: Screen, legend: Box, box: Box) -> None:
        self._graph.draw(self.pane.review, self.pane.findings, screen, legend, box)

    def draw(self, screen: Screen, table: Box, card: Box) -> None:
        if shown := self._on_the_table:
            _label_the_ways(screen, table, self._table.table.control.camera, shown)
        shut = Command("review:shut", "", self.shut, tip=_("Hide review"), icon="icons/close")
        self.pane.draw(screen, card, shut, self._commands(self.pane.chosen))

    @property
    def _on_the_table(self) -> Finding | None:
        """From just before its move, until just after."""
        chosen, replay = self.pane.chosen, self._replay
        begun = replay.position + (replay.moment.event is not None)
        return chosen if chosen and replay.position + 1 >= chosen.number >= begun else None

    def _commands(self, chosen: Finding | None) -> list[Command]:
        recording = self._replay.recording
        none_yet = "" if chosen else _("First choose one of the moves above.")
        # Whoever played on would see cards that are still secret.
        live = "" if recording.over else _("Only once the race is over.")
        watch = partial(self._transport.show_action, chosen.number) if chosen else self.open
        again = partial(self._navigator.try_again, recording, chosen) if chosen else self.open
        tip = _("Play this move yourself. The recording stays as it is.")
        return [
            Command("review:watch", _("Watch"), watch, objection=none_yet),
            Command("try_again", _("Try it again"), again, (), tip, live or none_yet, lit=True),
        ]

    def _go_to(self, actions: int) -> None:
        self._transport.go_to(actions)
        self._table.table.control.following = True

    def _draw_below(self, screen: Screen, camera: Camera) -> None:
        if shown := self._on_the_table:
            paint_marks(screen.surface, camera, shown.marks())


def _label_the_ways(screen: Screen, table: Box, camera: Camera, finding: Finding) -> None:
    """At their ends: above the higher one and below the lower, so that the labels never meet."""
    if finding.played and finding.better:
        ways = {_("Played"): finding.played, _("Better"): finding.better}
        ends = sorted((way.end.y, way.end.x, words) for words, way in ways.items())
        for (y, x, words), side in zip(ends, (-1, 1), strict=True):
            if math.dist((x, y + side * RING), finding.start) < 2 * RING:
                # It would hide the kart, so it goes to the side that is away from the other.
                x += math.copysign(2.5 * RING, 2 * x - ends[0][1] - ends[1][1])
            across, down = screen.to_units(camera.to_screen((x, y + side * RING)))
            if screen.box.holds((across, down)):
                label(screen, words, (across, down + side * theme.PAD), table)
