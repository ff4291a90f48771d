"""Teaching the game by playing it."""
