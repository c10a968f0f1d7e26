"""Finds the browser. Run as a module, it fails unless one starts."""

import shutil

from playwright.sync_api import sync_playwright


def launch_options():
    # The headless shell has no browser window to draw, and so takes half the time to open a page.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
    # With none on PATH, Playwright uses its own.
    path = next(filter(None, map(shutil.which, names)), None)
    return {"executable_path": path, "args": ["--disable-background-networking", "--disable-quic"]}


if __name__ == "__main__":
    with sync_playwright() as playwright:
        playwright.chromium.launch(**launch_options()).close()
