"""Gozigen's pages and states."""

from e2e.layout.measuring import Stop
from e2e.play import start


def tour(visit):
    page = visit()
    start(page, "gozigen", opponent="beginner")
    yield Stop("playing", page)
