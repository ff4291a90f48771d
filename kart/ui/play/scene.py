"""Any game under way: the pause menu, the rules, the log, a bot that failed, and the results."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Generic, NamedTuple

import pygame

from kart import theme
from kart.career.cups import cup_of
from kart.host.host import Host
from kart.host.seats import HUMAN, Plan, Seat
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
from kart.ui.play.panels import dialog_to_close
from kart.ui.play.results import CELEBRATION, Results, draw_results
from kart.ui.play.settings import SettingsDialog
from kart.ui.preferences import PREFERENCES
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.book import Book
from kart.ui.widgets.controls import Command
from kart.ui.widgets.menu import draw_menu
from kart.ui.widgets.presses import Asking, PressGuard
from kart.ui.widgets.screen import Screen

_EVERYONE = "everyone"
_ANSWER_NOTHING = ("menu", "zoom", "hint", "take_back", "skip_bots")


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
        self._warning = ""
        self._dialogs: list[Callable[[Screen], object]] = []
        """What draws each one that is open. Only the last shows, and the game waits for all."""

    @property
    def _paused(self) -> bool:
        return bool(self._dialogs) or self._rules.open

    @property
    def _held_up(self) -> bool:
        return self._paused or self.viewer.over or self.host.failure is not None

    @property
    def _shows_results(self) -> bool:
        """They fill the window."""
        return self.viewer.over and not self.viewer.rerunning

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
        self.viewer.pace = PREFERENCES.pace.factor
        changed = not self._paused and self._play_on(seconds)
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
            menus = (*self._dialogs, self._rules.open, viewer.over)
            # Results that were asked for take nobody by surprise.
            surprise = viewer.over and bool(viewer.state.winners)
            return Asking(menus, _EVERYONE if surprise else None)
        if view := viewer.mover:
            return Asking((viewer.answers, self._is_covered()), view.colour)
        return None

    def _is_hasty(self, event: pygame.Event, screen: Screen) -> bool:
        is_a_click = event.type == pygame.MOUSEBUTTONDOWN and not self._held_up
        if is_a_click and screen.hotspot_at(screen.pointer_pixel) in _ANSWER_NOTHING:
            return False
        return self._presses.refuses(event, screen.pointer)

    def _mind_the_recording(self) -> None:
        """A race that can't be saved says so at once, and again at its end."""
        before, self._warning = self._warning, ""
        if trouble := self._trouble:
            during = _("This race is not being saved ({cause}). You can play on.")
            text = _("This race was not saved whole ({cause}).") if self.viewer.over else during
            self._warning = text.format(cause=trouble)
        if self._warning and self._warning != before:
            self._navigator.tell(self._warning)

    def _open(self, draw: Callable[[Screen], object]) -> None:
        self._drop_what_is_held()
        self._dialogs.append(draw)

    def _go_back(self) -> None:
        self._dialogs.pop()

    def _open_the_rules(self) -> None:
        self._drop_what_is_held()
        self._dialogs.clear()
        self._rules.toggle()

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
        """Once the game is over, only a slow rerun can be on show. It then leads to the results."""
        press = self.viewer.skip if self.viewer.over else partial(self._open, self._draw_the_menu)
        return Command("menu", _("Menu"), press, keys=["escape"], icon="icons/menu")

    def _ways_on(self) -> list[Command]:
        """From the results."""
        first, *others = self._first_ways_on()
        return [first, *self._ways_to_watch(), *others, *self._keeper.commands()]

    def _ways_to_watch(self) -> list[Command]:
        """Only a kart race has a review, which comes first."""
        if (recorder := self.host.recorder) is None or recorder.trouble:
            return []
        watch = partial(self._navigator.watch, recorder.path, come_back=True)
        review = Command("review", _("Review"), partial(watch, review=True))
        again = Command("watch", _("Watch again"), watch)
        return [review, again] if isinstance(self.host.plan, Plan) else [again]

    def _draw_menus(self, screen: Screen) -> None:
        if self._dialogs:
            self._dialogs[-1](screen)
        elif self._shows_results:
            self._draw_results(screen)
        elif (failure := self.host.failure) and not self.viewer.over:
            text = _("The bot that plays for {name} failed: {cause}")
            text = text.format(name=self.viewer.name(failure.seat.colour), cause=failure.cause)
            retry = Command("retry", _("Let it try again"), self.host.retry)
            take = partial(self._take_over, failure.seat)
            items = [retry, Command("take_over", _("Take its seat myself"), take)]
            draw_menu(screen, _("Paused"), text, [*items, self._end_command()])
        self._rules.draw(screen)

    def _draw_the_menu(self, screen: Screen) -> None:
        plan, settings = self.host.plan, SettingsDialog(self._go_back)
        items = [
            Command("resume", self._words().go_on, self._go_back),
            *self._moves_in_the_menu(),
            Command("rules", _("Rules"), self._open_the_rules),
            Command("open_log", _("What happened"), partial(self._open, self._draw_the_log)),
        ]
        if len(plan.seats) == 1 and not plan.championship:
            items.append(Command("restart", _("Start again"), self._restart))
        items.append(Command("settings", _("Settings"), partial(self._open, settings.draw)))
        items.append(Command("title", _("Leave, and finish it later"), self._navigator.title))
        # Or whoever led a race of a cup could end it there.
        if cup_of(plan) is None:
            items.append(self._end_command())
        text = _("This race is not being saved.") if self._trouble else ""
        draw_menu(screen, _("Paused"), text, items)

    def _draw_the_log(self, screen: Screen) -> None:
        title = self.viewer.script.title(self.host.plan)
        box = dialog_to_close(screen, title, theme.DIALOG_WIDTH, theme.BOOK[1], self._go_back)
        self._log.draw(screen, box, self.viewer.log())

    def _end_command(self) -> Command:
        return Command("end", self._words().end, partial(self._open, self._ask_whether_to_end))

    def _ask_whether_to_end(self, screen: Screen) -> None:
        stay = Command("no", _("No, go on"), self._go_back)
        items = [stay, Command("yes", _("Yes, show the results"), self._end)]
        text = _("Everyone is ranked where they stand.") * (len(self.viewer.seats) > 1)
        draw_menu(screen, self._words().really, text, items)

    def _draw_results(self, screen: Screen) -> None:
        self._results = self._results or self._results_now()
        draw_results(screen, self._results, self._ways_on(), self._celebrated)

    def _restart(self) -> None:
        self._end()
        self._navigator.race(self.host.plan.again())

    def _end(self) -> None:
        self._dialogs.clear()
        self.host.stop()
        self.viewer.catch_up()
        self.viewer.skip_all()

    def _take_over(self, bot: Seat) -> None:
        seats = self.viewer.seats | {bot.colour: replace(bot, driver=HUMAN)}
        self.host.reseat(tuple(seats.values()))
        self.viewer.catch_up()
