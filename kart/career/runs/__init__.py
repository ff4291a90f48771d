"""Runs of the time trial that go from one player to another, as pictures and as text."""
