"""The screen of a side game, laid out as the race's is."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any

import pygame

from kart.host.games import SidePlan
from kart.host.sitting import Sitting
from kart.language import _, ngettext
from kart.sidegames.common import View
from kart.track.pieces import Colour
from kart.ui import theme
from kart.ui.navigator import Navigator
from kart.ui.play.layout import lay_out
from kart.ui.play.panels import draw_curtain, pace_commands
from kart.ui.play.results import Results, Standing
from kart.ui.play.scene import GameScene, MenuWords
from kart.ui.play.session import Session
from kart.ui.sidegames.moment import Moment, Script, SidePlayback
from kart.ui.sidegames.table import HumanTurn, SideTable
from kart.ui.widgets import keys
from kart.ui.widgets.book import Page
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import draw_commands
from kart.ui.widgets.screen import Screen


class SideSession(Session[SidePlan, Any, Any, View[Any, Any], Moment[Any]]):
    def __init__(self, sitting: Sitting[SidePlan], script: Script, secret_hands: bool) -> None:
        self._script, self._secret_hands = script, secret_hands
        self._uncovered: View[Any, Any] | None = None
        super().__init__(sitting)
        match = sitting.race.match
        bare = match.game.view(match.bare, None).state
        self.opening = [(bare, match.game.seen(event, None)) for event in match.opening[:0:-1]]
        """For the log: the set-up after the first shuffle, newest first."""

    @property
    def hides_hands(self) -> bool:
        return self._secret_hands and len(self.humans) > 1 and not self.plan.open_hands

    @property
    def covered(self) -> bool:
        """Whether the mover has yet to say that the others are looking away."""
        return self.hides_hands and self.mover is not None and self.mover is not self._uncovered

    @property
    def holder(self) -> Colour | None:
        """Whose cards lie in the bar."""
        if view := self.mover:
            return None if self.covered else view.colour
        return self.humans[0] if len(self.humans) == 1 else None

    def uncover(self) -> None:
        self._uncovered = self.mover

    def _playback_from(self, state: Any) -> SidePlayback:
        return SidePlayback(Moment(self._script, state))


class SideScene(GameScene[SideSession]):
    def __init__(
        self,
        navigator: Navigator,
        session: SideSession,
        table: SideTable,
        title: Callable[[], str],
        rules: Callable[[], Sequence[Page]],
    ) -> None:
        super().__init__(navigator, session, rules)
        self.table, self._title = table, title

    def draw(self, screen: Screen) -> None:
        self._screen, session = screen, self.session
        header, table, bar, side = lay_out(screen.box)
        view, moment = session.mover, session.playback.moment
        turn = (
            HumanTurn(view, partial(session.play, view.colour))
            if view and view.colour and not session.covered
            else None
        )
        # The bar comes first, and so does its turn for the focus.
        self._draw_bar(screen, bar, turn)
        if moment.event:
            screen.hotspot("skip", table, session.playback.skip, ["space"])
        self.table.draw(screen, table, moment, turn)
        self.table.draw_header(screen, header, self._title(), moment.state, self._status(turn))
        screen.panel(side, theme.PANEL, theme.PANEL_CORNER)
        self._draw_side(screen, side.inset(theme.PAD))
        self._draw_menus(screen)

    def _handle_in_play(self, event: pygame.Event, screen: Screen) -> bool:
        escape = event.type == pygame.KEYDOWN and keys.name_of(event) == "escape"
        return escape and self.table.put_down()

    def _is_covered(self) -> bool:
        return self.session.covered

    def _status(self, turn: HumanTurn | None) -> str:
        session = self.session
        if (active := session.state.active) is None:
            return self.table.verdict(session.state.winners)
        name = session.name(active)
        if session.mover is None:
            human = session.seats[active].is_human
            return (
                _("{name} is on the move…") if human else _("{name} is playing. Watch and wait…")
            ).format(name=name)
        task = (
            self.table.task(turn.view) if turn else _("take the mouse, and click “Show my cards”.")
        )
        return _("{name}: {task}").format(name=name, task=task)

    def _draw_bar(self, screen: Screen, box: Box, turn: HumanTurn | None) -> None:
        session, view = self.session, self.session.mover
        outline = theme.KART_ON_DARK[view.colour] if view and view.colour else None
        screen.panel(box, theme.PANEL, theme.PANEL_CORNER, outline)
        box = box.inset(theme.PAD, theme.GAP)
        if view and view.colour and session.covered:
            why = _("The cards are secret: everyone else, look away.")
            draw_curtain(screen, box, session.name(view.colour), why, session.uncover)
        else:
            state = session.known_to(session.holder) if session.holder else session.state
            self.table.draw_bar(screen, box, state, session.holder, turn)

    def _draw_side(self, screen: Screen, box: Box) -> None:
        for commands in filter(None, (self._rules_and_menu(), pace_commands(self.session))):
            row, box = box.cut_bottom(theme.SIDE_BUTTON, theme.TIGHT)
            draw_commands(screen, row, commands)
        box = self.table.draw_standings(screen, box, self.session.state)
        self._log.draw(
            screen,
            box,
            self.table.log(chain(reversed(self.session.playback.history), self.session.opening)),
        )

    def _words(self) -> MenuWords:
        return MenuWords(
            _("Back to the game"), _("End the game now"), _("End the game?"), _("Play again")
        )

    def _drop_what_is_held(self) -> None:
        self.table.put_down()

    def _results_now(self) -> Results:
        state, seats = self.session.state, self.session.seats
        rounds = ngettext(
            "{track}, after {rounds} round", "{track}, after {rounds} rounds", state.round
        )
        return Results(
            self.table.verdict(state.winners),
            rounds.format(track=self._title(), rounds=state.round),
            [Standing(seats[c], *self.table.score(state, c)) for c in state.standings],
            len(state.winners),
            self.table.piece,
        )
