import threading

import pytest
from flask import request
from werkzeug.serving import make_server

from tests.nginx import Nginx, streams_told_of_a_move
from tests.server import Server
from webapp.cli import capacity

STREAMS = 1_200  # three times what nginx holds by default; benchmarks.behind_nginx opens the full number


@pytest.mark.nginx
def test_the_shipped_settings_hold_many_streams_and_still_serve_pages(tmp_path):
    capacity.claim()  # for this end of the streams
    with Server(tmp_path / "data", ASOBIBA_PROXIES="1") as server, Nginx(tmp_path, server.url, processes=1) as nginx:
        assert streams_told_of_a_move(nginx, server.url, STREAMS) == STREAMS
        page = nginx.ask("/import").getresponse()
        assert page.status == 200
        assert "Secure" in page.headers["Set-Cookie"]


@pytest.mark.nginx
@pytest.mark.parametrize(
    ("environ", "address"),
    [
        ({"ASOBIBA_PROXIES": "2", "ASOBIBA_PROXY_ADDRESSES": "127.0.0.2"}, "203.0.113.5"),
        ({"ASOBIBA_PROXIES": "2", "ASOBIBA_PROXY_ADDRESSES": "127.0.0.3"}, "127.0.0.2"),
        ({"ASOBIBA_PROXIES": "1"}, "127.0.0.2"),
    ],
    ids=["from the outer proxy", "round the outer proxy", "with no outer proxy"],
)
def test_the_shipped_settings_pass_on_an_address_only_from_an_outer_proxy(app, tmp_path, address):
    app.get("/whence")(lambda: request.remote_addr)
    site = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=site.serve_forever, daemon=True).start()
    try:
        with Nginx(tmp_path, f"http://127.0.0.1:{site.port}", processes=1) as nginx:
            asked = nginx.ask("/whence", {"X-Forwarded-For": "198.51.100.1, 203.0.113.5"}, sender="127.0.0.2")
            assert asked.getresponse().read().decode() == address
    finally:
        site.shutdown()
