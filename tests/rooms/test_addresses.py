"""The address that a room shows on a computer with several networks, all of which are made up here."""

import socket
from types import SimpleNamespace
from unittest.mock import MagicMock

import ifaddr
import pytest

from webapp import network
from webapp.settings import LISTENING_ON

UNPLUGGED, WIFI, WSL = "192.168.0.9", "192.168.1.20", "172.20.0.1"


@pytest.fixture
def environ():
    return {LISTENING_ON: "0.0.0.0"}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    named = {"lo": "127.0.0.1", "vEthernet (WSL)": WSL, "Ethernet": UNPLUGGED, "Spare": "169.254.3.4", "Wi-Fi": WIFI}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]) for name, address in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    return adapters


@pytest.fixture(autouse=True)
def route(monkeypatch):
    """Stands in for the socket that finds the default route. It has no way to send."""
    route = MagicMock(spec=["connect", "getsockname", "__enter__", "__exit__"])
    route.__enter__.return_value = route
    route.getsockname.return_value = (WIFI, 50000)
    only_udp = {(socket.AF_INET, socket.SOCK_DGRAM): route}
    stand_in = SimpleNamespace(**vars(socket) | {"socket": lambda *kind: only_udp[kind]})
    monkeypatch.setattr(network, "socket", stand_in)
    return route


def test_the_default_routes_address_comes_first():
    assert network.addresses_for_others("0.0.0.0") == [WIFI, UNPLUGGED, WSL]


def test_a_network_with_no_way_out_still_has_addresses(route):
    route.connect.side_effect = OSError("Network is unreachable")
    assert network.addresses_for_others("0.0.0.0") == [UNPLUGGED, WIFI, WSL]


def test_the_host_chooses_another_address_for_the_screen_and_the_cards(me, adapters):
    room = me.sign_up("Teacher").follow("/rooms/new")
    screen = me.page(room)
    assert screen.select_one(".address b").text == f"{WIFI}/join"
    offered = screen.select("#addresses [name=address]")
    assert [field["value"] for field in offered] == [UNPLUGGED, WSL]
    assert me.follow("/address", address=WSL, next=room) == room
    chosen = me.page(room)
    assert chosen.select_one(".address b").text == f"{WSL}/join"
    assert chosen.select_one(".qr") != screen.select_one(".qr")

    me.follow(f"{room}/pupils", names="Ann")
    cards = me.page(f"{room}/cards")
    assert cards.select_one(".login-card .address").text.startswith(f"{WSL}/card/")
    assert cards.select("#addresses [name=address]")
    del adapters[1]
    assert me.page(f"{room}/cards").select_one(".login-card .address").text.startswith(f"{WIFI}/card/")


def test_only_the_computers_own_addresses_can_be_chosen(me):
    room = me.follow("/rooms/new")
    me.follow("/address", address="elsewhere.example")
    assert me.page(room).select_one(".address b").text == f"{WIFI}/join"


def test_another_device_is_not_told_of_the_other_networks(me):
    assert WSL not in me.get(me.follow("/rooms/new"), environ_base={"REMOTE_ADDR": "192.168.1.7"}).text


def test_a_shared_level_has_the_address_for_others_too(me):
    assert me.page("/rush-hour/editor").select(f"[value^='http://{WIFI}/rush-hour/level']")
