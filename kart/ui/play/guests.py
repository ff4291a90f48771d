"""The code that guests scan, and their seats: in the lobby, and in a race's menu."""

from collections.abc import Callable
from functools import partial

from kart import theme
from kart.host.seats import Seat
from kart.language import _, ngettext
from kart.telling import names
from kart.ui.widgets.box import Box
from kart.ui.widgets.choices import CHOICE_ROW
from kart.ui.widgets.controls import Command, button, dialog, draw_commands
from kart.ui.widgets.desktop import copy_text
from kart.ui.widgets.faces import draw_face
from kart.ui.widgets.qr_code import draw_code
from kart.ui.widgets.screen import Screen
from kart.web.live.links import stays_on_this_computer
from kart.web.live.notices import wait_in_words
from kart.web.live.party import Party
from kart.web.live.room import whereabouts

GUEST_PANEL = (1120.0, 478.0)

_CODE_SIDE = 380.0
_SEAT_ROW = 68.0
_COMMAND_WIDTH = 160.0


class GuestPanel:
    def __init__(self, party: Party, tell: Callable[[str], None]) -> None:
        self._party, self._tell = party, tell

    def draw(self, screen: Screen, box: Box) -> None:
        """On paper, in a box of the size `GUEST_PANEL`."""
        party = self._party
        invitation, rest = box.cut_left(_CODE_SIDE, theme.MARGIN)
        self._draw_invitation(screen, invitation)
        seats = party.seating.plan.seats
        for seat, row in zip(seats, rest.rows(len(seats), theme.GAP, _SEAT_ROW), strict=True):
            self._draw_seat(screen, row, seat)
        watching = ngettext("{n} onlooker", "{n} onlookers", party.onlookers)
        advice = _(
            "Scan the code with a phone’s camera. The phone must be on the same network as this "
            "computer. If the page doesn’t open, let the game through the firewall."
        )
        if stays_on_this_computer(party.links[0]):
            advice = _(
                "Only this computer can open this link. For phones, join your home network, "
                "and start again from the title screen."
            )
        words, rest = rest.cut_bottom(3 * theme.SOFT.line, theme.GAP)
        phone, words = words.cut_left(words.height, theme.PAD)
        screen.art("menus/guest", phone)
        screen.paragraph(advice, words, theme.SOFT)
        if party.onlookers:
            line = rest.cut_bottom(theme.BODY.line)[0]
            screen.text(watching.format(n=party.onlookers), line, theme.BODY, "right")

    def draw_in_a_race(self, screen: Screen, close: Callable[[], object]) -> None:
        width, height = GUEST_PANEL
        box = dialog(screen, _("Guests"), width, height + theme.PAD + theme.BIG_BUTTON)
        row, box = box.cut_bottom(theme.BIG_BUTTON, theme.PAD)
        self.draw(screen, box)
        back, words = row.cut_right(theme.MENU_WIDTH)[0], _("Back to the race")
        button(screen, "back", back, words, close, lit=True, shortcuts=["escape", "enter"])

    def _draw_invitation(self, screen: Screen, box: Box) -> None:
        links = self._party.links
        square, rest = box.cut_top(box.width, theme.GAP)
        draw_code(screen, square, links[0])
        buttons, words = rest.cut_bottom(CHOICE_ROW, theme.GAP)
        address, secret, _end = links[0].rsplit("/", 2)
        lines = words.rows(2, 0, theme.BODY.line)
        for text, line in zip((f"{address}/", f"{secret}/"), lines, strict=True):
            screen.text(text, line, theme.BODY, "centre")
        tip = _("This computer is on several networks. Try this if phones can’t open the link.")
        other = Command("address", _("Another address"), self._next_link, tip=tip)
        copy = Command("copy", _("Copy the link"), self._copy)
        draw_commands(screen, buttons, [copy, *[other] * (len(links) > 1)])

    def _draw_seat(self, screen: Screen, row: Box, seat: Seat) -> None:
        seating, present = self._party.seating, self._party.present
        free, guest = seat.colour in seating.free, seating.guests.get(seat.colour)
        screen.panel(
            row, None if free else theme.ROW, theme.PANEL_CORNER, theme.LIP if free else None
        )
        face, rest = row.inset(theme.GAP).cut_left(_SEAT_ROW - theme.GAP, theme.PAD)
        draw_face(screen, face.centre, face.height / 2, seat)
        if commands := self._commands_for(seat):
            cells, rest = rest.cut_right(len(commands) * _COMMAND_WIDTH, theme.GAP)
            draw_commands(screen, cells.centred(height=CHOICE_ROW), commands, theme.GAP)
        elif free:
            screen.art("icons/phone", rest.cut_right(rest.height)[0].inset(theme.GAP))
        name, state = rest.cut_top(theme.HEADING.line)
        screen.text(names.player_name(seat), name, theme.HEADING)
        ink = None if guest is None else theme.GOOD if seat.colour in present else theme.WARNING
        screen.text(whereabouts(seating, seat, present), state, theme.SOFT, colour=ink)

    def _commands_for(self, seat: Seat) -> list[Command]:
        seating, colour = self._party.seating, seat.colour
        guest, commands = seating.guests.get(colour), []
        if guest and guest.lent:
            back = partial(seating.give_back, colour)
            commands.append(Command(f"give_back:{colour}", _("Give it back"), back))
        elif seat.is_guest and seating.host:
            tip = _("A bot drives until the guest is back, or asks to drive again.")
            lend = partial(self._party.attendance.lend, colour)
            commands.append(Command(f"lend:{colour}", _("Lend to a bot"), lend, tip=tip))
        if guest and guest.token:
            tip = _("Whoever has the link can then take it: the same guest on another phone, say.")
            free = partial(seating.set_free, colour)
            commands.append(Command(f"free:{colour}", _("Free the seat"), free, tip=tip))
        return commands

    def _next_link(self) -> None:
        try:
            self._party.show_another_link()
        except OSError as error:
            self._tell(_("That could not be done: {cause}").format(cause=error.strerror))

    def _copy(self) -> None:
        self._tell(copy_text(self._party.links[0], _("The link is copied.")))


def waiting_caption(party: Party) -> str:
    """For the big screen. It is empty unless a guest holds the race up."""
    words = wait_in_words(party.seating, party.attendance, None)
    return words and words + " " + _("For the code or a bot: Esc, then “Guests”.")
