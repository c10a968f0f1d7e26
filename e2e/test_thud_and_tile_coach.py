"""Learning Thud & Tile: sums, the ghost's foresight, the bot, rivals and the settings."""

from playwright.sync_api import expect

from e2e.falling import begin, corner, expect_phase, stop_the_clock
from e2e.play import expect_board, is_over, load, post, steer
from tests.samples import row_clear
from tests.thud_games import pieces
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.placements import reachable
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.field import chains, painted
from webapp.games.thud_and_tile.rules import Setup

SETTINGS = "/thud-and-tile/settings"
KEYS = {"key-L-0": "ArrowLeft", "key-R-0": "ArrowRight", "key-C-0": "ArrowDown", "key-H-0": "Space"}

FORESEE = """async (cases) => {
    const { foresee } = await import(document.querySelector("[href$='/foresight.js']").href);
    const tables = JSON.parse(document.getElementById("steering").textContent);
    return cases.map(([field, ghost, maxChain]) => foresee(tables, field, ghost, maxChain));
}"""


def drop_until_over(page):
    while not is_over(page):
        before = int(page.locator("#board").get_attribute("data-ply"))
        expect(page.locator(".well .live .ghost")).to_have_count(4)
        steer(page, "H")
        expect_board(page, ply=before + 1)


def test_a_hint_starts_from_where_the_piece_is(page):
    load(page, "thud-and-tile", row_clear())
    expect_phase(page, "playing")
    steer(page, "LLDD")
    page.locator("#hint").click()
    expect(page.locator("[data-hint^=LLDD]")).to_be_visible()


def test_a_sum_a_hint_a_review_and_playing_on(page):
    load(page, "thud-and-tile", row_clear())
    expect_phase(page, "playing")
    steer(page, "RRR")
    expect(page.locator(".foreseen")).to_have_text("+480")
    steer(page, "H")
    expect(page.locator("#last-sum .total")).to_have_text("+480")
    expect(page.locator(".panel .total b")).to_have_text("480")

    page.locator("#hint").click()
    expect(page.locator("[data-hint]")).to_contain_text("hole")
    expect(page.locator(".target i")).to_have_count(4)
    expect(page.locator(".well .live .ghost")).to_have_count(4)
    steer(page, "H")
    expect_board(page, ply=2)
    expect(page.locator("#last-sum .total")).to_be_visible()

    drop_until_over(page)
    expect(page.locator("#bots-score")).to_contain_text("The bot scores", timeout=20_000)
    page.locator("#result").get_by_role("link", name="Review").click()
    page.locator(".remarks a").nth(1).click()
    expect(page.locator(".remarks a").nth(1)).to_have_attribute("aria-current", "step")
    marked = page.locator("#board").get_attribute("data-ply")
    expect(page.locator(".side-by-side .target i")).to_have_count(8)
    page.get_by_role("button", name="Play on from here").click()
    expect_board(page, ply=marked, status="playing")


def test_a_friend_beats_a_challenge(page, visit):
    friend = visit()
    load(page, "thud-and-tile", row_clear())
    drop_until_over(page)
    page.get_by_role("link", name="Dare a friend").click()

    friend.goto(page.get_by_label("The challenge's link").input_value())
    friend.get_by_role("button", name="Play the same pieces").click()
    expect_phase(friend, "playing")
    steer(friend, "RRRH")
    expect(friend.locator("#rival")).to_contain_text("+480")
    drop_until_over(friend)
    expect(friend.locator("#rival-verdict")).to_contain_text("That beats")

    page.reload()
    expect(page.locator("#tries")).to_contain_text("beat it")


def test_the_ghost_foresees_what_the_server_would_make_of_it(page):
    begin(page)
    setup, cases, expected = Setup(tuple(pieces(50))), [], []
    for _move, state in list(play_on(setup, rules.start(setup), breadth=0))[:-1:2]:
        for rest, move in reachable(state.field, state.falling).items():
            _after, lock = rules.play(setup, state, move)
            numbers = chains(painted(state.field, rest.blocks))
            cases.append([list(state.field), rest._asdict(), {colour: state.max_chain[colour] for colour in "cmy"}])
            blocks = [[x, y, colour, numbers[x, y]] for (x, y), colour in rest.blocks.items()]
            expected.append({"blocks": blocks, "points": lock.earned.total if lock.filled else None})

    assert any(each["points"] for each in expected)
    assert page.evaluate(FORESEE, cases) == expected


def test_a_repeat_time_of_zero_goes_to_the_wall_and_a_key_restarts(page):
    post(page, SETTINGS, rate=0, delay=100, **KEYS, **{"key-restart-0": "r"})
    stop_the_clock(page)
    begin(page, mode="step")
    page.keyboard.down("ArrowLeft")
    page.clock.run_for(132)
    assert corner(page)[0] == 0

    first = page.url
    page.keyboard.press("r")
    expect(page).not_to_have_url(first)


def test_punctuation_on_a_letter_s_key_is_not_taken_for_that_letter(page):
    page.goto(SETTINGS)
    box = page.locator("[name=key-A-1]")
    box.dispatch_event("keydown", {"key": "'", "code": "KeyQ"})

    expect(box).to_have_value("'")
    expect(page.locator("[name=key-quit-0]")).to_have_value("q")


def test_the_settings_say_what_cannot_be_bound_and_what_is_left_without_a_key(page):
    page.goto(SETTINGS)
    box = page.locator("[name=key-A-1]")
    box.press("Shift")
    expect(page.locator("#keymap-note")).to_contain_text("cannot be used alone")
    expect(box).not_to_be_editable()  # so that an input method cannot type into it

    box.press("m")
    expect(page.locator("#keymap-note")).to_have_text("These have no key: Mute.")


def test_keys_can_be_tried_before_they_are_saved(page):
    page.goto(SETTINGS)
    page.locator("[name=key-L-1]").press("a")
    page.locator("#trial").press("a")

    expect(page.locator("#trial .x-2.y-1")).to_have_count(1)


def test_the_title_screen_keeps_its_choices_past_the_settings(page):
    page.goto("/thud-and-tile")
    page.keyboard.press("e")
    page.get_by_label("Step by step").check()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("link", name="Play", exact=True).click()

    expect(page.locator("[name=erase_line]")).to_be_checked()
    expect(page.get_by_label("Step by step")).to_be_checked()
