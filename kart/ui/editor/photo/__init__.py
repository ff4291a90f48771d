"""The screens that make a track, or one thing, from a photo."""
