"""Race: a card game, to 1000 km."""
