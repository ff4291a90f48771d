"""The commands and their flags. What they need is imported late, so that `--help` is quick."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter, validators

from kart.cli.errors import UsageError
from kart.cli.flags import ExportFlags, HostFlags, RaceFlags, whole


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

    window.show(lambda screens: screens.welcome())


@app.command
def play(track: str | None = None, /, *, flags: RaceFlags | None = None) -> None:
    """Go straight into a race. By default you drive blue, against two rookies.

    Args:
        track: A name from `kart tracks`, or a track's file or picture. By default oval. The picture
            of a challenge or a puzzle starts that.
    """
    from kart.cli import challenges, planning, window

    if track and (received := challenges.received_at(Path(track))):
        if flags not in (None, RaceFlags()):
            raise UsageError(
                "a challenge or a puzzle brings its own set-up, so it takes no options"
            )
        window.show(lambda screens: screens.accept(received))
        return
    plan = planning.plan_to_play(track, flags or RaceFlags())
    window.show(lambda screens: screens.race(screens.with_the_driver(plan)))


@app.command
def host(
    track: str | None = None,
    /,
    *,
    turn_limit: Annotated[int | None, whole(5, 3600)] = None,
    flags: RaceFlags | None = None,
    network: HostFlags | None = None,
) -> None:
    """Let friends join from their phones. By default there are five seats, or two with no window.

    Args:
        track: A name from `kart tracks`, or a track's file or picture. By default oval.
        turn_limit: Seconds, from 5 to 3600, after which a bot finishes a player's turn.
    """
    from kart.cli import hosting, planning

    network = network or HostFlags()
    plan = planning.plan_to_host(track, flags or RaceFlags(), network.headless, turn_limit or 0)
    hosting.host(plan, network)


@app.command
def simulate(
    track: str | None = None,
    /,
    *,
    races: Annotated[int, whole(1)] = 1,
    jobs: Annotated[int, whole(1, 64)] = 1,
    rotate: bool = False,
    record: Path | None = None,
    force: bool = False,
    json: bool = False,
    flags: RaceFlags | None = None,
) -> None:
    """Let bots race with no window. By default five rookies; in a side game, two racers.

    Args:
        track: A name from `kart tracks`, or a track's file or picture. By default oval.
        races: How many. Race i, counted from 0, has the seed plus i.
        jobs: In how many processes, up to 64. The output is the same.
        rotate: Move the drivers on by one colour in each race, and count the wins by driver.
        record: A folder in which to write a recording of each race.
        force: Replace recordings of the same names there. By default the new ones get a number.
        json: Print a JSON object a line, one for each race.
    """
    from kart.cli import planning, simulating

    plan = planning.plan_to_simulate(track, flags or RaceFlags())
    simulating.simulate_races(plan, races, jobs, rotate, record, force, json)


@app.command
def resume(
    file: Path | None = None, /, *, players: str | None = None, network: HostFlags | None = None
) -> None:
    """Go on with a recorded race. Its guests get their seats back, at the same link.

    Args:
        file: A recording. By default, the latest that is unfinished.
        players: Other drivers for some of its karts, as in red=human or red=my_module:MyBot.
    """
    from kart.cli import planning, recorded, window

    recording = recorded.to_resume(file)
    seats, network = planning.reseated(recording.plan, players), network or HostFlags()
    if network != HostFlags() or any(seat.is_guest for seat in seats):
        from kart.cli import hosting

        hosting.resume(recording, seats, network)
    else:
        window.show(lambda screens: screens.resume(recording.path, seats))


@app.command
def replay(file: Path | None = None, /) -> None:
    """Watch a recorded race.

    Args:
        file: A recording. By default, the latest.
    """
    from kart.cli import recorded, window

    path = recorded.read(file).path
    window.show(lambda screens: screens.watch(path))


@app.command
def review(file: Path, /, *, json: bool = False) -> None:
    """Say what each player's moves cost, in action points, and what was better.

    Args:
        file: A recording of a kart race.
        json: Print a JSON object a line, one for each move.
    """
    from kart.cli import reviewing

    reviewing.review(file, json)


@app.command
def verify(file: Path, /) -> None:
    """Decide every action of a recording again, and compare with the recorded events.

    Args:
        file: A recording, or the picture of a challenge or a puzzle.
    """
    from kart.cli import challenges, recorded

    if received := challenges.received_at(file):
        challenges.verify(file, received)
    else:
        recorded.verify(file)


@app.command
def medals(track: str, /, *, json: bool = False) -> None:
    """Give the most points that earn each medal in a track's time trial. The bots set them once.

    Args:
        track: A name from `kart tracks`, or a track's file or picture.
        json: Print a JSON object.
    """
    from kart.cli import challenges

    challenges.print_medals(track, json)


@app.command
def export(
    file: Path, out: Path, /, *, flags: ExportFlags | None = None, force: bool = False
) -> None:
    """Make a web page, a film or a chart of a recording, or a picture of a track.

    A film suits a phone best: an iPhone shows a page as a still report.

    Args:
        file: A recording; or a name from `kart tracks`, or a track file.
        out: The file to make: .html, .mp4, .gif, or .png for a chart. A track's .png carries the
            track.
        force: Replace a file of that name.
    """
    from kart.cli import exporting

    exporting.export(file, out, flags or ExportFlags(), force)


@app.command
def tracks() -> None:
    """List the shipped tracks and your own, with your best time trials."""
    from kart.cli.tracks import list_tracks

    list_tracks()


@app.command
def edit(file: str | None = None, /) -> None:
    """Open the track editor.

    Args:
        file: A name from `kart tracks`, or a track file, which need not exist yet. Of a recording
            or a track's picture, an unsaved copy of its track is opened.
    """
    from kart.cli import window
    from kart.cli.carried import to_edit

    if file is not None:
        # Refused here, at the terminal; read again below, once its faults have a language.
        to_edit(file)
    window.show(lambda screens: screens.editor(None if file is None else to_edit(file)))


@app.command
def check(track: str, /, *, playtest: bool = False) -> None:
    """Say what keeps a track from being raced, and what is probably a mistake.

    Args:
        track: A name from `kart tracks`, a track file, a recording, or a track's picture.
        playtest: Also let bots race it, and say where they fall off and get stuck.
    """
    from kart.cli.tracks import check

    checked = check(track)
    if playtest:
        from kart.cli import playtesting

        playtesting.report(*checked)


@app.command(name="import")
def import_(
    file: Path,
    out: Path,
    /,
    *,
    length: Annotated[float | None, Parameter(validator=validators.Number(gt=0))] = None,
    size: str | None = None,
    corners: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    force: bool = False,
) -> None:
    """Make a track, with gates, from a drawing or from a photo of a table.

    Args:
        file: An SVG, a list of points or a photo. A track's picture or recording gives its track.
        out: The .json file to make.
        length: Of a lap, in mm. By default the drawing's own, or more if the road needs the room.
        size: Of the table in a photo, in mm across and down, such as 1200x800.
        corners: Of that table, as pixels x,y,x,y,x,y,x,y, clockwise from the top left. By default
            the photo's own.
        force: Replace a file of that name.
    """
    from kart.cli.importing import import_track

    import_track(file, out, length, size, corners, force)


@app.command
def generate(
    out: Path,
    /,
    *,
    seed: Annotated[int | None, whole()] = None,
    edges: Literal["things", "painted"] | None = None,
    force: bool = False,
) -> None:
    """Make a new track.

    Args:
        out: The file to make.
        seed: The same seed gives the same track. By default random.
        edges: What bounds the road. By default things, but paint for every third seed.
        force: Replace a file of that name.
    """
    from kart.cli.tracks import generate

    generate(out, seed, edges, force)
