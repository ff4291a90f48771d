"""How long the seeded tests go on. `KART_SOAK=1 pytest -m ''` takes hours, and tries far more."""

import os

SOAK = bool(os.environ.get("KART_SOAK"))


def seeds(usual, soak):
    return range(soak if SOAK else usual)


def some(cases, usual):
    """The first few, or in the long tests all."""
    return cases if SOAK else cases[:usual]
