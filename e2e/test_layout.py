"""Every page and state fits every screen in each language, and axe finds nothing wrong with it."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from e2e.layout.measuring import LAPTOP, SCREENS, faults_of, on_each_screen
from e2e.layout.steps import at
from e2e.layout.tours import LANGUAGES, TOURS, in_language
from e2e.play import WCAG, start

# Most of what axe checks is the same at every size, so each language takes one end of the range.
AXE_SCREENS = {"en": LAPTOP, "ja": SCREENS[0]}


def violations_of(page):
    """Axe would otherwise describe every element that passes, which takes longer than checking them."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    run = "async (options) => (await axe.run(options)).violations"
    violations = page.evaluate(run, WCAG | {"resultTypes": ["violations"]})
    return [f"{violation['id']}: {node['target']}" for violation in violations for node in violation["nodes"][:2]]


@pytest.mark.long
@pytest.mark.parametrize("language", ["en", pytest.param("ja", marks=pytest.mark.exhaustive)])
@pytest.mark.parametrize("tour", TOURS)
def test_every_page_and_state_on_every_screen(visit, provoked, tour, language):
    provoked.append("status of 4|ERR_INTERNET_DISCONNECTED")
    faults = []
    for stop in TOURS[tour](in_language(visit, language)):
        for screen in on_each_screen(stop):
            found = faults_of(stop.page, stop.keep_clear)
            if screen == AXE_SCREENS[language]:
                found += violations_of(stop.page)
            faults += [f"{stop.name} at {screen}: {fault}" for fault in found]
    assert faults == []


@pytest.mark.long
@pytest.mark.exhaustive
@pytest.mark.parametrize("tour", ["thud-and-tile", "gozigen"])
def test_kana_fits_the_fullest_boards_on_the_smallest_screens(visit, provoked, tour):
    provoked.append("status of 4|ERR_INTERNET_DISCONNECTED")
    faults = []
    for stop in TOURS[tour](in_language(visit, "ja-Hira")):
        if smallest := [screen for screen in stop.screens if min(screen.width, screen.height) <= 320]:
            for screen in on_each_screen(stop, smallest):
                faults += [f"{stop.name} at {screen}: {fault}" for fault in faults_of(stop.page, stop.keep_clear)]
    assert faults == []


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        ("#restart", "translate: 0 40px", "controls overlap: #restart"),
        ("h1", "position: fixed; top: 15px; left: 160px", "text is overlapped"),
        ("#say", "overflow: hidden; min-height: 0; height: 4px", "clipped"),
        ("#say", "font-size: 10px", "text of 10.0 px"),
        ("#undo", "min-height: 0; height: 40px", "a target of 40 px: #undo"),
        ("#board", "height: 900px", "the game needs scrolling"),
        (".masthead", "width: 1300px", "the page scrolls sideways"),
        (".masthead", "position: fixed; inset: 0; z-index: 9; height: auto; pointer-events: none", "covered: h1"),
    ],
)
def test_the_check_finds_each_kind_of_fault(page, selector, style, fault):
    """The first puts NEW GAME over the link below it."""
    start(page, "gozigen", opponent="beginner")
    assert faults_of(page) == []
    page.locator(selector).evaluate("(element, style) => { element.style.cssText = style }", style)
    assert any(found.startswith(fault) for found in faults_of(page))


def test_the_check_finds_a_style_that_a_solo_board_leaves_out(page):
    start(page, "gozigen", opponent="beginner")
    page.locator("h1").evaluate("(heading) => heading.classList.add('clock')")
    assert faults_of(page) == ["needs occasional.css for .clock"]


def test_the_check_finds_what_axe_objects_to(page):
    page.goto("/")
    assert violations_of(page) == []
    page.locator("html").evaluate("(all) => all.removeAttribute('lang')")
    assert violations_of(page) == ["html-has-lang: ['html']"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_three_games_and_joining_a_room_are_on_the_first_screen(visit, language):
    stop = at(in_language(visit, language)(), "/")
    for _screen in on_each_screen(stop):
        for button in stop.page.locator(".tile .primary, main a[href='/join']").all():
            expect(button).to_be_in_viewport(ratio=1)


def test_the_editors_messages_and_its_board_fit_one_screen(page):
    for screen in on_each_screen(at(page, "/rush-hour/editor")):
        boxes = [page.locator(part).bounding_box() for part in (".messages", ".lot")]
        top, bottom = min(box["y"] for box in boxes), max(box["y"] + box["height"] for box in boxes)
        assert bottom - top <= screen.height
