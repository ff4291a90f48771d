"""Which card a bot plays, at whom and where."""
