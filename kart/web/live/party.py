"""The pages that are connected: what each asks, and what each is told.

The server only posts here. All the rest runs in the game's own thread, when that calls `attend`.
"""

import contextlib
import queue
from collections.abc import Callable
from enum import Enum, auto
from functools import cache, lru_cache
from time import monotonic

from kart.host.host import NOT_YOUR_SEAT, STALE, Host
from kart.host.seats import Plan
from kart.language import _, speaking
from kart.match.refusal import IllegalAction
from kart.rules.house_rules import HouseRules
from kart.telling.race.rules import rules_pages
from kart.track.model.pieces import Colour
from kart.track.road.course import Course
from kart.web.live import messages
from kart.web.live.attendance import Attendance
from kart.web.live.broadcast import Broadcast
from kart.web.live.files import TableFile, table_file
from kart.web.live.guest_list import GuestList
from kart.web.live.messages import FromTheSeat, Goodbye, Message, Visitor, verdict, written
from kart.web.live.notices import Standpoint
from kart.web.live.room import room_of
from kart.web.live.seat_requests import grant, take_seat
from kart.web.live.seating import Seating
from kart.web.looks import Looks

_BETWEEN_SAVES = 1.0
"""s between tries to write what a full disk has refused."""


class ConnectionChange(Enum):
    OPENED = auto()
    CLOSED = auto()


