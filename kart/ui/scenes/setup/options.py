"""The dialog for everything else: the kind of race, its length and the house rules."""

from collections.abc import Callable, Sequence
from functools import partial

from kart import theme
from kart.host.championship import RACES
from kart.language import _, ngettext
from kart.rules.state import Ending
from kart.telling.names import house_rules_in_short
from kart.track.model.track import Track
from kart.ui.scenes.setup.draft import Draft
from kart.ui.scenes.setup.house_rules import draw_presets
from kart.ui.scenes.setup.length import draw_lengths
from kart.ui.widgets.box import Box, span
from kart.ui.widgets.choices import (
    CHOICE_ROW,
    choices,
    done_button,
    named_row,
    picture_choice,
    switch,
)
from kart.ui.widgets.controls import Command, dialog
from kart.ui.widgets.menu_cards.card import draw_centred
from kart.ui.widgets.screen import Screen

_SIZE = (940.0, 572.0)
_KINDS_HEIGHT = 96.0
_LABEL = 170.0
_SWITCH_HEIGHT, _SWITCH_ROWS = 56.0, 3
_TRIAL = 0
"""Stands for a time trial among the numbers of races."""


def options_in_short(draft: Draft) -> str:
    """For the dialog's button, so that no house rule stays on unnoticed."""
    changes = (
        draft.ending is not Ending.FIRST,
        draft.collision_penalty,
        draft.open_hands,
        draft.lays_the_table and len(draft.tracks) == 1,
        draft.chosen_take_back,
        draft.chosen_hints,
        draft.turn_limit and draft.has_guests,
        *house_rules_in_short(draft.house_as_raced),
    )
    if draft.time_trial or not (count := sum(map(bool, changes))):
        return _("Kind of race, house rules")
    return ngettext("{n} house rule is on", "{n} house rules are on", count).format(n=count)


def draw_options(
    screen: Screen,
    draft: Draft,
    spare_tracks: Sequence[Track],
    show_house_rules: Callable[[], object],
    close: Callable[[], object],
) -> None:
    """A championship takes its further tracks from `spare_tracks`."""
    done, box = dialog(screen, _("Options"), *_SIZE).cut_bottom(theme.BIG_BUTTON, theme.PAD)
    kinds, box = box.cut_top(_KINDS_HEIGHT + theme.GAP + theme.SOFT.line, theme.PAD)
    _draw_kinds(screen, kinds, draft, spare_tracks)
    if draft.time_trial:
        row, box = box.cut_top(_SWITCH_HEIGHT)
        _draw_direction(screen, row.centred(row.width / 2), draft)
        draw_centred(screen, _trial_rules(), box.inset(_LABEL, 0), theme.COACH)
    else:
        presets, box = box.cut_top(theme.BIG_BUTTON, theme.PAD)
        draw_presets(
            screen, named_row(screen, presets, _("Rules"), _LABEL), draft, show_house_rules
        )
        _draw_rules(screen, box, draft)
    done_button(screen, done, close)


def _trial_rules() -> str:
    return _(
        "Drive alone, with no cards, in as few points as you can. Each move costs 1, and a fall "
        "3 more. The ghost of your best run drives beside you. A run doesn’t count if you take "
        "a flick back, ask for a hint or see the predicted path."
    )


def _draw_kinds(screen: Screen, box: Box, draft: Draft, spare_tracks: Sequence[Track]) -> None:
    def choose(races: int) -> None:
        draft.time_trial = races == _TRIAL
        draft.set_races(max(1, races), spare_tracks)

    kinds = {
        1: ("icons/flag", _("One race"), _("The first kart over the line wins.")),
        RACES: (
            "trophy",
            _("Championship"),
            _("Three races, with 5, 3 and 2 points for the first three places."),
        ),
        _TRIAL: ("menus/stopwatch", _("Time trial"), _("You alone, against your best run.")),
    }
    chosen = _TRIAL if draft.time_trial else len(draft.tracks)
    row, below = box.cut_top(_KINDS_HEIGHT, theme.GAP)
    cells = row.columns(len(kinds), theme.PAD)
    for (races, (art, title, about)), cell in zip(kinds.items(), cells, strict=True):
        lit = races == chosen
        command = Command(
            f"races:{races}", title, partial(choose, races), tip="" if lit else about, lit=lit
        )
        picture_choice(screen, cell, art, command)
        if lit:
            screen.text(about, below, theme.SOFT, "centre")


def _draw_rules(screen: Screen, box: Box, draft: Draft) -> None:
    length, ending = box.rows(2, theme.PAD, CHOICE_ROW)
    length = named_row(screen, length, _("Length"), _LABEL)
    if draft.has_laps:
        draw_lengths(screen, length, draft)
    else:
        screen.text(_("Driven once"), length, theme.SOFT)
    endings = {
        Ending.FIRST: _("With the winner"),
        Ending.ROUND: _("After that round"),
        Ending.ALL: _("When all are home"),
    }
    ending = named_row(screen, ending, _("The race ends"), _LABEL)
    choices(screen, "ending", ending, endings, draft.ending, partial(setattr, draft, "ending"))
    _draw_switches(screen, box.cut_bottom(span(_SWITCH_ROWS, _SWITCH_HEIGHT, theme.GAP))[0], draft)


def _draw_switches(screen: Screen, box: Box, draft: Draft) -> None:
    rows = box.rows(_SWITCH_ROWS, theme.GAP, _SWITCH_HEIGHT)
    first, *cells = (cell for row in rows for cell in row.columns(2, theme.GAP))
    _draw_direction(screen, first, draft)
    switches = {
        "collision_penalty": (
            _("Collision penalty"),
            _("Lose a point for each thing that you hit."),
        ),
        "take_back": (_("Flicks can be taken back"), _("A human may undo their last flick.")),
        "hints": (_("Hints"), _("A human may ask what the ace would do.")),
        "open_hands": (_("Open hands"), _("Humans’ Bonus cards lie face up.")),
    }
    if len(draft.tracks) == 1:
        note = _("Each player puts two things on the table.")
        switches["lays_the_table"] = (_("Lay the table first"), note)
    for (name, (words, note)), cell in zip(switches.items(), cells, strict=False):
        switch(screen, name, cell, words, getattr(draft, name), partial(setattr, draft, name), note)


def _draw_direction(screen: Screen, box: Box, draft: Draft) -> None:
    if draft.can_reverse:
        change, note = partial(setattr, draft, "reverse"), _("Race the track in reverse.")
        switch(screen, "reverse", box, _("The other way round"), draft.reverse, change, note)
    else:
        screen.panel(box, None, outline=theme.LIP)
        screen.text(_("One way only"), box, theme.SOFT, "centre")
