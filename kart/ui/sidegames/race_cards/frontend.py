"""Race: its picture and its rules, for the screens that all games share."""

from kart import theme
from kart.language import _
from kart.sidegames.race_cards.cards import LIFTS, Card
from kart.telling.book import Page, Section
from kart.telling.sidegames.card_words import card_name, effect
from kart.ui.sidegames.frontend import SideFrontend
from kart.ui.sidegames.race_cards.cards import SHAPE, draw_card
from kart.ui.sidegames.race_cards.table import FELT, RoadTable
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.screen import Screen

_SHOWN = (Card.GREEN_LIGHT, Card.KM_200, Card.POLICEMAN, Card.AMBULANCE)


class RaceCardsFrontend(SideFrontend):
    table = RoadTable

    def draw_picture(self, screen: Screen, box: Box, plan: object) -> None:
        screen.panel(box, FELT)
        count = len(_SHOWN)
        width = min(SHAPE * box.height, box.width / count) - theme.GAP
        row = box.centred(span(count, width, theme.TIGHT), width / SHAPE)
        for card, cell in zip(_SHOWN, row.columns(count, theme.TIGHT), strict=True):
            draw_card(screen, cell, card)

    def pages(self) -> list[Page]:
        playing = [
            Section(
                "race_cards/back",
                _("Draw one, play one"),
                _(
                    "You hold five cards. In your turn you draw a sixth and play one. You may "
                    "discard only when none can be played."
                ),
            ),
            Section(
                "race_cards/green_light",
                _("Setting off"),
                _(
                    "The first card of the game is a green light, and everyone needs one before "
                    "they can drive."
                ),
            ),
            Section(
                "race_cards/end_of_limit",
                _("Winning"),
                _("The first to reach or pass 1000 km wins. With four players, it is 800 km."),
            ),
        ]
        blocking = [
            Section(
                "race_cards/flat_tire",
                _("Blocks"),
                _(
                    "A block stops a rival until they play its remedy. A player suffers one at a "
                    "time, and may still block others."
                ),
            ),
            Section(
                "race_cards/speed_limit",
                _("Speed limit"),
                _("It allows only 25 and 50 km, and may lie beside another block."),
            ),
            Section(
                "race_cards/policeman",
                _("Policeman"),
                _(
                    "He stops only a rival whose last advance was 200 km. Each 200 can be fined "
                    "only once."
                ),
            ),
            Section(
                "race_cards/ambulance",
                _("Immunities"),
                _(
                    "An ambulance ignores red lights and limits. A tanker never runs out of gas. "
                    "A careful driver has no accidents, but can’t play 200 km."
                ),
            ),
        ]
        ours = [
            Section(
                "race_cards/back",
                _("The cards"),
                _(
                    "The rulebook counts 48 advances, 16 blocks, 42 remedies and 6 immunities. "
                    "How each group is split is ours."
                ),
            ),
            Section(
                "race_cards/tanker",
                _("Where it is silent"),
                _(
                    "We rule that lots decide who starts, that nobody is stopped before setting "
                    "off, and that an immunity lifts its block."
                ),
            ),
            Section(
                "race_cards/red_light",
                _("A stuck game"),
                _(
                    "Discards are shuffled into a new pile. If nobody can drive any more, or "
                    "nobody has for 200 turns, the furthest wins."
                ),
            ),
        ]
        remedies = [Section(f"race_cards/{card}", card_name(card), effect(card)) for card in LIFTS]
        return [
            Page(_("Playing"), playing),
            Page(_("Blocks"), blocking),
            Page(_("Remedies"), remedies),
            Page(_("Our rulings"), ours),
        ]