class Party:
    def __init__(self, kept: GuestList, plan: Plan, looks_of: Callable[[Course], Looks]) -> None:
        self.seating = Seating(kept, plan)
        self.attendance = Attendance(self.seating)
        self.links: list[str] = []
        """The likeliest first. The server fills them in."""
        self.listen_for: Callable[[str], None] = lambda link: None
        """The server's way to make one of them work. It raises OSError."""
        self.pace = 1.0
        """How many times faster the bots' turns are shown."""
        self.paused = False
        self.table: TableFile = table_file(plan.track, looks_of)
        self._looks_of = looks_of
        self._inbox: queue.SimpleQueue[tuple[Visitor, Message | ConnectionChange]] = (
            queue.SimpleQueue()
        )
        self._told: dict[Visitor, dict[str, str]] = {}
        """For each page, the last message of each kind that is sent only when it changes."""
        self._broadcast: Broadcast | None = None
        self.race = 0
        """It goes up with each lobby and each race, so that no action strays into the next."""
        self._last_seen: object = None
        self._saved_at = monotonic()

    @property
    def present(self) -> set[Colour]:
        guests = (self.seating.guest_with(visitor.token) for visitor in self._told)
        return {guest.colour for guest in guests if guest}

    @property
    def onlookers(self) -> int:
        return len(self._told) - len(self.present)

    def show_another_link(self) -> None:
        """Raises OSError if this computer has since left that network."""
        self.links.append(self.links.pop(0))
        self.listen_for(self.links[0])

    def invite(self, plan: Plan) -> None:
        """Everyone goes to the lobby."""
        self.seating.invite(plan)
        self._move_on(None)

    def follow(self, host: Host) -> None:
        self.seating.follow(host)
        self._move_on(Broadcast(host))

    def post(self, visitor: Visitor, message: Message | ConnectionChange) -> None:
        """Any thread may."""
        self._inbox.put((visitor, message))

    def attend(self, seconds: float = 0) -> bool:
        """Answer what has been posted, waiting so long for the first. True if anything changed."""
        if monotonic() - self._saved_at > _BETWEEN_SAVES:
            self.seating.save_what_is_unsaved()
            self._saved_at = monotonic()
        changed = self._tell_everyone()
        with contextlib.suppress(queue.Empty):
            for index in range(max(1, self._inbox.qsize())):
                visitor, message = self._inbox.get(timeout=0 if index else seconds)
                with speaking(visitor.language):
                    answer = self._answer(visitor, message)
                changed |= self._tell_everyone(first=visitor)
                if answer:
                    visitor.send(answer)
        return changed

    def _move_on(self, broadcast: Broadcast | None) -> None:
        self._broadcast, self.race, self.paused = broadcast, self.race + 1, False
        self.table = table_file(self.seating.plan.track, self._looks_of)
        self._told = {visitor: {} for visitor in self._told}
        self.attendance.start_afresh()

    def _answer(self, visitor: Visitor, message: Message | ConnectionChange) -> str | None:
        guest = self.seating.guest_with(visitor.token)
        if message is ConnectionChange.OPENED:
            self._let_in(visitor)
        elif visitor not in self._told:
            return None
        elif message is ConnectionChange.CLOSED:
            del self._told[visitor]
        elif isinstance(message, FromTheSeat):
            return self._for_the_seat(self.seating.driven_with(visitor.token), message)
        elif isinstance(message, messages.TakeSeat):
            return take_seat(self.seating, self.attendance, visitor, message)
        elif guest:
            grant(self.seating, self.attendance, guest, message)
        return None

    def _let_in(self, visitor: Visitor) -> None:
        """Of two tabs in one browser, the newer drives."""
        for other in [each for each in self._told if each.token == visitor.token]:
            other.hang_up(Goodbye.ANOTHER_TAB)
            del self._told[other]
        self._told[visitor] = {}
        if (guest := self.seating.guest_with(visitor.token)) and guest.lent and not guest.idle:
            self.seating.give_back(guest.colour)

    def _for_the_seat(self, colour: Colour | None, message: FromTheSeat) -> str:
        host, broadcast = self.seating.host, self._broadcast
        if not (host and broadcast and colour):
            return verdict(NOT_YOUR_SEAT.code, _("You are not driving that kart."))
        if isinstance(message, messages.PointAt | messages.Predict):
            return written("forecast", **broadcast.forecast(colour, message))
        if self.paused:
            return verdict("paused", _("The host has paused the race."))
        try:
            if message.race != self.race:
                raise IllegalAction(STALE)
            if isinstance(message, messages.Act):
                host.submit(colour, message.step, message.action)
            elif isinstance(message, messages.TakeBack):
                host.take_back(colour, message.step)
            else:
                host.ask_for_a_hint(colour, message.step)
        except IllegalAction as error:
            if error.refusal is STALE and _was_never_played(host, colour, message):
                return verdict("lost", _("Your move was not played. Make it again."))
            late = _("Too late: the race has moved on.") * (error.refusal is STALE)
            return verdict(error.code, late or broadcast.why_refused(error.refusal))
        self.attendance.heard_from(colour)
        return verdict()

    def _tell_everyone(self, first: Visitor | None = None) -> bool:
        """Whoever has just moved sees it first, and all see it before any seat is worked out."""
        broadcast = self._broadcast
        visitors = sorted(self._told, key=lambda each: each is not first)
        watching = [visitor for visitor in visitors if self._told[visitor]]
        languages = {visitor.language for visitor in watching}
        sequels = broadcast.catch_up(self.pace, languages) if broadcast else None
        if sequels:
            for visitor in watching:
                visitor.send(sequels[visitor.language])
        self.attendance.count(self.present, self.paused)
        before, self._last_seen = self._last_seen, self._what_rooms_show()
        hinted = broadcast and broadcast.hints_have_changed()
        if sequels is None and before == self._last_seen and not hinted:
            return False
        self._bring_up_to_date(visitors)
        return True

    def _what_rooms_show(self) -> object:
        """No room has changed while this is the same. Waits count in whole seconds."""
        seating, attendance = self.seating, self.attendance
        recorder = seating.host.recorder if seating.host else None
        return (
            (self.race, self.paused, seating.plan.seats, [*seating.guests.values()], [*self._told]),
            [
                {c: int(time) for c, time in each.items()}
                for each in (attendance.waited, attendance.away)
            ],
            set(attendance.for_a_rematch),
            recorder and recorder.trouble,
            seating.host and seating.host.seconds_left,
        )

    def _bring_up_to_date(self, visitors: list[Visitor]) -> None:
        broadcast, seating = self._broadcast, self.seating

        @cache
        def room(page: Standpoint, language: str) -> str:
            with speaking(language):
                about = room_of(seating, self.attendance, page, self.paused)
            return written("room", race=self.race, table=self.table.name, **about)

        for visitor in visitors:
            guest, newcomer = seating.guest_with(visitor.token), not self._told[visitor]
            own, displaced = guest.colour if guest else None, seating.is_displaced(visitor.token)
            page = Standpoint(own, seating.allowed_to(visitor), displaced)
            self._send_if_new(visitor, "room", room(page, visitor.language))
            self._send_if_new(visitor, "rules", _rules(seating.plan.house, visitor.language))
            if broadcast:
                if newcomer:
                    visitor.send(broadcast.table(visitor.language))
                if driven := seating.driven_with(visitor.token):
                    seating.note_hand_shown(driven, visitor)
                self._send_if_new(visitor, "seat", broadcast.seat(driven, visitor.language))

    def _send_if_new(self, visitor: Visitor, kind: str, text: str) -> None:
        if self._told[visitor].get(kind) != text:
            self._told[visitor][kind] = text
            visitor.send(text)


@lru_cache(maxsize=4)
def _rules(house: HouseRules, language: str) -> str:
    with speaking(language):
        return written("rules", pages=rules_pages(house))


def _was_never_played(host: Host, colour: Colour, message: FromTheSeat) -> bool:
    """As when the host died with it on the way, and has been resumed."""
    made = message.made if isinstance(message, messages.Act) else None
    return made is not None and host.actions_of(colour) <= made
