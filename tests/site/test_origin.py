"""Whose address the site believes, and which address of its own it gives out."""

import pytest
from flask import request

from webapp.games.refusals import Malformed
from webapp.settings import Settings

ONE = {"ASOBIBA_PROXIES": "1"}
TWO = {"ASOBIBA_PROXIES": "2", "ASOBIBA_PROXY_ADDRESSES": "10.0.0.5, 10.1.0.0/16"}
PUPIL, FORGED = "192.168.1.7", "198.51.100.1"


@pytest.fixture
def seen(app):
    """Gives the client's address and the site's own, as a view sees them."""
    app.get("/whence")(lambda: [request.remote_addr, request.host_url])
    return lambda sender, headers: (
        app.test_client().get("/whence", headers=headers, environ_base={"REMOTE_ADDR": sender}).json
    )


@pytest.mark.parametrize(
    ("environ", "sender", "forwarded"),
    [
        ({}, PUPIL, FORGED),
        (ONE, PUPIL, FORGED),
        (ONE, "127.0.0.1", f"{FORGED}, {PUPIL}"),
        (ONE, "127.0.0.1", f'"{FORGED}, {PUPIL}'),
        (ONE, "::1", PUPIL),
        (ONE, "::ffff:127.0.0.1", PUPIL),
        (TWO, "127.0.0.1", f"{FORGED}, {PUPIL}, 10.1.2.3"),
        (TWO, "127.0.0.1", f"{FORGED}, {PUPIL}"),
        (TWO, "127.0.0.1", PUPIL),
        (TWO, "10.0.0.5", f"{PUPIL}, 10.1.2.3"),
        (TWO, PUPIL, f"{FORGED}, 10.0.0.5"),
    ],
)
def test_a_client_has_its_own_address_whatever_it_sends(seen, sender, forwarded):
    assert seen(sender, {"X-Forwarded-For": forwarded})[0] == PUPIL


@pytest.mark.parametrize("environ", [TWO])
def test_the_scheme_and_the_host_are_believed_only_from_a_proxy(seen):
    headers = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "games.example"}
    assert seen("10.0.0.5", headers)[1] == "https://games.example/"
    assert seen(PUPIL, headers)[1] == "http://localhost/"


@pytest.mark.parametrize("environ", [ONE])
def test_the_log_says_once_that_a_proxy_may_be_missing_from_the_list(seen, caplog):
    for _ in range(2):
        seen("10.0.0.5", {"X-Forwarded-For": PUPIL})
    assert caplog.text.count("ASOBIBA_PROXY_ADDRESSES") == 1


def test_a_proxys_address_must_be_one(tmp_path):
    with pytest.raises(Malformed, match="must list addresses"):
        Settings.read({"ASOBIBA_INSTANCE": str(tmp_path), "ASOBIBA_PROXY_ADDRESSES": "proxy.example"})


@pytest.mark.parametrize(
    ("host", "url"),
    [("Sensei_PC:8000", "http://sensei_pc:8000/"), ("a b", "http://localhost/"), ("a_b:99999", "http://localhost/")],
)
def test_every_host_name_gives_a_working_address(seen, host, url):
    assert seen(PUPIL, {"Host": host})[1].replace(":80/", "/") == url


def test_links_and_redirects_keep_a_host_name_with_an_underscore(app):
    host = {"Host": "sensei_pc:8000"}
    client = app.test_client()
    assert client.get("/gozigen//rules", headers=host).location == "http://sensei_pc:8000/gozigen/rules"
    assert "http://sensei_pc:8000/gozigen/analysis" in client.get("/gozigen/analysis", headers=host).text
