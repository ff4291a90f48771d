"""The race screen: the table fills the window, and a few things lie over it."""

from collections.abc import Callable
from functools import partial

import pygame

from kart import theme
from kart.host.host import Host
from kart.host.seats import Plan
from kart.language import _
from kart.rules.actions import DiscardBonus, Flick
from kart.rules.events import CardDiscarded, Event
from kart.rules.state import State
from kart.rules.view import View
from kart.telling import names
from kart.telling.race import words
from kart.telling.race.results import last_flick
from kart.telling.race.script import RaceScript
from kart.telling.race.seat.controls import SeatControls
from kart.telling.race.seat.forecasts import hint_marks, threatened
from kart.telling.race.seat.hot_seat import HotSeat
from kart.telling.race.seat.questions import question_for
from kart.telling.race.table import marks
from kart.telling.race.table.aim import hand_for
from kart.track.geometry.pose import Point
from kart.track.model.pieces import Colour
from kart.ui.draw.paint import paint_marks
from kart.ui.navigator import Navigator
from kart.ui.play.guests import GuestPanel, waiting_caption
from kart.ui.play.panels import draw_corner, draw_lap, skip_command
from kart.ui.play.results import Results
from kart.ui.play.scene import GameScene, MenuWords
from kart.ui.preferences import PREFERENCES, Pace
from kart.ui.race.honours import keep_the_result
from kart.ui.race.hud.aids import aids_of
from kart.ui.race.hud.captions import draw_bubble, draw_cheer
from kart.ui.race.hud.chatter import Chatter, sound_the_horn
from kart.ui.race.hud.coach import Coach
from kart.ui.race.hud.hand import HandOfCards
from kart.ui.race.hud.layout import HudLayout, lay_out_the_hud
from kart.ui.race.hud.placing import BubblePlace
from kart.ui.race.hud.plaque import draw_plaque, shade_the_ends
from kart.ui.race.hud.remarks import Remark, has_room_for_a_tip, remark_for
from kart.ui.race.hud.reveal import cards_on_show, draw_lost_card, draw_reveal
from kart.ui.race.hud.small_map import draw_rim_markers, draw_small_map, draw_way_back
from kart.ui.race.hud.strip import Strip
from kart.ui.race.kart_controls import KartControls
from kart.ui.race.outcome import results_of
from kart.ui.race.rules_pages import pages
from kart.ui.race.view.table_view import TableView
from kart.ui.widgets import gamepad, keys
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, draw_command
from kart.ui.widgets.screen import Screen


