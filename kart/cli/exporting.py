"""The command `export`."""

from contextlib import closing
from pathlib import Path

from kart.career.runs.run import Run, RunChallenge, Unreadable
from kart.cli import outputs, recorded, terminal
from kart.cli.carried import track_in
from kart.cli.errors import CommandError, UsageError
from kart.cli.flags import ExportFlags
from kart.host.recordings import Recording
from kart.host.seats import Plan
from kart.match.lines import is_a_recording
from kart.review.findings import objection_to
from kart.telling.reel import highlights_of
from kart.telling.showing import Clip
from kart.track.model.faults import printable
from kart.ui.export import job
from kart.ui.export.challenge_picture import file_to_send, picture_to_send
from kart.ui.export.frames import Film
from kart.ui.export.track_picture import png_of
from kart.ui.play.frontend import Framing

_OF_A_PART = ("--from", "--to")
_OF_A_RACE_FILM = ("--highlights", "--upright", "--follow")
_NOT_FOR = {".html": (*_OF_A_PART, "--width", *_OF_A_RACE_FILM), ".png": _OF_A_RACE_FILM}


def export(file: Path, out: Path, flags: ExportFlags, force: bool) -> None:
    suffix, width = out.suffix.lower(), flags.width
    if suffix not in job.SUFFIXES:
        raise UsageError(f"{out}: the name must end in .html, .mp4, .gif or .png")
    if width is not None and width not in job.WIDTHS:
        raise UsageError(f"--width must be from {job.WIDTHS[0]} to {job.WIDTHS[-1]}, not {width}")
    outputs.refuse_to_replace(out, force)
    if flags.challenge:
        out = outputs.save(out, _challenge(file, suffix, flags), force)
    elif file.suffix.lower() == ".jsonl" or is_a_recording(file):
        out = _made(_film(file, out, flags), out, width, force)
    else:
        out = outputs.save(out, _track_picture(file, out, flags), force)
    print(printable(f"Saved {out}"))


def _refuse(flags: ExportFlags, unfit: tuple[str, ...], complaint: str) -> None:
    """The first of the unfit flags that was used goes into the complaint."""
    used = {
        "--from": flags.first != 0,
        "--to": flags.last is not None,
        "--width": flags.width is not None,
        "--highlights": flags.highlights,
        "--upright": flags.upright,
        "--follow": flags.follow is not None,
    }
    for flag in unfit:
        if used[flag]:
            raise UsageError(complaint.format(flag))


def _track_picture(file: Path, out: Path, flags: ExportFlags) -> bytes:
    _refuse(flags, (*_OF_A_PART, *_OF_A_RACE_FILM), "{} is for a recording, not for a track")
    track = track_in(str(file))[1]
    if out.suffix.lower() != ".png":
        raise UsageError(f"{out}: a track is exported as a picture, so the name must end in .png")
    return png_of(track, flags.width or job.PNG_WIDTH)


def _challenge(file: Path, suffix: str, flags: ExportFlags) -> bytes:
    if suffix != ".png" or flags != ExportFlags(challenge=True):
        raise UsageError("--challenge makes a .png of a whole run, and takes no other option")
    recording = recorded.read(file)
    plan, state = recording.plan, recording.story.state
    if not (isinstance(plan, Plan) and plan.time_trial and state.finishers):
        raise CommandError(f"{file}: only a time trial that was finished can be a challenge")
    if recording.aided or not all(seat.is_human for seat in plan.seats):
        raise CommandError(f"{file}: this run had help, so it doesn't count")
    run = Run.of(recording.story, plan.seats[0].name)
    challenge = RunChallenge(plan.track, state.settings.laps, (run,))
    try:
        return file_to_send(challenge, picture_to_send(challenge.within_the_limits()))
    except Unreadable as cause:
        raise CommandError(f"{file}: {cause}") from None


def _film(file: Path, out: Path, flags: ExportFlags) -> Film:
    suffix = out.suffix.lower()
    _refuse(flags, _NOT_FOR.get(suffix, ()), f"{{}} is not for a {suffix} file")
    recording = recorded.read(file)
    if suffix not in job.kinds_for(recording):
        what = "a chart" if suffix == ".png" else "a page"
        raise UsageError(f"{out}: only a kart race has {what}. Export a .gif or an .mp4.")
    if objection_to(recording):
        _refuse(flags, _OF_A_RACE_FILM, "{} is only for a kart race")
    colours = {str(seat.colour): seat.colour for seat in recording.plan.seats}
    if flags.follow is not None and flags.follow.lower() not in colours:
        raise UsageError(f"--follow must be a colour of this race: {', '.join(colours)}")
    followed = colours.get((flags.follow or "").lower())
    return Film(recording, _clips(recording, flags), Framing(flags.upright, followed))


def _clips(recording: Recording, flags: ExportFlags) -> list[Clip]:
    if flags.highlights:
        _refuse(flags, _OF_A_PART, "use --highlights or {}, not both")
        if clips := highlights_of(recording):
            return clips
        raise CommandError(f"{recording.path}: no kart has got anywhere, so it has no highlights")
    last = len(recording) if flags.last is None else flags.last
    if not 0 <= flags.first <= last <= len(recording):
        raise UsageError(
            f"--from and --to must be in order, from 0 to {len(recording)}, the recording's actions"
        )
    return [Clip(flags.first, last)]


def _made(film: Film, out: Path, width: int | None, force: bool) -> Path:
    steps = job.export(film, out, width, replacing=force)
    try:
        with closing(steps), terminal.progress("Exporting", 1) as show:
            while True:
                show(next(steps))
    except StopIteration as end:
        return Path(end.value)
    except job.ExportError as error:
        raise CommandError(str(error)) from None
