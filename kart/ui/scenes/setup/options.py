"""The dialog for everything but the track and the drivers: the kind of race, and its rules."""

from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any

from kart import theme
from kart.host.championship import RACES
from kart.language import _, ngettext
from kart.rules.house_rules import FAMILY, RULEBOOK, HouseRules
from kart.rules.kit import Bonus
from kart.rules.state import Ending
from kart.telling import names
from kart.track.model.track import Track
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
from kart.ui.widgets.controls import Command, dialog
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

_SIZE = (1040.0, 572.0)
_KINDS_HEIGHT, _CARDS_HEIGHT = 96.0, 84.0
_HOUSE_RULES = {field.name for field in fields(HouseRules)}
_LABEL, _TURN_LIMIT_WIDTH = 170.0, 740.0
_SWITCH_ROWS, _SWITCHES_ABREAST = 3, 3
_TURN_LIMITS = (20, 40, 60)
_TRIAL = 0
"""Stands for a time trial among the numbers of races."""


def options_in_short(draft: Draft) -> str:
    """For the dialog's button, so that no house rule stays on unnoticed."""
    changes = (
        draft.ending is not Ending.FIRST,
        draft.collision_penalty,
        draft.open_hands,
        draft.lays_the_table and draft.is_one_race,
        draft.take_back,
        draft.hints,
        draft.turn_limit and draft.has_guests,
        *names.house_rules_in_short(draft.house_as_raced),
    )
    if draft.time_trial or not (count := sum(map(bool, changes))):
        return _("Kind of race, house rules")
    return ngettext("{n} house rule is on", "{n} house rules are on", count).format(n=count)


