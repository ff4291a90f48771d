"""What each move of a recording cost, and why."""
