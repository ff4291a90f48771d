"""The standings of a championship, on a podium. After its last race, there is a celebration."""

from functools import partial
from itertools import zip_longest

from kart import theme
from kart.career.cups import CUPS, cup_of
from kart.career.wins import Metal
from kart.host.championship import Championship
from kart.host.seats import Plan, Seat
from kart.language import _
from kart.telling import names
from kart.telling.race.results import championship_headline
from kart.ui.app import Scene
from kart.ui.navigator import Navigator
from kart.ui.play.podium import columns_by_place, ranked_steps
from kart.ui.play.results import CARD_FRAME, CELEBRATION, draw_ceremony, draw_players_card
from kart.ui.play.stage import lay_out_stage
from kart.ui.play.ways_on import draw_ways_on
from kart.ui.race.honours import medal_art
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command
from kart.ui.widgets.screen import Screen

_WAYS_WIDTH = 1100.0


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
        championship = self._championship
        words = len(championship.tracks) * theme.SMALL.line + theme.HEADING.line
        stage = lay_out_stage(screen.box, words + CARD_FRAME)
        steps = ranked_steps(self._ranked, winners=int(championship.over))
        medals = (Metal.SILVER, Metal.BRONZE)[: len(steps) - 1] if championship.over else ()
        for place, metal in enumerate(medals, 1):
            steps[place] = steps[place]._replace(prize=medal_art(metal))
        draw_ceremony(screen, stage, self._heading(), steps, self._celebrated)
        draw_ways_on(screen, stage.ways_on.centred(_WAYS_WIDTH), self._ways_on(), self._celebrated)
        for seat, card in zip(self._ranked, columns_by_place(stage.cards, len(steps)), strict=True):
            self._draw_sum(screen, draw_players_card(screen, card, seat), seat)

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

    def _draw_sum(self, screen: Screen, box: Box, seat: Seat) -> None:
        points = self._championship.points(seat.colour)
        tracks = map(names.track_name, self._championship.tracks)
        lines = [(*race, theme.SMALL) for race in zip_longest(tracks, points, fillvalue="·")]
        for name, won, style in (*lines, (_("Points"), sum(points), theme.HEADING)):
            row, box = box.cut_top(style.line)
            figure, words = row.cut_right(theme.CONTROL)
            screen.text(name, words, style)
            screen.text(str(won), figure, style, "right")
