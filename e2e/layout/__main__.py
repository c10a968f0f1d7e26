"""Lists a tour's faults, and makes contact sheets of its stops: `python -m e2e.layout gozigen --sheets FOLDER`."""

import base64
import html
import re
import tempfile
from collections import defaultdict
from itertools import count
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from e2e.chromium import launch_options
from e2e.layout.measuring import faults_of, on_each_screen
from e2e.layout.tours import LANGUAGES, TOURS, in_language
from e2e.play import DEVICES
from tests.server import Server

SHEET = {"width": 1720, "height": 200}
SHOTS_ON_A_SHEET = 12


@click.command()
@click.argument("tour", type=click.Choice(list(TOURS)))
@click.option("--language", default="en", type=click.Choice(LANGUAGES))
@click.option("--stops", default="", help="A pattern for the names of the stops to look at.")
@click.option("--screens", default="", help="A pattern for the sizes to look at, such as 320|802.")
@click.option("--sheets", type=click.Path(path_type=Path), help="The folder for contact sheets.")
def main(tour, language, stops, screens, sheets):
    shots = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), ASOBIBA_RATE_LIMITS="off") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(**launch_options())

        def visit(**options):
            return browser.new_page(**{"base_url": server.url, **DEVICES["desktop"], **options})

        for stop in TOURS[tour](in_language(visit, language)):
            wanted = [screen for screen in stop.screens if re.search(screens, str(screen))]
            if not (wanted and re.search(stops, stop.name)):
                continue
            found = defaultdict(list)
            for screen in on_each_screen(stop, wanted):
                for fault in faults_of(stop.page, stop.keep_clear):
                    found[fault].append(str(screen))
                if sheets:
                    shots.append((f"{stop.name} {screen}", screen, stop.page.screenshot(type="jpeg")))
            for fault, sizes in found.items():
                click.echo(f"{stop.name} [{' '.join(sizes)}] {fault}")
        for number, start in zip(count(1), range(0, len(shots), SHOTS_ON_A_SHEET)):
            path = sheets / f"{tour}-{language}-{number}.png"
            make_sheet(browser.new_page(viewport=SHEET), shots[start : start + SHOTS_ON_A_SHEET], path)
            click.echo(path)


def make_sheet(page, shots, path):
    figures = (
        f"<figure style='margin: 4px'>{html.escape(caption)}<br><img width={min(screen.width * 0.8, 640)} "
        f"src='data:image/jpeg;base64,{base64.b64encode(picture).decode()}'></figure>"
        for caption, screen, picture in shots
    )
    page.set_content(f"<body style='display: flex; flex-wrap: wrap; background: #aaa'>{''.join(figures)}")
    page.screenshot(path=path, full_page=True)


if __name__ == "__main__":
    main()
