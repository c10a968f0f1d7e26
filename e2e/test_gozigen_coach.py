from playwright.sync_api import expect

from e2e.play import cpu_move, expect_board, is_over, place, start
from webapp.games.gozigen import coach, cpu, puzzles
from webapp.games.gozigen.lines import position_after


def test_the_analysis_board_shows_how_to_beat_pro(visit):
    page, friend = visit(), visit()
    start(page, "gozigen", opponent="pro")
    friend.goto("/gozigen/analysis")
    while not is_over(page):
        move = friend.locator(".results .best").first.get_attribute("data-move")
        place(page, move)
        place(friend, move)
        if not is_over(page):
            place(friend, cpu_move(page))
    expect_board(page, ply=13)
    expect(page.locator("#verdict")).to_have_text("Player 1 Wins — 光が走る！")
    friend.locator("#back").click()
    expect_board(friend, ply=12)


def test_a_lost_game_is_reviewed_and_retried(page):
    start(page, "gozigen", opponent="pro")
    place(page, "M4")
    while not is_over(page):
        page.locator(".after-reply [data-source]:not([data-targets=''])").first.click()
        revision = int(page.locator("#board").get_attribute("data-revision"))
        page.locator(".lit").first.click()
        expect_board(page, revision=revision + 1)
    expect(page.locator("#verdict")).to_have_text("Player 2 Wins — 緑の支配！")
    page.locator("#result").get_by_role("link", name="Review").click()
    expect(page.locator("#say")).to_contain_text(
        "Player 1 plays next: M→B2 (blunder). It lets Player 2 cover the piece on B2"
    )
    expect(page.locator(".hinted")).to_have_count(2)
    page.get_by_role("button", name="Retry from here").click()
    expect_board(page, ply=0, status="playing")
    expect(page.locator(".board-head")).to_contain_text("Not ranked")


def test_a_puzzle_is_solved_and_ticked_off(page):
    page.goto("/gozigen/puzzles")
    page.locator("[value=puzzle-061]").click()
    page.wait_for_url("**/g/*")
    line = list(puzzles.puzzles()["puzzle-061"].opening)
    while not is_over(page):
        line.append(coach.hint(position_after(line)).move)
        place(page, line[-1])
        if not is_over(page):
            line.append(cpu_move(page))
    page.get_by_role("button", name="Next puzzle").click()
    expect(page.locator("h1")).to_have_text("Puzzle 62 · Win in 3 moves")
    page.get_by_role("link", name="Puzzles").click()
    expect(page.locator(".solved")).to_have_attribute("value", "puzzle-061")


def test_every_level_can_be_chosen_and_can_start(page):
    for level in cpu.LEVELS:
        page.goto("/gozigen")
        page.locator(f"#opponents [value={level}]").check()
        page.locator("[name=first][value=opponent]").check()
        page.get_by_role("button", name="NEW GAME").click()
        expect(page.locator("h1")).to_have_text(f"vs CPU: {level.title()}")
        expect_board(page, ply=1)
