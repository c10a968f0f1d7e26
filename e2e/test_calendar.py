from playwright.sync_api import expect

from e2e.play import exported, slide
from tests.samples import solution_of


def test_yesterdays_daily_is_played_from_the_calendar(page):
    page.goto("/")
    page.locator(".challenge.rush-hour").get_by_role("link", name="Calendar").click()
    if page.locator("a.day").count() == 1:  # on the first of a month
        page.get_by_role("link", name="The month before").click()
    else:
        page.locator("a.day").nth(-2).click()
    yesterday = page.url
    page.get_by_role("button", name="Play this day, unranked").click()
    expect(page.locator("#board")).to_contain_text("Not ranked: an earlier day")
    for move in solution_of(exported(page)["setup"]):
        slide(page, move)
    page.goto(yesterday)
    expect(page.locator("a.day[aria-current]")).to_contain_class("done-late")
    expect(page.locator("#streak")).to_have_text("0 days")
