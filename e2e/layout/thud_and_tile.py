"""Thud & Tile's pages and states."""

from e2e.falling import begin
from e2e.layout.measuring import Stop


def tour(visit):
    page = visit()
    begin(page, mode="step")
    yield Stop("playing", page)
