"""Pictures of the table and what is on it. Drawing needs no display."""
