"""The second step: the things that were found and the road that is suggested, to be mended."""

from collections.abc import Callable
from dataclasses import replace
from enum import StrEnum
from functools import partial

import pygame
import shapely

from kart import theme
from kart.editor.document.own_tracks import free_name
from kart.editor.edits.edits import telling_why_not
from kart.editor.edits.roads import centreline_of
from kart.editor.photos import layout as layouts
from kart.editor.photos.layout import PhotoLayout
from kart.editor.photos.straightening import FlatTable
from kart.language import _, later, ngettext
from kart.track.geometry.pose import Point
from kart.track.model.track import Track
from kart.ui.app import Scene
from kart.ui.editor.dialogs.picture_layout import draw_page, write
from kart.ui.editor.photo.easel import Easel
from kart.ui.editor.photo.jobs import PhotoJobs
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import Command, button, draw_command
from kart.ui.widgets.screen import Screen

_LANE = 90.0
"""mm across the road, as it is shown here."""
_ARROWS = 8
_LAYING = later("Laying the road…")
"""The one job during which the things can be changed, since it can begin again."""


class Mending(StrEnum):
    """What a drag does."""

    ADD = "add"
    PART = "part"
    ROAD = "road"


class CheckingStep(Scene):
    def __init__(
        self,
        table: FlatTable,
        jobs: PhotoJobs,
        tell: Callable[[str], object],
        back: Callable[[], object],
        finish: Callable[[bool, Track], object],
    ) -> None:
        """`finish` is told whether the track is to be raced, or else edited."""
        self._table, self._jobs, self._tell = table, jobs, tell
        self._back, self._finish = back, finish
        self.easel = Easel(table.picture, table.size)
        self._mending, self._history = Mending.ADD, [PhotoLayout()]
        jobs.start(_("Looking for things…"), partial(layouts.found_on, table), self._begin_with)

    @property
    def layout(self) -> PhotoLayout:
        return self._history[-1]

    def handle(self, event: pygame.Event) -> bool:
        if (stroke := self.easel.handle(event)) and self._jobs.doing in ("", _(_LAYING)):
            with telling_why_not(self._tell):
                self._mend(stroke)
        return False

    def update(self, seconds: float) -> bool:
        if not (self._jobs.doing or self.layout.road or self.layout.trouble):
            work = partial(layouts.with_a_road, self.layout, self._table.outline)
            self._jobs.start(_(_LAYING), work, partial(self._history.__setitem__, -1))
        return bool(self._jobs.doing)

    def draw(self, screen: Screen) -> None:
        busy, layout = self._jobs.doing, self.layout
        edit, race = partial(self._make, False), partial(self._make, True)
        ways_on = [
            Command("edit", _("Open in the editor"), edit, objection=busy),
            Command(
                "race", _("Race on it"), race, objection=busy or layout.trouble, icon="icons/flag"
            ),
        ]
        picture, card = draw_page(screen, _("Is this your table?"), self._back, ways_on)
        self.easel.draw(screen, picture)
        if layout.road:
            self._draw_road(screen, layout.road)
        for outline in layout.things:
            self.easel.draw_line([*outline, outline[0]], theme.WHITE, 2)
        self.easel.draw_stroke(as_a_box=self._mending is Mending.ADD)
        self._jobs.draw_progress(screen, picture)
        self._draw_card(screen, card)

    def _draw_card(self, screen: Screen, card: Box) -> None:
        count = len(self.layout.things)
        card = write(
            screen, card, ngettext("{n} thing", "{n} things", count).format(n=count), theme.HEADING
        )
        card = write(screen, card, _("Click one to remove it."))
        for mending, words, how in (
            (Mending.ADD, _("Add or mend a thing"), _("Drag a box round it")),
            (Mending.PART, _("Part two things"), _("Draw a line between them")),
            (Mending.ROAD, _("Draw the road"), _("Draw one big loop")),
        ):
            row, card = card.cut_top(theme.LIST_ROW + theme.GAP, theme.GAP)
            choose, lit = partial(setattr, self, "_mending", mending), mending is self._mending
            button(screen, f"mend:{mending}", row, words, choose, note=how, lit=lit)
        row, card = card.cut_bottom(theme.CONTROL, theme.GAP)
        nothing = "" if self._history[1:] else _("Nothing has been changed.")
        draw_command(
            screen, row, Command("undo", _("Undo"), self._undo, ["ctrl+z"], objection=nothing)
        )
        write(
            screen,
            card.inset(0, theme.GAP),
            self.layout.trouble,
            replace(theme.BODY, colour=theme.DANGER),
        )

    def _draw_road(self, screen: Screen, road: Track) -> None:
        line = centreline_of(road.route)
        path = [(x, y) for x, y in shapely.get_coordinates(line.path.simplify(1)).tolist()]
        self.easel.draw_line(path, theme.faded(theme.WHITE, 0.35), _LANE / self.easel.unit)
        for number in range(_ARROWS):
            pose = line.pose(number * line.finish / _ARROWS)
            place = around(self.easel.on_the_screen(pose.at), theme.ICON, theme.ICON)
            screen.dot(
                place.centre, theme.ICON / 2, theme.GOLD if number else theme.WHITE, theme.INK
            )
            icon, angle = ("icons/arrow", round(pose.heading)) if number else ("icons/flag", 0)
            screen.art(icon, place.inset(theme.TIGHT + 1), angle)

    def _begin_with(self, layout: PhotoLayout) -> None:
        self._history = [layout]

    def _change(self, layout: PhotoLayout) -> None:
        """Its road is laid anew."""
        if layout is not self.layout:
            self._jobs.cancel()
            self._history.append(replace(layout, road=None, trouble=""))

    def _undo(self) -> None:
        self._jobs.cancel()
        self._history.pop()

    def _mend(self, stroke: list[Point]) -> None:
        layout, table = self.layout, self._table
        if len(stroke) == 1:
            reach = theme.CLICK_SLOP * self.easel.unit
            self._change(layouts.without_the_thing_at(layout, stroke[0], reach))
        elif self._mending is Mending.ADD:
            work = partial(layouts.with_the_thing_in, layout, table, stroke[0], stroke[-1])
            self._jobs.start(_("Cutting it out…"), work, self._change)
        elif self._mending is Mending.PART:
            self._change(layouts.parted(layout, table, stroke))
        else:
            self._change(layouts.with_a_loop(layout, stroke))

    def _make(self, to_race: bool) -> None:
        work = partial(layouts.track_of, self.layout, self._table, free_name(_("Our table")))
        doing = _("Lifting the things off the table…")
        self._jobs.start(doing, work, partial(self._finish, to_race))
