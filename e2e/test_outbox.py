"""What waits, in what order, for whom, and what the page says of it."""

import json
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from e2e.line import bad_gateway, cut_before, held, wifi_portal
from e2e.play import (
    PASSWORD,
    drag_car,
    expect_all_sent,
    expect_board,
    exported,
    fill_in_account,
    own_games,
    pick_and_place,
    post,
    send,
    start,
    start_from,
    start_online,
    stored_actions,
)
from tests.samples import EASY, P1_WINS, setup
from tests.visitor import record

NO_STORAGE = (
    """Object.defineProperty(window, "localStorage", {get() { throw new DOMException("", "SecurityError"); }})"""
)
WARNS_ON_LEAVING = """() => !dispatchEvent(new Event("beforeunload", {cancelable: true}))"""


@pytest.fixture
def page(visit, line):
    return visit(base_url=line.url)


@pytest.fixture
def easy(page):
    start_from(page, "rush-hour", setup(EASY))
    return page


def test_undo_and_redo_queue_behind_a_move_in_flight(easy, line):
    line.spoil(held)
    drag_car(easy, "B+2")
    drag_car(easy, "C+1")
    for button in ("#undo", "#undo", "#redo"):
        easy.locator(button).click()
    line.mend()
    expect_board(easy, revision=5, ply=1)
    expect(easy.locator("[data-car=C]")).to_have_attribute("data-x", "0")


def test_a_move_on_a_board_that_an_undo_will_change_is_refused_with_a_reason(easy, line):
    line.spoil(held)
    drag_car(easy, "B+2")
    easy.locator("#undo").click()
    drag_car(easy, "C+1")
    expect(easy.locator("#say")).to_contain_text("still on its way")
    line.mend()
    expect_board(easy, revision=2, ply=0)


def test_editor_strokes_each_build_on_the_last_and_play_takes_them_all(page, line):
    page.goto("/rush-hour/editor")
    line.spoil(held)
    page.locator("#pencil-0").click()
    page.locator("#pencil-1").click()
    page.locator("[name=tool][value=wall]").check()
    page.locator("#pencil-30").click()
    page.locator("#pencil-35").click()
    page.get_by_role("button", name="Play").dblclick()
    line.mend()
    expect_board(page, status="playing")
    assert len(exported(page)["setup"]["cars"]) == 2
    assert len(exported(page)["setup"]["walls"]) == 2
    assert own_games(page) == 1


def test_the_editor_keeps_its_verdict_when_the_level_has_not_changed(page):
    page.goto("/rush-hour/editor")
    expect(page.locator("#verdict-line")).to_have_text("Solvable in 1 move.")
    page.locator("#pencil-0").click()
    expect(page.locator("#say")).to_contain_text("other end")
    expect(page.locator("#verdict-line")).to_have_text("Solvable in 1 move.")


def test_replay_arrows_all_count(page, line):
    start_from(page, "gozigen", {}, *P1_WINS)
    page.goto(page.url + "/replay")
    line.spoil(held)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    line.mend()
    expect_all_sent(page)
    expect_board(page, ply=3)


def test_a_hint_asked_for_offline_waits_and_is_asked_for_once(page, line):
    start_from(page, "gozigen", {}, "L4")
    line.spoil(cut_before)
    page.locator("#hint").click()
    page.locator("#hint").click()
    expect(page.locator("#notice")).to_contain_text("Offline: the site cannot be reached. Still to send: 1, kept")
    line.mend()
    expect(page.locator("[data-hint]")).to_be_visible()
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.parametrize("impostor", [bad_gateway, wifi_portal])
def test_a_page_that_is_not_the_site_s_never_replaces_the_board(page, line, impostor):
    start_from(page, "gozigen", {}, "L4")
    line.spoil(impostor)
    page.locator("#hint").click()
    expect(page.locator("#notice")).to_contain_text("Offline")
    expect(page.locator("button.cell")).to_have_count(9)


