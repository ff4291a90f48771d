"""The Emergency! Game, at the screen."""
