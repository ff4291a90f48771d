"""The telling of the two smaller games."""
