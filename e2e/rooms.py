"""What a room's host and its players do, in a browser."""

from playwright.sync_api import expect

from e2e.play import drag_car, ply, slide
from tests.samples import solution

LONGER_THAN_ANY_TEST = "1800"


def open_room(host):
    """Returns the code."""
    host.goto("/")
    host.locator("form[action='/rooms/new'] button").click()
    return host.locator("[data-code]").get_attribute("data-code")


def join(page, code, name):
    page.goto("/join")
    page.locator("[name=code]").fill(code)
    page.locator("[name=name]").fill(name)
    page.locator("main .primary").click()
    page.wait_for_url(lambda url: "/join" not in url)
    return page


def start_round(host, game, levels=None, **choices):
    form = host.locator(f"form.{game}")
    if levels:
        host.locator("#choose-levels").click()
        host.locator("#typed-levels").fill(levels)
        host.locator("#chosen-next").click()
        host.wait_for_url("**/r/*levels=*")
    for name, value in {"seconds": LONGER_THAN_ANY_TEST, **choices}.items():
        form.locator(f"[name={name}]").select_option(value)
    form.locator("button").click()
    expect(host.locator("#round")).to_be_visible()


def confirm(page, button):
    button.click()
    with page.expect_navigation():
        page.locator(":popover-open .danger").click()


def end_round(host):
    confirm(host, host.locator("#end-round"))
    expect(host.locator(".room-results")).to_be_visible()


def wait_for_game(page, title):
    """Until the page has gone there by itself."""
    expect(page.locator("#board:not([data-stand-in]) h1")).to_contain_text(title, timeout=30_000)
    page.wait_for_load_state()


def clear(page, level):
    """The page goes on by itself after the last move, so a slow test might never see that one on the board."""
    *moves, last = solution(level)[ply(page) :]
    for move in moves:
        slide(page, move)
    drag_car(page, last)


def expect_lines(page, selector, *lines):
    """Each is a rank, a name and a score."""
    expect(page.locator(f"{selector} li")).to_have_text(list(lines))
