"""The lines of a recording, and the match that they hold. Reading one decides nothing."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, TypeVar

from immutabledict import immutabledict

from kart.match.codec import PLAIN, SELDOM, Codec, Malformed, quoted
from kart.match.game import Action, Event, Game, State, View
from kart.match.lines import RecordingError, read_lines
from kart.match.match import Match, Step
from kart.match.migrations import FORMAT, migrated

SetUp = TypeVar("SetUp")


@dataclass(frozen=True, slots=True)
class RecordedSeat:
    """Who has a seat. A bot's name is only a label: nothing is loaded by it."""

    colour: str
    driver: str
    name: str = ""
    aim: str = "arrow"
    """The aid that a human has in aiming, in a game that has any."""
    face: str = field(default="", metadata=SELDOM)
    paint: str = field(default="", metadata=SELDOM)
    trail: str = field(default="", metadata=SELDOM)
    horn: str = field(default="", metadata=SELDOM)
    profile: str = field(default="", metadata=SELDOM)


@dataclass(frozen=True)
class Header:
    game: str
    created: str
    """ISO 8601, with the offset from UTC."""
    seed: int
    seats: tuple[RecordedSeat, ...]
    versions: immutabledict[str, str]


@dataclass(frozen=True)
class Reader(Generic[SetUp, State, Action, Event, View]):
    """What it takes to read one game's recordings."""

    game: Game[State, Action, Event, View]
    set_up: Callable[[Header, Any], tuple[SetUp, State]]
    """The game's own set-up, and the bare state. Raises Malformed."""


class Recording(Generic[SetUp, State, Action, Event, View]):
    """A game as it was played. `len` counts its actions, without those that were taken back."""

    def __init__(
        self, path: Path, readers: Mapping[str, Reader[SetUp, State, Action, Event, View]]
    ) -> None:
        self.path = path
        written = read_lines(path)
        lines = migrated(path, written)
        self.outdated = written.header["format"] != FORMAT
        """Whether the file is in an older format, to which no line may be added."""
        self.sound_bytes, self.line_count = lines.sound_bytes, len(lines.entries)
        self.warning = lines.cut and f"{path}: line {lines.cut} was cut short, and is left out"
        self.line_numbers: list[int] = []
        """Of each step."""
        self.aided = False
        """Whether anything was taken back, or a player had other help."""
        for index, (number, entry) in enumerate(lines.entries):
            try:
                if index == 0:
                    self._read_header(entry, readers)
                else:
                    self._read_line(entry, number)
            except Malformed as error:
                raise RecordingError(path, str(error), number) from None

    def __len__(self) -> int:
        return len(self.story.steps)

    def __bool__(self) -> bool:
        """Even one with no action yet."""
        return True

    def state_at(self, actions: int) -> State:
        """The state after that many actions, with every secret."""
        if not 0 <= actions <= len(self):
            raise IndexError(
                f"the recording has {len(self)} actions, so there is no state after {actions}"
            )
        return self.story.states[actions]

    def _read_header(
        self,
        entry: dict[str, Any],
        readers: Mapping[str, Reader[SetUp, State, Action, Event, View]],
    ) -> None:
        del entry["format"]
        rules = _take(entry, "rules", int)
        own, events = entry.pop("set_up", None), entry.pop("events", None)
        self.header: Header = PLAIN.read(Header, entry)
        self.seats = self.header.seats
        """As they were last taken."""
        if self.header.game not in readers:
            raise Malformed(f"this version has no game called {quoted(self.header.game)}")
        game = readers[self.header.game].game
        try:
            self.set_up, bare = readers[self.header.game].set_up(self.header, own)
        except Malformed as error:
            raise error.within("set_up") from None
        opening = _take({"events": events}, "events", tuple[game.event_kind, ...], game.codec)  # type: ignore[name-defined]
        game.evolve_checked(bare, opening)
        self.story = Match(game, bare, opening, rules)

    def _read_line(self, entry: dict[str, Any], number: int) -> None:
        match, game, kind = self.story, self.story.game, _take(entry, "type", str)
        if kind == "rewind":
            steps = _take(entry, "to", int)
            if not 0 <= steps <= len(self):
                raise Malformed(f"can't rewind to action {quoted(steps)} of {len(self)}")
            match.rewind(steps)
            del self.line_numbers[steps:]
            self.aided = True
        elif kind == "aid":
            self.aided = True
        elif kind == "seats":
            self.seats = _take(entry, "seats", tuple[RecordedSeat, ...])
            if [s.colour for s in self.seats] != [s.colour for s in self.header.seats]:
                raise Malformed("these are not the seats of the header")
        elif kind in ("action", "stop"):
            if (written := _take(entry, "number", int)) != len(self) + 1:
                order = f"this is action {quoted(written)}, but action {len(self) + 1} is due"
                raise Malformed(f"{order}: a line is missing or repeated")
            player = _take(entry, "player", str) if kind == "action" else None
            if player not in (None, *(seat.colour for seat in self.seats)):
                raise Malformed(f"{quoted(player)} has no seat")
            action = _take(entry, "action", game.action_kind, game.codec) if player else None
            events = _take(entry, "events", tuple[game.event_kind, ...], game.codec)  # type: ignore[name-defined]
            rules = _take(entry, "rules", int) if "rules" in entry else match.rules
            match.add(Step(player, action, events, rules), game.evolve_checked(match.state, events))
            self.line_numbers.append(number)
        else:
            raise Malformed(f"unknown type of line {quoted(kind)}")


def _take(entry: dict[str, Any], key: str, kind: Any, codec: Codec = PLAIN) -> Any:
    try:
        return codec.read(kind, entry.pop(key, None))
    except Malformed as error:
        raise error.within(key) from None


def header_line(
    header: Header, set_up: Any, match: Match[State, Action, Event, View]
) -> dict[str, Any]:
    events = match.game.codec.write(match.opening)
    return {
        "type": "header",
        "format": FORMAT,
        "rules": match.rules,
        **PLAIN.write(header),
        "set_up": set_up,
        "events": events,
    }


def step_line(match: Match[State, Action, Event, View], number: int) -> dict[str, Any]:
    """Steps count from 1, so that a line that is lost or repeated is noticed."""
    step, write = match.steps[number - 1], match.game.codec.write
    line: dict[str, Any] = {"type": "stop", "number": number}
    if step.player is not None:
        line |= {"type": "action", "player": str(step.player), "action": write(step.action)}
    if step.rules != match.rules:
        line["rules"] = step.rules
    return line | {"events": write(step.events)}


def rewind_line(steps: int) -> dict[str, Any]:
    return {"type": "rewind", "to": steps}


def aid_line() -> dict[str, Any]:
    return {"type": "aid"}


def seats_line(seats: tuple[RecordedSeat, ...]) -> dict[str, Any]:
    return {"type": "seats", "seats": PLAIN.write(seats)}
