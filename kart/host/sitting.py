"""A race together with the file that it is written to, action by action."""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import Any, Generic

from kart.host import archive
from kart.host.games import AnyPlan, AnyReferee, SomePlan
from kart.host.recordings import Recording, header_line, recorded_seats
from kart.host.referee import Referee
from kart.host.seats import Seat
from kart.language import _
from kart.match import recording
from kart.match.game import continued
from kart.match.lines import RecordingError, line_of, read_lines
from kart.match.migrations import migrated
from kart.match.recorder import NoRecorder, Recorder, locked
from kart.saving import write_atomically


class Sitting(Generic[SomePlan]):
    """Close it, to let another window have the file."""

    def __init__(
        self, plan: SomePlan, race: AnyReferee, recorder: Recorder, aided: bool = False
    ) -> None:
        self.aided = aided
        """Whether a human has had help, which voids a time trial."""
        self.plan, self.race, self.recorder = plan, race, recorder
        race.match.on_step = lambda step: recorder.append(
            [recording.step_line(race.match, len(race.match.steps))]
        )

    def note_aid(self) -> None:
        if not self.aided:
            self.aided = True
            self.recorder.append([recording.aid_line()])

    def rewind(self, actions: int) -> None:
        self.aided = True
        self.recorder.append([recording.rewind_line(actions)])
        self.race.match.rewind(actions)

    def reseat(self, seats: tuple[Seat, ...]) -> None:
        if seats != self.plan.seats:
            self.plan = replace(self.plan, seats=seats)
            self.recorder.append([recording.seats_line(recorded_seats(seats))])

    def close(self) -> None:
        self.recorder.close()


def start(plan: SomePlan, path: Path | None = None) -> Sitting[SomePlan]:
    """A new race, by default among the user's recordings."""
    return _in_a_new_file(plan, plan.start(), path)


def unrecorded(plan: SomePlan) -> Sitting[SomePlan]:
    """For a test drive or a lesson, which nobody will want to continue."""
    return Sitting(plan, plan.start(), NoRecorder())


def take_over(original: Recording, actions: int, seats: tuple[Seat, ...]) -> Sitting[AnyPlan]:
    """A new race from that moment of a recording. It is no part of any championship."""
    plan = replace(original.plan.alone(), seats=seats)
    path = archive.new_path(plan.title, _("from action {number}").format(number=actions))
    return _in_a_new_file(plan, Referee(continued(original.story, actions)), path, aided=True)


def resume(path: Path) -> Sitting[AnyPlan]:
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
    race = Referee(continued(so_far.story, len(so_far)))
    if file is None:
        return _in_a_new_file(so_far.plan, race, aided=so_far.aided)
    recorder = Recorder(path, file, so_far.sound_bytes)
    # This also mends a last line that was cut short.
    recorder.append([])
    return Sitting(so_far.plan, race, recorder, so_far.aided)


def _brought_up_to_date(path: Path) -> bool:
    lines = migrated(path, read_lines(path))
    try:
        write_atomically(path, b"".join(line_of(entry) for _number, entry in lines.entries))
    except (OSError, ValueError):
        return False
    return True


def whole_recording(plan: AnyPlan, race: AnyReferee) -> list[dict[str, Any]]:
    numbers = range(1, len(race.match.steps) + 1)
    return [header_line(plan, race), *(recording.step_line(race.match, n) for n in numbers)]


def _in_a_new_file(
    plan: SomePlan, race: AnyReferee, path: Path | None = None, aided: bool = False
) -> Sitting[SomePlan]:
    recorder = Recorder(path or archive.new_path(plan.title))
    recorder.append(whole_recording(plan, race) + [recording.aid_line()] * aided)
    return Sitting(plan, race, recorder, aided)
