"""Puzzles: Player 1 is to move and win in so many moves, and only one first move does it."""

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random

from webapp.games.gozigen import cpu, table
from webapp.games.gozigen.best_play import best_move
from webapp.games.gozigen.index import index_of
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.reasons import Why, merits
from webapp.games.gozigen.rules import Position, apply_move

FILE = Path(__file__).with_name("puzzles.txt")
GRADES = (2, 3, 4, 5)  # moves to the win
EACH_GRADE = 60
DAILY_PUZZLES = 730
THEMES = (Why.TWO_THREATS, Why.THREATENS, Why.BLOCKS, Why.COVERS, Why.PINS, Why.PREPARES)
MISSED = "missed"
SETS = (MISSED, *THEMES)  # that a player can go through


@dataclass(frozen=True)
class Puzzle:
    id: str
    moves: int
    themes: tuple[Why, ...]
    opening: tuple[str, ...]  # the moves that lead to it

    @property
    def number(self) -> int:
        return int(self.id.partition("-")[2])

    @property
    def next(self) -> "Puzzle | None":
        return puzzles().get(f"puzzle-{self.number + 1:03}") if self.id in puzzles() else None

    @property
    def tried_mark(self) -> str:
        """A player's progress has this once they have missed the puzzle, and its id once they have solved it."""
        return f"tried/{self.id}"

    def is_missed(self, progress: Container[str]) -> bool:
        return self.tried_mark in progress and self.id not in progress

    def __str__(self) -> str:
        return " ".join((self.id, str(self.moves), ",".join(self.themes), *self.opening))


@cache
def all_puzzles() -> Mapping[str, Puzzle]:
    return read(FILE)


def read(file: Path) -> dict[str, Puzzle]:
    lines = map(str.split, file.read_text("ascii").splitlines())
    return {
        id: Puzzle(id, int(moves), tuple(map(Why, themes.split(","))), tuple(opening))
        for id, moves, themes, *opening in lines
    }


@cache
def puzzles() -> Mapping[str, Puzzle]:
    """Returns the puzzles that a player can pick, which leaves out the dailies."""
    return {id: puzzle for id, puzzle in all_puzzles().items() if id.startswith("puzzle")}


@cache
def daily_puzzles() -> Sequence[Puzzle]:
    return [puzzle for id, puzzle in all_puzzles().items() if id.startswith("daily")]


def puzzle_ids(typed: str) -> list[str]:
    """Reads a list of puzzles' numbers or ids, and gives each id once. It does not check that there is such a one."""
    words = re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", typed).lower())
    numbers = (word.removeprefix("puzzle-") or word for word in words)
    return list(dict.fromkeys(f"puzzle-{each:0>3}" if each.isdecimal() else each for each in numbers))


def puzzles_among(among: str | None, progress: Container[str]) -> list[Puzzle]:
    """`among` is one of SETS, or None for all puzzles."""
    if among == MISSED:
        return [puzzle for puzzle in puzzles().values() if puzzle.is_missed(progress)]
    return [puzzle for puzzle in puzzles().values() if among is None or among in puzzle.themes]


def next_unsolved(among: str | None, progress: Container[str], after: int = 0) -> Puzzle | None:
    """The search goes round from the last puzzle to the first."""
    unsolved = [puzzle for puzzle in puzzles_among(among, progress) if puzzle.id not in progress]
    return min(unsolved, key=lambda puzzle: (puzzle.number <= after, puzzle.number), default=None)


def generate(seed: int) -> Iterator[Puzzle]:
    """Takes puzzles from games between the CPU's lower levels, so that the positions look like real ones."""
    rng = Random(seed)
    seen: set[int] = set()
    graded = [moves for moves in GRADES for _ in range(EACH_GRADE)]
    daily = [rng.choice((3, 3, 4)) for _ in range(DAILY_PUZZLES)]
    for series, lengths in (("puzzle", graded), ("daily", daily)):
        for number, moves in enumerate(lengths, 1):
            while not (opening := _play_for(moves, rng, seen)):
                pass
            yield Puzzle(f"{series}-{number:03}", moves, themes_of(position_after(opening)), opening)


def themes_of(position: Position) -> tuple[Why, ...]:
    """A puzzle's themes are the reasons for its first move."""
    found = (reason.why for reason in merits(position, best_move(position)))
    return tuple(why if why in THEMES else Why.PREPARES for why in found)


def _play_for(moves: int, rng: Random, seen: set[int]) -> tuple[str, ...] | None:
    position, plies = Position(), 2 * moves - 1
    opening: list[str] = []
    while position.winner is None and len(opening) <= 16:
        fits = position.mover == 0 and table.value(position) == plies and index_of(position) not in seen
        if fits and list(table.scores(position).values()).count(plies) == 1:
            seen.add(index_of(position))
            return tuple(opening)
        move = cpu.choose(position, rng.choice(("beginner", "intermediate", "intermediate", "advanced")), rng)
        position = apply_move(position, move)
        opening.append(str(move))
    return None
