"""Where the game listens, and the addresses at which guests may find it."""

import ipaddress
import os
from urllib.parse import urlsplit

import ifaddr

from kart.language import _

USUAL_PORT = 8642
_EVERYWHERE = "0.0.0.0"
_HERE = "127.0.0.1"
_LIKELIEST = ("192.168.", "10.", "172.")
"""Of a home network. The last is more often that of a container or a virtual machine."""
_USUAL_PORTS = {"http": ":80", "https": ":443"}


def usual_address() -> str:
    return os.environ.get("KART_BIND") or _EVERYWHERE


def listening_address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """No name is looked up. Raises ValueError."""
    try:
        return ipaddress.ip_address(_HERE if text == "localhost" else text)
    except ValueError:
        cause = _("{text} is not an address such as 192.168.1.20")
        raise ValueError(cause.format(text=repr(text))) from None


def origin_of(url: str) -> str:
    """As a browser writes it. Raises ValueError."""
    parts = urlsplit(url)
    plain = url.isascii() and url.isprintable() and not set(url) & set(" ?#@")
    if not (plain and parts.scheme in _USUAL_PORTS and parts.hostname and parts.port != 0):
        raise ValueError(f"{url!r} is not an address such as https://kart.example.org")
    return f"{parts.scheme}://{parts.netloc.lower()}".removesuffix(_USUAL_PORTS[parts.scheme])


def addresses_for(bind: str, port: int) -> list[str]:
    """The likeliest first. They are read from this machine's interfaces, with no traffic."""
    address = listening_address(bind)
    if not address.is_unspecified:
        return [
            f"http://[{address}]:{port}" if address.version == 6 else f"http://{address}:{port}"
        ]
    own = [ip.ip for each in ifaddr.get_adapters() for ip in each.ips if isinstance(ip.ip, str)]
    outward = [each for each in own if not each.startswith(("127.", "169.254."))]
    outward.sort(key=lambda each: [not each.startswith(start) for start in _LIKELIEST])
    return [f"http://{each}:{port}" for each in outward or [_HERE]]
