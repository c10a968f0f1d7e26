"""What a first visit downloads, and that making the files small changes nothing in them."""

from webapp.web import assets

# A browser writes rules out in one form, except that it leaves the spacing in a value that has a `var`.
RULES_IN = r"""(text) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    const evenly = (rule) => rule.cssText.replace(/,\s+/g, ",");
    return [...sheet.cssRules].map(evenly);
}"""


def test_a_browser_reads_the_same_rules_in_every_sheet_as_it_is_sent(page):
    sheets = list(assets.FOLDER.parent.rglob("*.css"))
    assert assets.FOLDER / "site/shared.css" in sheets
    for sheet in sheets:
        sent = assets.as_sent(sheet).decode()
        assert "@import" not in sent, sheet
        assert page.evaluate(RULES_IN, sent) == page.evaluate(RULES_IN, assets.with_imports(sheet)) != [], sheet
