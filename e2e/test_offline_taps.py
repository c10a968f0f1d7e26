"""What is tapped with no connection does only what the player would still want."""

from uuid import uuid4

import pytest
from playwright.sync_api import expect

from e2e.play import PASSWORD, expect_all_sent, own_games, post


@pytest.fixture(autouse=True)
def _expect_failed_requests(provoked):
    provoked.append("ERR_INTERNET_DISCONNECTED")


def come_back_in_a_new_tab(page, path):
    context = page.context
    page.close()
    context.set_offline(False)
    tab = context.new_page()
    tab.goto(path, wait_until="load")
    return tab


def test_a_daily_does_not_start_once_its_tab_has_gone(page):
    page.goto("/rush-hour/daily")
    page.context.set_offline(True)
    page.get_by_role("button", name="Play today's challenge").click()

    tab = come_back_in_a_new_tab(page, "/gozigen")
    tab.get_by_role("button", name="NEW GAME").click()  # which leaves after anything that waits
    tab.wait_for_url("**/g/*")

    assert own_games(tab) == 1


def test_of_several_levels_the_last_is_opened(page):
    page.goto("/rush-hour")
    page.context.set_offline(True)
    for level in ("gate-001", "gate-002", "gate-003"):
        page.locator(f"button[value={level}]").last.click()
    page.context.set_offline(False)

    expect(page.locator("#board h1")).to_contain_text("3")
    expect_all_sent(page)
    assert own_games(page) <= 2


def test_a_sign_out_that_leaves_late_takes_its_player_off_the_screen(page):
    post(page, "/sign-up", name=uuid4().hex[:12], password=PASSWORD)
    page.goto("/profile")
    page.context.set_offline(True)
    page.get_by_role("button", name="Sign out").click()

    tab = come_back_in_a_new_tab(page, "/profile")

    tab.wait_for_url("/who")
    assert tab.request.get("/profile").text().count('id="sign-out"') == 0
