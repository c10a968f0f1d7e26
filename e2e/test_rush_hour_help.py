import pytest
from playwright.sync_api import expect

from e2e.play import centre, drag, expect_board, exported, is_over, load, slide, start
from tests.samples import EASY, setup


def follow_hints(page):
    page.locator("#hint").click()
    page.get_by_role("button", name="Show the hint").click()
    while True:
        expect(page.locator(".lot .hint")).to_be_visible()
        slide(page, page.locator("[data-hint]").get_attribute("data-hint"))
        if is_over(page):
            return
        page.locator("#hint").click()


def test_hints_lead_to_a_clear_that_is_not_ranked(page):
    start(page, "rush-hour", level="gate-003")
    follow_hints(page)
    page.reload()
    expect(page.locator(".board-head")).to_contain_text("Not ranked")
    expect(page.locator("#result")).to_contain_text("A shortest solution!")


def test_show_solution_plays_it_out(page, provoked):
    provoked.append("403")  # the page that says what it costs
    start(page, "rush-hour", level="gate-001")
    page.get_by_role("link", name="Show solution").click()
    page.get_by_role("button", name="Give up ranking").click()
    expect(page.locator(".lot.cleared")).to_be_visible()


def test_a_review_marks_a_wasted_move_and_retries_from_it(page):
    load(page, "rush-hour", setup(EASY), "B+2", "B-2", "B+2", "X+4")
    page.locator("#result").get_by_role("link", name="Review").click()
    expect(page.locator(".chart .blunder")).to_have_count(1)
    page.get_by_role("link", name="wastes 2 · better: X→4").click()
    expect(page.locator(".car.hinted")).to_have_attribute("data-car", "X")
    page.get_by_role("button", name="Retry from here").click()
    expect_board(page, ply=1, status="playing")


def test_the_daily_puzzle_gives_a_streak_and_a_result_to_copy(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"], timezone_id="Asia/Tokyo")
    page.goto("/")
    expect(page.locator("time[data-local=time]")).to_contain_text("9:00")
    page.locator(".challenge.rush-hour").get_by_role("button", name="Play").click()
    page.wait_for_url("**/g/*")
    follow_hints(page)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "Streak: 1 day\n★★★" in page.evaluate("navigator.clipboard.readText()")


@pytest.mark.parametrize("device", ["desktop", "phone"])
def test_a_level_is_drawn_solved_shared_and_played(visit, device):
    page = visit(device)
    page.goto("/rush-hour/editor")
    expect(page.locator("#verdict-line")).to_have_text("Solvable in 1 move.")
    drag(page, centre(page.locator("#pencil-10")), centre(page.locator("#pencil-16")), touch=device == "phone")
    expect(page.locator("#verdict-line")).to_have_text("Solvable in 2 moves.")
    with page.expect_response("**/editor?*"):
        page.locator("[name=tool][value=wall]").check()
    page.wait_for_url("**tool=wall*")
    page.locator("#pencil-16").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator("#verdict-line")).to_have_text("This level has no solution.")
    page.keyboard.press("Enter")
    expect(page.locator(".wall")).to_have_count(0)
    page.locator("#size").select_option("7")
    expect(page.locator(".pencil")).to_have_count(49)

    friend = visit()
    friend.goto(page.get_by_label("A link to this level").input_value())
    friend.get_by_role("button", name="Play").click()
    friend.wait_for_url("**/g/*")
    for move in ("A-1", "X+4"):
        slide(friend, move)
    expect_board(friend, status="over")


def test_a_file_is_uploaded_after_a_bad_paste(page, provoked):
    provoked.append("422")
    page.goto("/rush-hour/open")
    table = "Car;Orientation;Col;Row;Length\r\nX;H;1;3;2\r\nB;V;{};2;3\r\n"
    page.locator("textarea").fill(table.format(2))
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".problem")).to_have_text("Line 3: Car B overlaps car X.")
    expect(page.locator("textarea")).to_have_value(table.format(2).replace("\r", ""))
    file = {"name": "level.csv", "mimeType": "text/csv", "buffer": table.format(4).encode("utf-8-sig")}
    page.locator("[type=file]").set_input_files(file)
    page.get_by_role("button", name="Play").click()
    expect_board(page, status="playing")
    assert len(exported(page)["setup"]["cars"]) == 2


def test_without_javascript_apply_takes_every_setting(visit):
    page = visit("no-script")
    page.goto("/rush-hour/editor")
    page.locator("#size").select_option("7")
    page.locator("[name=side][value=top]").check()
    page.locator("[name=rule][value=on]").check()
    page.get_by_role("button", name="Apply").click()
    expect(page.locator(".lot.size-7.exit-top .kept-clear")).to_have_count(1)
