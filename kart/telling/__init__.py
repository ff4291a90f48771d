"""What a screen is told, and how it is put: words, timing and highlights. It needs no window."""
