"""Measure speed, size and strength. docs/performance.md has the figures and the method.

Usage: python tools/bench.py [PART ...]. The exit status is 1 if a target is missed.
"""

import importlib
import multiprocessing
import os
import platform
import sys
import time
from concurrent.futures import ProcessPoolExecutor

DEFAULT_PARTS = (
    "physics",
    "simulating",
    "frames",
    "editor",
    "roads",
    "limits",
    "photos",
    "friends",
    "recordings",
    "review",
    "page",
    "guests",
    "envs",
    "bots",
    "close_races",
)
LONG_PARTS = ("against_release", "memory", "goals", "fairness", "tracks", "ordeal")
"""Run only by name: after a change to drawing, the bots, the rules, the generator or hosting."""
PARTS = DEFAULT_PARTS + LONG_PARTS


def _run(part: str) -> list[bool]:
    return list(importlib.import_module(f"benchmarks.{part}").run())


def main(parts: list[str]) -> int:
    if unknown := [part for part in parts if part not in PARTS]:
        print(f"unknown part {unknown[0]!r}; choose from {', '.join(PARTS)}", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    met: list[bool] = []
    began = time.monotonic()
    for part in parts or DEFAULT_PARTS:
        print(f"{part}, from minute {(time.monotonic() - began) / 60:.1f}", flush=True)
        # Each has a new process, or it would carry the memory and the caches of those before it.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            met += process.submit(_run, part).result()
    print(f"{sum(met)} of {len(met)} targets met, in {(time.monotonic() - began) / 60:.0f} minutes")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
