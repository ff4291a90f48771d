"""Copying text at the press of a button."""

import pygame

from kart.language import _


def copy_text(text: str, done: str) -> str:
    """Returns what to tell the user: `done`, or why it could not be."""
    try:
        pygame.scrap.put_text(text)
    except (pygame.error, ValueError) as error:
        return _("That could not be done: {cause}").format(cause=error)
    return done
