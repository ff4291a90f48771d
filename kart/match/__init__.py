"""What any turn-based game needs. Nothing here knows a particular game."""
