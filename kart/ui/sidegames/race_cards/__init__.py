"""Race, at the screen."""
