"""Running matches: the host, its seats and bots, its recordings, and `Race` for programs."""
