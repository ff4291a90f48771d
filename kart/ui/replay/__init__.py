"""Watching recordings."""
