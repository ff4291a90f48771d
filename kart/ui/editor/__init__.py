"""The track editor on the screen."""
