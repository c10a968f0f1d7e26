"""The puzzles for training and runs. None has the position of a listed puzzle or of a daily, or of another of them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from random import Random

from webapp.games.gozigen import cpu, puzzles, table
from webapp.games.gozigen.best_play import covers_opponent
from webapp.games.gozigen.index import index_of
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.puzzles import Puzzle
from webapp.games.gozigen.reasons import Why
from webapp.games.gozigen.rules import Move, Position, apply_move
from webapp.games.parts import PoolPuzzle

FILE = Path(__file__).with_name("pool.txt")
COUNTS = {1: 700, 2: 700, 3: 400, 4: 150, 5: 50}  # by the moves to the win
_LONGEST_OPENING = 14


@cache
def pool() -> Mapping[str, Puzzle]:
    return puzzles.read(FILE)


@cache
def puzzles_in_brief() -> Mapping[str, PoolPuzzle]:
    return {id: PoolPuzzle(id, puzzle.moves, puzzle.themes) for id, puzzle in pool().items()}


def any_puzzle(id: str | None) -> Puzzle | None:
    """Finds a listed puzzle, a daily or one of the pool."""
    return (puzzles.all_puzzles().get(id) or pool().get(id)) if id else None


def generate(seed: int) -> Iterator[Puzzle]:
    """Takes puzzles from games between the CPU's lower levels. Only a win in one may have several right moves."""
    rng, made = Random(seed), Counter[int]()
    seen = {index_of(position_after(puzzle.opening)) for puzzle in puzzles.all_puzzles().values()}
    while made != COUNTS:
        for position, opening in _positions_of_a_game(rng):
            plies = table.value(position)
            moves = (plies + 1) // 2
            if plies <= 0 or made[moves] >= COUNTS.get(moves, 0) or index_of(position) in seen:
                continue
            seen.add(index_of(position))
            right = [move for move, score in table.scores(position).items() if score == plies]
            if moves == 1 or len(right) == 1:
                made[moves] += 1
                themes = _themes_of_a_win(position, right) if moves == 1 else puzzles.themes_of(position)
                yield Puzzle(f"train-{made.total():04}", moves, themes, opening)
                break  # so that no two come from one game


def _positions_of_a_game(rng: Random) -> Iterator[tuple[Position, tuple[str, ...]]]:
    position, opening = Position(), list[str]()
    while position.winner is None and len(opening) <= _LONGEST_OPENING:
        if position.mover == 0:
            yield position, tuple(opening)
        move = cpu.choose(position, rng.choice(("beginner", "intermediate", "intermediate")), rng)
        position = apply_move(position, move)
        opening.append(str(move))


def _themes_of_a_win(position: Position, right: list[Move]) -> tuple[Why, ...]:
    must_cover = all(covers_opponent(position, move) for move in right)
    return (Why.WINS_NOW, Why.COVERS) if must_cover else (Why.WINS_NOW,)
