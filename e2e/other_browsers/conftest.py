import re
from contextlib import ExitStack

import pytest

from e2e.other_browsers.firefox import FirefoxWindow
from e2e.other_browsers.webkit import NEWER_FEATURES, webkit_window
from e2e.play import DEVICES
from e2e.programs import FIREFOX_CONTEXT, firefox_options


@pytest.fixture(scope="session")
def firefox(playwright):
    browser = playwright.firefox.launch(**firefox_options())
    yield browser
    browser.close()


@pytest.fixture(params=["webkit", "older-webkit", "firefox"])
def engine(request):
    return request.param


@pytest.fixture
def open_window(engine, request, server, provoked):
    """Opens a new visitor's window. An error in a script fails the test."""
    windows = []

    def open_window():
        if engine == "firefox":
            context = request.getfixturevalue("firefox").new_context(**DEVICES["desktop"], **FIREFOX_CONTEXT)
            windows.append(FirefoxWindow(server.url, to_close.enter_context(context).new_page()))
        else:
            without = NEWER_FEATURES if engine == "older-webkit" else ()
            windows.append(to_close.enter_context(webkit_window(server.url, without)))
        return windows[-1]

    with ExitStack() as to_close:
        yield open_window
        errors = [error for window in windows for error in window.errors()]
    assert [error for error in errors if not any(re.search(pattern, error) for pattern in provoked)] == []


@pytest.fixture
def window(open_window):
    return open_window()
