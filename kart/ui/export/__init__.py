"""Films and charts of recordings. None of this needs a display."""
