"""`kart simulate` with two jobs against one."""

import subprocess
import sys
import time
from collections.abc import Iterator

from benchmarks.figures import report

_COMMAND = [sys.executable, "-m", "kart", "simulate", "oval", "--races", "60", "--jobs"]


def _timed(jobs: int) -> tuple[float, bytes]:
    began = time.perf_counter()
    output = subprocess.check_output([*_COMMAND, str(jobs)], stderr=subprocess.DEVNULL)
    return time.perf_counter() - began, output


def run() -> Iterator[bool]:
    (one, first), (two, second) = _timed(1), _timed(2)
    report("60 races of five rookies", f"{one:.0f} s with one job, {two:.0f} s with two")
    yield report("ratio", f"{one / two:.2f}×", "at least 1.7", one / two >= 1.7)
    yield report(
        "output", "the same" if first == second else "differs", "the same", first == second
    )
