"""Accessibility and weight, on every kind of page."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from e2e.falling import begin, expect_phase
from e2e.play import expect_board, is_over, load, place, ply, start, steer
from tests.samples import COVERED, EASY, P1_WINS, row_clear, setup, solution
from tests.thud_games import good_then_careless
from webapp.games.registry import GAMES

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
PLAIN_PAGES = [
    *("/", "/games", "/profile", "/sign-in", "/sign-up", "/name", "/import", "/privacy"),
    *(f"/{game}{page}" for game in GAMES for page in ("", "/rules", "/leaderboard", "/daily")),
    *("/rush-hour/open", "/rush-hour/editor", f"/rush-hour/level?board={EASY}", "/thud-and-tile/settings"),
    *("/gozigen/lessons", "/gozigen/puzzles", "/gozigen/analysis?line=L4+S0+M0"),
]


def open_page(page, url, status=200):
    """An error page would pass every check in place of the page that was meant."""
    assert page.goto(url).status == status, url


def every_page(page, friend):
    """Leaves the browser on each in turn."""
    start(page, "rush-hour")
    yield
    game = page.url
    token = page.locator("[name=csrf_token]").first.get_attribute("value")
    for revision, move in enumerate(solution("gate-001")):
        page.request.post(f"{game}/moves", form={"csrf_token": token, "move": move, "revision": revision})
    for path in ("", "/replay"):
        yield open_page(page, game + path)
    yield open_page(page, f"{game}/review", status=403)  # which asks about the spoiler
    page.locator("main .primary").click()
    yield expect(page.locator(".chart")).to_be_visible()
    yield load(page, "rush-hour", setup(EASY))
    for options in ({"mode": "step"}, {"lesson": 4}, {}):
        yield begin(page, **options)
    yield page.reload()
    yield load(page, "thud-and-tile", row_clear(), "RRRH", *"H" * 2)
    yield open_page(page, page.url + "/replay?ply=1")
    setup_of_a_game, moves = good_then_careless(10)
    yield load(page, "thud-and-tile", setup_of_a_game, *moves)
    finished = page.url
    for path in ("/review", "/bot", "/challenge"):
        yield open_page(page, finished + path)
    yield load(page, "gozigen", {}, *COVERED)
    yield load(page, "gozigen", {}, *P1_WINS)
    yield open_page(page, page.url + "/review?ply=3")
    yield start(page, "gozigen", opponent="friend", clock="10+0", first="opponent")
    friend.goto(page.url)
    friend.locator("#join").click()
    expect_board(friend, status="playing")
    place(friend, "L4")
    friend.locator("#draw").click()
    yield expect(page.locator("[data-offer=draw] .primary")).to_be_visible()
    for path in PLAIN_PAGES:
        yield open_page(page, path)
    yield open_page(page, "/nowhere", status=404)


@pytest.mark.parametrize(("language", "width"), [("en", 1280), ("en", 320), ("ja", 1280), ("ja", 320)])
def test_axe_finds_nothing_and_nothing_scrolls_sideways(visit, provoked, language, width):
    provoked.append("403|404")
    page = visit(locale=language, viewport={"width": width, "height": 720}, reduced_motion="reduce")
    faults = []
    for _ in every_page(page, visit()):
        page.wait_for_load_state()
        for violation in Axe().run(page, options=WCAG).response["violations"]:
            faults += [(page.url, violation["id"], node["target"]) for node in violation["nodes"][:2]]
        if page.evaluate("document.documentElement.scrollWidth") > width:
            faults.append((page.url, "scrolls sideways"))
    assert faults == []


@pytest.mark.parametrize("game", GAMES)
def test_a_first_visit_to_a_game_transfers_at_most_100_kb(visit, game):
    player = visit()
    start(player, game)
    page = visit(storage_state=player.context.storage_state())
    page.goto(player.url, wait_until="networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) <= 100_000


def tab_to(page, selector):
    for _ in range(80):
        if page.evaluate("(selector) => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {selector}")


def press_on(page, selector):
    tab_to(page, selector)
    page.keyboard.press("Enter")


def test_rush_hour_by_tab_and_enter_and_what_a_screen_reader_hears(page):
    page.goto("/")
    press_on(page, ".tile.rush-hour .primary")
    page.wait_for_url("**/g/*")
    expect(page.get_by_role("button", name="Car X (red): row 3")).to_be_visible()
    for count, move in enumerate(solution("gate-001"), 1):
        press_on(page, f"[data-car={move[0]}]")
        way = ("left", "right") if "across" in page.locator(":focus").get_attribute("class") else ("up", "down")
        said = f"Car {move[0]}: {move[2:]} {way[move[1] == '+']}."
        press_on(page, f"[aria-label='{said}']")
        expect_board(page, ply=count)
        expect(page.get_by_role("main").get_by_role("status")).to_contain_text(said)
    expect(page.get_by_role("button", name="Next level")).to_be_focused()


def test_gozigen_by_tab_and_enter_and_what_a_screen_reader_hears(page):
    load(page, "gozigen", {}, *P1_WINS[:-1])
    press_on(page, "[aria-label='Player 1, medium: 2 in reserve']")
    press_on(page, "[aria-label='C1: empty']")
    expect(page.get_by_role("main").get_by_role("status")).to_contain_text("placed a medium piece on C1. Player 1 Wins")


def test_thud_and_tile_step_by_step_can_be_heard_to_the_end(page):
    load(page, "thud-and-tile", row_clear())
    expect_phase(page, "playing")
    expect(page.get_by_role("listitem").first).to_contain_text("Row 4: yellow , empty")
    steer(page, "RRR")
    expect(page.locator("#landing")).to_contain_text(
        "I piece, landing on magenta column 7 row 3, yellow column 8 row 3"
    )
    while not is_over(page):
        before = ply(page)
        page.wait_for_selector("main:not([data-stage])")
        press_on(page, "#input-H")
        expect_board(page, ply=before + 1)
        expect(page.locator("#say")).to_contain_text("Piece locked" if before else "+480")
    expect(page.locator("#say")).to_contain_text("TOTAL SCORE 480")
