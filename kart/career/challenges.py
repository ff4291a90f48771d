"""Lessons and puzzles. Each is a moment of a real race with one thing to do, kept as data."""

import json
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, TypeAdapter

from kart import folders
from kart.career.goals import PLAYER, Goal
from kart.host.host import Host
from kart.host.outfits import NO_OUTFIT, Outfit
from kart.host.seats import HUMAN, Plan, Seat
from kart.language import _
from kart.match.match import Match
from kart.rules import events
from kart.rules.actions import Action
from kart.rules.events import Event
from kart.rules.game import KART
from kart.rules.kit import ABILITIES, ACTION_CARDS, DECK, Bonus, Token
from kart.track.file.library import shipped_path
from kart.track.file.reading import listed_track, read_track
from kart.track.geometry.pose import Point, Pose
from kart.track.model.pieces import Colour
from kart.track.model.track import Track

FIRST_LESSONS = 3
"""So many come before the first race."""
_BARE_TABLE = {
    "format": 2,
    "table": {"outline": [[0, 0], [1200, 0], [1200, 700], [0, 700]]},
    "route": {"points": [[30, 350], [1170, 350]], "width": 900, "closed": False},
}
"""All of it is road, from a start at the left to a finish at the right."""


class Challenge(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    id: str
    """Progress is saved under it, so it never changes."""
    title: str
    task: str
    praise: str
    swipe_task: str = ""
    swipe_praise: str = ""
    """For one who swipes, where the words differ."""
    first_step: str = ""
    """For the status line, if it is not a flick."""
    track: str | dict[str, Any]
    """A shipped one, or the keys to add to a bare table."""
    karts: dict[Colour, tuple[float, float, float]]
    oil: tuple[Point, ...] = ()
    holds: tuple[Bonus, ...] = ()
    points: int = 0
    """With none, the round's cards are still to be chosen."""
    goal: Goal
    solution: tuple[dict[str, Any], ...]
    """Actions, as a recording has them."""
    dynamite: tuple[Point, ...] = ()
    progress: dict[Colour, float] = {}
    """Within the lap. By default, that of the nearest place on the road."""
    moved: dict[str, tuple[float, float, float] | None] = {}
    """The props and blocks that are not where the track has them. None is off the table."""
    author: str | None = None
    """Only a player's puzzle has one. Its title is then theirs, and its other texts are empty."""

    @cached_property
    def table(self) -> Track:
        if isinstance(self.track, str):
            return listed_track(shipped_path(self.track))
        return read_track(json.dumps(_BARE_TABLE | self.track).encode(), Path(self.id))

    @property
    def actions(self) -> list[Action]:
        return [KART.codec.read(Action, action) for action in self.solution]

    @property
    def tokens(self) -> list[Token]:
        laid = ((Bonus.OIL, self.oil), (Bonus.DYNAMITE, self.dynamite))
        return [Token(kind, at) for kind, places in laid for at in places]

    @property
    def heading(self) -> str:
        return _(self.title) if self.author is None else self.title

    @property
    def texts(self) -> list[str]:
        every = (self.title, self.task, self.praise, self.swipe_task, self.swipe_praise)
        return [text for text in (*every, self.first_step) if text]

    def host(self, name: str = "", outfit: Outfit = NO_OUTFIT) -> Host:
        player = Seat(PLAYER, HUMAN, name, outfit=outfit)
        seats = tuple(player if c == PLAYER else Seat(c, "rookie") for c in self.karts)
        laps = None if self.author is None else 1
        plan = Plan(self.table, seats, laps, 1, take_back=False, hints=False)
        usual, colours = plan.start(), tuple(self.karts)
        way, poses = usual.bare.course.way, {c: Pose(*pose) for c, pose in self.karts.items()}
        opening: list[Event] = [
            usual.opening[0],
            events.DeckShuffled(DECK),
            *(events.BonusDrawn(PLAYER, card, None) for card in self.holds),
            *(events.PutBack(colour, pose) for colour, pose in poses.items()),
            *(
                events.PutBack(n, Pose(*at)) if at else events.Removed(n)
                for n, at in self.moved.items()
            ),
            *(events.TokenLaid(PLAYER, token) for token in self.tokens),
            events.Progressed(
                tuple((c, self.progress.get(c, way.nearest(p.at))) for c, p in poses.items()),
                colours,
            ),
            events.RoundStarted(1),
            events.CardsTaken(colours, ACTION_CARDS),
            *(events.AbilityUsed(colour, ABILITIES[colour][0]) for colour in colours),
        ]
        if self.points:
            opening += [
                events.CardsRevealed(((PLAYER, self.points),)),
                events.TurnStarted(PLAYER, self.points),
            ]
        return Host(plan, Match(KART, usual.bare, tuple(opening)))


def lessons() -> list[Challenge]:
    return _read("lessons")


def puzzles() -> list[Challenge]:
    """The easiest first."""
    return _read("puzzles")


@cache
def _read(name: str) -> list[Challenge]:
    content = (folders.ASSETS / "career" / f"{name}.json").read_bytes()
    return TypeAdapter(list[Challenge]).validate_json(content)
