"""The city: its file, and the directed graph of lanes that follows from it."""

import itertools
import json
from collections import defaultdict, deque
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple

from immutabledict import immutabledict

from kart import folders
from kart.match.codec import PLAIN, Malformed
from kart.track.geometry.pose import Point

LANE_WIDTH = 22.0
_SPACING = 52.0
_MOST_STREETS = 200
_LARGEST = 5000


class Traffic(StrEnum):
    TWO_LANE = "two_lane"
    SINGLE_LANE = "single_lane"
    ONE_WAY = "one_way"


@dataclass(frozen=True)
class Street:
    traffic: Traffic
    through: tuple[str, ...]


@dataclass(frozen=True)
class Spot:
    name: str
    lane: str
    """Such as "a1>b1:0", the first space from a1 towards b1. The lane beside it counts too."""
    sign: Point


@dataclass(frozen=True)
class Headquarters:
    junction: str
    bays: tuple[Point, Point]


@dataclass(frozen=True)
class Call:
    """An Emergency card."""

    who: str
    what: str
    where: str


@dataclass(frozen=True)
class Scenery:
    kind: str
    points: tuple[Point, ...]


@dataclass(frozen=True)
class City:
    size: Point
    junctions: immutabledict[str, Point]
    streets: tuple[Street, ...]
    stop_signs: tuple[str, ...]
    hospital: str
    headquarters: tuple[Headquarters, Headquarters]
    spots: tuple[Spot, ...]
    calls: tuple[Call, ...]
    scenery: tuple[Scenery, ...]

    def __hash__(self) -> int:
        return hash((self.size, self.hospital))


class Lane(NamedTuple):
    """A space, and the way that a truck on it faces."""

    at: Point
    heading: complex
    single: bool = False
    opposite: str | None = None


def bay(seat: int) -> str:
    """Players are seated at the two headquarters in turn."""
    return f"bay:{seat % 2}:{seat // 2}"


class Roads:
    def __init__(self, city: City) -> None:
        self.lanes = {name: Lane(at, 0) for name, at in city.junctions.items()}
        self.onwards: defaultdict[str, list[str]] = defaultdict(list)
        self.stop_signs = frozenset(city.stop_signs)
        for street in city.streets:
            for start, end in itertools.pairwise(street.through):
                self._lay(start, end, street.traffic)
                if street.traffic is not Traffic.ONE_WAY:
                    self._lay(end, start, street.traffic)
        for seat in range(4):
            home = city.headquarters[seat % 2]
            at = home.bays[seat // 2]
            self.lanes[bay(seat)] = Lane(
                at, (complex(*city.junctions[home.junction]) - complex(*at)).real
            )
            self.onwards[bay(seat)].append(home.junction)
            self.onwards[home.junction].append(bay(seat))
        self.spots = {
            spot.name: frozenset({spot.lane, self.lanes[spot.lane].opposite or spot.lane})
            for spot in city.spots
        }
        self.distances_to = cache(self._distances_to)

    def space(self, lane: str) -> str:
        """The two ways along a single-lane road share their spaces."""
        found = self.lanes[lane]
        return min(lane, found.opposite or lane) if found.single else lane

    def _distances_to(self, goal: frozenset[str]) -> dict[str, int]:
        before = defaultdict(list)
        for lane, following in self.onwards.items():
            for other in following:
                before[other].append(lane)
        known, frontier = dict.fromkeys(goal, 0), deque(sorted(goal))
        while frontier:
            lane = frontier.popleft()
            for other in (other for other in before[lane] if other not in known):
                known[other] = known[lane] + 1
                frontier.append(other)
        return known

    def _lay(self, start: str, end: str, traffic: Traffic) -> None:
        origin = complex(*self.lanes[start].at)
        way = complex(*self.lanes[end].at) - origin
        count = max(1, round(abs(way) / _SPACING) - 1)
        keep_right = way / abs(way) * 1j * LANE_WIDTH / 2 * (traffic is Traffic.TWO_LANE)
        names = [f"{start}>{end}:{index}" for index in range(count)]
        for index, name in enumerate(names):
            at = origin + way * (index + 1) / (count + 1) + keep_right
            opposite = None if traffic is Traffic.ONE_WAY else f"{end}>{start}:{count - 1 - index}"
            self.lanes[name] = Lane(
                (at.real, at.imag), way, traffic is Traffic.SINGLE_LANE, opposite
            )
        for lane, following in itertools.pairwise([start, *names, end]):
            self.onwards[lane].append(following)


roads_of = lru_cache(maxsize=4)(Roads)


def read_city(data: Any) -> City:
    """Raises Malformed, also unless every space can be reached from every other."""
    city: City = PLAIN.read(City, data)
    points = [city.size, *city.junctions.values(), *(s.sign for s in city.spots)]
    points += [p for each in city.scenery for p in each.points] + [
        b for h in city.headquarters for b in h.bays
    ]
    small = sum(len(street.through) for street in city.streets) <= _MOST_STREETS
    if (
        not small
        or min(city.size) < 100
        or any(abs(n) > _LARGEST for point in points for n in point)
    ):
        raise Malformed("the city is out of all proportion")
    try:
        roads = roads_of(city)
        goals = [frozenset([city.hospital]), *(roads.spots[call.where] for call in city.calls)]
        joined = all(roads.distances_to(goal).keys() == roads.lanes.keys() for goal in goals)
    except (KeyError, ZeroDivisionError):
        joined = False
    if not joined or len(city.calls) < 13 or not roads.stop_signs <= roads.lanes.keys():
        raise Malformed("the city's streets, spots and calls don't fit together")
    return city


def data_of(city: City) -> Any:
    return PLAIN.write(city)


@cache
def shipped_city() -> City:
    return read_city(json.loads((folders.ASSETS / "emergency" / "city.json").read_bytes()))
