"""The two sets of rules, and the dialog in which one makes one's own."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from kart import theme
from kart.language import _
from kart.rules.house_rules import FAMILY, MOST_EXTRA_POINTS, RULEBOOK
from kart.rules.kit import Bonus
from kart.telling import names
from kart.track.model.pieces import Colour
from kart.ui.scenes.setup.draft import Draft
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import (
    CHOICE_ROW,
    choice,
    choices,
    done_button,
    named_row,
    picture_choice,
    switch,
)
from kart.ui.widgets.controls import Command, button, dialog
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.screen import Screen

_WIDTH, _HEIGHT = 940.0, 420.0
_LABEL, _SWITCH_HEIGHT, _CARDS_HEIGHT = 170.0, 56.0, 92.0
_TURN_LIMITS = (20, 40, 60)


def draw_presets(screen: Screen, row: Box, draft: Draft, show_more: Callable[[], object]) -> None:
    rulebook, family, own = row.columns(3, theme.GAP)
    house = draft.house_as_raced
    kinder = replace(FAMILY, extra_points=house.extra_points)
    for name, cell, title, preset, note in (
        ("rulebook", rulebook, _("Rulebook"), RULEBOOK, _("As in the box")),
        ("family", family, _("Family"), kinder, _("Soft hits, no abilities")),
    ):
        choose = partial(setattr, draft, "house", preset)
        choice(screen, f"rules:{name}", cell, title, choose, house == preset, note)
    is_own, note = house not in (RULEBOOK, FAMILY), _("Extra points, and more")
    choice(screen, "house_rules", own, _("House rules…"), show_more, is_own, note)


def draw_house_rules(screen: Screen, draft: Draft, close: Callable[[], object]) -> None:
    limit_row = (CHOICE_ROW + theme.PAD) * draft.has_guests
    box = dialog(screen, _("House rules"), _WIDTH, _HEIGHT + limit_row)
    done, box = box.cut_bottom(theme.BIG_BUTTON, theme.PAD)
    for name, title, note in (
        (
            "soft_hits",
            _("Soft hits"),
            _("A missile or a fall costs a point, not a card. Nobody sits out a round."),
        ),
        (
            "abilities",
            _("Abilities"),
            _("Each kart has two tricks of its own, such as driving backwards."),
        ),
    ):
        row, box = box.cut_top(_SWITCH_HEIGHT, theme.GAP)
        switch(
            screen,
            name,
            row,
            title,
            getattr(draft.house, name),
            partial(_change, draft, name),
            note,
        )
    cards, box = box.cut_top(theme.TIGHT)[1].cut_top(_CARDS_HEIGHT, theme.PAD)
    _draw_bonus_cards(screen, named_row(screen, cards, _("Bonus cards"), _LABEL), draft)
    if draft.has_guests:
        row, box = box.cut_bottom(CHOICE_ROW, theme.PAD)
        limits = {0: _("No limit")} | {s: _("{seconds} s").format(seconds=s) for s in _TURN_LIMITS}
        row, choose = (
            named_row(screen, row, _("Time for a turn"), _LABEL),
            partial(setattr, draft, "turn_limit"),
        )
        choices(screen, "turn_limit", row, limits, draft.turn_limit, choose)
    _draw_extra_points(screen, named_row(screen, box, _("Extra points"), _LABEL), draft)
    done_button(screen, done, close)


def _draw_bonus_cards(screen: Screen, row: Box, draft: Draft) -> None:
    in_the_box = set(draft.house.bonus_cards)
    for card, cell in zip(Bonus, row.columns(len(Bonus), theme.GAP), strict=True):
        after = tuple(each for each in Bonus if each in in_the_box ^ {card})
        toggle, tip = (
            partial(_change, draft, "bonus_cards", after),
            names.bonus_effect(card, draft.house),
        )
        command = Command(
            f"in_the_box:{card}", names.bonus_name(card), toggle, tip=tip, lit=card in in_the_box
        )
        picture_choice(screen, cell, f"cards/{card}", command)
        if card not in in_the_box:
            screen.art(
                "icons/close", cell.inset(theme.GAP).cut_right(theme.ICON)[0].cut_top(theme.ICON)[0]
            )


def _draw_extra_points(screen: Screen, box: Box, draft: Draft) -> None:
    """A click gives one more, and then none again."""
    about, row = box.cut_bottom(theme.SOFT.line, theme.TIGHT)
    for seat, cell in zip(draft.seated, row.columns(len(Colour), theme.GAP), strict=False):
        extra = draft.house.extra_for(seat.colour)
        after = draft.house.with_extra(seat.colour, (extra + 1) % (MOST_EXTRA_POINTS + 1))
        button(screen, f"extra:{seat.colour}", cell, "", partial(setattr, draft, "house", after))
        name, top = cell.inset(theme.GAP).cut_bottom(theme.SMALL.line + theme.TIGHT)
        face, points = top.columns(2, 0)
        draw_face(screen, face.centre, theme.FACE + 2, seat)
        screen.text(f"+{extra}", points, theme.TITLE, "centre", None if extra else theme.TEXT_FAINT)
        screen.text(names.player_name(seat), name, theme.SMALL_STRONG, "centre")
    text = _("Click a driver to give them 1 or 2 more points in every turn.")
    screen.text(text, about, theme.SOFT, "centre")


def _change(draft: Draft, name: str, value: Any) -> None:
    draft.house = replace(draft.house, **{name: value})
