"""What a site's owner can set, all through the environment."""

import os
import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Self

from fasteners import InterProcessLock
from platformdirs import user_data_path

from webapp.games.reading import read_choice, read_number, read_switch
from webapp.games.refusals import Malformed, excerpt
from webapp.store.files import PRIVATE, replace_durably, sqlite_url, with_ending

LISTENING_ON = "ASOBIBA_LISTENING_ON"
COMMAND = "ASOBIBA_COMMAND"
PROXY_ADDRESSES = "ASOBIBA_PROXY_ADDRESSES"
DEFAULT_DATABASE = "asobiba.sqlite"  # in the data folder

_THIS_COMPUTER = (ip_network("127.0.0.1"), ip_network("::1"))


def _default_instance() -> Path:
    checkout = Path(__file__).parents[1]
    # Flask's own default for an installed package lies inside the virtual environment, and is lost with it.
    return checkout / "instance" if (checkout / "instance/.gitkeep").exists() else user_data_path("asobiba", False)


@dataclass(frozen=True)
class Settings:
    instance: Path
    database_url: str
    proxies: int  # in front of the site, whose forwarded headers are believed
    proxy_addresses: tuple[IPv4Network | IPv6Network, ...]  # from which alone they are believed
    rate_limits: bool
    generated_names_only: bool | None  # None leaves it to the console
    play_anyone: bool | None
    listening_on: str  # `serve` tells its workers this and the next
    command: str  # how `asobiba` is typed on this computer

    @classmethod
    def read(cls, environ: Mapping[str, str] = os.environ) -> Self:
        instance = Path(environ.get("ASOBIBA_INSTANCE") or _default_instance()).expanduser().resolve()
        instance.mkdir(mode=0o700, parents=True, exist_ok=True)
        play_anyone = read_switch(environ, "ASOBIBA_PLAY_ANYONE", default=True)
        names = read_choice(environ, "ASOBIBA_NAMES", ("chosen", "generated"))
        return cls(
            instance,
            database_url=environ.get("ASOBIBA_DATABASE_URL") or sqlite_url(instance / DEFAULT_DATABASE),
            proxies=read_number(environ, "ASOBIBA_PROXIES", 0, 9) or 0,
            proxy_addresses=(*_THIS_COMPUTER, *_read_networks(environ, PROXY_ADDRESSES)),
            command=environ.get(COMMAND, "asobiba"),
            listening_on=environ.get(LISTENING_ON, "127.0.0.1"),
            rate_limits=read_switch(environ, "ASOBIBA_RATE_LIMITS", default=True),
            play_anyone=play_anyone if environ.get("ASOBIBA_PLAY_ANYONE") else None,
            generated_names_only=names == "generated" if environ.get("ASOBIBA_NAMES") else None,
        )

    @property
    def key_file(self) -> Path:
        return self.instance / "secret_key"

    def secret_key(self) -> str:
        """Returns the key that signs cookies, and makes it at the first start. Without it guests lose their games."""
        if not self.key_file.exists():
            _make_key(self.key_file)
        return self.key_file.read_text().strip()


def _read_networks(environ: Mapping[str, str], name: str) -> list[IPv4Network | IPv6Network]:
    try:
        return [ip_network(each) for each in environ.get(name, "").replace(",", " ").split()]
    except ValueError:
        raise Malformed(
            "%(name)s must list addresses or networks, such as 10.0.0.5,10.1.0.0/16, not “%(value)s”.",
            name=name,
            value=excerpt(environ[name]),
        ) from None


def _make_key(path: Path) -> None:
    """The key's file appears whole, and servers that start together agree on one."""
    lock, new = with_ending(path, ".lock"), with_ending(path, ".new")
    lock.touch(PRIVATE)
    with InterProcessLock(lock):
        if not path.exists():
            new.touch(PRIVATE)
            new.write_text(secrets.token_hex(32))
            replace_durably(new, path)
