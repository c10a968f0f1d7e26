import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from e2e.chromium import launch_options
from e2e.line import Line
from e2e.play import DEVICES
from e2e.programs import FIREFOX_CONTEXT, firefox_options
from tests import shortcuts
from tests.server import OneWorker
from webapp.store.database import Database
from webapp.store.models import Setting, Topic

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, browser_name):
    if browser_name == "firefox":
        return browser_type_launch_args | firefox_options()
    return browser_type_launch_args | launch_options()


@pytest.fixture(scope="session")
def running_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site") / "data"
    with OneWorker(folder, ASOBIBA_RATE_LIMITS="off") as server:
        database = Database(f"sqlite:///{folder / 'asobiba.sqlite'}")
        yield server, database
        database.engine.dispose()


@pytest.fixture
def server(running_site):
    """Tests share a server, which is slow to start, but none finds another's players, names, levels or games."""
    server, database = running_site
    shortcuts.empty(database, keep=(Setting, Topic))  # the running server relies on these
    return server


@pytest.fixture
def provoked():
    """A test that makes a request fail on purpose lists here what the browser then logs."""
    return []


@pytest.fixture
def visit(browser, server, provoked):
    """Opens a new visitor's page. Any console error, or request to another host, fails the test."""
    contexts, faults = [], []

    def note_console_error(message):
        if message.type == "error":
            faults.append(f"{message.text} at {message.location['url']}")

    def visit(device="desktop", base_url=server.url, **options):
        if browser.browser_type.name == "firefox":
            options |= FIREFOX_CONTEXT
        context = browser.new_context(**{"base_url": base_url, "locale": "en-GB", **DEVICES[device], **options})
        context.on("console", note_console_error)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("request", lambda request: request.url.startswith(base_url) or faults.append(request.url))
        contexts.append(context)
        return context.new_page()

    yield visit
    for context in contexts:
        context.close()
    assert [fault for fault in faults if not any(re.search(pattern, fault) for pattern in provoked)] == []


@pytest.fixture
def page(visit):
    return visit()


@pytest.fixture
def friend(playwright, server):
    """Someone else, who needs no browser."""
    request = playwright.request.new_context(base_url=server.url)
    yield SimpleNamespace(request=request)
    request.dispose()


@pytest.fixture
def line(server, provoked):
    """A way to the site that a test can spoil. A page takes it with `visit(base_url=line.url)`."""
    provoked.append("net::ERR_|status of 50[23]")
    with Line(server.url) as line:
        yield line
