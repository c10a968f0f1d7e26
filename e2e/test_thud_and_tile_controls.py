import pytest
from playwright.sync_api import expect

from e2e.falling import begin, blocks, corner, expect_phase, falling, stop_gravity
from e2e.play import centre, drag, expect_board, exported, fits_the_screen, is_over, load, ply, steer
from webapp.games.thud_and_tile.lessons import LESSONS

COUNT_SOUNDS = """window.sounds = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () { window.sounds++; start.call(this); }"""


def with_piece(page, piece):
    load(page, "thud-and-tile", {"pieces": [piece]})
    expect_phase(page, "playing")


def test_title_play_game_over_title_with_the_setting_kept(page):
    stop_gravity(page)  # or near the ceiling a piece could lock before its ply is seen
    page.goto("/thud-and-tile")
    expect(page.get_by_text("EraseLine: OFF")).to_be_visible()
    page.keyboard.press("e")
    page.keyboard.press("Enter")
    expect_phase(page, "playing")
    expect(page.locator(".panel .on")).to_have_text("ON")
    for key in ("r", "Enter"):
        while not is_over(page):
            before = ply(page)
            steer(page, "H")
            expect_board(page, ply=before + 1)
        expect(page.locator("#result")).to_be_visible()
        with page.expect_navigation():
            page.keyboard.press(key)
        if key == "r":
            expect_phase(page, "playing")
    expect(page.get_by_text("EraseLine: ON")).to_be_visible()


def test_q_saves_and_a_saved_game_opens_paused(page):
    begin(page)
    steer(page, "HH")
    page.keyboard.press("q")
    page.wait_for_url("**/thud-and-tile")
    page.keyboard.press("c")
    expect_phase(page, "paused")
    expect_board(page, ply=2)
    for key, phase in (("Enter", "playing"), ("p", "paused"), ("Escape", "playing")):
        page.keyboard.press(key)
        expect_phase(page, phase)


@pytest.mark.parametrize("piece", ["Icmyc", "Zcmym"])
def test_four_turns_bring_the_colours_back(page, piece):
    with_piece(page, piece)
    steer(page, "DD")
    turns = []
    for _ in range(5):
        turns.append(falling(page))
        steer(page, "C")
    assert turns[0] == turns[4] != turns[2]
    assert {"".join(turn.values()) for turn in turns} == {piece[1:]}


def test_arrows_and_space_do_not_scroll(visit):
    page = visit(viewport={"width": 400, "height": 250})
    with_piece(page, "Tcmyc")
    for key in ("Space", "ArrowDown", "ArrowRight", "Space"):
        page.keyboard.press(key)
    page.wait_for_timeout(200)
    assert fits_the_screen(page) is False
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize(
    "pressed",
    [
        {"key": "Process", "code": "KeyQ", "isComposing": True},
        {"key": "Q", "code": "KeyQ"},
        {"key": "q", "code": "KeyA"},
    ],
    ids=["input method", "Caps Lock", "AZERTY"],
)
def test_keys_work_on_any_keyboard(page, pressed):
    with_piece(page, "Tcmyc")
    page.dispatch_event("body", "keydown", {"key": "Process", "code": "Space"})
    assert corner(page)[1] >= 1
    page.dispatch_event("body", "keydown", pressed)
    page.wait_for_url("**/thud-and-tile")


def test_a_phone_shows_everything_and_a_drifting_swipe_keeps_its_column(visit):
    page = visit("phone")
    with_piece(page, "Icmyc")
    for part in (".well", ".total", ".next", "#input-H"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    block, (x, y) = page.locator(".well").bounding_box()["width"] / 10, centre(page.locator(".well"))
    drag(page, (x, y), (x - 2 * block, y), touch=True)
    page.touchscreen.tap(x, y)
    column = corner(page)[0]
    drag(page, (x, y - 8 * block), (x + 3 * block, y + 8 * block), touch=True, milliseconds=100)
    expect_board(page, ply=1)
    assert exported(page)["moves"][0].replace("D", "") == "LLCH"
    assert {x for x, _ in blocks(page, ".field i")} == {column}


def test_keys_can_be_remapped_and_patterns_tell_the_colours_apart(page):
    page.goto("/thud-and-tile/settings")
    page.get_by_role("button", name="Modern").click()
    expect(page.get_by_role("status").filter(has_text="Saved.")).to_have_text("Saved.")
    page.wait_for_load_state()
    page.get_by_label("Move left 1").press("j")
    page.get_by_label("Give each colour its own pattern").check()
    page.get_by_label("Wait before a held key repeats").press("ControlOrMeta+a")  # `fill` appends in Firefox
    page.keyboard.type("500")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    with_piece(page, "Tcmyc")
    for key in ("j", "ArrowLeft", "ArrowDown", "x", "ArrowUp", "j", "z", "Space"):
        page.keyboard.press(key)
    expect_board(page, ply=1)
    assert exported(page)["moves"] == ["LDCCLAH"]
    look = """(block) => { const style = getComputedStyle(block);
        return [style.backgroundImage.replace(/(color|rgba?)\\(.*?\\)/g, ""), style.borderRadius].join(); }"""
    assert len({page.locator(f".field .{colour}").first.evaluate(look) for colour in "cmy"}) == 3


def test_there_is_sound_until_it_is_muted_and_the_mute_is_kept(page):
    page.add_init_script(COUNT_SOUNDS)
    with_piece(page, "Tcmyc")
    steer(page, "LC")
    with page.expect_response("**/sound"):
        page.keyboard.press("m")
    steer(page, "LC")
    assert page.evaluate("sounds") == 2
    page.reload()
    expect(page.locator("#mute")).to_have_attribute("aria-pressed", "true")


def test_the_tutorial_can_be_played_through(page):
    page.goto("/thud-and-tile")
    page.keyboard.press("t")
    for number, lesson in list(LESSONS.items())[:5]:
        expect(page.locator("h1")).to_contain_text(f"Tutorial {number}/5")
        expect_phase(page, "playing")
        steer(page, lesson.solution[:-1])
        assert blocks(page, ".live .ghost") == blocks(page, ".target i")
        steer(page, "H")
        expect(page.locator("#verdict")).to_have_text("Well done!")
        expect(page.locator("#result")).to_be_visible()
        page.keyboard.press("Enter")
    page.wait_for_url("**/thud-and-tile")


def test_patterns_show_in_the_trial_field_at_once_and_in_how_to_play_and_its_sum(page):
    page.goto("/thud-and-tile/settings")
    expect(page.locator("#trial i.m").first).to_have_css("border-radius", "10%")
    page.get_by_label("Give each colour its own pattern").check()
    expect(page.locator("#trial i.m").first).to_have_css("border-radius", "50%")
    page.get_by_role("button", name="Save").click()
    expect(page.locator(".flash")).to_be_visible()

    page.goto("/thud-and-tile/rules")
    for block in (".small i.m", ".scored-row .m", ".swatch.m"):
        expect(page.locator(block).first).to_have_css("border-radius", "50%")
