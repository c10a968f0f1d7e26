"""Each game to its end, and a race in a room."""

import pytest

from e2e.rooms import LONGER_THAN_ANY_TEST
from tests.samples import P1_WINS, solution

pytestmark = pytest.mark.other_browsers

# The page listens afresh when it is told that it is online, and then through this.
WATCH_THE_STREAM = """() => {
    window.heard = [];
    window.EventSource = class extends EventSource {
        constructor(address) {
            super(address);
            this.addEventListener("message", ({data}) => heard.push(data));
        }
    };
    dispatchEvent(new Event("online"));
}"""
HEARD_WHAT_IS_SHOWN = """() => {
    const {topic, pulse} = document.getElementById("room").dataset;
    return heard.includes(`${topic} ${pulse}`);
}"""
CHOOSE = "(selector, value) => { document.querySelector(selector).value = value }"


def expect_ply(window, ply):
    window.expect(f"#board[data-ply='{ply}']")


def expect_the_end(window):
    window.expect("#board[data-status=over]")
    window.aim("#verdict")


def drag_car(window, move):
    box = window.aim(f"[data-car='{move[0]}']")
    pixels = min(box["width"], box["height"]) * int(move[1:])
    window.drag(box, *((pixels, 0) if box["width"] > box["height"] else (0, pixels)))


def drag_cars(window, moves, done=0):
    for ply, move in enumerate(moves, done):
        expect_ply(window, ply)
        drag_car(window, move)


def ask(window, button):
    """Returns the selector of the question that the button opens."""
    question = "#" + window.attribute(button, "popovertarget")
    window.expect_no(question)
    window.click(button)
    window.expect_focus(f"{question} [autofocus]")
    return question


def test_rush_hour_by_keys_and_dragging(window, engine):
    first, *rest = solution("gate-001")
    window.visit("/")
    assert window.run("() => CSS.supports('selector(:popover-open)')") == (engine != "older-webkit")
    window.click(".tile.rush-hour .primary")

    box = window.aim(f"[data-car='{first[0]}']")
    arrows = ("ArrowLeft", "ArrowRight") if box["width"] > box["height"] else ("ArrowUp", "ArrowDown")
    for key in (first[0].lower(), *[arrows[first[1] == "+"]] * int(first[2:]), "Enter"):
        window.press(key)
    expect_ply(window, 1)

    question = ask(window, "#hint")
    assert window.aim(question)["height"] < 300  # WebKit stretches a popover that is a grid
    window.click(f"{question} [popovertargetaction=hide]")
    window.expect_no(question)

    drag_cars(window, rest, done=1)
    expect_the_end(window)
    window.click("#more")
    window.click("#links a[href*='/replay']")
    expect_ply(window, 0)
    window.click("#forward")
    expect_ply(window, 1)


def test_thud_and_tile_in_real_time_by_keys(window):
    window.visit("/thud-and-tile")
    window.press("Enter")
    window.expect("main[data-phase=playing]")
    window.press("ArrowDown")
    window.press("ArrowDown", shift=True)
    window.expect("#board:not([data-ply='0'])")

    question = ask(window, "#undo")
    window.press("Escape")
    window.expect_no(question)
    window.expect_focus("main[data-phase=paused] #resume")

    while (phase := window.attribute("main", "data-phase")) != "over":
        # A slow answer pauses the game, as a bad line would.
        if phase != "playing":
            window.expect_no("main[data-phase=offline]")
            window.press("p")
            window.expect_no("main[data-phase=paused]")
        before = window.attribute("#board", "data-ply")
        window.press("ArrowDown", shift=True)
        window.expect(f"#board:not([data-ply='{before}']), main:not([data-phase=playing])")
    expect_the_end(window)


def test_gozigen_by_dragging_clicks_and_keys(window):
    window.visit("/gozigen")
    window.click("label:has([name=opponent][value=local])")
    window.click("#new-game")
    dragged, clicked, *typed = P1_WINS

    piece, cell = window.aim(f"[data-reserve=P1-{dragged[0]}]"), window.aim(f"#cell-{dragged[1]}")
    window.drag(piece, cell["x"] - piece["x"], cell["y"] - piece["y"])
    expect_ply(window, 1)
    window.click(f"[data-reserve=P2-{clicked[0]}]")
    window.click(f"#cell-{clicked[1]}")
    for ply, (size, cell) in enumerate(typed, 2):
        expect_ply(window, ply)
        window.press(size.lower())
        window.press(str(int(cell) + 1))
    expect_the_end(window)


def test_a_race_from_opening_the_room_to_its_results(open_window):
    host, player = open_window(), open_window()
    host.visit("/")
    host.click("form[action='/rooms/new'] button")
    code = host.attribute("[data-code]", "data-code")
    host.run(WATCH_THE_STREAM)

    player.visit("/join")
    player.type("[name=code]", code)
    player.type("[name=name]", "mei")
    player.press("Enter")
    host.expect_text("#people", "mei")
    host.wait_for(HEARD_WHAT_IS_SHOWN)

    host.click("#choose-levels")
    host.expect_text("h1", "Choose levels")
    host.type("#typed-levels", "gate-1 gate-2")
    host.click("#chosen-next")
    host.expect_text("form.rush-hour output", "2 levels chosen")
    host.run(WATCH_THE_STREAM)
    host.wait_for(HEARD_WHAT_IS_SHOWN)
    host.run(CHOOSE, "form.rush-hour [name=seconds]", LONGER_THAN_ANY_TEST)
    host.click("form.rush-hour button")
    drag_cars(player, solution("gate-001"))
    host.expect_text("#leaders", "★ 3")

    player.expect_text("#board h1", "2")
    host.click(f"{ask(host, '#end-round')} .danger")
    host.expect_text(".podium", "mei")
    player.expect_text(".room-results .own-place", "★ 3")


def test_an_error_in_a_script_is_noticed(window, provoked):
    provoked.append("detail|destructure")
    window.visit("/join")
    window.run("() => document.dispatchEvent(new Event('outbox:done'))")  # its listeners expect a `detail`
    window.visit("/join")
    assert window.errors() != []
