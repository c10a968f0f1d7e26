"""Choosing a move. Each placement is judged by itself, and the best few again with NEXT on top."""

from collections.abc import Iterator

from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.judgement import Measures, worth
from webapp.games.thud_and_tile.bot.placements import placements_of, straight_drops
from webapp.games.thud_and_tile.bot.stack import Stack
from webapp.games.thud_and_tile.bot.weights import WEIGHTS
from webapp.games.thud_and_tile.rules import Setup, State
from webapp.games.thud_and_tile.steering import Falling, steer

BREADTH = 12  # placements that are tried with NEXT
_GAME_OVER = -10_000  # added to the worth of a stack that has no room for NEXT


class Search:
    """Judges the moves of one state. With a `breadth` of 0 it ignores NEXT, which is enough for tuning."""

    def __init__(self, state: State, erase_line: bool, weights: Measures | None = None, breadth: int = BREADTH) -> None:
        spawned = state.falling
        assert spawned, "the game is over"
        self._state, self._spawned = state, spawned
        self._next = state.queue[1] if len(state.queue) > 1 else None
        self._stack = Stack.of(state, erase_line)
        self._weights, self._breadth = weights or WEIGHTS[erase_line], breadth
        self._usual_max_chain = max(4, state.max_chain.total / 3)
        self._worths_with_next: dict[Falling, float] = {}  # a review often asks again about one of the likeliest

    def best(self, draft: str = "") -> tuple[str, float]:
        """Returns the best move that begins with the inputs in `draft`, and its worth."""
        moves = placements_of(self._state, draft)
        stacks = {rest: self._after(rest) for rest in moves}
        worths = {rest: self._worth(stack) for rest, stack in stacks.items()}
        if self._breadth:
            likeliest = sorted(worths, key=lambda rest: -worths[rest])[: self._breadth]
            worths = self._worths_with_next = {rest: self._worth_with_next(stacks[rest]) for rest in likeliest}
        best = max(worths, key=lambda rest: worths[rest])
        return moves[best], worths[best]

    def worth_of(self, move: str) -> float:
        rest = steer(self._state.field, self._spawned, move)
        if rest in self._worths_with_next:
            return self._worths_with_next[rest]
        return self._worth_with_next(self._after(rest))

    def _after(self, rest: Falling) -> Stack:
        return self._stack.after(self._stack.blocks_of(rest))

    def _worth(self, stack: Stack) -> float:
        judged = worth(stack, self._weights, self._usual_max_chain)
        return judged if self._next else stack.earned + judged / 1000  # after the last piece, only points count

    def _worth_with_next(self, stack: Stack) -> float:
        if not self._next:
            return self._worth(stack)
        weights, usual = self._weights, self._usual_max_chain
        worths = [worth(stack.after(blocks), weights, usual) for blocks in straight_drops(stack, self._next)]
        return max(worths) if worths else _GAME_OVER + self._worth(stack)


def play_on(
    setup: Setup, state: State, weights: Measures | None = None, breadth: int = BREADTH
) -> Iterator[tuple[str, State]]:
    """Yields each of the bot's moves and what it leads to, until the game is over."""
    while state.falling:
        move, _worth = Search(state, setup.erase_line, weights, breadth).best()
        state, _lock = rules.play(setup, state, move)
        yield move, state
