"""Duels on two phones, and with no JavaScript."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from e2e.duels import PATIENCE, game_of, level_on, wait_for_result, wait_for_start
from e2e.falling import expect_phase, stop_gravity
from e2e.play import drag_car, expect_all_sent, expect_board, post, send, slide, start_online, steer
from tests.samples import P1_WINS, solution


def named(page, name):
    post(page, "/name", name=name)
    return page


def meet(ann, ben, game, handicap):
    """Ann invites Ben from the game's start page, and takes the handicap. Returns the duel's path."""
    ann.goto(f"/{game}")
    ann.get_by_role("button", name="Play a friend").tap()
    duel = urlsplit(ann.get_by_label("The invitation's link").input_value()).path
    ben.goto(duel)
    ann.get_by_text("Handicap and settings").tap()
    ann.locator("[name=handicap]").select_option(label=handicap)
    ann.locator("#save-terms").tap()
    expect(ben.locator("#terms")).to_contain_text(handicap)
    ben.locator("#join").tap()
    for page in (ann, ben):
        wait_for_start(page)
    return duel


def rematch(ann, ben):
    ann.locator("#rematch").tap()
    expect(ben.locator("#news")).to_have_text("Ann wants a rematch.")
    ben.locator("#rematch").tap()
    for page in (ann, ben):
        wait_for_start(page)


def clear(page, moves):
    for move in moves[:-1]:
        slide(page, move, "phone")
    drag_car(page, moves[-1], touch=True)


def test_rush_hour_through_a_handicap_a_dropped_line_and_a_rematch(visit, provoked):
    provoked.append("net::ERR_")
    ann, ben = named(visit("phone"), "Ann"), named(visit("phone"), "Ben")
    meet(ann, ben, "rush-hour", "Ann gets a harder level")
    assert len(solution(level_on(ann))) > 8 >= len(solution(level_on(ben)))

    first, second, *rest = solution(level_on(ben))
    slide(ben, first, "phone")
    expect(ann.locator("#friends-figure")).to_have_text("1 move")
    ben.context.set_offline(True)
    drag_car(ben, second, touch=True)
    slide(ann, solution(level_on(ann))[0], "phone")
    ben.context.set_offline(False)
    expect(ann.locator("#friends-figure")).to_have_text("2 moves", timeout=PATIENCE)
    expect(ben.locator("#friends-figure")).to_have_text("1 move", timeout=PATIENCE)
    expect_all_sent(ben)
    ben.reload()
    clear(ben, rest)
    wait_for_result(ann, "0-1")
    wait_for_result(ben, "1-0")
    expect(ann.locator("#outcome")).to_have_text("Ben won")

    rematch(ann, ben)
    clear(ann, solution(level_on(ann)))
    wait_for_result(ben, "1-1")
    ben.locator("#watch-both").tap()
    expect(ben.locator("figcaption .name")).to_have_text(["Ben", "Ann"])
    ben.goto("/")
    expect(ben.locator("#friends [data-score]")).to_have_text("Ben 1–1 Ann")


def test_thud_and_tile_through_a_handicap_a_dropped_line_and_a_rematch(visit, provoked):
    provoked.append("net::ERR_")
    ann, ben = named(visit("phone"), "Ann"), named(visit("phone"), "Ben")
    for page in (ann, ben):
        stop_gravity(page)
    meet(ann, ben, "thud-and-tile", "Ann gets 4 grey rows at the start")
    expect(ben.locator("#friends-stack")).to_have_attribute("aria-label", "Their stack is 4 high.")

    expect_phase(ben, "playing")
    empty = ann.locator("#friends-stack path").get_attribute("d")
    ben.context.set_offline(True)
    steer(ben, "H", "phone")
    ben.context.set_offline(False)
    expect(ann.locator("#friends-stack path")).not_to_have_attribute("d", empty, timeout=PATIENCE)
    give_up(ann)
    wait_for_result(ann, "0-1")
    wait_for_result(ben, "1-0")

    rematch(ann, ben)
    expect_phase(ben, "playing")
    give_up(ann)
    wait_for_result(ben, "2-0")


def give_up(page):
    page.locator("#resign").tap()
    page.get_by_role("button", name="Yes, give up").tap()


def test_gozigen_keeps_its_score_through_a_rematch_from_the_home_page(visit, friend):
    ann = named(visit("phone"), "Ann")
    game = start_online(ann, named(friend, "Ben"), *P1_WINS)
    expect(ann.locator("#result [data-score]")).to_have_text("Ann 1–0 Ben")
    send(friend, game, "offer", kind="rematch")
    ann.goto("/")
    ann.locator("#friends").get_by_role("button", name="Rematch").tap()
    expect_board(ann, status="playing", ply=0)


def test_rush_hour_without_javascript(visit, friend):
    page = visit("no-script")
    page.goto("/rush-hour")
    page.get_by_role("button", name="Play a friend").click()
    page.wait_for_url("**/d/*")
    duel = urlsplit(page.url).path
    post(friend, f"{duel}/join")
    wait_for_start(page)
    send(friend, game_of(friend, duel), "moves", move=solution(level_on(page))[0])
    for move in solution(level_on(page)):
        slide(page, move, "no-script")
    page.locator("#result").get_by_role("link", name="Back to the duel").click()
    wait_for_result(page, "1-0")
