"""Searches that end only when a test lets them, so that no test of the line depends on the machine's speed."""

import time
from functools import partial
from pathlib import Path

from webapp.searches.line import Request
from webapp.searches.processes import Piece, pack


def gated(folder, name):
    """Notes its start, and ends once its gate or every gate is open. Paths are text, which always packs alike."""
    with Path(folder, "log").open("a") as log:
        print(name, file=log)
    while not (Path(folder, name).exists() or Path(folder, "every").exists()):
        time.sleep(0.01)
    return name


def gated_pieces(folder, name, number=1):
    return Piece([gated(folder, f"{name}.{number}")], partial(gated_pieces, folder, name, number + 1))


class Gates:
    def __init__(self, folder):
        self.folder = folder / "gates"
        self.folder.mkdir()
        (self.folder / "log").touch()

    def request(self, token, name, **options):
        search = gated_pieces if "pieces" in options else gated
        return Request(token, pack(partial(search, str(self.folder), name)), **options)

    def open(self, name="every"):
        (self.folder / name).touch()

    @property
    def started(self):
        return (self.folder / "log").read_text().split()

    def wait_for_start(self, name):
        while name not in self.started:
            time.sleep(0.01)
