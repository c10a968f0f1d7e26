"""What tours have in common."""

from contextlib import contextmanager
from secrets import choice

from playwright.sync_api import expect

from e2e.layout.measuring import Stop
from e2e.play import post


def long_name():
    """As wide as a name can be, and new each time, since accounts' names are unique."""
    return "WM" * 6 + "".join(choice("寿限無五劫海砂利水魚雲来末風") for _ in range(12))


def with_long_name(page):
    post(page, "/name", name=long_name())
    return page


def at(page, url, name=None, *, status=200, **more):
    """An error page would pass every check in place of the page that was meant."""
    assert page.goto(url).status == status, url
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
