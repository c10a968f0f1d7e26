import pytest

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
