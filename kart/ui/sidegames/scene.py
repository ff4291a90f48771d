"""The screen of a side game, laid out as the race's is."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pygame

from kart import theme
from kart.host.host import Host
from kart.language import _
from kart.sidegames.common import View
from kart.telling import names
from kart.telling.book import Page
from kart.telling.sidegames.script import status, verdict
from kart.track.model.pieces import Colour
from kart.ui.navigator import Navigator
from kart.ui.play.frontend import Places
from kart.ui.play.panels import EDGE, draw_corner, skip_command
from kart.ui.play.results import Results, Standing
from kart.ui.play.scene import GameScene, MenuWords
from kart.ui.sidegames.table import HumanTurn, SideTable, explain
from kart.ui.widgets import keys
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import go_button
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

_PLAQUE, _CORNER = 300.0, 230.0


class SideScene(GameScene[Any, Any, View[Any, Any]]):
    def __init__(
        self, navigator: Navigator, host: Host, table: SideTable, rules: Callable[[], list[Page]]
    ) -> None:
        super().__init__(navigator, host, table.script, rules)
        self.table = table
        self._secret_hands = table.script.secret_hands and not host.plan.open_hands
        self._uncovered: View[Any, Any] | None = None

    def draw(self, screen: Screen) -> None:
        self._screen, viewer = screen, self.viewer
        # A human may have taken a bot's seat.
        self.table.seats = viewer.seats
        top, rest = screen.box.inset(EDGE).cut_top(theme.BIG_BUTTON, theme.GAP)
        lap, top = top.cut_left(_CORNER)
        corner, strip = top.cut_right(_CORNER)
        foot, table = rest.cut_bottom(theme.BAR, theme.GAP)
        plaque, bar = foot.cut_left(_PLAQUE, theme.GAP)
        view, moment, turn = viewer.mover, viewer.moment, None
        if view and view.colour and not self._is_covered():
            turn = HumanTurn(view, partial(viewer.play, view.colour))
        # The bar comes first, and so does its turn for the focus.
        self._draw_bar(screen, bar, turn)
        if moment.event:
            screen.hotspot("skip", table, viewer.skip, ["space"])
        self.table.draw_table(screen, table, moment, turn)
        self._draw_plaque(screen, plaque, turn)
        skip, menu = skip_command(viewer), self._menu_button()
        draw_corner(screen, corner, [skip, menu] if skip else [menu])
        places = Places(screen.box, table, table, lap, strip, table)
        self.table.draw_words(screen, places, moment, may_notify=False)
        self.table.draw_standings(screen, places, moment.state)
        screen.shortcut("key:rules", self._open_the_rules, ["f1"])
        self._draw_menus(screen)

    def _handle_in_play(self, event: pygame.Event, screen: Screen) -> bool:
        escape = event.type == pygame.KEYDOWN and keys.name_of(event) == "escape"
        return escape and self.table.put_down()

    def _is_covered(self) -> bool:
        view, shared = self.viewer.mover, len(self.viewer.humans) > 1
        return self._secret_hands and shared and view is not None and view is not self._uncovered

    def _holder(self) -> Colour | None:
        """Whose cards lie in the bar."""
        view, humans = self.viewer.mover, self.viewer.humans
        return view.colour if view else humans[0] if len(humans) == 1 else None

    def _draw_plaque(self, screen: Screen, box: Box, turn: HumanTurn | None) -> None:
        """Whose move it is, and what to do."""
        box = screen.paper(box).inset(theme.GAP + theme.TIGHT, theme.TIGHT)
        if active := self.viewer.state.active:
            face, box = box.cut_left(theme.BIG_BUTTON, theme.GAP + theme.TIGHT)
            draw_face(screen, face.centre, face.width / 2, self.viewer.seats[active])
        uncover = _("take the mouse, and click “Show my cards”.")
        text = status(self.viewer, self.table.task(turn.view) if turn else uncover)
        draw_centred(screen, text, box, theme.STRONG)

    def _draw_bar(self, screen: Screen, box: Box, turn: HumanTurn | None) -> None:
        viewer, holder = self.viewer, self._holder()
        outline = theme.KART[holder] if holder and viewer.mover else None
        box = screen.paper(box, outline=outline).inset(theme.PAD, theme.GAP)
        if holder and self._is_covered():
            self._draw_curtain(screen, box, viewer.name(holder))
        else:
            state = viewer.known_to(holder) if holder else viewer.state
            self.table.draw_bar(screen, box, state, holder, turn)

    def _draw_curtain(self, screen: Screen, box: Box, name: str) -> None:
        # Clear of the cards, so that a double click can't choose one.
        place, words = box.cut_left(theme.FOU_CARD, theme.PAD)
        why = _("The cards are secret: everyone else, look away.")
        explain(screen, words, _("Pass the mouse to {name}").format(name=name), why)
        show = partial(setattr, self, "_uncovered", self.viewer.mover)
        place = place.centred(height=theme.BIG_BUTTON)
        go_button(screen, "uncover", place, _("Show my cards"), show)

    def _words(self) -> MenuWords:
        return MenuWords(
            _("Back to the game"), _("End the game now"), _("End the game?"), _("Play again")
        )

    def _drop_what_is_held(self) -> None:
        self.table.put_down()

    def _results_now(self) -> Results:
        state, seats, script = self.viewer.state, self.viewer.seats, self.table.script
        return Results(
            verdict(state.winners, self.viewer.name),
            names.after_rounds(script.title(), state.round),
            [Standing(seats[c], *script.score(state, c)) for c in state.standings],
            len(state.winners),
            self.table.vehicle,
        )
