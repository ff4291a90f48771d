"""The parts of tools/bench.py. Each prints its figures, and whether they meet their targets."""
