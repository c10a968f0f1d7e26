"""Takes the pictures in docs/images, and draws the icons from icon.svg."""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

from e2e.chromium import launch_options
from e2e.falling import good_move
from e2e.play import post, send
from tests.samples import solution
from tests.server import Server
from webapp.web.assets import FOLDER

IMAGES = Path(__file__).parents[1] / "docs/images"
LEVELS = ("gate-001", "gate-002", "gate-003", "gate-004")
LEVELS_CLEARED = {"Hana": 4, "Ken": 3, "さくら": 3, "Leo": 2, "ゆうと": 2, "Mia": 1}


def home(browser: Browser, url: str) -> None:
    page = browser.new_page(viewport={"width": 1280, "height": 700})
    page.goto(url)
    page.screenshot(path=IMAGES / "home.png")


def games_on_phones(browser: Browser, url: str) -> None:
    phone = browser.new_page(base_url=url, viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    pictures = []
    for play in (_rush_hour, _thud_and_tile, _gozigen):
        phone.goto(play(phone))
        phone.wait_for_timeout(2000)  # for the last move's animation
        picture = base64.b64encode(phone.screenshot()).decode()
        pictures.append(f"<img style='border-radius: 20px' src='data:image/png;base64,{picture}'>")
    sheet = browser.new_page(viewport={"width": 1230, "height": 720})
    sheet.set_content(f"<body style='display: flex; gap: 30px; margin: 0'>{''.join(pictures)}")
    sheet.screenshot(path=IMAGES / "game.png", omit_background=True)


def _rush_hour(page: Page) -> str:
    game: str = post(page, "/rush-hour/new", level="gate-060")
    for move in solution("gate-060")[:5]:
        send(page, game, "moves", move=move)
    return game


def _thud_and_tile(page: Page) -> str:
    game: str = post(page, "/thud-and-tile/new", mode="step")
    for _ in range(16):
        page.goto(game)
        field, hand = (page.locator("#deal").get_attribute(name) or "" for name in ("data-field", "data-hand"))
        send(page, game, "moves", move=good_move(tuple(field.split()), hand.split()[0]))
    return game


def _gozigen(page: Page) -> str:
    game: str = post(page, "/gozigen/new")
    for move in ("L4", "M0", "S8", "L2", "M1", "S7"):
        send(page, game, "moves", move=move)
    return game


def room(browser: Browser, url: str) -> None:
    host = browser.new_page(base_url=url, viewport={"width": 1280, "height": 720})
    path = post(host, "/rooms/new", title="Class 4B")
    host.goto(path)
    code = host.locator("[data-code]").get_attribute("data-code")
    players = {name: browser.new_page(base_url=url) for name in LEVELS_CLEARED}
    for name, player in players.items():
        post(player, "/join", code=code, name=name)
    post(host, f"{path}/rounds", game="rush-hour", levels=" ".join((*LEVELS, "gate-020")))
    expect(host.locator("#room")).to_have_attribute("data-phase", "playing", timeout=10_000)
    for name, player in players.items():
        for level in LEVELS[: LEVELS_CLEARED[name]]:
            game = player.request.get(f"{path}/play").url
            for move in solution(level):
                send(player, game, "moves", move=move)
    for player in players.values():
        player.request.get(f"{path}/play")  # so that nobody is shown as away
    host.wait_for_timeout(1500)
    host.screenshot(path=IMAGES / "room.png")


def icons(browser: Browser) -> None:
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((FOLDER / "site/icon.svg").as_uri())
        page.screenshot(path=FOLDER / f"site/icon-{size}.png", omit_background=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server, sync_playwright() as browsers:
        chromium = browsers.chromium.launch(**launch_options())
        for take in (home, games_on_phones, room):
            take(chromium, server.url)
        icons(chromium)
