"""Where a request came from, and at which address it reached the site."""

import logging
import re
from collections.abc import Iterable
from ipaddress import IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Flask, Request
from werkzeug.routing import MapAdapter

from webapp.settings import PROXY_ADDRESSES, Settings

_log = logging.getLogger(__name__)

_NAME_AND_PORT = re.compile(r"[a-z0-9_.-]+(:(?P<port>[1-9][0-9]{0,4}))?")


class BehindProxies:
    """Believes a forwarded header only as far back as the owner's own proxies passed it on.

    Werkzeug's ProxyFix only counts, so it believes a client that goes round a proxy. It also reads quotes in
    X-Forwarded-For, with which a client can join its own text to the address that a proxy adds.
    """

    def __init__(self, app: WSGIApplication, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._has_warned = False

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if self._is_proxy(environ.get("REMOTE_ADDR", "")):
            for scheme in _latest(1, environ, "HTTP_X_FORWARDED_PROTO"):
                environ["wsgi.url_scheme"] = scheme
            for host in _latest(1, environ, "HTTP_X_FORWARDED_HOST"):
                environ["HTTP_HOST"] = host
        for sender in _latest(self._settings.proxies, environ, "HTTP_X_FORWARDED_FOR"):
            if not self._is_proxy(environ.get("REMOTE_ADDR", "")):
                self._warn_once()
                break
            environ["REMOTE_ADDR"] = sender
        return self._app(environ, start_response)

    def _warn_once(self) -> None:
        if not self._has_warned:
            self._has_warned = True
            _log.warning("A forwarded header was ignored. If your proxy sent it, add the proxy to %s.", PROXY_ADDRESSES)

    def _is_proxy(self, sender: str) -> bool:
        try:
            address = ip_address(sender)
        except ValueError:
            return False
        if isinstance(address, IPv6Address):
            address = address.ipv4_mapped or address  # which is how a server that listens on "::" sees IPv4
        return any(address in network for network in self._settings.proxy_addresses)


def _latest(count: int, environ: WSGIEnvironment, header: str) -> list[str]:
    """Returns a header's last values, starting with the one that the nearest proxy added."""
    values = [value.strip() for value in reversed(environ.get(header, "").split(","))]
    return [value for value in values[:count] if value]


class AnyHostFlask(Flask):
    """Werkzeug takes a host name with an underscore for no name at all, but browsers and Windows allow one."""

    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        adapter = super().create_url_adapter(request)
        if request is not None and adapter is not None and not request.host:
            request.host = adapter.server_name = _working_host(request)
        return adapter


def _working_host(request: Request) -> str:
    """Returns the name that was asked for, or the server's own address if no link could hold that name."""
    asked = _NAME_AND_PORT.fullmatch(request.headers.get("Host", "").lower())
    if asked and int(asked["port"] or 0) <= 65535:
        return asked[0]
    address, port = request.environ["SERVER_NAME"], request.environ["SERVER_PORT"]
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
