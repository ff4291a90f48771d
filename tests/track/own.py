"""Things of a track's own, and pictures, to test with."""

import base64
import io
import random

from PIL import Image

HORSESHOE = [[-60, -50], [60, -50], [60, 50], [-60, 50], [-60, 25], [35, 25], [35, -25], [-60, -25]]
WEDGE = [[-40, -30], [70, 0], [-40, 30]]


def uri(colour="red", size=(16, 12), kind="png", **options):
    """With no colour it is noise, which can't be packed."""
    noise = random.Random(0).randbytes(3 * size[0] * size[1] * (not colour))
    image = Image.new("RGB", size, colour) if colour else Image.frombytes("RGB", size, noise)
    image.save(content := io.BytesIO(), kind, **options)
    return f"data:image/{kind};base64,{base64.b64encode(content.getvalue()).decode()}"


def with_a_thing(outline=WEDGE, at=(1000, 500), picture="", name="mine", prop=(), **kind):
    """The keys of a track that has one."""
    kind |= {"picture": "top"} if picture else {}
    return {
        "kinds": {name: {"outline": outline, **kind}},
        "props": [{"kind": name, "at": at, **dict(prop)}],
        "pictures": {"top": picture} if picture else {},
    }
