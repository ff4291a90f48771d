"""Measure speed, size and strength. docs/performance.md has the figures and the method.

Usage: python tools/bench.py [PART ...]. The exit status is 1 if a target is missed.
"""

import importlib
import os
import platform
import sys

PARTS = (
    "physics",
    "simulating",
    "jobs",
    "recordings",
    "editor",
    "photos",
    "frames",
    "pace",
    "exports",
    "review",
    "page",
    "guests",
    "ordeal",
    "limits",
    "lists",
    "tracks",
    "roads",
    "things",
    "bots",
    "fairness",
    "career",
    "friends",
    "envs",
    "side_games",
)


def main(parts: list[str]) -> int:
    if unknown := [part for part in parts if part not in PARTS]:
        print(f"unknown part {unknown[0]!r}; choose from {', '.join(PARTS)}", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    met: list[bool] = []
    for part in parts or PARTS:
        print(part)
        met += importlib.import_module(f"benchmarks.{part}").run()
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
