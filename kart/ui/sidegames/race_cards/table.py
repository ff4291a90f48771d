"""The table of Race: a road for each player, the two piles, and the hand."""

from collections.abc import Callable, Iterable
from functools import partial

from kart import theme
from kart.host.seats import Seat
from kart.language import _
from kart.match.secret import HIDDEN
from kart.sidegames.common import View
from kart.sidegames.race_cards import state as events
from kart.sidegames.race_cards.cards import Card
from kart.sidegames.race_cards.rules import HAND, targets_of, why_not
from kart.sidegames.race_cards.state import Action, Discard, Event, Laid, Play, Player, State
from kart.telling.script import Moment
from kart.telling.sidegames import card_words
from kart.telling.sidegames.race_cards import RACE_CARDS_SCRIPT
from kart.track.model.pieces import Colour
from kart.ui.play.podium import KART
from kart.ui.sidegames.race_cards.cards import SHAPE, draw_card
from kart.ui.sidegames.table import HumanTurn, SideTable, explain, share_of
from kart.ui.widgets.box import Box, around, span
from kart.ui.widgets.controls import button
from kart.ui.widgets.screen import Screen

_TALLEST_ROW = 170.0
_PILE = (74.0, 86.0)
_NAME_WIDTH, _SMALL_CARD = 128.0, 44.0
_MARK_EVERY = 200
FELT, _TARMAC, _MARK = "#27704a", "#4a505e", "#8d94a3"


class RoadTable(SideTable):
    script = RACE_CARDS_SCRIPT
    piece = "karts/{}"
    vehicle = KART

    def __init__(self, seats: Iterable[Seat]) -> None:
        super().__init__(seats)
        self._picked: int | None = None
        """The place in the hand of a block that waits for its target."""

    def put_down(self) -> bool:
        picked, self._picked = self._picked, None
        return picked is not None

    def task(self, view: View[State, Action]) -> str:
        if self._picked is not None:
            return _("click the rival to play it on. Esc cancels.")
        if isinstance(view.options[0], Discard):
            return _("no card can be played. Click one to discard it.")
        return _("play one of the lit cards.")

    def draw_table(
        self, screen: Screen, box: Box, moment: Moment[State, Event], turn: HumanTurn | None
    ) -> None:
        state, event = moment.state, moment.event
        felt = screen.paper(box, FELT)
        piles, roads = felt.inset(theme.GAP).cut_left(_PILE[0] + theme.MARGIN, theme.GAP)
        deck, discards = self._draw_piles(screen, piles, state)
        count = len(state.players)
        height = min(_TALLEST_ROW, (roads.height + theme.GAP) / count - theme.GAP)
        listed = roads.centred(height=span(count, height, theme.GAP)).rows(count, theme.GAP, height)
        rows = dict(zip(state.players, listed, strict=True))
        for colour, row in rows.items():
            km = float(state.players[colour].km)
            if isinstance(event, events.Advanced) and event.colour == colour:
                km += event.card.km * share_of(moment)
            self._draw_row(screen, row, state, colour, km, turn)
        if isinstance(event, events.Drew | Laid):
            own = (rows[event.colour].x + _NAME_WIDTH / 2, rows[event.colour].centre[1])
            row = rows[getattr(event, "target", event.colour)]
            start, end = own, (row.right - _PILE[0], row.centre[1])
            start, end = (deck.centre, own) if isinstance(event, events.Drew) else (start, end)
            end = discards.centre if isinstance(event, events.Discarded) else end
            x, y = (a + (b - a) * share_of(moment) for a, b in zip(start, end, strict=True))
            draw_card(screen, around((x, y), *_PILE), event.card)

    def draw_bar(
        self, screen: Screen, box: Box, state: State, holder: Colour | None, turn: HumanTurn | None
    ) -> None:
        goal = _("The first to {km} km wins").format(km=state.goal)
        if holder is None:
            explain(screen, box, goal, _("Draw a card, then play one."))
            return
        width = box.height * SHAPE * 1.2
        cards, rest = box.cut_right(span(HAND + 1, width, theme.GAP), theme.PAD)
        explain(
            screen,
            rest,
            goal,
            _("{name}’s cards. Point at one to see what it does. Keys: 1 to 6.").format(
                name=self.name(holder)
            ),
        )
        for place, (card, cell) in enumerate(
            zip(state.players[holder].hand, cards.columns(HAND + 1, theme.GAP), strict=False)
        ):
            if isinstance(card, Card):
                self._draw_in_hand(screen, cell, place, card, turn)

    def _draw_in_hand(
        self, screen: Screen, box: Box, place: int, card: Card, turn: HumanTurn | None
    ) -> None:
        name = f"card:{place}"
        moves = [move for move in turn.view.options if move.card is card] if turn else []
        click: Callable[[], object] = partial(screen.point_out, name)
        if turn and moves:
            aimed = (
                isinstance(moves[0], Play) and moves[0].target and len(turn.view.state.players) > 2
            )
            pick = partial(setattr, self, "_picked", None if self._picked == place else place)
            click = pick if aimed else partial(self._play, turn, moves[0])
        hovered = screen.hotspot(name, box, click, [str(place + 1)])
        playable = bool(moves) and isinstance(moves[0], Play)
        box = box.moved(0, -theme.GAP * (self._picked == place or (hovered and bool(moves))))
        if moves:
            screen.panel(
                box.inset(-3), theme.GOLD if playable else theme.TEXT_FAINT, theme.CORNER + 3
            )
        draw_card(screen, box, card, dim=turn is not None and not moves)
        why = (
            ""
            if playable
            else self._objection(turn.view, card)
            if turn
            else _("Wait until it is your move.")
        )
        screen.explain(name, card_words.effect(card), why)

    def _objection(self, view: View[State, Action], card: Card) -> str:
        assert view.colour
        reasons = (
            card_words.objection(why, self.name(target or view.colour))
            for target in targets_of(view.state, view.colour, card)
            if (why := why_not(view.state, view.colour, card, target))
        )
        return " ".join(dict.fromkeys(reasons))

    def _play(self, turn: HumanTurn, action: Action) -> None:
        self._picked = None
        turn.play(action)

    def _draw_piles(self, screen: Screen, box: Box, state: State) -> tuple[Box, Box]:
        piles = []
        titles = (_("Pile: {count}").format(count=len(state.deck)), _("Discards"))
        height = _PILE[1] + theme.CONTROL
        cells = box.centred(height=span(2, height, theme.PAD)).rows(2, theme.PAD, height)
        for cell, title, cards in zip(cells, titles, (state.deck, state.discards), strict=True):
            place, below = cell.cut_top(_PILE[1])
            piles.append(place.centred(_PILE[0]))
            screen.panel(piles[-1], None, outline=theme.faded(theme.WHITE, 0.3))
            screen.text(title, below, theme.SMALL_STRONG, "centre", theme.WHITE)
            if cards:
                draw_card(screen, piles[-1], cards[-1] if title is titles[1] else HIDDEN)
        return piles[0], piles[1]

    def _draw_row(
        self,
        screen: Screen,
        row: Box,
        state: State,
        colour: Colour,
        km: float,
        turn: HumanTurn | None,
    ) -> None:
        player = state.players[colour]
        if colour == state.active:
            screen.panel(row, theme.FIELD, outline=theme.GOLD, thickness=4)
        else:
            screen.panel(row, theme.ROW)
        road, top = row.inset(theme.PAD, theme.GAP).cut_bottom(row.height * 0.27, theme.GAP)
        _draw_road(screen, road, colour, km, state.goal)
        about, cards = top.cut_left(_NAME_WIDTH, theme.GAP)
        name, distance = about.centred(height=2 * theme.HEADING.line).rows(2, 0, theme.HEADING.line)
        screen.text(self.name(colour), name, theme.STRONG)
        screen.text(card_words.kilometres(round(km)), distance, theme.HEADING)
        height = min(_PILE[1], cards.height)
        cards = cards.centred(height=height)
        for card in (*reversed(player.blocks), *_signs(player), *player.immunities):
            cell, cards = cards.cut_right(height * SHAPE * 1.1, theme.TIGHT)
            draw_card(screen, cell, card)
            if turn and self._picked is None:
                spot = f"laid:{colour}:{card}"
                screen.hotspot(spot, cell, partial(screen.point_out, spot))
                screen.explain(spot, f"{card_words.card_name(card)}. {card_words.effect(card)}")
        if turn and turn.view.colour not in (None, colour) and self._picked is not None:
            self._offer_as_a_target(screen, cards, colour, turn, self._picked)
        else:
            _draw_hand(screen, cards, player)

    def _offer_as_a_target(
        self, screen: Screen, box: Box, colour: Colour, turn: HumanTurn, place: int
    ) -> None:
        state, own = turn.view.state, turn.view.colour
        assert own
        card = state.players[own].hand[place]
        if why := why_not(state, own, card, colour):
            screen.text(card_words.objection(why, self.name(colour)), box, theme.BODY)
        else:
            label = _("Play it on {name}").format(name=self.name(colour))
            cell = box.cut_left(min(box.width, theme.MENU_WIDTH))[0].centred(
                height=theme.BIG_BUTTON
            )
            button(
                screen,
                f"target:{colour}",
                cell,
                label,
                partial(self._play, turn, Play(card, colour)),
                lit=True,
            )


