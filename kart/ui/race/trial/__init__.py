"""The time trial: its ghost, its medals, its table of scores and its result."""