def test_a_double_click_starts_one_game_even_if_the_first_is_answered_in_between(page):
    page.goto("/gozigen")
    button = page.get_by_role("button", name="NEW GAME")
    button.evaluate("(button) => document.addEventListener('outbox:done', () => button.click(), {once: true})")
    button.click()
    expect_board(page, status="playing")
    expect_all_sent(page)
    assert own_games(page) == 1


def test_pressing_again_after_a_reload_does_not_start_a_second_game(page, line):
    page.goto("/gozigen")
    line.spoil(cut_before)
    page.get_by_role("button", name="NEW GAME").click()
    page.wait_for_timeout(1000)  # so that the form's token is another
    page.reload()
    page.get_by_role("button", name="NEW GAME").click()
    line.mend()
    expect_board(page, status="playing")
    expect_all_sent(page)
    assert own_games(page) == 1


def test_waiting_moves_are_drawn_again_after_a_reload(easy, line):
    line.spoil(cut_before)
    drag_car(easy, "C+1")
    drag_car(easy, "B+2")
    easy.reload()
    expect(easy.locator("[data-car=B]")).to_have_attribute("data-y", "3")
    drag_car(easy, "X+4")
    line.mend()
    expect_board(easy, status="over")
    assert exported(easy)["moves"] == ["C+1", "B+2", "X+4"]


def test_another_page_sends_what_is_left_and_stays_where_it_is(easy, line):
    game = easy.url
    line.spoil(cut_before)
    drag_car(easy, "B+2")
    easy.locator("#restart").click()
    easy.goto("/privacy")
    line.mend()
    expect_all_sent(easy)
    expect(easy).to_have_url("/privacy")
    assert own_games(easy) == 2
    easy.goto(game)
    expect_board(easy, ply=1)


def test_two_tabs_send_the_same_waiting_moves_once(easy, line):
    line.spoil(cut_before)
    drag_car(easy, "C+1")
    drag_car(easy, "B+2")
    second = easy.context.new_page()
    second.goto(easy.url)
    line.mend()
    for tab in (easy, second):
        expect_board(tab, revision=2)
        expect(tab.locator(".refusal")).to_have_count(0)


def test_a_refusal_cancels_the_moves_that_built_on_it_and_says_so(easy, line, provoked):
    provoked.append("409")
    line.spoil(held)
    drag_car(easy, "C+1")
    drag_car(easy, "B+2")
    send(easy, easy.url, "moves", move="B-1")
    line.mend()
    expect(easy.locator("#say")).to_contain_text("another tab")
    expect(easy.locator("#notice")).to_contain_text("cancelled too: 1.")
    expect(easy.locator("[data-car=B]")).to_have_attribute("data-y", "0")
    assert exported(easy)["moves"] == ["B-1"]


def test_a_refusal_without_a_board_takes_back_what_was_drawn(easy, provoked):
    provoked.append("404")
    post(easy, f"{easy.url}/delete")
    drag_car(easy, "B+2")
    expect(easy.locator("#notice")).to_contain_text("has been deleted")
    expect(easy.locator("[data-car=B]")).to_have_attribute("data-y", "1")
    easy.locator("#notice").get_by_role("button", name="Close").click()
    expect(easy.locator("#notice")).to_be_empty()


def test_a_refusal_on_a_later_page_is_a_notice(easy, line, provoked):
    provoked.append("409")
    line.spoil(cut_before)
    drag_car(easy, "B+2")
    send(easy, easy.url, "moves", move="B-1")
    easy.goto("/privacy")
    line.mend()
    expect(easy.locator("#notice")).to_contain_text("another tab")


