"""From a command's arguments to the plan of a race."""

from collections.abc import Sequence
from dataclasses import replace

from kart.cli.errors import CommandError, UsageError
from kart.cli.flags import RaceFlags
from kart.rules.state import Ending
from kart.runner.race import seated_colours
from kart.runner.seats import BOTS, HUMAN, USUAL_SEATS, Plan, Seat
from kart.track.course import course_of
from kart.track.faults import TrackError, suggest
from kart.track.pieces import Colour
from kart.track.reading import load_track


def plan_to_play(track: str, flags: RaceFlags) -> Plan:
    return _plan(track, flags, [HUMAN, *BOTS], USUAL_SEATS)


def plan_to_simulate(track: str, flags: RaceFlags) -> Plan:
    usual = [Seat(colour, "rookie") for colour in Colour]
    return _plan(track, replace(flags, seed=flags.seed or 0), list(BOTS), usual)


def _plan(name: str, flags: RaceFlags, drivers: list[str], usual: Sequence[Seat]) -> Plan:
    try:
        named = None if flags.players is None else _seats(flags.players, drivers)
        track = load_track(name)
        seats = tuple(named or usual[: course_of(track).start.room])
        ending = Ending(flags.ending)
        plan = Plan(track, seats, flags.laps, flags.seed, ending, flags.collision_penalty)
        # Whatever the referee refuses is told now, before a window opens.
        plan.start()
    except TrackError as error:
        raise CommandError(str(error)) from None
    except ValueError as error:
        raise UsageError(str(error)) from None
    return plan


def _seats(players: str, drivers: list[str]) -> list[Seat]:
    entries = [entry.strip().lower().partition("=") for entry in players.split(",")]
    for colour, equals, driver in entries:
        if not equals:
            example = f"blue={drivers[0]},red={drivers[-1]}"
            raise UsageError(f"--players takes colour=driver, as in {example}, not {colour!r}")
        if driver.strip() == HUMAN and HUMAN not in drivers:
            raise UsageError("--players: only bots race in a simulation; humans use `kart play`")
        if driver.strip() not in drivers:
            raise UsageError(f"--players: unknown driver {driver!r}; {suggest(driver, drivers)}")
    colours = seated_colours(colour.strip() for colour, _, _ in entries)
    return [Seat(c, driver.strip()) for c, (_, _, driver) in zip(colours, entries, strict=True)]
