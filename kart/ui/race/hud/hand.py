"""A player's cards, and the few buttons beside them. Only what can be used now stands out."""

from dataclasses import replace
from functools import partial

from kart import theme
from kart.language import _
from kart.rules import actions
from kart.rules.actions import ChooseCard, DiscardCard, EndTurn, Flick, FourWheels, Steer
from kart.rules.kit import ACTION_CARDS
from kart.telling.race.script import RaceViewer
from kart.telling.race.seat.controls import Control, SeatControls
from kart.telling.race.seat.hot_seat import HotSeat
from kart.telling.race.words import wrong_way
from kart.track.model.pieces import Colour
from kart.ui.race.hud.cards import draw_card, draw_card_back, draw_cross, draw_playable
from kart.ui.race.hud.fan import HeldCard, draw_fan
from kart.ui.race.hud.layout import HudLayout
from kart.ui.race.kart_controls import KartControls
from kart.ui.widgets.bindings import KeyCommand
from kart.ui.widgets.box import Box
from kart.ui.widgets.controls import Command, button, draw_command, draw_commands
from kart.ui.widgets.screen import Screen

_NEEDS_A_CARD = (actions.MegaMissile, actions.CenteredShot)
_COMMANDS = {Flick: KeyCommand.FLICK, Steer: KeyCommand.STEER, FourWheels: KeyCommand.FOUR_WHEELS}


