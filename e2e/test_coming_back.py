"""Back shows nothing of another player's, and a change of language loses nothing."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from e2e.play import PASSWORD, expect_board, fill_in_account, place, post, start, start_from
from tests.samples import P1_WINS

# Notes each page that could be seen in a frame.
WATCH_FRAMES = """(function look() {
    if (document.querySelector("main")?.checkVisibility()) sessionStorage.setItem(location.pathname, "seen");
    requestAnimationFrame(look);
})()"""


def switch_language(page):
    page.get_by_role("button", name="日本語").click()
    expect(page.locator("html")).to_have_attribute("lang", "ja")


def test_back_after_new_player_never_shows_the_last_player_s_game(page):
    page.add_init_script(WATCH_FRAMES)
    start(page, "gozigen")
    place(page, "L4")
    page.locator("#who").click()
    page.get_by_role("link", name="New player").click()
    page.get_by_role("button", name="Start playing").click()
    page.wait_for_url("/")
    page.evaluate("sessionStorage.clear()")
    with page.expect_request(re.compile(r":\d+/$")):
        page.evaluate("history.go(-3)")
    expect(page.locator(".tiles")).to_be_visible()
    assert page.evaluate("Object.keys(sessionStorage).filter((path) => path !== '/')") == []


def test_back_after_signing_out_does_not_show_the_name_that_was_typed(page, friend):
    name = uuid4().hex[:12]
    post(friend, "/sign-up", name=name, password=PASSWORD)
    page.goto("/sign-in")
    fill_in_account(page, name, "Sign in")
    page.get_by_role("button", name="Sign out").click()
    page.wait_for_url("/who")
    with page.expect_navigation():
        page.evaluate("history.go(-2)")
    expect(page.locator("main")).to_be_visible()
    assert name not in page.locator("input").evaluate_all("(fields) => fields.map((field) => field.value)")


def test_back_still_shows_a_guest_s_game_after_they_have_signed_up(page):
    start(page, "gozigen")
    place(page, "L4")
    page.goto("/sign-up")
    fill_in_account(page, uuid4().hex[:12], "Create an account")
    page.wait_for_url("/profile")
    page.evaluate("history.go(-2)")
    expect_board(page, ply=1)


def test_a_page_that_the_browser_kept_whole_is_hidden_and_fetched_again(page):
    start(page, "gozigen")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    expect(page.locator("#board")).to_be_hidden()
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator("#board")).to_be_visible()


def test_a_page_that_the_browser_kept_whole_is_left_if_it_was_another_player_s(page):
    start(page, "gozigen")
    post(page, "/sign-out")
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    expect(page.locator(".tiles")).to_be_visible()


def test_a_reload_stays_where_it_is_whoever_is_playing_now(page):
    page.goto("/profile")
    post(page, "/sign-out")
    page.reload()
    expect(page.locator("h1")).to_have_text("Profile")


def test_keys_still_work_after_the_skip_link_and_back(page):
    start(page, "gozigen")
    place(page, "L4")
    page.get_by_role("link", name="Skip to the content").press("Enter")
    page.go_back()
    page.keyboard.press("s")
    page.keyboard.press("1")
    expect_board(page, ply=2)


def test_the_editor_keeps_its_drawing_tool_and_half_drawn_car(page):
    page.goto("/rush-hour/editor")
    for cell in (0, 1, 30):
        page.locator(f"#pencil-{cell}").click()
    expect(page.locator("#pencil-30")).to_have_attribute("aria-pressed", "true")
    switch_language(page)
    expect(page.locator(".car")).to_have_count(2)
    expect(page.locator("#pencil-30")).to_have_attribute("aria-pressed", "true")


def test_the_analysis_board_keeps_its_line(page):
    page.goto("/gozigen/analysis")
    place(page, "L4")
    switch_language(page)
    expect_board(page, ply=1)


def test_a_replay_keeps_its_place(page):
    start_from(page, "gozigen", {}, *P1_WINS)
    page.goto(page.url + "/replay")
    page.locator("#scrub").fill("3")
    expect_board(page, ply=3)
    switch_language(page)
    expect_board(page, ply=3)


def test_a_refused_form_keeps_its_reason_and_the_text_as_it_is_now(page, provoked):
    provoked.append("422")
    page.goto("/import")
    page.locator("textarea").fill("not a record")
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".problem")).to_be_visible()
    page.locator("textarea").fill("still\nnot a record")
    switch_language(page)
    expect(page.locator("textarea")).to_have_value("still\nnot a record")
    expect(page.locator(".problem")).to_be_visible()


def test_a_name_is_kept_and_a_password_is_not_sent(page):
    page.goto("/sign-in")
    page.get_by_label("Name").fill("Chika")
    page.get_by_label("Password").fill("a secret")
    with page.expect_request("**/language") as switch:
        switch_language(page)
    expect(page.locator("[name=name]:visible")).to_have_value("Chika")
    assert "secret" not in switch.value.post_data


def test_a_change_of_language_keeps_what_is_picked_on_a_start_page(page):
    page.goto("/gozigen")
    page.get_by_label("Play a friend").check()
    page.get_by_label("3+2").check()

    switch_language(page)

    expect(page.locator("#opponents [value=friend]")).to_be_checked()
    expect(page.locator("input[value='3+2']")).to_be_checked()
