"""What a first visit downloads, and that making the files small changes nothing in them."""

import pytest

from e2e.play import start
from webapp.games.registry import GAMES
from webapp.web import assets

MOST_BYTES = {"rush-hour": 63_000, "thud-and-tile": 73_000, "gozigen": 62_000}

# A browser writes rules out in one form, except that it leaves the spacing in a value that has a `var`.
RULES_IN = r"""(text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    const evenly = (rule) => rule.cssText.replace(/,\s+/g, ",");
    return [...sheet.cssRules].map(evenly);
}"""


@pytest.mark.parametrize("game", GAMES)
def test_a_first_visit_to_a_games_start_page_or_board_is_light(visit, game):
    """Asks for gzip only, as a browser does of a school's site on plain HTTP."""
    player = visit()
    start(player, game)
    for url in (f"/{game}", player.url):
        page = visit(storage_state=player.context.storage_state(), extra_http_headers={"Accept-Encoding": "gzip"})
        page.goto(url, wait_until="networkidle")
        sizes = page.evaluate("performance.getEntries().map((entry) => entry.transferSize ?? 0)")
        assert 20_000 < sum(sizes) <= MOST_BYTES[game], url


def test_a_browser_reads_the_same_rules_in_every_sheet_as_it_is_sent(page):
    sheets = list(assets.FOLDER.parent.rglob("*.css"))
    assert assets.FOLDER / "site/shared.css" in sheets
    for sheet in sheets:
        sent = assets.as_sent(sheet).decode()
        assert "@import" not in sent, sheet
        assert page.evaluate(RULES_IN, sent) == page.evaluate(RULES_IN, assets.with_imports(sheet)) != [], sheet