def test_actions_wait_for_their_own_player(page, line):
    name = uuid4().hex[:12]
    post(page, "/sign-up", name=name, password=PASSWORD)
    start(page, "gozigen")
    game = page.url
    line.spoil(cut_before)
    pick_and_place(page, "L4")
    post(page, "/sign-out")
    page.goto("/sign-in")
    line.mend()
    assert stored_actions(page) == 1
    fill_in_account(page, name, "Sign in")
    expect(page.locator("h1")).to_have_text(name)
    expect_all_sent(page)
    page.goto(game)
    expect_board(page, ply=1)


def test_a_sign_out_whose_reply_was_never_seen_does_not_end_the_next_sign_in(page, line):
    name = uuid4().hex[:12]
    post(page, "/sign-up", name=name, password=PASSWORD)
    page.goto("/profile")
    line.spoil(cut_before)
    page.get_by_role("button", name="Sign out").click()
    post(page, "/sign-out")
    page.goto("/sign-in")
    line.mend()
    fill_in_account(page, name, "Sign in")
    expect(page.locator("h1")).to_have_text(name)
    expect_all_sent(page)
    assert "Sign out" in page.request.get("/profile").text()


def test_a_password_is_never_stored(page, line):
    page.goto("/sign-in")
    line.spoil(cut_before)
    fill_in_account(page, "Nobody", "Sign in")
    expect(page.locator("#notice")).to_contain_text("lost if you leave this page")
    assert page.evaluate("localStorage.length") == 0


def test_without_storage_the_page_says_so_and_warns_on_leaving(page, line):
    page.add_init_script(NO_STORAGE)
    start(page, "gozigen")
    line.spoil(cut_before)
    pick_and_place(page, "L4")
    expect(page.locator("#notice")).to_contain_text("lost if you leave this page")
    assert page.evaluate(WARNS_ON_LEAVING)
    line.mend()
    expect_board(page, ply=1)
    assert not page.evaluate(WARNS_ON_LEAVING)


def test_with_storage_leaving_needs_no_warning(easy, line):
    line.spoil(cut_before)
    drag_car(easy, "B+2")
    assert not easy.evaluate(WARNS_ON_LEAVING)


def test_what_never_gets_through_can_be_discarded(page, line):
    page.clock.install()
    start(page, "gozigen")
    line.spoil(cut_before)
    pick_and_place(page, "L4")
    expect(page.locator("#notice")).to_contain_text("Offline")
    expect(page.get_by_role("button", name="Throw away")).to_be_hidden()
    page.clock.fast_forward(61_000)
    page.on("dialog", lambda question: question.accept())
    with page.expect_navigation():
        page.get_by_role("button", name="Throw away").click()
    assert stored_actions(page) == 0


def test_a_file_over_the_limit_is_refused_before_it_is_sent(page):
    page.goto("/import")
    page.locator("textarea").fill(text := json.dumps(record("gozigen", {})))
    page.locator("[type=file]").set_input_files({"name": "a", "mimeType": "text/plain", "buffer": bytes(1_000_001)})
    page.get_by_role("button", name="Import").click()
    expect(page.locator(".problem")).to_contain_text("The limit is 1 MB")
    expect(page.locator("textarea")).to_have_value(text)


def test_a_file_that_is_gone_since_it_was_chosen_holds_nothing_up(page, tmp_path):
    file = tmp_path / "level.txt"
    file.write_text(EASY)
    page.goto("/rush-hour/open")
    page.locator("[type=file]").set_input_files(file)
    file.unlink()
    page.get_by_role("button", name="Play").click()
    expect(page.locator("#notice")).to_contain_text("Choose it again.")


def test_the_notice_leaves_a_phone_s_clocks_in_view(visit, friend, line):
    page = visit("phone", base_url=line.url)
    start_online(page, friend, "L4", "S0", clock="10+0")
    line.spoil(cut_before)
    pick_and_place(page, "L8")
    expect(page.locator("#notice")).to_contain_text("Offline")
    notice = page.locator("#notice").bounding_box()
    assert notice["y"] + notice["height"] <= page.locator("#board").bounding_box()["y"]
