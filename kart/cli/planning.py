"""From a command's arguments to the plan of a race."""

from collections.abc import Sequence
from dataclasses import replace

from kart.cli.errors import CommandError, UsageError
from kart.cli.flags import RaceFlags
from kart.host import roster
from kart.host.games import SIDE_GAMES, AnyPlan, SidePlan
from kart.host.rivals import with_faces
from kart.host.roster import LEVELS
from kart.host.seats import (
    GUEST,
    HUMAN,
    USUAL_SEATS,
    Plan,
    Seat,
    checked_house_rules,
    seated_colours,
)
from kart.processes import WorkFailed
from kart.rules.house_rules import HouseRules
from kart.rules.state import Ending
from kart.track.building.reversal import NotReversible, in_reverse
from kart.track.file.library import DEFAULT_TRACK
from kart.track.file.reading import load_track
from kart.track.model.faults import TrackError, suggest
from kart.track.model.pieces import Colour
from kart.track.road.course import course_of


def plan_to_play(track: str | None, flags: RaceFlags) -> AnyPlan:
    if flags.game in SIDE_GAMES:
        usual = [seat if seat.is_human else replace(seat, driver="racer") for seat in USUAL_SEATS]
        return _side_plan(track, flags, [HUMAN, *LEVELS], usual)
    plan = _plan(track, flags, [HUMAN, *LEVELS], USUAL_SEATS)
    return replace(plan, seats=with_faces(plan.seats))


def plan_to_host(track: str | None, flags: RaceFlags, headless: bool, turn_limit: int = 0) -> Plan:
    if flags.game in SIDE_GAMES:
        raise UsageError(f"only the kart game can be hosted; for {flags.game}, use `kart play`")
    usual = [Seat(colour, GUEST) for colour in Colour][: 2 if headless else None]
    plan = _plan(track, flags, [GUEST, HUMAN, *LEVELS], usual)
    return replace(plan, seats=with_faces(plan.seats), turn_limit=turn_limit)


def plan_to_simulate(track: str | None, flags: RaceFlags) -> AnyPlan:
    flags = replace(flags, seed=flags.seed or 0)
    if flags.game in SIDE_GAMES:
        return _side_plan(track, flags, list(LEVELS), [Seat(c, "racer") for c in Colour][:2])
    return _plan(track, flags, list(LEVELS), [Seat(colour, "rookie") for colour in Colour])


def reseated(plan: AnyPlan, players: str | None) -> tuple[Seat, ...]:
    """Its seats, with the drivers that `--players` gives to some of them."""
    seats, drivers = plan.seats, [HUMAN, *[GUEST] * isinstance(plan, Plan), *LEVELS]
    named = {seat.colour: seat for seat in _seats(players, drivers)} if players else {}
    if strangers := named.keys() - {seat.colour for seat in seats}:
        raise UsageError(f"--players: {min(strangers)} is not in this race")
    return tuple(replace(seat, driver=named.get(seat.colour, seat).driver) for seat in seats)


def _side_plan(
    track: str | None, flags: RaceFlags, drivers: list[str], usual: Sequence[Seat]
) -> SidePlan:
    if track is not None or flags != RaceFlags(flags.game, flags.players, seed=flags.seed):
        raise UsageError(
            f"--game {flags.game} takes no track, --laps, --reverse, --ending "
            "or house rule, such as --collision-penalty"
        )
    seats = usual if flags.players is None else _seats(flags.players, drivers)
    plan = SidePlan(flags.game, tuple(seats), flags.seed)
    try:
        plan.start()
    except ValueError as error:
        raise UsageError(str(error)) from None
    return plan


def _plan(name: str | None, flags: RaceFlags, drivers: list[str], usual: Sequence[Seat]) -> Plan:
    try:
        named = None if flags.players is None else _seats(flags.players, drivers)
        track = load_track(DEFAULT_TRACK if name is None else name)
        track = in_reverse(track) if flags.reverse else track
        seats = tuple(named or usual[: course_of(track).start.room])
        ending = Ending(flags.ending)
        plan = Plan(track, seats, flags.laps, flags.seed, ending, flags.collision_penalty)
        plan = replace(plan, house=_house_rules(flags, [seat.colour for seat in seats]))
        # Whatever the referee refuses is told now, before a window opens.
        plan.start()
    except NotReversible as error:
        raise CommandError(f"{name} can't be raced the other way round: {error}") from None
    except TrackError as error:
        raise CommandError(str(error)) from None
    except ValueError as error:
        raise UsageError(str(error)) from None
    return plan


def _house_rules(flags: RaceFlags, colours: list[Colour]) -> HouseRules:
    """Raises ValueError."""
    kinds = None if flags.bonus_cards is None else _items(flags.bonus_cards)
    extra: dict[str, int] = {}
    for entry in [] if flags.extra_points is None else _items(flags.extra_points):
        colour, _equals, points = (part.strip() for part in entry.partition("="))
        if not points.isdecimal() or colour in extra:
            raise ValueError(f"--extra-points takes each colour once, as in red=2, not {entry!r}")
        extra[colour] = int(points)
    kinds = [] if kinds == ["none"] else kinds
    return checked_house_rules(colours, not flags.no_abilities, kinds, flags.soft_hits, extra)


def _items(listed: str) -> list[str]:
    return [item.strip() for item in listed.lower().split(",")]


def _seats(players: str, drivers: list[str]) -> list[Seat]:
    entries = [entry.strip().partition("=") for entry in players.split(",")]
    for colour, equals, _ in entries:
        if not equals:
            example = f"blue={drivers[0]},red={drivers[-1]}"
            raise UsageError(f"--players takes colour=driver, as in {example}, not {colour!r}")
    try:
        colours = seated_colours(colour.strip().lower() for colour, _, _ in entries)
    except ValueError as error:
        raise UsageError(str(error)) from None
    named = (_driver(driver.strip(), drivers) for _, _, driver in entries)
    return list(map(Seat, colours, named))


def _driver(name: str, drivers: list[str]) -> str:
    if roster.is_custom(name):
        try:
            roster.enlist_checked(name)
        except WorkFailed as error:
            raise CommandError(f"--players: the bot {name} can't be loaded: {error}") from None
        return name
    if name.lower() == HUMAN and HUMAN not in drivers:
        raise UsageError("--players: only bots race in a simulation; humans use `kart play`")
    if name.lower() == GUEST and GUEST not in drivers:
        raise UsageError("--players: guests join a kart race of `kart host`")
    if name.lower() not in drivers:
        advice = f"{suggest(name.lower(), drivers)} (a bot of your own is written my_module:MyBot)"
        raise UsageError(f"--players: unknown driver {name!r}; {advice}")
    return name.lower()
