"""A race, as programs play it."""

import os
from collections.abc import Iterable, Mapping
from copy import copy, deepcopy
from numbers import Integral
from pathlib import Path
from typing import Any, Self

from kart.host.recordings import whole_recording
from kart.host.seats import HUMAN, Plan, Seat, checked_house_rules, checked_word, seated_colours
from kart.match.lines import line_of
from kart.match.match import Match
from kart.match.recording import aid_line
from kart.rules.actions import Action
from kart.rules.events import Event
from kart.rules.game import KART
from kart.rules.state import Ending, State
from kart.rules.view import View
from kart.saving import write_atomically
from kart.track.model.pieces import Colour
from kart.track.model.track import Track


class Race:
    """The referee of one race: it takes the players' actions, and shows each their view.

    `players` are one to five colours, youngest first. `laps` defaults to the track's, and is 1 on
    a stage. `seed` defaults to a random one. Raises ValueError for a bad argument, and TrackError
    if the start line has no room for that many karts. A copy, shallow, deep or pickled, is an
    independent race. The last four arguments are the house rules.
    """

    def __init__(
        self,
        track: Track,
        players: Iterable[str],
        *,
        laps: int | None = None,
        seed: int | None = None,
        ending: str = "first",
        collision_penalty: bool = False,
        time_trial: bool = False,
        abilities: bool = True,
        bonus_cards: Iterable[str] | None = None,
        soft_hits: bool = False,
        extra_points: Mapping[str, int] | None = None,
    ) -> None:
        if not isinstance(track, Track):
            raise ValueError(f"track must come from kart.load_track, not be {track!r}")
        colours = seated_colours(players)
        self._plan = Plan(
            track,
            tuple(Seat(colour, HUMAN) for colour in colours),
            laps=None if laps is None else _whole("laps", laps),
            seed=None if seed is None else _whole("seed", seed),
            ending=checked_word("ending", ending, Ending),
            collision_penalty=bool(collision_penalty),
            time_trial=bool(time_trial),
            house=checked_house_rules(colours, abilities, bonus_cards, soft_hits, extra_points),
        )
        self.match = self._plan.start()
        """The package's own way in. It is not promised to programs."""

    @property
    def seed(self) -> int:
        return self.state.seed or 0

    @property
    def state(self) -> State:
        """Everything, secrets included: for referees, not for players."""
        return self.match.state

    @property
    def waiting(self) -> tuple[Colour, ...]:
        """The colours that owe a decision now; empty once it is over."""
        return self.state.waiting

    @property
    def ranking(self) -> tuple[Colour, ...]:
        """The colours, leader first."""
        return self.state.standings

    def play(self, player: str, action: Action) -> tuple[Event, ...]:
        """Do an action, and return what followed as that player sees it.

        Raises IllegalAction, and changes nothing, if the rules don't allow it.
        """
        return self.match.play(player, action)

    def stop(self) -> tuple[Event, ...]:
        """End it now, with everyone ranked where they stand."""
        return self.match.stop()

    def view(self, player: str | None) -> View:
        """All that the player may know; with None, all that an onlooker may."""
        return self.match.view(player)

    def events(self, player: str | None, start: int = 0) -> tuple[Event, ...]:
        """What has happened since set-up, as that player saw it, skipping the first `start`."""
        return self.match.events_seen(player, start)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write its recording so far, in place of any file of that name. Raises OSError.

        Every seat is a human's in it, so `kart resume` lets people play on.
        """
        lines = [*whole_recording(self._plan, self.match), aid_line()]
        write_atomically(Path(path), b"".join(map(line_of, lines)))

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), match=self.match.up_to(len(self.match.steps)))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A subclass may keep things of its own. What has happened in the race never changes."""
        twin = memo[id(self)] = copy(self)
        memo[id(self.match)] = twin.match
        vars(twin).update(deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The game is made of functions, so it stays behind."""
        return vars(self) | {"match": None}, vars(self.match) | {"game": None}

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        vars(self).update(state[0], match=Match.__new__(Match))
        vars(self.match).update(state[1], game=KART)


def _whole(what: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{what} must be a whole number, not {value!r}")
    return int(value)
