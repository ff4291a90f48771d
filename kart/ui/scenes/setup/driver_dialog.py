"""The dialog behind a driver's card: who drives, their name and kart, and the help they get."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

from kart import theme
from kart.host.rivals import RIVALS_OF, free_rival, level_of
from kart.host.roster import is_a_rival
from kart.host.seats import HUMAN, LONGEST_NAME, Seat
from kart.language import _
from kart.rules.house_rules import MOST_EXTRA_POINTS, HouseRules
from kart.telling import names
from kart.telling.rivals import rival_name
from kart.track.model.pieces import Colour
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.seated_profiles import SeatedProfiles
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.choices import (
    CHOICE_ROW,
    aim_choices,
    choices,
    done_button,
    named_row,
    picture_choice,
)
from kart.ui.widgets.controls import Command, button, dialog, draw_command
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.form import Form
from kart.ui.widgets.menu_cards.card import draw_card
from kart.ui.widgets.menu_cards.driver_card import DRIVER_CARD, KART_ART, draw_driver
from kart.ui.widgets.screen import Screen

_WIDTH = 940.0
_LABEL = 130.0
_NAME_WIDTH = 200.0
_PORTRAITS = 104.0
_KART_ROW, _NAME_ROW = 60.0, 56.0
_ORDER_BUTTON = 140.0
_OWN_FACE, _OTHER_FACE = 20.0, 13.0


@dataclass(frozen=True)
class DriverOffer:
    """What a game lets one choose about its drivers."""

    drivers: Mapping[str, str]
    """Who may drive, each with a word of advice. It is empty where one human drives alone."""
    piece: str = KART_ART
    is_kart_race: bool = True
    """Only there do drivers have abilities, aim aids and an age."""

    @property
    def has_abilities(self) -> bool:
        return self.is_kart_race and bool(self.drivers)


class DriverDialog:
    def __init__(
        self,
        draft: Draft,
        profiles: SeatedProfiles,
        form: Form,
        colour: Colour,
        offer: DriverOffer,
        close: Callable[[], object],
    ) -> None:
        self._draft, self._form, self._offer, self._close = draft, form, offer, close
        self._colour, self._profiles = colour, profiles

    def draw(self, screen: Screen) -> None:
        offer, seat = self._offer, self._draft.seat(self._colour)
        seat = seat if offer.drivers else replace(seat, driver=HUMAN)
        rows = self._rows()
        height = sum(height + theme.PAD for height, _draw in rows)
        height = max(height, DRIVER_CARD[1] + theme.PAD) + theme.GAP + theme.BIG_BUTTON
        box = dialog(screen, _("Who drives?"), _WIDTH, height)
        side, rest = box.cut_left(DRIVER_CARD[0], theme.MARGIN)
        card, side = side.cut_top(DRIVER_CARD[1], theme.PAD)
        draw_driver(screen, draw_card(screen, card), seat, offer.piece)
        for row_height, draw in rows:
            row, rest = rest.cut_top(row_height, theme.PAD)
            draw(screen, row, seat)
        if offer.has_abilities:
            _draw_abilities(screen, side, seat, self._draft.house)
        if offer.drivers:
            place = side.cut_bottom(theme.BIG_BUTTON)[0]
            button(screen, "remove", place, _("Remove"), self._remove, icon="menus/bin")
        done_button(screen, box.cut_bottom(theme.BIG_BUTTON)[0], self._close)

    def _rows(self) -> list[tuple[float, Callable[[Screen, Box, Seat], None]]]:
        """Each with its height."""
        rows: list[tuple[float, Callable[[Screen, Box, Seat], None]]] = [
            (_NAME_ROW, self._draw_name),
            (_KART_ROW, self._draw_colours),
        ]
        if self._offer.drivers:
            rows.insert(0, (_PORTRAITS + theme.GAP + theme.SOFT.line, self._draw_drivers))
            rows.append((CHOICE_ROW + theme.TIGHT + theme.SMALL.line, self._draw_order))
        if self._offer.has_abilities:
            rows.append((CHOICE_ROW, self._draw_extra_points))
        if self._offer.is_kart_race:
            rows.append((CHOICE_ROW, self._draw_aim))
        return rows

    def _draw_drivers(self, screen: Screen, box: Box, seat: Seat) -> None:
        drivers = self._offer.drivers
        row, advice = box.cut_top(_PORTRAITS, theme.GAP)
        for driver, cell in zip(drivers, row.columns(len(drivers), theme.GAP), strict=True):
            chosen = driver == level_of(seat.driver)
            command = Command(
                f"driver:{seat.colour}:{driver}",
                names.driver_name(driver),
                partial(self._choose_driver, driver),
                tip="" if chosen else drivers[driver],
                lit=chosen,
            )
            shown = seat.driver if chosen else self._driver_for(driver)
            picture_choice(screen, cell, names.portrait_of(shown), command)
        screen.text(
            drivers.get(seat.driver) or names.driver_tip(seat.driver), advice, theme.SOFT, "centre"
        )

    def _draw_name(self, screen: Screen, row: Box, seat: Seat) -> None:
        box = named_row(screen, row, _("Name"), _LABEL)
        if seat.is_guest:
            screen.text(_("They type their own name on the phone."), box, theme.SOFT)
            return
        name, rename = f"name:{seat.colour}", partial(self._profiles.rename, seat.colour)
        usual = names.player_name(replace(seat, name=""))
        box, rest = box.cut_left(_NAME_WIDTH, theme.PAD)
        box = box.centred(height=CHOICE_ROW)
        self._form.field(screen, name, box, seat.name, rename, LONGEST_NAME, when_empty=usual)
        others = self._others_for(seat)
        cells = rest.columns(max(len(Colour), len(others)), theme.TIGHT)
        for (art, command), cell in zip(others, cells, strict=False):
            picture_choice(screen, cell, art, command)

    def _others_for(self, seat: Seat) -> list[tuple[str, Command]]:
        """The rivals of its level, or the profiles at this computer if there are several."""
        others = []
        for rival in RIVALS_OF[level_of(seat.driver)] if is_a_rival(seat.driver) else ():
            choose, tip = partial(self._draft.set_driver, seat.colour, rival), rival_name(rival)
            command = Command(f"rival:{rival}", "", choose, tip=tip, lit=rival == seat.driver)
            others.append((names.portrait_of(rival), command))
        everyone = self._profiles.everyone
        for each, own in everyone.items() if seat.driver == HUMAN and len(everyone) > 1 else ():
            choose, tip = partial(self._profiles.seat, seat.colour, each), names.player_name(own)
            command = Command(f"profile:{each}", "", choose, tip=tip, lit=each == seat.profile)
            others.append((names.face_of(own), command))
        return others

    def _driver_for(self, choice: str) -> str:
        """In a kart race, a level stands for one of its rivals."""
        is_a_level = self._offer.is_kart_race and choice in RIVALS_OF
        return free_rival(choice, self._draft.seats) if is_a_level else choice

    def _choose_driver(self, choice: str) -> None:
        if choice != level_of(self._draft.seat(self._colour).driver):
            self._draft.set_driver(self._colour, self._driver_for(choice))
            if choice == HUMAN and not self._draft.seat(self._colour).name:
                self._profiles.welcome_back(self._colour)

    def _draw_colours(self, screen: Screen, row: Box, seat: Seat) -> None:
        cells = named_row(screen, row, _("Colour"), _LABEL).columns(len(Colour), theme.GAP)
        for colour, cell in zip(Colour, cells, strict=True):
            tip = names.colour_name(colour)
            if self._offer.has_abilities and (abilities := self._draft.house.abilities_of(colour)):
                tip += " · " + ", ".join(map(names.ability_name, abilities))
            choose = partial(self._choose_colour, colour)
            command = Command(f"colour:{colour}", "", choose, tip=tip, lit=colour == seat.colour)
            picture_choice(screen, cell, self._offer.piece.format(colour), command)

    def _draw_order(self, screen: Screen, box: Box, seat: Seat) -> None:
        by_age, seated = self._offer.is_kart_race, self._draft.seats
        row, below = box.cut_top(CHOICE_ROW, theme.TIGHT)
        row = named_row(screen, row, _("Age") if by_age else _("Order"), _LABEL)
        left, row = row.cut_left(_ORDER_BUTTON)
        right, row = row.cut_right(_ORDER_BUTTON)
        ways = (
            ("younger", _("Younger") if by_age else _("Earlier"), -1, left),
            ("older", _("Older") if by_age else _("Later"), 1, right),
        )
        for name, words, step, cell in ways:
            move = partial(self._draft.move, seat, step)
            at_the_end = seated.index(seat) + step not in range(len(seated))
            draw_command(screen, cell, Command(name, words, move, dim=at_the_end))
        cells = row.centred(span(len(seated), 2 * _OWN_FACE, 2)).columns(len(seated), 2)
        for other, cell in zip(seated, cells, strict=True):
            draw_face(screen, cell.centre, _OWN_FACE if other == seat else _OTHER_FACE, other)
        rule = (
            _("On equal cards, the younger plays first.")
            if by_age
            else _("They play in this order, from the left.")
        )
        screen.text(rule, below.cut_left(_LABEL, theme.GAP)[1], theme.SMALL, "centre")

    def _draw_extra_points(self, screen: Screen, row: Box, seat: Seat) -> None:
        def choose(points: int) -> None:
            self._draft.house = self._draft.house.with_extra(seat.colour, points)

        labels = {points: f"+{points}" for points in range(MOST_EXTRA_POINTS + 1)}
        row = named_row(screen, row, _("Extra points"), _LABEL)
        choices(screen, "extra", row, labels, self._draft.house.extra_for(seat.colour), choose)
        for points in labels:
            screen.explain(f"extra:{points}", _("More points in every turn, for a closer race."))

    def _draw_aim(self, screen: Screen, row: Box, seat: Seat) -> None:
        if seat.is_human:
            row = named_row(screen, row, _("Aid"), _LABEL)
            aim_choices(screen, row, seat.aim, lambda a: self._profiles.change(seat.colour, aim=a))

    def _choose_colour(self, colour: Colour) -> None:
        self._profiles.set_colour(self._colour, colour)
        self._colour = colour

    def _remove(self) -> None:
        self._draft.seats.remove(self._draft.seat(self._colour))
        self._close()


def _draw_abilities(screen: Screen, box: Box, seat: Seat, house: HouseRules) -> None:
    for ability in house.abilities_of(seat.colour):
        name, box = box.cut_top(theme.STRONG.line)
        icon, name = name.cut_left(name.height, theme.TIGHT)
        screen.art("icons/star", icon)
        screen.text(names.ability_name(ability), name, theme.STRONG)
        effect = names.ability_effect(ability, house)
        words, box = box.cut_top(screen.height_of(effect, box.width, theme.SMALL), theme.GAP)
        screen.paragraph(effect, words, theme.SMALL)
