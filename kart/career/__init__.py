"""What there is to aim for: lessons, puzzles, cups, medals and the daily track."""