class RaceScene(GameScene[State, Event, View]):
    def __init__(self, navigator: Navigator, host: Host) -> None:
        rules = partial(pages, host.match.state.settings.house)
        super().__init__(navigator, host, RaceScript(calm=PREFERENCES.reduce_motion), rules)
        self.table = TableView(
            self.viewer.state.course, host.plan.seats, whole=PREFERENCES.whole_table
        )
        self.controls = KartControls(self.viewer, self.table)
        self._hot_seat = HotSeat(self.viewer, host.plan.open_hands, self._guests_seats)
        self._hand = HandOfCards(self.viewer, self.controls, self._hot_seat)
        self._strip, self._bubble = Strip(), BubblePlace()
        self._coach, self._chatter = Coach(self.viewer), Chatter(self.viewer)
        self._tool = self.controls.tool
        self._judged = self._hurried = False
        party = navigator.party
        self._party = party if party and party.seating.host is host else None
        self._follow(0)

    def update(self, seconds: float) -> bool:
        if self._party:
            self._party.paused = self._held_up and not self.viewer.over
        changed = super().update(seconds) | self.controls.update(seconds)
        if self._party and self.viewer.latest.taken_back and not self._held_up:
            self._navigator.tell(_("A flick was taken back."))
        if self.viewer.latest.view.state.over and not self._judged:
            self._judged = True
            keep_the_result(self.host, self._navigator.tell)
        if self._screen and self.controls.tool is not self._tool:
            # A new tool needs the arrows and Space, which a focused button would take.
            self._tool = self.controls.tool
            self._screen.focus.forget()
        return self._follow(seconds) | self._strip.update(seconds) | changed

    def _play_on(self, seconds: float) -> bool:
        viewer, holder, time_left = self.viewer, self._hot_seat.holder, self.host.seconds_left
        if viewer.at_rest and self._party:
            self.host.let_time_pass(seconds)
        changed = not self._coach.holds and super()._play_on(seconds)
        shows_hand = holder is not None and self._hot_seat.shows_bonus(holder)
        changed |= self._coach.update(
            seconds, has_room_for_a_tip(viewer, self.controls), shows_hand
        )
        return changed | self._chatter.update(seconds) | (time_left != self.host.seconds_left)

    def opaque_part(self, window: Box) -> Box:
        return window

    def draw(self, screen: Screen) -> None:
        self._screen, moment, tool = screen, self.viewer.moment, self.controls.tool
        layout = self._lay_out(screen.box)
        if moment.event:
            clickable = self.viewer.rerunning or cards_on_show(moment)
            skip = self._coach.go_on if self._coach.holds else self.viewer.skip
            place = screen.box if clickable else Box(0, 0, 0, 0)
            screen.hotspot("skip", place, skip, KeyCommand.GO.shortcuts)
        self.table.fit(screen, screen.box, layout.framed, layout.clear)
        if not self._shows_results:
            camera = self.table.control.camera
            self.table.draw(screen, moment, tool, partial(self._draw_ghost, screen))
            self._draw_advice(screen)
            if self.table.control.close_up:
                shade_the_ends(screen)
            draw_rim_markers(screen, layout.rim, moment, camera)
            draw_cheer(screen, layout.clear, moment, camera)
            self._draw_hud(screen, layout)
            if tool:
                tool.draw_on_top(screen, camera)
        self._draw_menus(screen)

    def _follow(self, seconds: float) -> bool:
        """At the fastest pace the bots are watched from afar, or the view would whip about."""
        viewer, view = self.viewer, self.viewer.mover
        watched = view.colour if view else viewer.state.active
        if watched:
            is_fast = PREFERENCES.pace is Pace.FAST or viewer.skipping
            self._hurried = is_fast and not viewer.seats[watched].is_human
        watched = watched or self._hot_seat.holder
        also = self._worth_seeing()
        return self.table.update(
            seconds, viewer.moment, watched, self.controls.tool, also, self._hurried
        )

    def _worth_seeing(self) -> list[Point]:
        return []

    def _lay_out(self, window: Box) -> HudLayout:
        return lay_out_the_hud(window)

    def _draw_hud(self, screen: Screen, layout: HudLayout) -> None:
        """Tab goes in this order, so the player's own controls come first."""
        viewer, moment = self.viewer, self.viewer.moment
        if cards_on_show(moment):
            draw_reveal(screen, layout.hand, moment, viewer.name)
        if viewer.mover or not cards_on_show(moment):
            self._hand.draw(screen, layout)
        if self._coach.holds:
            go_on = Command("understood", _("Got it"), self._coach.go_on, KeyCommand.GO.shortcuts)
            # Not on the right, where a click that comes too late would meet End turn.
            draw_command(screen, layout.left_button, go_on._replace(lit=True))
        elif skip := skip_command(viewer):
            draw_command(screen, layout.right_button, skip)
        self._draw_map(screen, layout.small_map)
        draw_corner(screen, layout.corner, self._corner())
        mover, words = self._status()
        self._draw_top(screen, layout, mover)
        draw_plaque(screen, layout.plaque, viewer.state, viewer.seats.get(mover or ""), words)
        self._draw_remark(screen, layout)
        if isinstance(lost := moment.event, CardDiscarded):
            face = None if lost.colour in viewer.humans else self._strip.places.get(lost.colour)
            draw_lost_card(screen, face or layout.hand.centre, moment)
        screen.shortcut("key:rules", self._open_the_rules, ["f1"])
        self.table.declare_keys(screen)

    def _corner(self) -> list[Command]:
        return [*aids_of(self.viewer), self._menu_button()]

    def _draw_top(self, screen: Screen, layout: HudLayout, mover: Colour | None) -> None:
        state, about = self.viewer.state, names.track_name(self.viewer.state.course.track)
        if series := self.host.plan.championship:
            about = f"{len(series.results) + 1}/{len(series.tracks)} {about}"
        about += "\n" + words.lap_and_round(state)
        draw_lap(screen, layout.lap, words.lap_count(state), about)
        self._strip.draw(screen, layout.strip, state, self.viewer.seats, mover)
        self._declare_the_rerun(screen)
        self._chatter.draw(screen, layout.strip, self._strip.places)
        if holder := self._hot_seat.holder:
            toot = partial(sound_the_horn, self.viewer.seats[holder])
            screen.shortcut("key:horn", toot, KeyCommand.HORN.shortcuts)

    def _draw_remark(self, screen: Screen, layout: HudLayout) -> None:
        notice = "" if self._held_up else screen.take_notice()
        waiting = waiting_caption(self._party) if self._party else ""
        late = words.time_is_short(
            self.host.seconds_left, self.host.plan.seats, self._hot_seat.holder
        )
        remark = remark_for(self.viewer, self.controls, self._hot_seat, notice or late, waiting)
        has_room = has_room_for_a_tip(self.viewer, self.controls) and not remark.warns
        if (tip := self._coach.tip) and (self._coach.holds or has_room):
            remark = Remark(tip.text, art=tip.art)
        self._say(screen, layout, remark)

    def _say(self, screen: Screen, layout: HudLayout, remark: Remark) -> None:
        view = self.table.control.at_rest
        place = self._bubble.find(
            screen, layout.bubble, remark.text, remark.art, self.viewer.state, view
        )
        draw_bubble(
            screen, place, remark.text, theme.WARNING if remark.warns else theme.TEXT, remark.art
        )

    def _draw_map(self, screen: Screen, box: Box) -> None:
        control = self.table.control
        if control.close_up:
            draw_small_map(
                screen, box, self.viewer.moment, control.camera, partial(self._keep_whole, True)
            )
        elif control.wants_the_whole and control.scales[0] < control.scales[1]:
            draw_way_back(screen, box, partial(self._keep_whole, False))

    def _keep_whole(self, whole: bool) -> None:
        """It holds for later races too."""
        self.table.control.zoom_by(-2 if whole else 1)
        PREFERENCES.change("whole_table", whole)

    def _handle_in_play(self, event: pygame.Event, screen: Screen) -> bool:
        if event.type == gamepad.STICK and self.controls.tool:
            screen.focus.forget()
        if event.type == pygame.KEYDOWN and screen.focus.name:
            if keys.name_of(event) != "escape":
                return False
            screen.focus.forget()
            return True
        return self.controls.handle(event, not screen.hotspot_at(screen.pointer_pixel))

    def _guests_seats(self) -> list[Colour]:
        return list(self._party.seating.guests) if self._party else []

    def _is_covered(self) -> bool:
        view, holder = self.viewer.mover, self._hot_seat.holder
        is_discarding = view is not None and DiscardBonus in view.options
        return is_discarding and holder is not None and not self._hot_seat.shows_bonus(holder)

    def _draw_advice(self, screen: Screen) -> None:
        view, action = self.viewer.mover, self.viewer.hint and self.viewer.hint.action
        if view and view.colour:
            shown = threatened(view) + (hint_marks(view, view.colour, action) if action else [])
            if isinstance(action, Flick):
                shown += marks.spot(hand_for(view.poses[view.colour], action))
            paint_marks(screen.surface, self.table.control.camera, shown)

    def _status(self) -> tuple[Colour | None, str]:
        """For the plaque."""
        view = self.viewer.mover
        if view is None or view.colour is None:
            return words.status(self.viewer)
        name = self.viewer.name(view.colour)
        question = question_for(view, name)
        return view.colour, question.title if question else _("Your move, {name}").format(name=name)

    def _draw_ghost(self, screen: Screen) -> None:
        """Whatever lies under the pieces, in a time trial or a lesson."""

    def _declare_the_rerun(self, screen: Screen) -> None:
        screen.shortcut("key:rerun", self._rerun_the_last_flick, KeyCommand.RERUN.shortcuts)

    def _rerun_the_last_flick(self) -> None:
        self.viewer.rerun(last_flick(self.viewer))

    def _words(self) -> MenuWords:
        return MenuWords(
            _("Back to the race"), _("End the race now"), _("End the race?"), _("Race again")
        )

    def _moves_in_the_menu(self) -> list[Command]:
        viewer, items = self.viewer, []
        if self._party:
            panel = GuestPanel(self._party, self._navigator.tell)
            draw = partial(panel.draw_in_a_race, close=self._dialogs.clear)
            items.append(Command("guests", _("Guests"), partial(self._open, draw)))
        rerun = partial(self._from_the_menu, self._rerun_the_last_flick)
        items.append(Command("rerun", _("Replay flick"), rerun, dim=last_flick(viewer) is None))
        if colour := viewer.mover.colour if viewer.mover else next(iter(viewer.humans), None):
            rescue = SeatControls(viewer, colour).rescue()
            press = partial(self._from_the_menu, partial(self.controls.press, rescue))
            item = Command(rescue.name, rescue.label, press, note=rescue.note)
            items.append(item if rescue.on_offer else item._replace(action=lambda: None, dim=True))
        return items

    def _from_the_menu(self, action: Callable[[], object]) -> None:
        self._dialogs.clear()
        action()

    def _drop_what_is_held(self) -> None:
        self.controls.cancel()
        self.table.end_drag()

    def _results_now(self) -> Results:
        return results_of(self.viewer)

    def _first_ways_on(self) -> list[Command]:
        viewer, plan = self.viewer, self.host.plan
        if isinstance(plan, Plan) and (so_far := plan.championship):
            so_far = so_far.after(viewer.state.standings)
            table = partial(self._navigator.championship, plan, so_far)
            return [Command("table", _("Championship table"), table)]
        items = super()._first_ways_on()
        if isinstance(plan, Plan) and plan.quick:
            again, _set_up, title = items
            cups = Command("challenges", _("Challenges"), self._navigator.challenges)
            if not plan.seats[0].name:
                again = Command("garage", _("Your name and kart"), self._navigator.garage)
            go_on = Command("next_race", _("Next race"), self._navigator.quick_race)
            return [go_on, again, cups, title]
        return items
