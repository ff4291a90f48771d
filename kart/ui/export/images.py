"""From pygame's pictures to Pillow's."""

import pygame
from PIL import Image


def image_of(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
