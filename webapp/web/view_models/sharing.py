"""An address to give to someone on another device."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import request, session
from markupsafe import Markup

from webapp import network
from webapp.web.context import settings


@dataclass(frozen=True)
class SharedLink:
    url: str
    only_this_computer: bool  # can open it
    addresses: tuple[str, ...] = ()  # from which the viewer may choose its host

    @property
    def qr_code(self) -> Markup:
        return _qr_code(self.url)

    @property
    def host(self) -> str:
        return urlsplit(self.url).hostname or ""

    @property
    def to_type(self) -> str:
        return self.url.partition("?")[0].removeprefix("http://").removeprefix("https://")


def shared_link(path: str) -> SharedLink:
    """On the computer that runs the site, the browser's own address is of no use to anyone else."""
    asked = urlsplit(request.host_url)
    if not network.is_this_computer(asked.hostname or ""):
        return SharedLink(f"{asked.scheme}://{asked.netloc}{path}", only_this_computer=False)
    addresses = _addresses()
    address = session["address"] if session.get("address") in addresses else next(iter(addresses), None)
    host = asked.netloc if not address else f"{address}:{asked.port}" if asked.port else address
    return SharedLink(f"{asked.scheme}://{host}{path}", only_this_computer=not address, addresses=addresses)


def prefer(address: str) -> None:
    """Makes this browser's links use that address, for as long as the computer has it."""
    if address in _addresses():
        session["address"] = address


def _addresses() -> tuple[str, ...]:
    """Only someone at the computer is told of its other networks."""
    addresses = tuple(network.addresses_for_others(settings().listening_on))
    return addresses if network.is_this_computer(request.remote_addr or "") else addresses[:1]


@lru_cache(maxsize=256)
def _qr_code(url: str) -> Markup:
    return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff", border=2))
