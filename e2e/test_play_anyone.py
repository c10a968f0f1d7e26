from playwright.sync_api import expect

from e2e.play import expect_board


def test_someone_who_comes_alone_practises_and_is_called_to_a_stranger(visit):
    first, second = visit(), visit()
    second.goto("/gozigen")
    first.goto("/gozigen")
    first.locator("#play-anyone [value='10+0']").click()
    expect(first.locator("#invited")).to_have_text("Looking for an opponent")
    seek_url = first.url

    first.locator("#meanwhile").click()
    expect(first.locator("#calls")).to_contain_text("Looking for an opponent")
    same_clock = second.locator("#play-anyone [value='10+0']")
    expect(same_clock).to_contain_text("1 waiting", timeout=15_000)
    same_clock.click()

    first.get_by_role("link", name="Go to the game").click()
    expect(first).to_have_url(seek_url)
    expect(second).to_have_url(seek_url)
    expect_board(first, status="playing")
