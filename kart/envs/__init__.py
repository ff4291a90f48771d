"""Environments in which to train a driver. Only `trial` and `aec` need the extra `agents`."""

from contextlib import suppress

with suppress(ImportError):
    import gymnasium

    gymnasium.register("KartTrial-v0", "kart.envs.trial:TrialEnv")
