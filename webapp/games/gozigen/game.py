"""Gozigen Gokigenz behind the game contract."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from random import Random

import msgspec
from msgspec.structs import replace

from webapp.games.contract import DRAW, Effort, Game, Opening, Outcome, Sight, Step
from webapp.games.gozigen import cpu
from webapp.games.gozigen.rules import SIDES, SIZES, Position, apply_move, parse_move
from webapp.games.gozigen.view import View, view_of
from webapp.games.reading import read_as, read_choice

_SIZE_NAMES = {"S": "small", "M": "medium", "L": "large"}


class Setup(msgspec.Struct, frozen=True):
    pass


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
    setup_type, state_type, event_type = Setup, Position, Moved

    def open(self, options: Mapping[str, str], rng: Random) -> Opening[Setup]:
        opponent = read_choice(options, "opponent", ("local", *cpu.LEVELS))
        first = read_choice(options, "first", ("me", "opponent", "random"))
        chosen = {"opponent": opponent, "first": first}
        if opponent == "local":
            return Opening(Setup(), chosen)
        if first == "random":
            first = rng.choice(("me", "opponent"))
        return Opening(Setup(), chosen, board=f"{opponent}/{first}", cpu={SIDES[first == "me"]: opponent})

    def adopt(self, setup: Setup, rng: Random) -> Opening[Setup]:
        return Opening(setup, {"opponent": "local"})

    def boards(self) -> Sequence[str]:
        return [f"{level}/{first}" for level in cpu.LEVELS for first in ("me", "opponent")]

    def sample(self) -> tuple[Setup, Sequence[str]]:
        return Setup(), ("L4", "M0", "S2", "L6", "M7", "S5")

    def start(self, setup: Setup) -> Position:
        return Position()

    def turn(self, state: Position) -> str:
        return SIDES[state.mover]

    def play(self, setup: Setup, state: Position, move: str, seen: Callable[[Position], int]) -> Step[Position, Moved]:
        parsed = parse_move(move)
        after = apply_move(state, parsed)
        source = parsed.source if isinstance(parsed.source, int) else None
        # Pieces never return to the reserve, so placing one cannot repeat a position.
        if source is not None and seen(after) >= 2:
            after = replace(after, drawn=True)
        size = SIZES[after.stacks[parsed.target][-1].size]
        return Step(move, after, Moved(self.turn(state), size, source, parsed.target))

    def reply(self, setup: Setup, state: Position, level: str, rng: Random) -> str:
        return str(cpu.choose(state, level, rng))

    def outcome(self, setup: Setup, state: Position) -> Outcome | None:
        if (winner := state.winner) is not None:
            return Outcome(SIDES[winner])
        return Outcome(DRAW) if state.drawn else None

    def hides(self, state: Position) -> bool:
        return any(len(stack) > 1 for stack in state.stacks)

    def view(self, setup: Setup, state: Position, sight: Sight) -> View:
        return view_of(state, sight)

    def score(self, setup: Setup, state: Position, effort: Effort) -> tuple[int, int]:
        # The winner's own moves, whoever made the last one.
        return (effort.plies + (state.winner == 0)) // 2, 0

    def read_setup(self, data: object) -> Setup:
        return read_as(Setup, data)

    def write_setup(self, setup: Setup, states: Sequence[Position]) -> object:
        return setup

    def report(self, setup: Setup, steps: Sequence[Step[Position, Moved]]) -> dict[str, object]:
        state = steps[-1].state
        outcome = self.outcome(setup, state)
        stacks = _named_stacks([step.event for step in steps if step.event])
        return {
            "currentPlayer": self.turn(state),
            "winner": outcome and outcome.winner,
            "turnCount": len(steps) - 1,
            "board": [stacks[row : row + 3] for row in (0, 3, 6)],
        }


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
