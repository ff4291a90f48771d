"""Race: its timing, sounds and rules, for the screens that all games share."""

from collections.abc import Iterator

from kart.language import _
from kart.sidegames.common import Ended
from kart.sidegames.race_cards import state as events
from kart.sidegames.race_cards.cards import LIFTS, Card
from kart.sidegames.race_cards.rules import RACE_CARDS
from kart.sidegames.race_cards.state import Event, Laid
from kart.ui import theme
from kart.ui.sidegames.face import SideFace
from kart.ui.sidegames.moment import Script
from kart.ui.sidegames.race_cards.cards import SHAPE, draw_card
from kart.ui.sidegames.race_cards.table import RoadTable
from kart.ui.sidegames.race_cards.words import card_name, effect
from kart.ui.sound.speaker import Cue
from kart.ui.widgets.book import Page, Section
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.screen import Screen

_SOUNDS: dict[type, str] = {
    events.Shuffled: "cards",
    events.Drew: "card",
    events.Discarded: "card",
    events.Advanced: "overtake",
    events.Blocked: "mishap",
    events.Remedied: "bonus",
    events.Immunised: "ability",
}
_SHOWN = (Card.GREEN_LIGHT, Card.KM_200, Card.POLICEMAN, Card.AMBULANCE)


def _duration(event: Event) -> float:
    return 0.9 if isinstance(event, Laid) else 0.3 * isinstance(event, events.Drew)


def _cues(event: Event) -> Iterator[Cue]:
    if isinstance(event, Ended) and event.winners:
        yield Cue(0, "finish")
    elif type(event) in _SOUNDS:
        yield Cue(0, _SOUNDS[type(event)])


class RaceCardsFace(SideFace):
    game = RACE_CARDS
    script = Script(RACE_CARDS.evolve, _duration, _cues)
    table = RoadTable
    marked = (events.Blocked, events.Remedied, events.Immunised)
    secret_hands = True

    def title(self, plan: object) -> str:
        return _("Race, the card game")

    def blurb(self) -> str:
        return _(
            "For two to four. Drive 1000 km with the cards in your hand, and hold up your rivals "
            "with red lights, flat tires and the police."
        )

    def lanes(self) -> list[str]:
        return [_("blocks"), _("remedies"), _("immunities")]

    def draw_picture(self, screen: Screen, box: Box, plan: object) -> None:
        screen.panel(box, theme.FELT_RIM)
        count = len(_SHOWN)
        width = min(SHAPE * box.height, box.width / count) - theme.GAP
        row = box.centred(span(count, width, theme.TIGHT), width / SHAPE)
        for card, cell in zip(_SHOWN, row.columns(count, theme.TIGHT), strict=True):
            draw_card(screen, cell, card)

    def pages(self) -> list[Page]:
        playing = [
            (
                "back",
                _("Draw one, play one"),
                _(
                    "You hold five cards. In your turn you draw a sixth and play one. You may "
                    "discard only when none can be played."
                ),
            ),
            (
                "green_light",
                _("Setting off"),
                _(
                    "The first card of the game is a green light, and everyone needs one before "
                    "they can drive."
                ),
            ),
            (
                "end_of_limit",
                _("Winning"),
                _("The first to reach or pass 1000 km wins. With four players, it is 800 km."),
            ),
        ]
        blocking = [
            (
                "flat_tire",
                _("Blocks"),
                _(
                    "A block stops a rival until they play its remedy. A player suffers one at a "
                    "time, and may still block others."
                ),
            ),
            (
                "speed_limit",
                _("Speed limit"),
                _("It allows only 25 and 50 km, and may lie beside another block."),
            ),
            (
                "policeman",
                _("Policeman"),
                _(
                    "He stops only a rival whose last advance was 200 km. Each 200 can be fined "
                    "only once."
                ),
            ),
            (
                "ambulance",
                _("Immunities"),
                _(
                    "An ambulance ignores red lights and limits. A tanker never runs out of gas. "
                    "A careful driver has no accidents, but can’t play 200 km."
                ),
            ),
        ]
        ours = [
            (
                "back",
                _("The cards"),
                _(
                    "The rulebook counts 48 advances, 16 blocks, 42 remedies and 6 immunities. "
                    "How each group is split is ours."
                ),
            ),
            (
                "tanker",
                _("Where it is silent"),
                _(
                    "We rule that lots decide who starts, that nobody is stopped before setting "
                    "off, and that an immunity lifts its block."
                ),
            ),
            (
                "red_light",
                _("A stuck game"),
                _(
                    "Discards are shuffled into a new pile. If nobody can drive any more, or "
                    "nobody has for 200 turns, the furthest wins."
                ),
            ),
        ]
        pairs = [(remedy.value, card_name(remedy), effect(remedy)) for remedy in LIFTS]
        pages = {
            _("Playing"): playing,
            _("Blocks"): blocking,
            _("Remedies"): pairs,
            _("Our rulings"): ours,
        }
        return [
            Page(title, [Section(f"race_cards/{art}", *words) for art, *words in each])
            for title, each in pages.items()
        ]
