"""Tracks: the model, its file format, and the geometry that follows from it."""