def _signs(player: Player) -> list[Card]:
    """The green light lies there for as long as the player may drive."""
    return [Card.GREEN_LIGHT] * (player.started and not player.stopped_by)


def _draw_hand(screen: Screen, box: Box, player: Player) -> None:
    """Face down, unless a replay shows every card."""
    height = min(box.height, _SMALL_CARD)
    step = min(height * SHAPE + 2, box.width / (HAND + 2))
    for place, card in enumerate(player.hand):
        draw_card(
            screen,
            box.centred(height=height).cut_left(height * SHAPE)[0].moved(place * step, 0),
            card,
        )


def _draw_road(screen: Screen, box: Box, colour: Colour, km: float, goal: int) -> None:
    screen.panel(box, _TARMAC, theme.GAP)
    length = box.height * 1.3
    way = box.cut_left(length + theme.TIGHT)[1].cut_right(theme.CONTROL + theme.TIGHT)[1]
    for mark in range(0, goal + 1, _MARK_EVERY):
        x = way.x + way.width * mark / goal
        screen.panel(Box(x, box.y, 2, box.height), theme.GOLD if mark == goal else _MARK, 0)
        screen.text(
            str(mark),
            Box(x + theme.TIGHT, box.y, theme.CONTROL, box.height),
            theme.TINY,
            colour=theme.WHITE,
        )
    nose = way.x + way.width * min(1, km / goal)
    screen.panel(Box(way.x, box.bottom - 6, max(1, nose - way.x), 3), theme.KART[colour], 0)
    screen.art(f"karts/{colour}", Box(nose - length, box.y, length, box.height))
