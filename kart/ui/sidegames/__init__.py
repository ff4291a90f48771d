"""The two smaller games at the screen."""
