"""What tours have in common."""

from contextlib import contextmanager, suppress
from itertools import count

from playwright.sync_api import Error, expect

from e2e.layout.measuring import Stop
from e2e.play import post

_NAME_NUMBERS = count()
_KANJI_DIGITS = "零一二三四五六七八九"


def long_name():
    """As wide as a name can be, and new each time, since accounts' names are unique."""
    number = "".join(_KANJI_DIGITS[int(digit)] for digit in f"{next(_NAME_NUMBERS):03}")
    return "WM" * 6 + "海風五魚劫末無雲利" + number


def with_long_name(page):
    post(page, "/name", name=long_name())
    return page


def go(page, url):
    """A page that sets off by itself, as when a round starts or ends, can cut the first try short."""
    with suppress(Error):
        if answer := page.goto(url):
            return answer
    return page.goto(url)


def at(page, url, name=None, *, status=200, **more):
    """An error page would pass every check in place of the page that was meant."""
    assert go(page, url).status == status, url
    return Stop(name or url, page, **more)


@contextmanager
def opened(page, popover_id):
    """A question or a menu, whether or not its button is shown at this size."""
    page.evaluate("(id) => document.getElementById(id).showPopover()", popover_id)
    yield
    page.evaluate("(id) => document.getElementById(id).hidePopover()", popover_id)


@contextmanager
def offline(page, act):
    """`act` does something that then waits to be sent."""
    page.context.set_offline(True)
    act()
    expect(page.locator("#notice .waiting")).to_be_visible()
    yield
    page.context.set_offline(False)
    expect(page.locator("#notice .waiting")).to_be_hidden()
