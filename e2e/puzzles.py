"""Plays a pool's puzzles in a browser. It reads the server's database to know the right moves."""

from urllib.parse import urlsplit

import msgspec
from playwright.sync_api import expect

import webapp.assembly  # noqa: F401, since it registers the kinds of match
from e2e.play import drag_car, expect_board, pick_and_place, place, slide
from tests.samples import solution_of
from tests.training.puzzles import standing_on, wrong_gozigen_move
from webapp.games.gozigen import table
from webapp.games.gozigen.best_play import best_move
from webapp.games.registry import GAMES
from webapp.site import Site


class Puzzles:
    def __init__(self, page, database):
        self.page, self._site = page, Site(database, GAMES)

    def _standing(self):
        return standing_on(self._site, urlsplit(self.page.url).path)

    def wait_for_new(self, press):
        with self.page.expect_navigation(url="**/g/*"):
            press()
        expect_board(self.page, status="playing", ply=0)

    def all_but_the_last_move(self):
        """Returns a function that makes that move."""
        setup, state = self._standing()
        if hasattr(setup, "level"):
            *moves, last = solution_of(msgspec.to_builtins(setup.level.at(state)))
            for move in moves:
                slide(self.page, move)
            return lambda: drag_car(self.page, last)
        while table.value(state) > 1:
            place(self.page, str(best_move(state)))
            _setup, state = self._standing()
        return lambda: pick_and_place(self.page, str(best_move(state)))

    def solve(self):
        self.all_but_the_last_move()()

    def miss(self):
        """Gives a Rush Hour puzzle up, and makes a wrong move in Gozigen."""
        setup, state = self._standing()
        if hasattr(setup, "level"):
            self.page.locator("#resign").click()
            self.page.get_by_role("button", name="Yes, give up").click()
        else:
            pick_and_place(self.page, wrong_gozigen_move(state))
        expect(self.page.locator("#why")).to_be_visible()
