"""More games: the set-up screen of the two smaller ones."""

from functools import partial

from kart import theme
from kart.host.games import SIDE_GAMES, SidePlan
from kart.host.roster import BOTS
from kart.host.seats import HUMAN
from kart.language import _
from kart.telling import names
from kart.ui.frontends import SIDE_FRONTENDS
from kart.ui.navigator import Navigator
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.driver_dialog import DriverOffer
from kart.ui.scenes.setup.frame import SetupFrame
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import switch
from kart.ui.widgets.frame import draw_start
from kart.ui.widgets.menu_cards.card import RIM, draw_card, draw_centred, draw_tick
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_GAMES_WIDTH = 1160.0
_SWITCH_WIDTH = 220.0
_TICK = 44.0


class SideSetupScene(SetupFrame):
    def __init__(self, navigator: Navigator, draft: Draft, game: str) -> None:
        super().__init__(navigator, draft)
        self._game = game
        draft.send_rivals_home()

    def draw(self, screen: Screen) -> None:
        table, draft = SIDE_FRONTENDS[self._game].table, self._draft
        _heading, stage, drivers, footer = self._draw_frame(screen, _("More games"))
        cells = stage.centred(_GAMES_WIDTH).columns(len(SIDE_FRONTENDS), theme.MARGIN)
        for game, cell in zip(SIDE_FRONTENDS, cells, strict=True):
            self._draw_game(screen, cell, game)
        tips = {driver: names.driver_tip(driver) for driver in (HUMAN, *BOTS)} | {
            "rookie": _("Here a rookie plays any allowed move. For a real game, choose Racer."),
            "racer": _("A bot that plays sensibly."),
            "ace": _("A bot that plays sensibly."),
        }
        self._draw_drivers(screen, drivers, DriverOffer(tips, table.piece, is_kart_race=False))
        rest = draw_start(screen, footer, _("Play!"), self._objection() or self._play)
        if table.script.secret_hands:
            cell, rest = rest.cut_left(_SWITCH_WIDTH, theme.MARGIN)
            change = partial(setattr, draft, "open_hands")
            switch(screen, "open_hands", cell, _("Open hands"), draft.open_hands, change)
            tip = _("Humans see one another’s cards, so nobody has to look away.")
            screen.explain("open_hands", tip)
        if any(seat.driver == "rookie" for seat in draft.seats):
            draw_centred(screen, tips["rookie"], rest, theme.BODY, theme.WARNING)
        self._draw_dialog(screen)

    def _objection(self) -> str:
        seats, players = self._draft.seats, SIDE_GAMES[self._game].players
        if len(seats) not in players:
            return _("This game is for {least} to {most} players.").format(
                least=players[0], most=players[-1]
            )
        if any(seat.is_guest for seat in seats):
            return _("Guests play only the kart game. Give each seat another driver.")
        return ""

    def _play(self) -> None:
        draft = self._draft
        self._navigator.race(SidePlan(self._game, tuple(draft.seats), open_hands=draft.open_hands))

    def _draw_game(self, screen: Screen, box: Box, game: str) -> None:
        frontend, chosen = SIDE_FRONTENDS[game], game == self._game
        hovered = screen.hotspot(f"game:{game}", box, partial(setattr, self, "_game", game))
        face = draw_card(screen, box, hovered, chosen)
        blurb, rest = face.inset(RIM + 2).cut_bottom(2 * theme.SMALL.line)
        title, picture = rest.cut_bottom(theme.HEADING.line, theme.TIGHT)
        with rounded_corners(screen, picture, theme.CORNER):
            frontend.draw_picture(screen, picture, None)
        screen.text(frontend.table.script.title(), title, theme.HEADING, "centre")
        screen.paragraph(frontend.table.script.blurb(), blurb, theme.SMALL, "centre")
        if chosen:
            draw_tick(screen, face, _TICK)