class OptionsDialog:
    def __init__(
        self, draft: Draft, spare_tracks: Sequence[Track], close: Callable[[], object]
    ) -> None:
        """A championship takes its further tracks from `spare_tracks`."""
        self._draft, self._spare_tracks, self._close = draft, spare_tracks, close

    def draw(self, screen: Screen) -> None:
        last_row, box = dialog(screen, _("Options"), *_SIZE).cut_bottom(theme.BIG_BUTTON, theme.PAD)
        kinds, box = box.cut_top(_KINDS_HEIGHT + theme.GAP + theme.SOFT.line, theme.PAD)
        self._draw_kinds(screen, kinds)
        if self._draft.time_trial:
            self._draw_the_trials_rules(screen, box)
        else:
            self._draw_rules(screen, box)
        if self._draft.has_guests:
            self._draw_turn_limit(screen, last_row.cut_left(_TURN_LIMIT_WIDTH)[0])
        done_button(screen, last_row, self._close)

    def _draw_kinds(self, screen: Screen, box: Box) -> None:
        kinds = {
            1: ("icons/flag", _("One race"), _("The first kart over the line wins.")),
            RACES: (
                "trophy",
                _("Championship"),
                _("Three races, with 5, 3 and 2 points for the first three places."),
            ),
            _TRIAL: ("menus/stopwatch", _("Time trial"), _("You alone, against your best run.")),
        }
        chosen = _TRIAL if self._draft.time_trial else len(self._draft.tracks)
        row, below = box.cut_top(_KINDS_HEIGHT, theme.GAP)
        cells = row.columns(len(kinds), theme.PAD)
        for (races, (art, title, about)), cell in zip(kinds.items(), cells, strict=True):
            choose, lit = partial(self._choose_kind, races), races == chosen
            command = Command(f"races:{races}", title, choose, tip="" if lit else about, lit=lit)
            picture_choice(screen, cell, art, command)
            if lit:
                screen.text(about, below, theme.SOFT, "centre")

    def _draw_the_trials_rules(self, screen: Screen, box: Box) -> None:
        row, box = box.cut_top(CHOICE_ROW)
        self._draw_direction(screen, row.centred(row.width / _SWITCHES_ABREAST))
        rules = _(
            "Drive alone, with no cards, in as few points as you can. Each move costs 1, and a "
            "fall 3 more. The ghost of your best run drives beside you. A run doesn’t count if you "
            "take a flick back, ask for a hint or see the predicted path."
        )
        draw_centred(screen, rules, box.inset(_LABEL, 0), theme.COACH)

    def _draw_rules(self, screen: Screen, box: Box) -> None:
        row, box = box.cut_top(theme.BIG_BUTTON, theme.PAD)
        self._draw_presets(screen, named_row(screen, row, _("Rules"), _LABEL))
        row, box = box.cut_top(_CARDS_HEIGHT, theme.PAD)
        self._draw_bonus_cards(screen, named_row(screen, row, _("Bonus cards"), _LABEL))
        row, box = box.cut_top(CHOICE_ROW, theme.PAD)
        self._draw_endings(screen, named_row(screen, row, _("The race ends"), _LABEL))
        rows = box.rows(_SWITCH_ROWS, theme.GAP, CHOICE_ROW)
        cells = [cell for row in rows for cell in row.columns(_SWITCHES_ABREAST, theme.GAP)]
        self._draw_switches(screen, cells)

    def _draw_presets(self, screen: Screen, row: Box) -> None:
        house = self._draft.house_as_raced
        kinder = replace(FAMILY, extra_points=house.extra_points)
        rulebook, family = row.columns(2, theme.GAP)
        for name, cell, title, preset, note in (
            ("rulebook", rulebook, _("Rulebook"), RULEBOOK, _("As in the box")),
            ("family", family, _("Family"), kinder, _("Soft hits, no abilities")),
        ):
            choose = partial(self._change, "house", preset)
            choice(screen, f"rules:{name}", cell, title, choose, house == preset, note)

    def _draw_bonus_cards(self, screen: Screen, row: Box) -> None:
        house = self._draft.house
        for card, cell in zip(Bonus, row.columns(len(Bonus), theme.GAP), strict=True):
            after = tuple(each for each in Bonus if each in {*house.bonus_cards} ^ {card})
            toggle = partial(self._change, "bonus_cards", after)
            title, tip = names.bonus_name(card), names.bonus_effect(card, house)
            is_in = card in house.bonus_cards
            command = Command(f"in_the_box:{card}", title, toggle, tip=tip, lit=is_in)
            picture_choice(screen, cell, f"cards/{card}", command)
            if not is_in:
                corner = cell.inset(theme.GAP).cut_right(theme.ICON)[0].cut_top(theme.ICON)[0]
                screen.art("icons/close", corner)

    def _draw_endings(self, screen: Screen, row: Box) -> None:
        endings = {
            Ending.FIRST: _("With the winner"),
            Ending.ROUND: _("After that round"),
            Ending.ALL: _("When all are home"),
        }
        choices(screen, "ending", row, endings, self._draft.ending, partial(self._change, "ending"))

    def _draw_switches(self, screen: Screen, cells: list[Box]) -> None:
        plan = self._draft.plan()
        switches = {
            "soft_hits": (_("Soft hits"), plan.house.soft_hits),
            "abilities": (_("Abilities"), plan.house.abilities),
            "collision_penalty": (_("Collision penalty"), plan.collision_penalty),
            "take_back": (_("Flicks can be taken back"), plan.allows_take_back),
            "hints": (_("Hints"), plan.allows_hints),
            "open_hands": (_("Open hands"), plan.open_hands),
        }
        if self._draft.is_one_race:
            switches["lays_the_table"] = (_("Lay the table first"), self._draft.lays_the_table)
        for (name, (words, is_on)), cell in zip(switches.items(), cells, strict=False):
            switch(screen, name, cell, words, is_on, partial(self._change, name))
            screen.explain(name, _meaning_of(name))
        self._draw_direction(screen, cells[len(switches)])

    def _draw_direction(self, screen: Screen, box: Box) -> None:
        if self._draft.can_reverse:
            change = partial(self._change, "reverse")
            switch(screen, "reverse", box, _("The other way round"), self._draft.reverse, change)
        else:
            screen.panel(box, None, outline=theme.LIP)
            screen.text(_("One way only"), box, theme.SOFT, "centre")

    def _draw_turn_limit(self, screen: Screen, row: Box) -> None:
        limits = {0: _("No limit")} | {s: _("{seconds} s").format(seconds=s) for s in _TURN_LIMITS}
        row = named_row(screen, row, _("Time for a turn"), _LABEL)
        choose = partial(self._change, "turn_limit")
        choices(screen, "turn_limit", row, limits, self._draft.turn_limit, choose)

    def _choose_kind(self, races: int) -> None:
        self._draft.set_time_trial(races == _TRIAL)
        self._draft.set_races(max(1, races), self._spare_tracks)

    def _change(self, name: str, value: Any) -> None:
        """A field of the draft, or of its house rules."""
        if name in _HOUSE_RULES:
            self._draft.house = replace(self._draft.house, **{name: value})
        else:
            setattr(self._draft, name, value)


def _meaning_of(switch_name: str) -> str:
    return {
        "soft_hits": _("A missile or a fall costs a point, not a card. Nobody sits out a round."),
        "abilities": _("Each kart has two tricks of its own, such as driving backwards."),
        "collision_penalty": _("Lose a point for each thing that you hit."),
        "take_back": _("A human may undo their last flick."),
        "hints": _("A human may ask what the ace would do."),
        "open_hands": _("Humans’ Bonus cards lie face up."),
        "lays_the_table": _("Each player puts two things on the table."),
    }[switch_name]
