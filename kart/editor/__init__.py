"""The edited track: its parts, the edits to them, undo, and its file. No pygame here."""
