"""The table between the races of a championship, and the podium of its Grand Champion."""

from functools import partial

from kart import theme
from kart.career.cups import CUPS, cup_of
from kart.career.wins import Metal
from kart.host.championship import Championship
from kart.host.seats import Plan, Seat
from kart.language import _
from kart.telling import names
from kart.telling.race.results import championship_headline
from kart.ui.app import Scene
from kart.ui.draw.thumbnail import thumbnail
from kart.ui.navigator import Navigator
from kart.ui.play.podium import columns_by_place, ranked_steps
from kart.ui.play.results import (
    CARD_FRAME,
    CELEBRATION,
    draw_ceremony,
    draw_players_card,
)
from kart.ui.play.stage import draw_banner, lay_out_stage
from kart.ui.play.ways_on import draw_ways_on
from kart.ui.race.honours import medal_art
from kart.ui.widgets.box import Box, around, span
from kart.ui.widgets.controls import Command
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.rounded import rounded_corners
from kart.ui.widgets.screen import Screen

_TABLE_WIDTH, _RACE_COLUMN, _TOTAL_COLUMN = 1100.0, 190.0, 110.0
_TRACKS, _ROW = 140.0, 64.0


class ChampionshipScene(Scene):
    def __init__(self, navigator: Navigator, plan: Plan, championship: Championship) -> None:
        self._navigator, self._plan, self._championship = navigator, plan, championship
        seats = {seat.colour: seat for seat in plan.seats}
        self._ranked = [seats[colour] for colour in championship.table]
        self._celebrated = 0.0 if championship.over else CELEBRATION

    def update(self, seconds: float) -> bool:
        celebrating = self._celebrated < CELEBRATION
        self._celebrated += seconds
        return celebrating

    def draw(self, screen: Screen) -> None:
        if self._championship.over:
            self._draw_the_champion(screen)
        else:
            self._draw_the_table(screen)

    def _ways_on(self) -> list[Command]:
        """The winner of a cup is offered the next."""
        championship, navigator = self._championship, self._navigator
        if championship.over and (cup := cup_of(self._plan)):
            following = CUPS[min(len(CUPS) - 1, CUPS.index(cup) + self._ranked[0].is_human)]
            words = _("Race again") if following is cup else _(following.title)
            go_on = Command("next", words, partial(navigator.take_on, following))
            return [go_on, Command("back", _("All cups"), navigator.challenges)]
        plan = self._plan.again() if championship.over else self._plan.next_race(championship)
        words = _("Another championship") if championship.over else _("Next race")
        go_on = Command("next", words, partial(navigator.race, plan))
        return [go_on, Command("title", _("Title screen"), navigator.title)]

    def _heading(self) -> tuple[str, str]:
        """Once it is over, the rule is told only if it settled a tie."""
        championship, cup = self._championship, cup_of(self._plan)
        name = partial(names.name_among, self._plan.seats)
        rule = _(
            "The first three get 5, 3 and 2 points. "
            "A tie goes to whoever did better in the last race."
        )
        totals = [sum(championship.points(seat.colour)) for seat in self._ranked]
        is_clear = championship.over and len(set(totals)) == len(totals)
        headline = championship_headline(championship, name, _(cup.title) if cup else "")
        return headline, names.points(totals[0]) if is_clear else rule

    def _draw_the_champion(self, screen: Screen) -> None:
        words = len(self._championship.tracks) * theme.SMALL.line + theme.HEADING.line
        stage, steps = lay_out_stage(screen.box, words + CARD_FRAME), ranked_steps(self._ranked, 1)
        for place, metal in enumerate((Metal.SILVER, Metal.BRONZE)[: len(steps) - 1], 1):
            steps[place] = steps[place]._replace(prize=medal_art(metal))
        draw_ceremony(screen, stage, self._heading(), steps, self._celebrated)
        self._draw_ways_on(screen, stage.ways_on)
        for seat, card in zip(self._ranked, columns_by_place(stage.cards, len(steps)), strict=True):
            self._draw_sum(screen, draw_players_card(screen, card, seat), seat)

    def _draw_sum(self, screen: Screen, box: Box, seat: Seat) -> None:
        points = self._championship.points(seat.colour)
        tracks = map(names.track_name, self._championship.tracks)
        lines = [(name, won, theme.SMALL) for name, won in zip(tracks, points, strict=True)]
        for name, won, style in (*lines, (_("Points"), sum(points), theme.HEADING)):
            row, box = box.cut_top(style.line)
            figure, words = row.cut_right(theme.CONTROL)
            screen.text(name, words, style)
            screen.text(str(won), figure, style, "right")

    def _draw_the_table(self, screen: Screen) -> None:
        stage, count = lay_out_stage(screen.box, 0), len(self._ranked)
        draw_banner(screen, stage.banner, *self._heading(), None)
        height = _TRACKS + theme.GAP + span(count, _ROW, theme.TIGHT) + 2 * theme.PAD
        sheet = stage.podium.moved(0, theme.GAP).centred(_TABLE_WIDTH, height + theme.THICKNESS)
        tracks, rows = screen.paper(sheet).inset(theme.PAD).cut_top(_TRACKS, theme.GAP)
        self._draw_tracks(screen, tracks)
        for place, row in enumerate(rows.rows(count, theme.TIGHT, _ROW)):
            self._draw_row(screen, row, place)
        self._draw_ways_on(screen, stage.ways_on)

    def _draw_ways_on(self, screen: Screen, row: Box) -> None:
        draw_ways_on(screen, row.centred(_TABLE_WIDTH), self._ways_on(), self._celebrated)

    def _columns(self, row: Box) -> tuple[Box, list[Box], Box]:
        """For the player, each race, and the total."""
        total, row = row.cut_right(_TOTAL_COLUMN, theme.GAP)
        count = len(self._championship.tracks)
        races, player = row.cut_right(span(count, _RACE_COLUMN, theme.PAD))
        return player, races.columns(count, theme.PAD), total

    def _draw_tracks(self, screen: Screen, box: Box) -> None:
        corner, cells, total = self._columns(box)
        screen.art("trophy", corner.inset(theme.GAP))
        for number, (track, cell) in enumerate(zip(self._championship.tracks, cells, strict=True)):
            name, picture = cell.cut_bottom(theme.STRONG.line, theme.GAP)
            with rounded_corners(screen, picture, theme.CORNER):
                pixels = screen.pixels(picture)
                screen.surface.blit(thumbnail(track, pixels.size), pixels)
            screen.text(names.track_name(track), name, theme.STRONG, "centre")
            if number == len(self._championship.results):
                _offer_as_next(screen, picture, self._ways_on()[0])
        screen.text(_("Points"), total.cut_bottom(theme.STRONG.line)[0], theme.STRONG, "centre")

    def _draw_row(self, screen: Screen, row: Box, place: int) -> None:
        seat = self._ranked[place]
        screen.panel(row, theme.ROW if place else theme.BUTTON_HOVER, theme.PANEL_CORNER)
        player, cells, total = self._columns(row)
        number, player = player.cut_left(_ROW)
        face, name = player.cut_left(_ROW, theme.PAD)
        screen.text(str(place + 1), number, theme.TITLE, "centre", theme.TEXT_SOFT)
        draw_face(screen, face.centre, _ROW / 2 - 2 * theme.TIGHT + 2, seat)
        screen.text(names.seat_name(seat), name, theme.HEADING)
        points = self._championship.points(seat.colour)
        for index, cell in enumerate(cells):
            won = str(points[index]) if index < len(points) else "·"
            screen.text(won, cell, theme.HEADING, "centre", theme.TEXT_SOFT)
        total = total.inset(theme.PAD, theme.GAP)
        screen.panel(total, theme.KART_DEEP[seat.colour], total.height)
        screen.text(str(sum(points)), total, theme.TITLE, "centre", theme.WHITE)


def _offer_as_next(screen: Screen, picture: Box, go_on: Command) -> None:
    """It bears the sign of the button that leads there, and does the same."""
    screen.hotspot("next:picture", picture, go_on.action)
    screen.panel(picture.inset(-3), None, theme.CORNER + 3, theme.ACCENT, 4)
    screen.dot(picture.centre, theme.ICON - theme.TIGHT, theme.ACCENT, theme.WHITE)
    screen.art("icons/play", around(picture.centre, theme.ICON, theme.ICON))
