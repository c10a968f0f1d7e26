"""The time from a run's last move of one puzzle until the next board is painted, on a line with 150 ms of latency."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from e2e.chromium import launch_options
from e2e.play import post
from e2e.puzzles import Puzzles
from tests.server import Server
from webapp.store.database import Database

PUZZLES = 12
_LINE = {"offline": False, "latency": 150, "downloadThroughput": -1, "uploadThroughput": -1}
_NOTE_THE_MOVE = "addEventListener('pointerup', () => sessionStorage.setItem('moved', Date.now()), true)"
_TIME_TO_PAINT = """() => new Promise((done) => new PerformanceObserver((list) => {
    done(performance.timeOrigin + list.getEntries().at(-1).startTime - sessionStorage.getItem("moved"));
}).observe({ type: "paint", buffered: true }))"""


def waits(page, puzzles, game):
    page.goto(post(page, f"/{game}/run") + "/play")
    for _ in range(PUZZLES):
        puzzles.wait_for_new(puzzles.all_but_the_last_move())
        yield page.evaluate(_TIME_TO_PAINT)


def main(folder):
    with Server(folder) as server, sync_playwright() as playwright:
        page = playwright.chromium.launch(**launch_options()).new_page(base_url=server.url)
        page.add_init_script(_NOTE_THE_MOVE)
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", _LINE)
        puzzles = Puzzles(page, Database(f"sqlite:///{folder / 'asobiba.sqlite'}"))
        for game in ("rush-hour", "gozigen"):
            found = list(waits(page, puzzles, game))
            print(f"{game}: {median(found):.0f} ms, and at worst {max(found):.0f} (target 500)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name, "site"))
