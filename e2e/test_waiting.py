"""A page that waits for a search follows its place in the queue, and goes on by itself."""

import pytest
from playwright.sync_api import expect

from e2e.play import post
from tests.gates import Gates
from tests.samples import EASY
from tests.server import Server
from webapp.searches.line import Line
from webapp.searches.sharing import LINE_ADDRESS, shared


@pytest.fixture
def search_line():
    return Line(slow_processes=1, now=lambda: 0)


@pytest.fixture
def server(tmp_path, search_line):
    """Its worker stands in the test's own line."""
    with shared(search_line) as address, Server(tmp_path / "data", "--workers", "1", **{LINE_ADDRESS: address}) as own:
        yield own


@pytest.fixture
def gates(tmp_path, search_line):
    """In both lanes, the search `a` runs and `b` waits."""
    gates = Gates(tmp_path)
    for name in "ab":
        search_line.join(gates.request(name, name))
        search_line.join(gates.request(name, name, is_quick=True))
    return gates


def follow_the_queue(place, gates):
    expect(place).to_contain_text("You are number 2 in the queue.")
    gates.open("a")
    expect(place).to_contain_text("You are number 1 in the queue.")
    gates.open()


def test_a_solution_opens_when_its_turn_has_come(page, gates):
    page.goto(f"{post(page, '/rush-hour/new', text=EASY)}/solution")
    follow_the_queue(page.locator("#place"), gates)
    expect(page.locator("#board")).to_be_visible()


def test_it_does_so_without_javascript(visit, gates):
    page = visit("no-script")
    url = f"{post(page, '/rush-hour/new', text=EASY)}/solution"
    assert "You are number 2 in the queue." in page.request.get(url).text()
    page.goto(url, wait_until="commit")
    gates.open()
    expect(page.locator("#board")).to_be_visible()


def test_the_editor_follows_the_queue_to_a_verdict(page, gates):
    # Four free cars give more positions than a glance takes in, and a wall shuts the red car in.
    rows = ["XX..x...", "", "", "", "BB", "CC", "DD", "EE"]
    page.goto(f"/rush-hour/editor?board={''.join(row.ljust(8, '.') for row in rows)}")
    follow_the_queue(page.locator("#verdict-line"), gates)
    expect(page.locator("#verdict-line")).to_have_text("This level has no solution.")


def test_make_it_harder_follows_the_queue(page, gates):
    page.goto(f"/rush-hour/editor?board={'...B..' * 2 + 'XX.B..' + '......' * 2 + 'CC....'}")
    drawn = page.locator("#tools [name=board]").input_value()
    page.locator("#harder").click()
    follow_the_queue(page.locator("#say"), gates)
    expect(page.locator("#tools [name=board]")).not_to_have_value(drawn)
