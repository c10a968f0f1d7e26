"""A phone's menu leads to kana, and the page's scripts add no kanji."""

from playwright.sync_api import expect

from tests.kana import kanji_in


def test_a_phone_chooses_kana_from_a_menu_and_its_times_have_no_kanji(visit):
    page = visit("phone", locale="ja")
    page.goto("/rush-hour/daily")
    expect(page.get_by_role("button", name="にほんご")).to_be_hidden()
    page.get_by_role("button", name="言語").click()
    page.get_by_role("button", name="にほんご").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja-Hira")
    expect(page.locator("time[data-local=time]")).to_contain_text("/")
    assert kanji_in(page.content()) == []
