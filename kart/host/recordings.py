"""Recordings of races: the set-up in their header, and reading them."""

import json
import os
import platform
import warnings
from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from immutabledict import immutabledict

from kart.host.championship import RACES, Championship
from kart.host.games import SIDE_GAMES, AnyPlan, SidePlan
from kart.host.outfits import known_outfit
from kart.host.seats import Aim, Plan, Seat, seated_colours, sound_house_rules
from kart.language import _
from kart.match import recording
from kart.match.codec import PLAIN, SELDOM, Malformed
from kart.match.lines import RecordingError
from kart.match.match import AnyMatch
from kart.match.recording import Header, Reader, RecordedSeat
from kart.rules.game import KART
from kart.rules.house_rules import RULEBOOK, HouseRules
from kart.rules.state import Ending, State
from kart.track.checks.errors import shape_faults
from kart.track.file.library import find
from kart.track.file.reading import content_of, read_draft, read_track
from kart.track.file.writing import data_of
from kart.track.model.faults import TrackError
from kart.track.model.pieces import Colour
from kart.track.model.track import MAX_LAPS, Track


@dataclass(frozen=True)
class _Options:
    laps: int
    ending: Ending
    collision_penalty: bool
    open_hands: bool
    take_back: bool
    hints: bool
    time_trial: bool = False
    house_rules: HouseRules | None = field(default=None, metadata=SELDOM)
    turn_limit: int = field(default=0, metadata=SELDOM)
    quick: bool = field(default=False, metadata=SELDOM)


class Recording(recording.Recording[Any, Any, Any, Any, Any]):
    """A recorded race, or another game. Get one from `load_recording`."""

    def __init__(self, path: Path) -> None:
        try:
            super().__init__(path, _READERS)
        except RecordingError as error:
            if error.line or not _is_a_track(path):
                raise
            cause = _("this is a track, not a recording; to race on it, use `kart play`")
            raise RecordingError(path, cause) from None

    @property
    def plan(self) -> AnyPlan:
        plan: AnyPlan = replace(self.set_up, seats=seats_of(self.seats))
        return plan

    @property
    def over(self) -> bool:
        return bool(self.story.state.over)

    @property
    def championship(self) -> Championship | None:
        """With this race counted, once it is over."""
        so_far = self.plan.championship
        return so_far.after(self.story.state.standings) if so_far and self.over else so_far

    @property
    def can_go_on(self) -> bool:
        """Whether the race, or its championship, is unfinished."""
        return not self.over or bool(self.championship and not self.championship.over)

    @property
    def created(self) -> datetime | None:
        try:
            return datetime.fromisoformat(self.header.created).astimezone()
        except (ValueError, OverflowError, OSError):
            return None


def _is_a_track(path: Path) -> bool:
    try:
        found = find(str(path))
        read_draft(content_of(found), found)
    except TrackError:
        return False
    return True


def load_recording(path: str | os.PathLike[str]) -> Recording:
    """Read a recording. Raises RecordingError, and warns if its last line was cut short."""
    loaded = Recording(Path(path))
    if loaded.warning:
        warnings.warn(loaded.warning, stacklevel=2)
    return loaded


def recorded_seats(seats: tuple[Seat, ...]) -> tuple[RecordedSeat, ...]:
    return tuple(
        RecordedSeat(s.colour, s.driver, s.name, s.aim, **asdict(s.outfit), profile=s.profile)
        for s in seats
    )


def seats_of(recorded: tuple[RecordedSeat, ...]) -> tuple[Seat, ...]:
    aims = {aim.value: aim for aim in Aim}
    return tuple(
        Seat(
            Colour(s.colour),
            s.driver,
            s.name,
            aims.get(s.aim, Aim.ARROW),
            known_outfit(s.face, s.paint, s.trail, s.horn),
            s.profile,
        )
        for s in recorded
    )


def whole_recording(plan: AnyPlan, match: AnyMatch) -> list[dict[str, Any]]:
    now = datetime.now().astimezone().isoformat(timespec="seconds")
    header = Header(plan.game, now, match.state.seed or 0, recorded_seats(plan.seats), _versions())
    steps = (recording.step_line(match, number + 1) for number in range(len(match.steps)))
    return [recording.header_line(header, _set_up_of(plan, match.state), match), *steps]


