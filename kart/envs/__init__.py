"""Environments in which to train a driver. Only `trial` and `aec` need the extra `agents`."""
