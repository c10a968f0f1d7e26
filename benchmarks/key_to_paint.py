"""Frames from a key press in Thud & Tile to the frame that shows it, with and without a slow connection."""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from e2e.chromium import launch_options
from e2e.falling import SLOW, begin
from e2e.play import KEYS
from tests.server import Server

# A frame's callbacks run just before it is painted, so a change that they see is in that frame.
MEASURE = """() => {
    window.samples = [];
    const picture = () => document.querySelector(".well .live").innerHTML;
    addEventListener("keydown", (event) => {
        if (event.key === "Shift") return;
        const before = picture();
        const look = (frames) => requestAnimationFrame(() => picture() === before
            ? look(frames + 1)
            : samples.push([frames, performance.now() - event.timeStamp]));
        look(1);
    }, true);
}"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data")) as server, sync_playwright() as browsers:
        page = browsers.chromium.launch(**launch_options()).new_page(base_url=server.url)
        for label, slow in (("no delay", False), ("150 ms delay", True)):
            samples = []
            for _ in range(3):
                begin(page)
                page.evaluate(MEASURE)
                if slow:
                    page.evaluate(SLOW, 0)
                for input in "LLHRRHLRH" * 3:  # never fills a row, whose animation would wait
                    page.keyboard.press(KEYS[input])
                    page.wait_for_timeout(80)
                samples += page.evaluate("samples")
            frames, times = zip(*samples, strict=True)
            print(
                f"{label}: {len(frames)} keys, median {statistics.median(frames):.0f} frame, "
                f"most {max(frames)}; median {statistics.median(times):.1f} ms"
            )
