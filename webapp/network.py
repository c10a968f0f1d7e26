"""The address at which other devices can reach this site."""

import socket
from ipaddress import ip_address

import ifaddr

EVERY_ADDRESS = ("0.0.0.0", "::")
_NO_HOST = ("203.0.113.1", 9)  # reserved for documentation, so only a default route leads there


def is_this_computer(host: str) -> bool:
    """Tells whether a host name or an address means something else on any other device."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def is_private(host: str) -> bool:
    """Tells whether a host name or an address can be reached only from its own network."""
    try:
        return not ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".internal", ".home.arpa"))


def address_for_this_computer(listening_on: str) -> str:
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(listening_on, listening_on)


def addresses_for_others(listening_on: str) -> list[str]:
    """Returns the likeliest address first, and none if the site listens only locally or is on no network."""
    if listening_on not in EVERY_ADDRESS:
        return [] if is_this_computer(listening_on) else [listening_on]
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: _is_virtual(adapter.nice_name))
    listed = [each.ip for adapter in adapters for each in adapter.ips if isinstance(each.ip, str)]
    own = dict.fromkeys(filter(None, [_address_of_default_route(), *listed]))
    return [address for address in own if not (is_this_computer(address) or ip_address(address).is_link_local)]


def _address_of_default_route() -> str | None:
    """Connecting a UDP socket sends nothing. It only makes the system choose the address that it would send from."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
            unused.connect(_NO_HOST)
            address: str = unused.getsockname()[0]
    except OSError:
        return None
    return address


def _is_virtual(adapter_name: str) -> bool:
    return any(word in adapter_name.lower() for word in ("docker", "br-", "vir", "vbox", "vm", "veth", "tun"))
