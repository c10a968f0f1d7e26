"""A pupil who plays Thud & Tile at a steady pace, as far ahead of the site as `game.js` lets them."""

import asyncio
import time
from functools import lru_cache

from msgspec.structs import replace

from benchmarks.simulated.page import Page
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.field import EMPTY_ROW
from webapp.games.thud_and_tile.rules import IN_HAND, ByColour, Lock, Setup, State

# Pupils who open alike play alike, so that one choice of a move serves many. The others' scores differ.
OPENINGS = ("LLLH", "H", "RRRH", "CLLLLH")
_GOLDEN = 0.618034  # its multiples spread any number of pupils evenly over an interval


class Dropper:
    """Drops a piece every `interval` seconds. A pupil who is held up does not hurry afterwards."""

    def __init__(self, number: int, interval: float) -> None:
        self._opening, self._interval = OPENINGS[number % len(OPENINGS)], interval
        self._first_after = interval * (number * _GOLDEN % 1)

    async def __call__(self, page: Page) -> None:
        await page.until(lambda: page.status != "waiting")
        last = time.monotonic()
        due = last + self._first_after
        while page.status == "playing":
            await asyncio.sleep(due - time.monotonic())
            if not self._next_move(page):
                await page.until(lambda: page.status != "playing" or self._next_move(page))
                due = time.monotonic()
            if move := self._next_move(page):
                page.play(move, took=round((time.monotonic() - last) * 1000))
                last, due = time.monotonic(), due + self._interval

    def _next_move(self, page: Page) -> str | None:
        """Returns None while no piece is falling."""
        board, pending = page.board, page.pending_moves()
        # The last piece in hand is kept back as NEXT.
        if not (board and board.hand) or len(pending) >= IN_HAND - 1 or page.is_held_up():
            return None
        state = State(board.field, board.hand, IN_HAND, ByColour(), ByColour(*map(int, board.max_chain)), 0)
        for move in pending:
            state, lock = _play(state, move)
            if lock.filled:
                return None  # only the site knows what that leads to
        if state.field[-1] == EMPTY_ROW:
            return self._opening
        return _bots_move(replace(state, queue=state.queue[:2], chain_bonus=0))


@lru_cache(maxsize=10_000)
def _play(state: State, move: str) -> tuple[State, Lock]:
    return rules.play(Setup(), state, move)


@lru_cache(maxsize=10_000)
def _bots_move(state: State) -> str | None:
    """The bot does not look ahead here, which is several times quicker and lasts long enough."""
    return next((move for move, _after in play_on(Setup(), state, breadth=0)), None)
