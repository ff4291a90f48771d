"""The title screen: a card on a table round which the karts are flicked."""

from collections.abc import Callable
from datetime import date
from functools import partial

import pygame

from kart import theme
from kart.career import profiles, wins
from kart.career.challenges import Challenge, lessons
from kart.career.cups import Cup
from kart.career.medals import Targets
from kart.career.suggestion import FirstRace, Suggestion, suggestion
from kart.host import archive
from kart.language import _
from kart.track.file.library import SHIPPED
from kart.track.model.pieces import Colour
from kart.ui.app import Scene
from kart.ui.drivers import current_profile
from kart.ui.frontends import SIDE_FRONTENDS
from kart.ui.navigator import Navigator
from kart.ui.play.settings import SettingsDialog
from kart.ui.preferences import PREFERENCES
from kart.ui.scenes.going_on import where_it_stands
from kart.ui.scenes.profile_bar import ProfileBar
from kart.ui.scenes.title_table import TitleTable
from kart.ui.widgets.box import Box, around
from kart.ui.widgets.controls import Command, draw_command, draw_commands
from kart.ui.widgets.menu_cards.card import draw_card
from kart.ui.widgets.screen import Screen

_CARD = (672.0, 316.0)
_LOGO = theme.Type("Bold", 78, leading=1.1)
_WAY_IN = (480.0, 76.0)
_WAY_IN_TYPE = theme.Type("Bold", 28, theme.WHITE)
_SECOND_ROW, _SECOND_WIDTH = 54.0, 233.0
_QUIET_ROW = (1200.0, 44.0)
_ONLOOKERS = (("duck", -270, -14), ("rabbit", -186, -5), ("fox", 180, 6), ("frog", 268, 14))
"""The rivals who peep over the card: each one's distance from its middle, and tilt in degrees."""
_ONLOOKER = 84.0
_SHOW_TIME = 30.0
"""s without input after which the karts stop, so that a forgotten window uses no power."""


class TitleScene(Scene):
    def __init__(self, navigator: Navigator, welcoming: bool = False) -> None:
        self._navigator, self._welcoming = navigator, welcoming
        self._settings: SettingsDialog | None = None
        self._table, self._left_alone = TitleTable(), 0.0
        self._profiles = ProfileBar(navigator)
        profile = current_profile()
        has_raced = bool(profiles.profile(profile).paces)
        self._suggested = suggestion(wins.won(profile), date.today(), has_raced)
        self._unfinished = archive.latest_unfinished()

    def handle(self, event: pygame.Event) -> bool:
        self._left_alone = 0.0
        return False

    def update(self, seconds: float) -> bool:
        self._left_alone += seconds
        if PREFERENCES.reduce_motion or self._settings or self._left_alone > _SHOW_TIME:
            return False
        self._table.let_pass(seconds)
        return seconds > 0

    def opaque_part(self, window: Box) -> Box:
        return window

    def draw(self, screen: Screen) -> None:
        self._table.draw(screen.surface)
        if self._settings:
            self._settings.draw(screen)
            return
        room = _draw_title_card(screen, screen.box.centred(*_CARD))
        first, *others = self._welcome() if self._welcoming else self._ways_in()
        row, room = room.cut_top(_WAY_IN[1], theme.GAP + 2)
        _draw_way_in(screen, row.centred(_WAY_IN[0]), first)
        width = min(room.width, len(others) * (_SECOND_WIDTH + theme.PAD) - theme.PAD)
        draw_commands(screen, room.cut_top(_SECOND_ROW)[0].centred(width), others, theme.PAD)
        if not self._welcoming:
            row = screen.box.inset(theme.GAP + 2).cut_bottom(_QUIET_ROW[1])[0]
            self._draw_the_rest(screen, row.centred(_QUIET_ROW[0]))
            self._profiles.draw(screen, screen.box.inset(theme.PAD))
        screen.shortcut("key:paste", self._navigator.paste, ["ctrl+v"])

    def _ways_in(self) -> list[Command]:
        navigator, ways = self._navigator, []
        if unfinished := self._unfinished:
            go_on = partial(navigator.resume, unfinished.path)
            ways.append(Command("continue", _("Continue"), go_on, note=where_it_stands(unfinished)))
        label, note = _in_words(self._suggested)
        take_on = partial(navigator.take_on, self._suggested)
        # As one of three small buttons, it has no room for its note.
        suggested = Command("suggested", label, take_on)
        ways.append(suggested._replace(tip=note) if ways else suggested._replace(note=note))
        quick = Command(
            "quick_race", _("Quick race"), navigator.quick_race, note=_("You against two rivals")
        )
        new = Command("race", _("New race"), navigator.set_up, note=_("Here, or with phones"))
        return [*ways, new] if isinstance(self._suggested, FirstRace) else [*ways, quick, new]

    def _welcome(self) -> list[Command]:
        learn = partial(self._welcomed, partial(self._navigator.take_on, lessons()[0]))
        note = _("Welcome!") + " " + _("Three tiny lessons, and then you race.")
        return [
            Command("learn", _("Show me how to play"), learn, note=note),
            Command("skip", _("Skip"), partial(self._welcomed, lambda: None), keys=["escape"]),
        ]

    def _welcomed(self, then: Callable[[], object]) -> None:
        self._welcoming = False
        PREFERENCES.change("welcomed", True)
        then()

    def _draw_the_rest(self, screen: Screen, row: Box) -> None:
        navigator = self._navigator
        more = partial(navigator.set_up, next(iter(SIDE_FRONTENDS)))
        dialog = SettingsDialog(partial(setattr, self, "_settings", None))
        settings = partial(setattr, self, "_settings", dialog)
        making = _("Draw a track, or photograph your own table and race on it.")
        items = {
            "trophy": Command("challenges", _("Challenges"), navigator.challenges),
            "menus/pencil": Command("editor", _("Track editor"), navigator.editor, tip=making),
            "menus/film": Command("library", _("Recordings"), navigator.library),
            "menus/dice": Command("more", _("More games"), more),
            "icons/gear": Command("settings", _("Settings"), settings),
            "icons/close": Command("quit", _("Quit"), navigator.quit),
        }
        commands = [item._replace(icon=art) for art, item in items.items()]
        draw_commands(screen, row, commands, theme.GAP)


