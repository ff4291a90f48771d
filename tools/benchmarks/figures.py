"""Printing a figure beside its target."""

import statistics
from collections.abc import Sequence


def report(what: str, figure: str, target: str = "", met: bool = True) -> bool:
    verdict = f"({'meets' if met else 'MISSES'} {target})" if target else ""
    print(f"  {what}: {figure} {verdict}".rstrip(), flush=True)
    return met


def percentile(values: Sequence[float], rank: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[rank - 1]
