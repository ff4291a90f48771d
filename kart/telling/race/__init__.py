"""The telling of the kart race."""