def _draw_title_card(screen: Screen, box: Box) -> Box:
    """Returns the room for the buttons."""
    for rival, across, tilt in _ONLOOKERS:
        at = (box.centre[0] + across, box.y - _ONLOOKER * 0.36)
        screen.art(f"rivals/{rival}", around(at, _ONLOOKER, _ONLOOKER), tilt)
    logo, room = draw_card(screen, box).inset(theme.PAD, theme.GAP).cut_top(_LOGO.line)
    first = screen.width_of("Kart ", _LOGO)
    kart, ice = logo.centred(first + screen.width_of("sur Glace", _LOGO)).cut_left(first)
    screen.text("Kart", kart, _LOGO, colour=theme.KART_DEEP[Colour.RED])
    screen.text("sur Glace", ice, _LOGO, colour=theme.KART_DEEP[Colour.BLUE])
    line, room = room.cut_top(theme.COACH.line, theme.PAD + 2)
    tagline = _("Flick your kart round the kitchen table, against friends or bots.")
    screen.text(tagline, line, theme.COACH, "centre")
    note, room = room.cut_bottom(theme.TINY.line)
    screen.text(_("An unofficial adaptation of the board game."), note, theme.TINY, "centre")
    return room


def _draw_way_in(screen: Screen, box: Box, command: Command) -> None:
    draw_command(screen, box, command._replace(label="", note="", keys=["enter"], lit=True))
    lines = box.inset(theme.PAD, 0).centred(height=_WAY_IN_TYPE.line + theme.BODY.line)
    label, note = lines.moved(0, -theme.THICKNESS).cut_top(_WAY_IN_TYPE.line)
    screen.text(command.label, label, _WAY_IN_TYPE, "centre")
    screen.text(command.note, note, theme.BODY, "centre", theme.WHITE)


def _in_words(goal: Suggestion) -> tuple[str, str]:
    if isinstance(goal, Challenge):
        return _("Learn to play") if goal in lessons() else _("Next puzzle"), _(goal.title)
    if isinstance(goal, FirstRace):
        return _("Quick race"), _("You against two rivals")
    if isinstance(goal, Cup):
        return _(goal.title), _("Three races against three rivals")
    if isinstance(goal, Targets):
        return _("Go for a medal"), _(SHIPPED[goal.name]) + (" · " + _("In reverse")) * goal.reverse
    return _("Today’s track"), _("A new one each day, the same for everyone")
