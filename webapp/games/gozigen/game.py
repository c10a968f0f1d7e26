"""Gozigen Gokigenz behind the game contract."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from itertools import product
from random import Random
from typing import Annotated

import msgspec
from msgspec.structs import replace

from webapp.games.contract import (
    DRAW,
    RATING_BOARD,
    Effort,
    Game,
    Hint,
    Opening,
    Outcome,
    Pick,
    Review,
    Sight,
    Step,
    Unranked,
)
from webapp.games.gozigen import coach, cpu, puzzles, table
from webapp.games.gozigen.index import index_of
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.puzzles import Puzzle
from webapp.games.gozigen.rules import SIDES, SIZES, Position, apply_move, parse_move
from webapp.games.gozigen.view import View, view_of
from webapp.games.reading import read_as, read_choice, read_switch
from webapp.games.records import play_through
from webapp.games.refusals import Malformed, excerpt

_SIZE_NAMES = {"S": "small", "M": "medium", "L": "large"}


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    opening: Annotated[tuple[str, ...], msgspec.Meta(max_length=200)] = ()  # the moves before the start
    puzzle: str | None = None  # its id; Player 1 loses by any move that is not a quickest win


class Moved(msgspec.Struct, frozen=True):
    """Only what both players saw happen."""

    side: str
    size: str
    source: int | None  # None for the reserve
    target: int


class Gozigen(Game[Setup, Position, Moved]):
    name = "gozigen"
    title = "Gozigen Gokigenz"
    sides = SIDES
    daily = coached = True
    setup_type, state_type, event_type = Setup, Position, Moved

    def open(self, options: Mapping[str, str], rng: Random) -> Opening[Setup]:
        if id := options.get("puzzle"):
            if id not in puzzles.puzzles():
                raise Malformed("There is no puzzle called “%(id)s”.", id=excerpt(id))
            return _posed(puzzles.puzzles()[id], board=id, unranked=Unranked.PRACTICE)
        opponent = read_choice(options, "opponent", ("local", *cpu.LEVELS, "friend"))
        first = read_choice(options, "first", ("me", "opponent", "random"))
        shown = read_switch(options, "show_covered")
        chosen = {"opponent": opponent, "first": first, "show_covered": "on" if shown else "off"}
        if opponent == "local":
            return Opening(Setup(), chosen, revealed=shown)
        if first == "random":
            first = rng.choice(("me", "opponent"))
        if opponent == "friend":
            return Opening(Setup(), chosen, board=RATING_BOARD, invited=SIDES[first == "me"])
        board = f"{opponent}/{first}"
        return Opening(
            Setup(),
            chosen,
            board=board if board in self.boards() else None,
            unranked=Unranked.REVEALED if shown else None,
            cpu={SIDES[first == "me"]: opponent},
            revealed=shown,
        )

    def challenge(self, pick: Pick, rng: Random) -> Opening[Setup]:
        return _posed(pick(puzzles.daily_puzzles()))

    def adopt(self, setup: Setup, rng: Random) -> Opening[Setup]:
        return Opening(setup, {"opponent": "local"})

    def boards(self) -> Sequence[str]:
        pairs = product(cpu.LEVELS, ("me", "opponent"))
        winnable = ("/".join(pair) for pair in pairs if pair != ("pro", "opponent"))
        return [*winnable, RATING_BOARD]

    def sample(self) -> tuple[Setup, Sequence[str]]:
        return Setup(), ("L4", "M0", "S2", "L6", "M7", "S5")

    def start(self, setup: Setup) -> Position:
        return position_after(setup.opening)

    def turn(self, state: Position) -> str:
        return SIDES[state.mover]

    def play(self, setup: Setup, state: Position, move: str, seen: Callable[[Position], int]) -> Step[Position, Moved]:
        parsed = parse_move(move)
        after = apply_move(state, parsed)
        source = parsed.source if isinstance(parsed.source, int) else None
        # Pieces never return to the reserve, so placing one cannot repeat a position.
        if source is not None and seen(after) >= 2:
            after = replace(after, drawn=True)
        elif setup.puzzle and state.mover == 0 and table.score(after) != table.value(state):
            after = replace(after, missed=True)
        size = SIZES[after.stacks[parsed.target][-1].size]
        return Step(move, after, Moved(self.turn(state), size, source, parsed.target))

    def reply(self, setup: Setup, state: Position, level: str, rng: Random) -> str:
        return str(cpu.choose(state, level, rng))

    def outcome(self, setup: Setup, state: Position) -> Outcome | None:
        if (winner := state.winner) is not None:
            return Outcome(SIDES[winner])
        if state.missed:
            return Outcome("P2")
        return Outcome(DRAW) if state.drawn else None

    def hides(self, state: Position) -> bool:
        return any(len(stack) > 1 for stack in state.stacks)

    def position_key(self, state: Position) -> int:
        return index_of(state)  # the same for a board that is turned or mirrored

    def view(self, setup: Setup, state: Position, sight: Sight) -> View:
        return view_of(state, sight, puzzles.all_puzzles().get(setup.puzzle) if setup.puzzle else None)

    def score(self, setup: Setup, state: Position, effort: Effort) -> tuple[int, int]:
        # The winner's own moves, whoever made the last one.
        return (effort.plies + (state.winner == 0)) // 2, effort.since_start if setup.puzzle else 0

    def hint(self, setup: Setup, state: Position) -> Hint:
        return coach.hint(state)

    def review(self, setup: Setup, steps: Sequence[Step[Position, Moved]]) -> Review:
        return coach.review([step.state for step in steps], [step.move for step in steps[1:]])

    def read_setup(self, data: object) -> Setup:
        setup = read_as(Setup, data)
        play_through(self, Setup(), setup.opening)
        return setup

    def write_setup(self, setup: Setup, states: Sequence[Position]) -> object:
        return setup

    def report(self, setup: Setup, steps: Sequence[Step[Position, Moved]]) -> dict[str, object]:
        state = steps[-1].state
        outcome = self.outcome(setup, state)
        before = play_through(self, Setup(), setup.opening)
        stacks = _named_stacks([step.event for step in (*before, *steps) if step.event])
        return {
            "currentPlayer": self.turn(state),
            "winner": outcome and outcome.winner,
            "turnCount": len(steps) - 1,
            "board": [stacks[row : row + 3] for row in (0, 3, 6)],
        }

    def puzzles_solved(self, bests: Mapping[str, int]) -> int:
        return len(bests.keys() & puzzles.puzzles().keys())


def _posed(puzzle: Puzzle, board: str | None = None, unranked: Unranked | None = None) -> Opening[Setup]:
    setup = Setup(puzzle.opening, puzzle.id)
    return Opening(setup, {"puzzle": puzzle.id}, board, unranked, cpu={"P2": "pro"}, revealed=True)


def _named_stacks(events: Sequence[Moved]) -> list[list[dict[str, object]]]:
    """The specification's piece objects. The rules treat twins alike, so their ids come from the moves."""
    stacks: list[list[dict[str, object]]] = [[] for _ in range(9)]
    placed: Counter[str] = Counter()
    for moved in events:
        if moved.source is None:
            size = _SIZE_NAMES[moved.size]
            kind = f"{moved.side.lower()}-{size}"
            placed[kind] += 1
            piece: dict[str, object] = {"id": f"{kind}-{placed[kind]}", "owner": moved.side, "size": size}
        else:
            piece = stacks[moved.source].pop()
        stacks[moved.target].append(piece | {"location": {"row": moved.target // 3, "col": moved.target % 3}})
    return stacks
