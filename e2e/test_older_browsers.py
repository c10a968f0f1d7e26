"""Chromium plays the part of Safari 16, as far as a test can make it."""

import re

import pytest
from playwright.sync_api import expect

from e2e.falling import expect_phase
from e2e.play import expect_board, place, slide, start, steer
from e2e.rooms import join, open_room, start_round, wait_for_game
from tests.samples import P1_WINS, solution

REMOVE_NEWER_APIS = """
    for (const [owner, names] of [
        [window, ["navigation", "ToggleEvent", "trustedTypes", "requestIdleCallback", "CloseWatcher"]],
        [Document, ["parseHTMLUnsafe"]],
        [Document.prototype, ["startViewTransition", "adoptedStyleSheets", "moveBefore"]],
        [Element.prototype, ["checkVisibility", "moveBefore", "setHTMLUnsafe", "requestFullscreen"]],
        [CSSStyleSheet.prototype, ["replaceSync"]],
        [Navigator.prototype, ["userActivation", "wakeLock"]],
        [AbortSignal, ["any"]],
        [Promise, ["withResolvers"]],
        [Object, ["groupBy"]],
        [URL, ["canParse", "parse"]],
    ]) for (const name of names) delete owner[name];
"""


def rename_newer_features(route):
    """A browser cannot forget popovers. But it knows nothing of "oldovers", in markup, styles or scripts."""
    response = route.fetch(url=route.request.url.replace("oldover", "popover"), max_redirects=0)
    text = response.text().replace("popover", "oldover").replace("modulepreload", "unknown")
    route.fulfill(response=response, body=text)


@pytest.fixture
def visit_older(visit, provoked):
    provoked.append("inline style")  # the polyfill's own rules, which popovers.css stands in for
    pages = []

    def visit_older(device="phone"):
        page = visit(device)
        page.add_init_script(REMOVE_NEWER_APIS)
        page.route(re.compile(r"^(?!.*(/events|\.png))"), rename_newer_features)
        pages.append(page)
        return page

    yield visit_older
    for page in pages:
        page.unroute_all(behavior="ignoreErrors")


@pytest.fixture
def older(visit_older):
    return visit_older()


def test_a_browser_with_popovers_loads_no_polyfill(page):
    start(page, "rush-hour")
    expect(page.locator("script[src*=popover]")).to_have_count(0)


def test_rush_hour_is_played_to_its_end_with_a_hint_that_asks_first(older):
    start(older, "rush-hour", level="gate-001")
    expect(older.locator("#hint-cost")).to_be_hidden()
    older.locator("#hint").tap()
    expect(older.locator("#hint-cost [autofocus]")).to_be_focused()
    expect(older.locator("#hint-cost")).to_be_in_viewport(ratio=1)
    older.locator("#hint-cost button:not([type])").tap()
    expect(older.locator("[data-hint]")).to_be_visible()
    expect(older.locator("#hint-cost")).to_be_hidden()
    for move in solution("gate-001"):
        slide(older, move, "phone")
    expect(older.locator("#result")).to_be_visible()


def test_a_menu_opens_and_a_tap_elsewhere_closes_it(older):
    start(older, "rush-hour")
    expect(older.locator("#links")).to_be_hidden()
    older.locator("#more").tap()
    expect(older.locator("#links")).to_be_in_viewport(ratio=1)
    older.locator("h1").tap()
    expect(older.locator("#links")).to_be_hidden()


def test_esc_closes_a_question_and_does_nothing_else(visit_older):
    page = visit_older("desktop")
    start(page, "thud-and-tile")
    expect_phase(page, "playing")
    steer(page, "H")
    expect_board(page, ply=1)
    page.locator("#undo").click()
    expect(page.locator("#undo-cost")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#undo-cost")).to_be_hidden()
    expect(page.locator("#resume")).to_be_focused()
    expect_phase(page, "paused")


def test_an_open_list_stays_open_when_its_part_of_the_page_is_refreshed(page, older):
    join(older, open_room(page), "Ann")
    start_round(page, "rush-hour", levels="gate-1 gate-2")
    wait_for_game(older, "Gate 1")
    older.reload()  # the redirect that led here was followed without the renaming
    older.locator("#levels").tap()
    page.locator("#add-time").click()
    expect(older.locator("#room-bar .clock")).to_contain_text("30:")
    expect(older.locator("#stages")).to_be_in_viewport(ratio=1)
    older.keyboard.press("Escape")
    expect(older.locator("#stages")).to_be_hidden()


def test_the_polyfill_is_asked_for_again_if_the_line_drops(older, provoked):
    provoked.append("net::ERR_FAILED")
    older.route("**/vendor/oldover.min.js", lambda route: route.abort(), times=1)
    start(older, "rush-hour")
    older.wait_for_function("() => 'oldover' in document.body")
    older.locator("#more").tap()
    expect(older.locator("#links")).to_be_visible()


def test_gozigen_s_keys_work_after_the_skip_link_and_back(visit_older):
    page = visit_older("desktop")
    first, *rest = P1_WINS
    start(page, "gozigen")
    place(page, first)
    page.get_by_role("link", name="Skip to the content").press("Enter")
    page.go_back()
    for ply, (size, cell) in enumerate(rest, 2):
        page.keyboard.press(size.lower())
        page.keyboard.press(str(int(cell) + 1))
        expect_board(page, ply=ply)
    expect_board(page, status="over")


def test_without_javascript_questions_and_menus_stand_in_the_page(visit_older):
    page = visit_older("no-script")
    page.set_viewport_size({"width": 320, "height": 568})
    start(page, "rush-hour", level="gate-001")
    expect(page.locator("#hint")).to_be_hidden()
    page.locator("#links a").last.click(trial=True)
    page.locator("[data-car=X]").click(trial=True)
    page.locator("#hint-cost button:not([type])").click()
    expect(page.locator("[data-hint]")).to_be_visible()
