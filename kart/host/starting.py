"""Hosts for a new match or for a recorded one. Most write it to a file, action by action."""

import contextlib
from dataclasses import replace
from pathlib import Path

from kart.host import archive
from kart.host.games import AnyPlan
from kart.host.host import Host
from kart.host.recordings import Recording, whole_recording
from kart.host.roster import STAND_IN, has_bot
from kart.host.seats import HUMAN, Plan, Seat
from kart.host.worker import BotWorker
from kart.language import _
from kart.match import recording
from kart.match.lines import RecordingError, line_of, read_lines
from kart.match.match import AnyMatch
from kart.match.migrations import migrated
from kart.match.recorder import Recorder, locked
from kart.saving import write_atomically


def start(plan: AnyPlan, path: Path | None = None) -> Host:
    """A new match, by default among the user's recordings."""
    return _in_a_new_file(plan, plan.start(), path)


def take_over(original: Recording, actions: int, seats: tuple[Seat, ...]) -> Host:
    """A new match from that moment of a recording. It is no part of any championship."""
    plan = replace(original.plan, seats=seats)
    if isinstance(plan, Plan):
        plan = replace(plan, championship=None)
    path = archive.new_path(plan.title, _("from move {number}").format(number=actions))
    return _in_a_new_file(plan, original.story.up_to(actions), path, aided=True)


def rehearsal(original: Recording, actions: int, colour: str) -> Host:
    """That player goes on from that moment, against bots. It is not recorded, and wins nothing."""

    def seated(seat: Seat) -> Seat:
        if seat.colour == colour:
            return replace(seat, driver=HUMAN)
        return seat if has_bot(seat.driver) else replace(seat, driver=STAND_IN)

    assert isinstance(original.plan, Plan)
    seats = tuple(map(seated, original.plan.seats))
    plan = replace(original.plan, seats=seats, championship=None, take_back=True, hints=True)
    return Host(plan, original.story.up_to(actions), aided=True)


def resume(path: Path) -> Host:
    """Go on in the same file, or in a copy if it can't be written. Raises RecordingError."""
    file = None
    with contextlib.suppress(OSError):
        file = locked(path) if path.is_file() else None
    try:
        so_far = Recording(path)
    except RecordingError:
        if file:
            file.close()
        raise
    if file and so_far.outdated:
        # Windows replaces no file that is open.
        file.close()
        file = None
        if _brought_up_to_date(path):
            return resume(path)
    if file is None:
        return _in_a_new_file(so_far.plan, so_far.story, aided=so_far.aided)
    recorder = Recorder(path, file, so_far.sound_bytes)
    # This also mends a last line that was cut short.
    recorder.append([])
    return Host(so_far.plan, so_far.story, recorder, so_far.aided, so_far.line_count)


def use_worker_processes(host: Host) -> None:
    """From now on its bots think in other processes, so that no call waits for one."""
    host.think_with(BotWorker)


def _brought_up_to_date(path: Path) -> bool:
    lines = migrated(path, read_lines(path))
    try:
        write_atomically(path, b"".join(line_of(entry) for _number, entry in lines.entries))
    except (OSError, ValueError):
        return False
    return True


def _in_a_new_file(
    plan: AnyPlan, match: AnyMatch, path: Path | None = None, aided: bool = False
) -> Host:
    recorder = Recorder(path or archive.new_path(plan.title))
    recorder.append(whole_recording(plan, match) + [recording.aid_line()] * aided)
    return Host(plan, match, recorder, aided)
