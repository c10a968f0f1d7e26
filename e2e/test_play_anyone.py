from playwright.sync_api import expect

from e2e.play import expect_board


def test_someone_who_comes_alone_practises_and_is_called_to_a_stranger(visit):
    first, second = visit(), visit()
    second.goto("/gozigen")
    first.goto("/gozigen")
    first.get_by_text("Play anyone").click()
    first.locator("#play-anyone [value='10+0']").click()
    expect(first.locator("#invited")).to_have_text("Looking for an opponent")
    seek_url = first.url

    first.locator("#meanwhile").click()
    expect(first.locator("#calls")).to_contain_text("Looking for an opponent")
    second.get_by_text("Play anyone").click()
    same_clock = second.locator("#play-anyone [value='10+0']")
    expect(same_clock).to_contain_text("1 waiting")
    same_clock.click()

    first.get_by_role("link", name="Go to the game").click()
    expect(first).to_have_url(seek_url)
    expect(second).to_have_url(seek_url)
    expect_board(first, status="playing")


def test_back_does_not_lead_to_a_search_that_was_stopped(page, provoked):
    provoked.append("status of 404")  # the page may hear of the change, and ask for its board, before it leaves
    page.goto("/gozigen")
    page.get_by_text("Play anyone").click()
    page.locator("#play-anyone [value='10+0']").click()
    page.wait_for_url("**/g/*")
    page.locator("#stop-looking").click()
    page.wait_for_url("**/gozigen")

    page.go_back()
    expect(page).to_have_url("/gozigen")
    expect(page.locator("#play-anyone")).to_be_visible()
