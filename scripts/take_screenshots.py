"""Takes the pictures in docs/images, and draws the icons from icon.svg."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from e2e.chromium import launch_options
from tests.server import Server
from webapp.web.assets import FOLDER

IMAGES = Path(__file__).parents[1] / "docs/images"

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server, sync_playwright() as browsers:
        page = browsers.chromium.launch(**launch_options()).new_page(viewport={"width": 1280, "height": 690})
        page.goto(server.url)
        page.screenshot(path=IMAGES / "home.png")
        for size in (192, 512):
            page.set_viewport_size({"width": size, "height": size})
            page.goto((FOLDER / "site/icon.svg").as_uri())
            page.screenshot(path=FOLDER / f"site/icon-{size}.png", omit_background=True)
