"""Set the medals of the shipped tracks from the bots' time trials, and keep a run for each gold.

Usage: python tools/medals.py [TRACK ...]. It takes a quarter of a minute for each.
"""

import json
import os
import sys
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from kart.career.medals import FILE, GOLD_RUNS, Targets, set_by_the_bots
from kart.processes import in_order
from kart.rules.game import KART
from kart.track.building.reversal import NotReversible, in_reverse
from kart.track.file.library import SHIPPED, shipped_path
from kart.track.file.reading import load_track


def _targets(task: tuple[str, bool]) -> tuple[dict[str, Any], list[Any]] | None:
    name, reverse = task
    try:
        track = (in_reverse if reverse else lambda same: same)(load_track(shipped_path(name)))
    except NotReversible:
        return None
    medals = set_by_the_bots(track, track.laps_driven())
    assert medals
    targets = replace(medals.targets, name=name, reverse=reverse)
    return asdict(targets), KART.codec.write(medals.gold_run)


def _write(path: Path, lines: list[str], brackets: str) -> None:
    path.write_text(f"{brackets[0]}\n" + ",\n".join(lines) + f"\n{brackets[1]}\n", "utf-8")


def main(names: list[str]) -> None:
    targets = {Targets(**each).key: each for each in json.loads(FILE.read_bytes())}
    runs = json.loads(GOLD_RUNS.read_bytes())
    tasks = [(name, reverse) for name in names or SHIPPED for reverse in (False, True)]
    for each, actions in filter(None, in_order(_targets, tasks, os.cpu_count() or 1)):
        print(each, flush=True)
        targets[Targets(**each).key], runs[Targets(**each).key] = each, actions
    _write(FILE, [f"  {json.dumps(each)}" for each in targets.values()], "[]")
    compact = json.JSONEncoder(separators=(",", ":")).encode
    _write(GOLD_RUNS, [f"  {compact(key)}: {compact(run)}" for key, run in runs.items()], "{}")


if __name__ == "__main__":
    main(sys.argv[1:])
