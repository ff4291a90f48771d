"""The command `review`."""

import json
from pathlib import Path

from kart.cli import recorded, terminal
from kart.cli.errors import CommandError
from kart.host.recordings import Recording
from kart.processes import collect_seldom
from kart.review.findings import Review, caveat_of, objection_to
from kart.review.verdicts import judge, moves_of
from kart.telling import names
from kart.track.model.faults import printable


def review(file: Path, as_json: bool) -> None:
    recording = recorded.read(file)
    if objection := objection_to(recording):
        raise CommandError(f"{file}: {objection}")
    if caveat := caveat_of(recording):
        terminal.complain(f"warning: {file}: {caveat}")
    collect_seldom()
    (_print_every_move if as_json else _print_findings)(recording)


def _print_every_move(recording: Recording) -> None:
    with terminal.progress("Reviewing", len(recording)) as show:
        for verdict in map(judge, moves_of(recording.story)):
            keys = {"number": verdict.number, "player": verdict.player, "loss": verdict.loss}
            print(json.dumps(keys), flush=True)
            show(verdict.number)


def _print_findings(recording: Recording) -> None:
    for seat in recording.plan.seats:
        own, name = Review(recording, seat.colour), printable(names.seat_name(seat))
        with terminal.progress(f"Reviewing {seat.colour}", 1) as show:
            while move := own.next_move:
                own.verdicts.append(judge(move))
                show(own.done)
        print(f"{name}: {own.summary()}")
        for finding in own.findings():
            heading = ", ".join(filter(None, (finding.heading, finding.points)))
            text = printable(f"{finding.text} {finding.figures}".strip())
            print(f"  {heading} (action {finding.number}): {text}", flush=True)
