"""Someone outside the school, whose moves show how quick the site is."""

import asyncio
from statistics import median
from typing import Self

from benchmarks.harness import BACK_AND_FORTH, LEVEL
from benchmarks.simulated.browser import Browser
from benchmarks.simulated.outbox import Move


class Bystander:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser

    @classmethod
    async def arriving(cls, browser: Browser) -> Self:
        await browser.read("/import")  # for a form's token
        await browser.open(await browser.submit("/rush-hour/new", level=LEVEL))
        bystander = cls(browser)
        await bystander.moves(50)  # which warms the site up
        return bystander

    async def moves(self, count: int, pause: float = 0) -> list[Move]:
        page, moves = self.browser.page, []
        for _ in range(count):
            moves.append(page.play(BACK_AND_FORTH[page.board.revision % 2]))
            await page.until(lambda: not page.pending_moves())
            assert moves[-1].is_saved, "the bystander's move was refused"
            await asyncio.sleep(pause)
        return moves

    async def moves_time(self) -> float:
        """Call this while the site is quiet."""
        return median_time(await self.moves(200))


def median_time(moves: list[Move]) -> float:
    return median(move.seconds for move in moves)
