"""The commands and their flags. What they need is imported late, so that `--help` is quick."""

from typing import Annotated

from cyclopts import App, Parameter, validators

from kart.cli.flags import WHOLE, RaceFlags


def _version() -> str:
    from importlib import metadata

    return metadata.version("kart-sur-glace")


app = App(
    name="kart",
    version=_version,
    help="Kart sur Glace: flick karts round a table. With no command, it opens the title screen.",
    default_parameter=Parameter(negative=()),
    suppress_keyboard_interrupt=False,
)


@app.default
def title() -> None:
    from kart.cli import window

    window.show(None)


@app.command
def play(track: str = "oval", /, *, flags: RaceFlags | None = None) -> None:
    """Go straight into a race. By default you drive blue, against two rookies.

    Parameters
    ----------
    track
        A name from `kart tracks`, or a track file.
    """
    from kart.cli import planning, window

    window.show(planning.plan_to_play(track, flags or RaceFlags()))


@app.command
def simulate(
    track: str = "oval",
    /,
    *,
    races: Annotated[int, WHOLE, Parameter(validator=validators.Number(gte=1))] = 1,
    json: bool = False,
    flags: RaceFlags | None = None,
) -> None:
    """Let bots race with no window. By default they are five rookies.

    Parameters
    ----------
    track
        A name from `kart tracks`, or a track file.
    races
        How many. Race i, counted from 0, has the seed plus i.
    json
        Print a JSON object a line, one for each race.
    """
    from kart.cli import planning, report

    report.simulate_races(planning.plan_to_simulate(track, flags or RaceFlags()), races, json)


@app.command
def tracks() -> None:
    """List the shipped tracks and your own."""
    from kart.cli import report

    report.list_tracks()
