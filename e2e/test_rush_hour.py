import pytest
from playwright.sync_api import expect

from e2e.play import drag_car, expect_board, exported, load
from tests.samples import EASY, setup


@pytest.fixture
def easy(page):
    load(page, "rush-hour", setup(EASY))
    return page


def test_a_car_dragged_across_another_and_off_the_board_stops_at_it(easy):
    drag_car(easy, "X+7")
    expect_board(easy, ply=1)
    assert exported(easy)["moves"] == ["X+1"]


def test_a_blocked_car_visibly_refuses(easy):
    drag_car(easy, "X-1")
    expect(easy.locator(".car.refused")).to_have_attribute("data-car", "X")
    expect(easy.locator("#say")).to_have_text("That car cannot go that way.")
    expect_board(easy, revision=0)


def test_keys_make_a_long_slide_as_one_move(easy):
    for key in ("b", "ArrowDown", "Escape", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"):
        easy.keyboard.press(key)
    expect_board(easy, ply=1)
    expect(easy.locator("[data-car=B]")).to_be_focused()
    for key in ("x", *["ArrowRight"] * 4, "Enter"):
        easy.keyboard.press(key)
    expect_board(easy, status="over")
    assert exported(easy)["moves"] == ["B+3", "X+4"]


def test_buttons_make_a_long_slide_as_one_move(easy):
    easy.locator("[data-car=B]").click()
    expect(easy.locator(".stop")).to_have_count(4)
    easy.get_by_role("button", name="Car B: down by 3.").click()
    expect_board(easy, ply=1)
    assert exported(easy)["moves"] == ["B+3"]


def test_moves_made_ahead_of_a_slow_server_all_count(easy):
    held = []
    easy.route("**/moves", lambda route: held.append(route))
    for move in ("C+1", "B+2", "X+4"):
        drag_car(easy, move)
    easy.unroute("**/moves")
    expect_board(easy, status="over")
    assert len(held) == 1
    assert exported(easy)["moves"] == ["C+1", "B+2", "X+4"]


def test_dragging_a_car_down_a_phone_does_not_scroll(visit):
    page = visit("phone", viewport={"width": 390, "height": 260})  # so short that the page can scroll
    load(page, "rush-hour", setup(EASY))
    page.evaluate("scrollTo(0, 20)")
    drag_car(page, "B+2", touch=True)
    expect_board(page, ply=1)
    assert page.evaluate("scrollY") == 20


def test_a_move_made_while_a_hint_is_on_its_way_is_not_lost(easy):
    held = []
    easy.route("**/hint", lambda route: held.append(route))
    easy.locator("#hint").click()
    drag_car(easy, "B+2")
    easy.unroute("**/hint")
    expect_board(easy, ply=1)
    assert len(held) == 1
    assert exported(easy)["moves"] == ["B+2"]
