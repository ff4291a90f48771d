"""Any game under way: the rules, the pause menu, a bot that failed, and the results."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple

import pygame

from kart.host.host import Host
from kart.host.seats import HUMAN, Seat
from kart.host.starting import use_worker_processes
from kart.language import _
from kart.match.game import Event
from kart.telling.book import Page
from kart.telling.script import Script
from kart.telling.viewer import State, View, Viewer
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.play.keeping import TrackKeeper
from kart.ui.play.log import LogView
from kart.ui.play.results import CELEBRATION, Results, draw_results
from kart.ui.play.settings import SettingsDialog
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.book import Book
from kart.ui.widgets.controls import Command
from kart.ui.widgets.menu import draw_menu
from kart.ui.widgets.presses import Asking, PressGuard
from kart.ui.widgets.screen import Screen

_EVERYONE = "everyone"
_ANSWER_NOTHING = ("menu", "rules", "zoom", "hint", "take_back", "hurry", "skip_bots", "log")


class MenuWords(NamedTuple):
    go_on: str
    end: str
    really: str
    again: str


class GameScene(Scene, Generic[State, Event, View]):
    def __init__(
        self,
        navigator: Navigator,
        host: Host,
        script: Script[State, Event],
        rules: Callable[[], Sequence[Page]],
    ) -> None:
        self._navigator, self.host = navigator, host
        self.viewer: Viewer[State, Event, View] = Viewer(
            host, script, listener=SPEAKER.play_between
        )
        use_worker_processes(host)
        self._log, self._rules = LogView(), Book(rules)
        self._screen: Screen | None = None
        self._presses = PressGuard()
        self._results: Results | None = None
        self._keeper = TrackKeeper(host.plan, navigator.tell)
        self._celebrated = 0.0
        self._paused = False
        self._settings: SettingsDialog | None = None
        self._warning = ""
        self._ending = False
        """Whether the player is being asked if it should really end."""

    @property
    def _held_up(self) -> bool:
        return self._paused or self._rules.open or self.viewer.over or self.host.failure is not None

    @property
    def _trouble(self) -> str | None:
        return self.host.recorder.trouble if self.host.recorder else None

    def handle(self, event: pygame.Event) -> bool:
        if (screen := self._screen) is None:
            return False
        self._presses.follow(self._question())
        if self._is_hasty(event, screen):
            return True
        taken = False
        self._log.handle(event, screen)
        if not self._held_up:
            taken = self._handle_in_play(event, screen)
        released = event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT
        if released and self._presses.refuses_release():
            # A release outside the window ends the press, and clicks nothing.
            screen.handle(pygame.Event(event.type, button=event.button, pos=(-1, -1)))
            return True
        return taken

    def update(self, seconds: float) -> bool:
        changed = not (self._paused or self._rules.open) and self._play_on(seconds)
        if self.viewer.over and self._celebrated < CELEBRATION:
            self._celebrated, changed = self._celebrated + seconds, True
        self._mind_the_recording()
        self._presses.let_pass(seconds)
        self._presses.follow(self._question())
        return changed

    def close(self) -> None:
        self.host.close()

    @abstractmethod
    def _handle_in_play(self, event: pygame.Event, screen: Screen) -> bool:
        """As `handle`, while no menu is open."""

    @abstractmethod
    def _is_covered(self) -> bool:
        """Whether the mover must uncover their cards before they can answer."""

    @abstractmethod
    def _words(self) -> MenuWords: ...

    @abstractmethod
    def _results_now(self) -> Results: ...

    @abstractmethod
    def _drop_what_is_held(self) -> None:
        """A menu is about to open."""

    def _play_on(self, seconds: float) -> bool:
        """A bot thinks while the last move is still being shown, and moves when that is over.

        Working out its move is enough for one frame, so the viewer learns of it in the next,
        unless a human is deciding too.
        """
        changed, failure = self.viewer.advance(seconds), self.host.failure
        changed |= self.viewer.catch_up()
        if self.host.run_bots(may_move=self.viewer.at_rest) and self.viewer.mover:
            changed |= self.viewer.catch_up()
        return changed or self.host.failure != failure

    def _question(self) -> Asking | None:
        viewer = self.viewer
        if self._held_up:
            menus = (self._paused, self._ending, self._settings, self._rules.open, viewer.over)
            # Results that were asked for take nobody by surprise.
            surprise = viewer.over and bool(viewer.state.winners)
            return Asking(menus, _EVERYONE if surprise else None)
        if view := viewer.mover:
            return Asking((viewer.answers, self._is_covered()), view.colour)
        return None

    def _is_hasty(self, event: pygame.Event, screen: Screen) -> bool:
        if event.type == pygame.KEYDOWN:
            return self._presses.refuses_key(event)
        if event.type != pygame.MOUSEBUTTONDOWN or event.button != pygame.BUTTON_LEFT:
            return False
        aside = screen.hotspot_at(screen.pointer_pixel) in _ANSWER_NOTHING and not self._held_up
        return not aside and self._presses.refuses_click(screen.pointer)

    def _mind_the_recording(self) -> None:
        """A race that can't be saved says so at once, and again at its end."""
        before, self._warning = self._warning, ""
        if trouble := self._trouble:
            during = _("This race is not being saved ({cause}). You can play on.")
            text = _("This race was not saved whole ({cause}).") if self.viewer.over else during
            self._warning = text.format(cause=trouble)
        if self._warning and self._warning != before:
            self._navigator.tell(self._warning)

    def _rules_and_menu(self) -> list[Command]:
        return [
            Command("rules", _("Rules"), self._open_the_rules, keys=["f1"]),
            self._menu_button(),
        ]

    def _open_the_rules(self) -> None:
        self._drop_what_is_held()
        self._rules.toggle()

    def _may_end_early(self) -> bool:
        return True

    def _moves_in_the_menu(self) -> list[Command]:
        return []

    def _first_ways_on(self) -> list[Command]:
        navigator, plan = self._navigator, self.host.plan
        return [
            Command("again", self._words().again, partial(navigator.race, plan.again())),
            Command("set_up", _("Change the set-up"), partial(navigator.set_up, plan.game)),
            Command("title", _("Title screen"), navigator.title),
        ]

    def _menu_button(self) -> Command:
        return Command("menu", _("Menu"), partial(self._pause, True), keys=["escape"], icon="menu")

    def _ways_on(self) -> list[Command]:
        """From the results."""
        recorder, items = self.host.recorder, self._first_ways_on()
        if recorder and not recorder.trouble:
            watch = partial(self._navigator.watch, recorder.path, come_back=True)
            items[1:1] = self._ways_to_watch(watch)
        return items + [Command(*each[:3]) for each in self._keeper.commands()]

    def _ways_to_watch(self, watch: Callable[..., object]) -> list[Command]:
        return [Command("watch", _("Watch again"), watch)]

    def _draw_menus(self, screen: Screen) -> None:
        viewer, navigator = self.viewer, self._navigator
        end = Command("end", self._words().end, partial(setattr, self, "_ending", True))
        if self._settings:
            self._settings.draw(screen)
        elif viewer.over:
            self._draw_results(screen)
        elif self._ending:
            stay = Command("no", _("No, go on"), partial(setattr, self, "_ending", False))
            items = [stay, Command("yes", _("Yes, show the results"), self._end)]
            text = _("Everyone is ranked where they stand.") * (len(viewer.seats) > 1)
            draw_menu(screen, self._words().really, text, items)
        elif failure := self.host.failure:
            text = _("The bot that plays for {name} failed: {cause}")
            text = text.format(name=viewer.name(failure.seat.colour), cause=failure.cause)
            items = [
                Command("retry", _("Let it try again"), self.host.retry),
                Command(
                    "take_over", _("Take its seat myself"), partial(self._take_over, failure.seat)
                ),
            ]
            draw_menu(screen, _("Paused"), text, [*items, end])
        elif self._paused:
            go_on = Command("resume", self._words().go_on, partial(self._pause, False))
            leave = Command("title", _("Leave, and finish it later"), navigator.title)
            text = _("This race is not being saved.") if self._trouble else ""
            settings = Command("settings", _("Settings"), self._open_the_settings)
            alone = len(viewer.seats) == 1 and not self.host.plan.championship
            anew = [Command("restart", _("Start again"), self._restart)] * alone
            draw_menu(
                screen,
                _("Paused"),
                text,
                [
                    go_on,
                    *self._moves_in_the_menu(),
                    *anew,
                    settings,
                    leave,
                    *[end] * self._may_end_early(),
                ],
            )
        self._rules.draw(screen)

    def _draw_results(self, screen: Screen) -> None:
        self._results = self._results or self._results_now()
        draw_results(screen, self._results, self._ways_on(), self._celebrated)

    def _open_the_settings(self) -> None:
        self._settings = SettingsDialog(partial(setattr, self, "_settings", None))

    def _pause(self, paused: bool) -> None:
        self._drop_what_is_held()
        self._paused = paused

    def _restart(self) -> None:
        self._end()
        self._navigator.race(self.host.plan.again())

    def _end(self) -> None:
        self._paused = self._ending = False
        self.host.stop()
        self.viewer.catch_up()
        self.viewer.skip_all()

    def _take_over(self, bot: Seat) -> None:
        seats = self.viewer.seats | {bot.colour: replace(bot, driver=HUMAN)}
        self.host.reseat(tuple(seats.values()))
        self.viewer.catch_up()
