import re

import pytest
from playwright.sync_api import expect

from e2e.play import expect_board, fill_in_account, fits_the_screen, place, send, start, start_online


def member(page, name):
    page.goto("/profile")
    page.get_by_role("link", name="Create an account").click()
    fill_in_account(page, name, "Create an account")
    expect(page.locator("h1")).to_have_text(name)
    return page


def joined(host, friend):
    friend.goto(host.get_by_label("The invitation's link").input_value())
    friend.get_by_role("button", name="Join").click()
    for page in (host, friend):
        expect_board(page, status="playing")


def test_a_whole_timed_game_with_a_watcher_a_dropped_connection_and_a_rematch(visit, provoked):
    provoked.append("INTERNET_DISCONNECTED")
    ann, ben, watcher = member(visit(), "Annika"), member(visit("phone"), "Benedikt"), visit()
    ann.goto("/gozigen")
    ann.get_by_label("Play a friend").check()
    ann.get_by_label("3+2").check()
    ann.get_by_role("button", name="NEW GAME").click()
    expect(ann.locator(".qr svg")).to_be_visible()
    joined(ann, ben)
    watcher.goto(first := ann.url)
    expect(ann).to_have_title(re.compile("^● Your move"))
    expect(watcher.locator("#say .clock[data-running]")).to_have_text(re.compile(r"0:[45]\d"))

    place(ann, "L0")
    expect(ben).to_have_title(re.compile("^● Your move"))
    place(ben, "S3")
    expect_board(ann, ply=2)
    expect(watcher.locator(".clock[data-running]")).to_have_text(re.compile(r"2:\d\d"))
    ben.context.set_offline(True)
    place(ann, "L1")
    expect_board(watcher, ply=3)
    ben.context.set_offline(False)
    expect_board(ben, ply=3)
    place(ben, "S4")
    expect_board(ann, ply=4)
    place(ann, "M2")
    for page in (ann, ben, watcher):
        expect(page.locator("#verdict")).to_have_text("Player 1 Wins — 光が走る！")
        expect(page.locator(".players")).to_contain_text("1742 (+242)")
        assert fits_the_screen(page)

    ben.get_by_role("button", name="Rematch").click()
    ann.get_by_role("button", name="Accept").click()
    for page in (ann, ben):
        page.wait_for_url(lambda url: url != first)
    watcher.get_by_role("link", name="To the rematch").click()
    place(ben, "L4")
    expect_board(watcher, ply=1)
    expect_board(ann, ply=1)
    place(ann, "S0")
    ann.get_by_role("button", name="Resign").click()
    ann.get_by_role("button", name="Yes, resign").click()
    expect(ben.locator("#result")).to_contain_text("Against Annika. Your opponent resigned.")


def test_a_second_offer_never_lands_under_the_click_meant_for_the_first(visit):
    host, friend = visit(), visit("phone")
    start(host, "gozigen", opponent="friend")
    joined(host, friend)
    place(host, "L4")
    expect_board(friend, ply=1)
    friend.locator("[data-reserve=P2-S]").click()
    host.get_by_role("button", name="Takeback").click()
    reaching_for = friend.get_by_role("button", name="Accept").bounding_box()
    expect(host.locator("[data-offer=takeback]")).to_contain_text("Waiting")
    host.get_by_role("button", name="Offer a draw").click()
    expect(friend.get_by_role("button", name="Accept")).to_have_count(2)
    expect(friend.locator(".lit")).to_have_count(8)
    friend.mouse.click(reaching_for["x"] + 20, reaching_for["y"] + 20)
    expect_board(host, ply=0, status="playing")


@pytest.mark.parametrize(("width", "height"), [(320, 568), (802, 293)])
def test_an_offer_leaves_the_board_where_it_was_and_the_last_move_in_sight(visit, friend, width, height):
    page = visit("phone", viewport={"width": width, "height": height}, reduced_motion="reduce")
    game = start_online(page, friend, "L4", "S0", clock="10+0")
    before = page.locator(".grid").bounding_box()
    send(friend, game, "offer", kind="draw")
    offer = page.get_by_text("Your opponent offers a draw.").bounding_box()
    last_move = page.get_by_text("Player 2 placed a small piece on A1.").bounding_box()
    assert page.locator(".grid").bounding_box() == before
    assert last_move["y"] + last_move["height"] <= offer["y"]
    expect(page.locator("#say")).to_have_css("opacity", "1")


def test_it_falls_back_to_polling_and_works_without_javascript(visit, provoked):
    provoked.append("429")
    host, friend = visit(), visit("no-script")
    host.route("**/events*", lambda route: route.fulfill(status=429))
    start(host, "gozigen", opponent="friend")
    joined(host, friend)
    place(host, "L4")
    friend.get_by_role("link", name="Refresh").click()
    place(friend, "S0")
    expect_board(host, ply=2)
