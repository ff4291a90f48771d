"""A driver's own page: their name, face, colour and aid, and what they have earned for the kart."""

from dataclasses import replace
from functools import partial
from typing import Any

from kart import theme
from kart.career import awards, profiles, wins
from kart.career.prizes import PRIZES, Prize, earned
from kart.host.outfits import FACES
from kart.host.seats import LONGEST_NAME
from kart.language import _
from kart.telling import names
from kart.telling.race.table.finery import kart_art
from kart.track.model.pieces import Colour
from kart.ui.career.form_scene import FormScene
from kart.ui.drivers import change_profile, current_profile
from kart.ui.navigator import Navigator
from kart.ui.sound.speaker import SPEAKER
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.choices import (
    CHOICE_ROW,
    aim_choices,
    done_button,
    named_row,
    picture_choice,
)
from kart.ui.widgets.controls import Command, button
from kart.ui.widgets.frame import draw_frame
from kart.ui.widgets.menu import draw_menu
from kart.ui.widgets.menu_cards.card import draw_card
from kart.ui.widgets.menu_cards.driver_card import DRIVER_CARD, draw_driver
from kart.ui.widgets.screen import Screen

_LABEL, _ROW, _CELLS = 90.0, 72.0, len(FACES)
_SIDE, _KART_HEADING = 300.0, -90.0
_TRAIL = ((-16, 132, 46), (18, 172, 36), (-8, 204, 26))
"""Behind the large kart: how far to the side, how far back, and how large."""


class GarageScene(FormScene):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator, self._id = navigator, current_profile()
        awards.honour_best_runs(self._id)
        self._earned, self._seat = earned(wins.won(self._id)), profiles.seat_of(self._id)
        self._is_alone, self._deleting = len(profiles.everyone()) == 1, False

    def draw(self, screen: Screen) -> None:
        _heading, page, footer = draw_frame(screen, _("Your driver"), self._navigator.title)
        side, page = page.cut_left(_SIDE, theme.PAD)
        self._draw_the_driver(screen, side)
        page = screen.paper(page).inset(theme.MARGIN, theme.PAD)
        name, page = page.cut_top(CHOICE_ROW, theme.PAD)
        self._draw_name(screen, named_row(screen, name, _("Name"), _LABEL))
        aid, page = page.cut_bottom(CHOICE_ROW, theme.PAD)
        face, colour, *rows = page.rows(5, (page.height - 5 * _ROW) / 4, _ROW)
        self._draw_faces(screen, _cells(screen, face, _("Face")))
        self._draw_colours(screen, _cells(screen, colour, _("Colour")))
        parts = {"paint": _("Paint"), "trail": _("Trail"), "horn": _("Horn")}
        for (part, title), row in zip(parts.items(), rows, strict=True):
            self._draw_prizes(screen, _cells(screen, row, title), part)
        choose = partial(self._change, "aim")
        aim_choices(screen, named_row(screen, aid, _("Aid"), _LABEL), self._seat.aim, choose)
        done_button(screen, footer, self._navigator.title)
        if not self._is_alone:
            ask = partial(setattr, self, "_deleting", True)
            place = footer.cut_left(theme.MENU_WIDTH)[0]
            button(screen, "delete", place, _("Delete this driver"), ask, icon="menus/bin")
        if self._deleting:
            self._ask_about_deleting(screen)

    def _draw_the_driver(self, screen: Screen, box: Box) -> None:
        card, floor = box.cut_top(DRIVER_CARD[1], theme.PAD)
        draw_driver(screen, draw_card(screen, card), self._seat)
        floor, outfit = screen.paper(floor, theme.ROW), self._seat.outfit
        x, y = floor.centre[0], floor.y + floor.height / 3
        for aside, back, size in _TRAIL if outfit.trail else ():
            screen.art(f"trails/{outfit.trail}", around((x + aside, y + back), size, size))
        kart = around((x, y), floor.height / 1.8, floor.height / 1.8)
        screen.art(kart_art(self._seat.colour, outfit), kart, _KART_HEADING)

    def _draw_name(self, screen: Screen, row: Box) -> None:
        seat, box = self._seat, row.cut_left(theme.MENU_WIDTH)[0]
        usual = names.colour_name(seat.colour)
        self._form.field(
            screen, "name", box, seat.name, self._rename, LONGEST_NAME, when_empty=usual
        )

    def _draw_faces(self, screen: Screen, cells: list[Box]) -> None:
        for face, cell in zip(FACES, cells, strict=False):
            wear, is_worn = partial(self._wear, "face", face), face == self._seat.outfit.face
            picture_choice(
                screen, cell, f"faces/{face}", Command(f"face:{face}", "", wear, lit=is_worn)
            )

    def _draw_colours(self, screen: Screen, cells: list[Box]) -> None:
        for colour, cell in zip(Colour, cells, strict=False):
            choose, is_own = partial(self._change, "colour", colour), colour == self._seat.colour
            command = Command(
                f"colour:{colour}", "", choose, tip=names.colour_name(colour), lit=is_own
            )
            picture_choice(screen, cell, f"karts/{colour}", command)

    def _draw_prizes(self, screen: Screen, cells: list[Box], part: str) -> None:
        worn, plain = getattr(self._seat.outfit, part), f"karts/{self._seat.colour}"
        none = Command(f"{part}:", "", partial(self._wear, part, ""), tip=_("None"), lit=not worn)
        picture_choice(screen, cells[0], plain if part == "paint" else "icons/close", none)
        prizes = [prize for prize in PRIZES if prize.part == part]
        for prize, cell in zip(prizes, cells[1:], strict=False):
            art = f"{plain}+{prize.art}" if part == "paint" else prize.art
            self._draw_prize(screen, cell, prize, art, prize.key == worn)

    def _draw_prize(self, screen: Screen, box: Box, prize: Prize, art: str, is_worn: bool) -> None:
        name = f"{prize.part}:{prize.key}"
        if prize in self._earned:
            wear = partial(self._wear, prize.part, prize.key)
            picture_choice(
                screen, box, art, Command(name, "", wear, tip=_(prize.title), lit=is_worn)
            )
            return
        screen.hotspot(name, box, partial(screen.point_out, name), dim=True)
        screen.explain(name, _(prize.title), prize.price)
        screen.panel(box, theme.BUTTON_OFF, theme.PANEL_CORNER)
        screen.art(art, box.inset(theme.PAD), opacity=0.45)
        screen.art("icons/lock", box.cut_right(theme.ICON)[0].cut_bottom(theme.ICON)[0])

    def _ask_about_deleting(self, screen: Screen) -> None:
        title = _("Delete {name}?").format(name=names.player_name(self._seat))
        keep = Command("no", _("No, keep this driver"), partial(setattr, self, "_deleting", False))
        items = [keep, Command("yes", _("Yes, delete"), self._delete)]
        draw_menu(screen, title, _("Their cups, medals and best runs go with them."), items)

    def _delete(self) -> None:
        change_profile(self._id, deleted=True)
        self._navigator.title()

    def _rename(self, name: str) -> None:
        self._change("name", name.strip())

    def _wear(self, part: str, key: str) -> None:
        self._change("outfit", replace(self._seat.outfit, **{part: key}))
        if part == "horn" and key:
            SPEAKER.play(f"horn:{key}")

    def _change(self, field: str, value: Any) -> None:
        self._seat = replace(self._seat, **{field: value})
        change_profile(self._id, **{field: value})


def _cells(screen: Screen, row: Box, title: str) -> list[Box]:
    return [*named_row(screen, row, title, _LABEL).columns(_CELLS, theme.GAP)]