def _set_up_of(plan: AnyPlan, state: State) -> dict[str, Any]:
    if isinstance(plan, SidePlan):
        return {"open_hands": plan.open_hands, "kit": plan.whole_kit}
    rules = state.settings
    options = _Options(
        rules.laps,
        rules.ending,
        rules.collision_penalty,
        plan.open_hands,
        plan.allows_take_back,
        plan.allows_hints,
        plan.time_trial,
        None if rules.house == RULEBOOK else rules.house,
        plan.turn_limit,
        plan.quick,
    )
    set_up = {"options": PLAIN.write(options)}
    # Tracks come last, since a list of recordings reads only the start of each.
    if so_far := plan.championship:
        set_up["championship"] = {
            "key": so_far.key,
            "results": so_far.results,
            "tracks": [*map(data_of, so_far.tracks)],
        }
    return set_up | {"track": data_of(plan.track)}


@cache
def _versions() -> immutabledict[str, str]:
    libraries = {name: metadata.version(name) for name in ("kart-sur-glace", "pymunk", "shapely")}
    return immutabledict(libraries, python=platform.python_version())


def _read_set_up(header: Header, data: Any) -> tuple[Plan, State]:
    if not isinstance(data, dict):
        raise Malformed("is missing")
    try:
        colours = seated_colours([seat.colour for seat in header.seats])
    except ValueError:
        raise Malformed("the seats are not one to five karts of different colours") from None
    options: _Options = PLAIN.read(_Options, data.get("options"))
    if not 1 <= options.laps <= MAX_LAPS:
        raise Malformed(f"laps must be from 1 to {MAX_LAPS}")
    if options.turn_limit < 0:
        raise Malformed("turn_limit can't be negative")
    track, so_far = _read_track(data.get("track")), data.get("championship")
    championship = None if so_far is None else _read_championship(so_far, colours)
    seats = seats_of(header.seats)
    chosen = dict(vars(options))
    try:
        house = sound_house_rules(chosen.pop("house_rules") or RULEBOOK, colours)
    except ValueError as error:
        raise Malformed(str(error)) from None
    plan = Plan(track, seats, seed=header.seed, championship=championship, house=house, **chosen)
    return plan, plan.bare_state()


def _read_championship(data: Any, colours: list[Colour]) -> Championship:
    tracks = data.get("tracks") if isinstance(data, dict) else None
    if not isinstance(tracks, list) or len(tracks) != RACES:
        raise Malformed(f"a championship has {RACES} tracks")
    results = PLAIN.read(tuple[tuple[Colour, ...], ...], data.get("results"))
    if len(results) >= RACES or any(sorted(ranking) != sorted(colours) for ranking in results):
        raise Malformed("the championship's results are not those of these players")
    return Championship(tuple(map(_read_track, tracks)), results, PLAIN.read(int, data.get("key")))


def _read_track(data: Any) -> Track:
    try:
        # A track that has been raced must open, whatever later checks think of it.
        return read_track(json.dumps(data).encode(), Path("track"), shape_faults)
    except TrackError as error:
        raise Malformed(f"the track is damaged: {error.faults[0]}") from None


def _read_side_set_up(header: Header, data: Any) -> tuple[SidePlan, Any]:
    if not isinstance(data, dict) or not isinstance(data.get("kit"), dict):
        raise Malformed("is missing")
    open_hands = PLAIN.read(bool, data.get("open_hands"))
    try:
        plan = SidePlan(header.game, seats_of(header.seats), header.seed, open_hands, data["kit"])
        return plan, plan.bare_state()
    except ValueError as error:
        raise Malformed(str(error)) from None


_READERS: dict[str, Reader[Any, Any, Any, Any, Any]] = {
    KART.name: Reader(KART, _read_set_up),
    **{name: Reader(side.game, _read_side_set_up) for name, side in SIDE_GAMES.items()},
}