class HandOfCards:
    def __init__(self, viewer: RaceViewer, controls: KartControls, hot_seat: HotSeat) -> None:
        self._viewer, self._controls, self._hot_seat = viewer, controls, hot_seat
        self._picked = ""
        """The card that was clicked last."""
        self._chooser: Colour | None = None

    def draw(self, screen: Screen, layout: HudLayout) -> None:
        self._hot_seat.follow_pointer(layout.hand.inset(0, -theme.MARGIN).holds(screen.pointer))
        if (colour := self._hot_seat.holder) is None:
            return
        offered, room = SeatControls(self._viewer, colour), layout.hand
        if answers := offered.answers():
            self._draw_answers(screen, layout, answers)
            return
        chosen_from = self._action_cards(screen, offered, colour)
        moves = offered.moves()
        # From left to right, which is the order in which Tab goes.
        self._draw_moves(screen, layout.left_button, [m for m in moves if m.kind is not EndTurn])
        if any(move.on_offer for move in moves):
            room = room.inset(layout.left_button.width + theme.GAP, 0)
        bonus = self._bonus_cards(screen, offered, colour)
        places = draw_fan(screen, room, chosen_from + bonus + self._abilities(offered, colour))
        if self._hot_seat.shows_bonus(colour):
            for discard, place in zip(offered.discards(), places, strict=False):
                above = place.cut_top(theme.CONTROL)[0].moved(0, -theme.CONTROL - theme.PAD)
                press = partial(self._controls.press, discard)
                button(screen, discard.name, above.inset(theme.TIGHT, 0), discard.label, press)
        for move in moves:
            if move.kind is EndTurn:
                self._draw_end_turn(screen, layout.right_button, move)

    def _draw_answers(self, screen: Screen, layout: HudLayout, answers: list[Control]) -> None:
        """Enter uses an ability that saves the kart. At the reveal, it goes on without."""
        press = self._controls.press
        use, *others, keep = (
            Command(a.name, a.label, partial(press, a), note=a.note) for a in answers
        )
        if others:
            keep = keep._replace(keys=["space", "enter"], lit=True)
        else:
            use, keep = use._replace(keys=["enter"], lit=True), keep._replace(keys=["n"])
        row = layout.hand.cut_bottom(layout.hand.bottom - layout.left_button.y)[0]
        row = row.cut_top(layout.left_button.height)[0]
        row = row.moved(0, -theme.CARD_SHOWN) if others else row.inset(theme.BIG_BUTTON, 0)
        draw_commands(screen, row, [use, *others, keep], theme.GAP)

    def _draw_moves(self, screen: Screen, box: Box, moves: list[Control]) -> None:
        """A flick and 4 Wheels need no button, since a turn starts with their tools in hand."""
        for move in moves:
            press = partial(self._controls.press, move)
            screen.shortcut(move.name, press, _COMMANDS[move.kind].shortcuts, dim=not move.on_offer)
        steer = next(move for move in moves if move.kind is Steer)
        if cancel := self._controls.way_out():
            draw_command(screen, box, cancel)
        elif steer.on_offer:
            tip = _("Turn the kart on the spot, to any heading.")
            press = partial(self._controls.press, steer)
            command = Command(
                steer.name, steer.label, press, KeyCommand.STEER.shortcuts, tip, note=steer.note
            )
            view = self._viewer.mover
            is_due = view is not None and wrong_way(view) is not None
            draw_command(screen, box, command._replace(icon="icons/steer", lit=is_due))

    def _draw_end_turn(self, screen: Screen, box: Box, move: Control) -> None:
        press, warned = partial(self._controls.press, move), self._controls.has_warned(move)
        keys = KeyCommand.END_TURN.shortcuts
        if move.on_offer:
            due = warned or self._controls.kind is None
            label = _("Sure?") if warned else move.label
            draw_command(screen, box, Command(move.name, label, press, keys, move.about, lit=due))
        elif not self._viewer.state.prompt:
            screen.shortcut(move.name, press, keys, dim=True)

    def _action_cards(
        self, screen: Screen, offered: SeatControls, colour: Colour
    ) -> list[HeldCard]:
        if not (offered.view and (cards := offered.cards())):
            return []
        if colour != self._chooser:
            # The outline on the last player's card would give their choice away.
            self._chooser = colour
            screen.focus.forget()
        kind = DiscardCard if cards[0].kind is DiscardCard else ChooseCard
        for number in ACTION_CARDS:
            screen.shortcut(
                f"key:{number}", partial(self._controls.act, kind(number)), [str(number)]
            )
        return [
            HeldCard(
                card.name,
                (card, colour),
                partial(_draw_action_card, card, colour),
                partial(self._controls.press, card),
            )
            for card in self._hot_seat.laid_out(offered.view, cards)
        ]

    def _bonus_cards(self, screen: Screen, offered: SeatControls, colour: Colour) -> list[HeldCard]:
        cards, view = offered.bonus_cards(), offered.view
        if view:
            screen.shortcut(
                "peek_key", partial(self._hot_seat.peek, view), KeyCommand.PEEK.shortcuts
            )
        if self._hot_seat.shows_bonus(colour):
            return [self._playable(card, colour) for card in cards]
        # Each looks the same, whether it could be played or not.
        choosing = bool(offered.cards())
        words, tip = (
            (_("Peek"), _("Click to peek while the others look away.")) if view else ("", "")
        )
        peek = partial(self._hot_seat.peek, view) if view else lambda: None
        back = partial(draw_card_back, words=words)
        return [
            HeldCard(
                f"peek:{n}" if n else "peek", words, back, peek, bool(view) and not choosing, tip
            )
            for n in range(len(cards))
        ]

    def _abilities(self, offered: SeatControls, colour: Colour) -> list[HeldCard]:
        """Whether one that needs a card is on offer would tell the others what is in the hand."""
        secret = () if self._hot_seat.shows_bonus(colour) else _NEEDS_A_CARD
        usable = (each for each in offered.abilities() if each.on_offer and each.kind not in secret)
        return [self._playable(ability, colour) for ability in usable]

    def _playable(self, card: Control, colour: Colour) -> HeldCard:
        lit = self._controls.kind is card.kind and self._picked == card.name
        look = replace(card, why_not="")
        draw = partial(draw_playable, card=look, colour=colour, lit=lit)
        tip, press = f"{card.label}\n{card.about}", partial(self._pick, card)
        return HeldCard(
            card.name, (look, colour, lit), draw, press, card.on_offer, tip, card.why_not, lit
        )

    def _pick(self, card: Control) -> None:
        self._picked = card.name if card.on_offer else self._picked
        self._controls.press(card)


def _draw_action_card(card: Control, colour: Colour, screen: Screen, box: Box) -> None:
    draw_card(screen, box, colour, int(card.label))
    if card.kind is DiscardCard:
        draw_cross(screen, box, whole=False)
