"""What a player does, in a browser."""

import json
import re
import time
from itertools import cycle

from playwright.sync_api import expect

from tests.samples import solution
from tests.visitor import record

DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True},
    "no-script": {"viewport": {"width": 1280, "height": 800}, "java_script_enabled": False, "reduced_motion": "reduce"},
}
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
PASSWORD = "correct horse"
KEYS = {"L": "ArrowLeft", "R": "ArrowRight", "C": "ArrowDown", "A": "ArrowUp", "D": "Space", "H": "Shift+ArrowDown"}
# Down and up in one go. On a busy machine Playwright's own press can last long enough for the key to repeat.
TAP = """(code) => ["keydown", "keyup"].map((type) =>
    document.activeElement.dispatchEvent(new KeyboardEvent(type, {code, bubbles: true, cancelable: true})))"""
COUNT_TONES = """window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function () { window.tones += 1; start.call(this); };"""


def expect_board(page, **data):
    for name, value in data.items():
        expect(page.locator("#board")).to_have_attribute(f"data-{name}", str(value))


def ply(page):
    return int(page.locator("#board").get_attribute("data-ply"))


def is_over(page):
    return page.locator("#board").get_attribute("data-status") == "over"


def exported(page):
    """A ranked game's record is closed while it is under way, so this may cost the game its ranking."""
    game = re.search(r"/g/\w+", page.url)[0]
    if page.request.get(f"{game}/record.json").status == 403:
        post(page, f"{game}/reveal")
    return page.request.get(f"{game}/record.json").json()


def post(visitor, path, **fields):
    """Sends a form without the page's help, and returns where it leads."""
    token = re.search(r'name="csrf_token" value="([^"]+)"', visitor.request.get("/import").text())[1]
    reply = visitor.request.post(path, form={"csrf_token": token, **fields}, max_redirects=0)
    assert reply.status == 303, re.findall(r'role="alert">(.+)', reply.text())
    return reply.headers["location"]


def start(page, game, **options):
    page.goto(post(page, f"/{game}/new", **options))


def start_from(page, game, setup, *moves):
    page.goto(post(page, "/import", record=json.dumps(record(game, setup, *moves))))


def stand_aside(*pages):
    """Leaves the site, or a round or a duel that starts would send the pages on while the test does."""
    for page in pages:
        page.goto("about:blank")


def send(visitor, game, action, **fields):
    """Changes a game as it now stands, without the page's help."""
    revision = re.search(r'data-revision="(\d+)"', visitor.request.get(game).text())[1]
    post(visitor, f"{game}/{action}", revision=revision, **fields)


def start_online(page, friend, *moves, **options):
    """The page has the first move. Returns the game's path."""
    game = post(page, "/gozigen/new", opponent="friend", **options)
    send(friend, game, "join")
    for mover, move in zip(cycle((page, friend)), moves, strict=False):
        send(mover, game, "moves", move=move)
    page.goto(game)
    return game


def someones_clear(visitor):
    """Returns the record of a library level that this visitor has cleared."""
    game = post(visitor, "/rush-hour/new", level="gate-001")
    for move in solution("gate-001"):
        send(visitor, game, "moves", move=move)
    return visitor.request.get(f"{game}/record.json").json()


def own_games(page):
    return page.request.get("/games").text().count('<li class="card')


def fill_in_account(page, name, button):
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def stored_actions(page):
    return page.evaluate("Object.keys(localStorage).filter((key) => key.startsWith('outbox:')).length")


def expect_all_sent(page):
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('outbox:'))")


def load(page, game, setup, *moves):
    page.goto("/import")
    page.locator("textarea").fill(json.dumps(record(game, setup, *moves)))
    page.locator("main .primary").click()
    expect_board(page, ply=len(moves))
    page.wait_for_load_state()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, start, end, *, touch=False, milliseconds=400):
    if not touch:
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
        return
    screen, began = page.context.new_cdp_session(page), time.time()
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
        x, y = (a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
        points = [] if kind == "touchEnd" else [{"x": x, "y": y}]
        when = began + milliseconds / 1000 * step / 9
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": when})


def drag_car(page, move, *, touch=False):
    id, distance = re.fullmatch(r"(.+)([+-]\d+)", move).groups()
    car = page.locator(f"[data-car='{id}']")
    page.wait_for_function("() => !document.getAnimations().some((animation) => animation instanceof CSSTransition)")
    box, (x, y) = car.bounding_box(), centre(car)
    pixels = min(box["width"], box["height"]) * int(distance)
    drag(page, (x, y), (x + pixels, y) if box["width"] > box["height"] else (x, y + pixels), touch=touch)


def slide(page, move, device="desktop"):
    before = ply(page)
    if device == "no-script":
        page.locator(f"[data-car='{move[0]}']").click()
        page.locator(f".stop[value='{move}']").click()
    else:
        drag_car(page, move, touch=device == "phone")
    expect_board(page, ply=before + 1)


def pick_and_place(page, move):
    """A Gozigen move, by two clicks."""
    page.locator(f"#cell-{move[0]}" if "-" in move else f".after-reply .to-move .slot.{move[0]}").click()
    page.locator(f"#cell-{move[-1]}.lit").click()


def place(page, move):
    revision = int(page.locator("#board").get_attribute("data-revision"))
    pick_and_place(page, move)
    expect_board(page, revision=revision + 1)


def cpu_move(page):
    """Read from the announcement, as a player who remembers the pieces would."""
    said = re.search(r"Player 2 \w+ a (\w)\w+ piece (?:from (\w+) )?\w+ (\w+)\.", page.locator("#say").text_content())
    source, target = (name and "ABC".index(name[0]) + 3 * int(name[1]) - 3 for name in said.groups()[1:])
    return f"{said[1].upper()}{target}" if source is None else f"{source}-{target}"


def steer(page, inputs, device="desktop"):
    for input in inputs:
        if device == "desktop" and input in "LRD":
            page.evaluate(TAP, KEYS[input])
        elif device == "desktop":
            page.keyboard.press(KEYS[input])
        elif device == "phone":
            page.locator(f"#input-{input}").tap()
        else:
            with page.expect_navigation():
                page.locator(f"#input-{input}").click()


def fits_the_screen(page):
    return page.locator("html").evaluate("(all) => all.scrollWidth <= innerWidth && all.scrollHeight <= innerHeight")
