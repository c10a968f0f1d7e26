"""An address to give to someone on another device."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup

from webapp import network
from webapp.web.context import settings


@dataclass(frozen=True)
class SharedLink:
    url: str
    only_this_computer: bool  # can open it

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
    address = network.address_for_others(settings().listening_on)
    host = asked.netloc if not address else f"{address}:{asked.port}" if asked.port else address
    return SharedLink(f"{asked.scheme}://{host}{path}", only_this_computer=not address)


@lru_cache(maxsize=256)
def _qr_code(url: str) -> Markup:
    return Markup(segno.make(url).svg_inline(omitsize=True, light="#fff", border=2))
