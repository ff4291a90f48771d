"""The parts of tools/bench.py. Each prints its figures, and says whether they meet their targets."""
