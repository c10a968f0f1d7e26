"""A bad line: a proxy between a browser and the site, which loses, holds up or falsifies what a test tells it to.

It works on real connections, so a reply that is lost takes its cookies with it, and a stream can fall silent.
"""

import socket
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

LONGEST_WAIT = 15


class Line:
    def __init__(self, site_url):
        site = urlsplit(site_url)
        self.site = (site.hostname, site.port)
        self.trouble = None  # what happens to actions: one of the functions below
        self.trouble_for_reads = None  # and to whatever else a page fetches by script
        self.trouble_for_the_rest = None  # such as a page that the browser goes to
        self.streams_are_silent = False
        self.troubled = threading.Event()
        self.mended = threading.Event()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Exchange)
        self.server.line = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.mend()
        self.server.shutdown()
        self.server.server_close()

    def spoil(self, trouble, *, reads=False):
        self.troubled.clear()
        self.mended.clear()
        self.trouble = trouble
        self.trouble_for_reads = trouble if reads else None

    def spoil_everything(self, trouble):
        """Streams that are already open fall silent, without closing."""
        self.spoil(trouble, reads=True)
        self.trouble_for_the_rest = trouble
        self.streams_are_silent = True

    def wait_for_trouble(self):
        assert self.troubled.wait(LONGEST_WAIT), "nothing was sent"

    def spare_new_requests(self):
        """Those that are hanging go on hanging."""
        self.trouble = self.trouble_for_reads = self.trouble_for_the_rest = None

    def mend(self):
        self.spare_new_requests()
        self.streams_are_silent = False
        self.mended.set()


class _Exchange(BaseHTTPRequestHandler):
    """One request and its reply, on a connection of their own."""

    def do_GET(self):
        self.line = self.server.line
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        with suppress(OSError):
            if trouble := self._trouble():
                trouble(self)
                self.line.troubled.set()
            else:
                self.pass_on()

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass

    def _trouble(self):
        if "Asobiba-Outbox" in self.headers:
            return self.line.trouble
        is_read = "HX-Request" in self.headers or self.path.startswith("/events")
        return self.line.trouble_for_reads if is_read else self.line.trouble_for_the_rest

    def ask_the_site(self):
        """The reply's bytes, as they come."""
        del self.headers["Connection"]
        head = [self.requestline, *(f"{name}: {value}" for name, value in self.headers.items()), "Connection: close"]
        with socket.create_connection(self.line.site) as site:
            site.sendall("\r\n".join([*head, "", ""]).encode("latin-1") + self.body)
            yield from iter(lambda: site.recv(65536), b"")

    def pass_on(self):
        for chunk in self.ask_the_site():
            if not (self.line.streams_are_silent and self.path.startswith("/events")):
                self.wfile.write(chunk)

    def answer_instead(self, status):
        self.send_response(status)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(b'<main id="main"><section id="board">Not the site</section></main>')

    def hang(self):
        self.line.troubled.set()
        self.line.mended.wait()


def slow(exchange):
    time.sleep(0.1)
    reply = b"".join(exchange.ask_the_site())
    time.sleep(0.1)
    exchange.wfile.write(reply)


def cut_before(exchange):
    """The site never hears of it."""


def cut_after(exchange):
    list(exchange.ask_the_site())


def hanging(exchange):
    """The site does it, and nothing comes back."""
    list(exchange.ask_the_site())
    exchange.hang()


def held(exchange):
    """It reaches the site only once the line is mended."""
    exchange.hang()
    exchange.pass_on()


def bad_gateway(exchange):
    list(exchange.ask_the_site())
    exchange.answer_instead(502)


def wifi_portal(exchange):
    exchange.answer_instead(200)
