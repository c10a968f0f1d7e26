"""Locking a piece: chains, scoring, Solid rows and EraseLine."""

import re

import msgspec
from msgspec.structs import replace

from webapp.games.refusals import Malformed, excerpt
from webapp.games.thud_and_tile.field import SOLID_ROW, Field, chains, full_rows, painted, resting
from webapp.games.thud_and_tile.pieces import COLOURS, bag
from webapp.games.thud_and_tile.steering import Falling, spawn, steer

IN_HAND = 4  # the falling piece, NEXT, and two more that let a browser play on while a reply is on its way

_NOTATION = re.compile("[LRCAD]*H")


class ByColour(msgspec.Struct, frozen=True):
    cyan: int = 0
    magenta: int = 0
    yellow: int = 0

    def __getitem__(self, letter: str) -> int:
        value: int = getattr(self, COLOURS[letter])
        return value

    @property
    def total(self) -> int:
        return self.cyan + self.magenta + self.yellow


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    pieces: tuple[str, ...] = ()
    erase_line: bool = False
    field: tuple[str, ...] = ()  # the bottom rows
    max_chain: ByColour = ByColour()
    chain_bonus: int = 0
    seed: str | None = None  # deals bags once `pieces` has run out; private
    lesson: int = 0  # of the tutorial


class State(msgspec.Struct, frozen=True):
    field: Field
    queue: tuple[str, ...]  # the falling piece first
    dealt: int
    score: ByColour
    max_chain: ByColour
    chain_bonus: int
    rows: int = 0  # filled so far

    @property
    def played(self) -> int:
        return self.dealt - len(self.queue)

    @property
    def falling(self) -> Falling | None:
        """This is the piece where it spawns, or None when the game is over."""
        return spawn(self.field, self.queue[0]) if self.queue else None


class Lock(msgspec.Struct, frozen=True, omit_defaults=True):
    """A lock records what one piece did as it came to rest."""

    raised: str = ""  # the colours whose MAX-CHAIN rose
    filled: Field = ()  # the field as the piece locked, if that filled a row
    earned: ByColour = ByColour()
    erased: int = 0

    @property
    def rows(self) -> tuple[int, ...]:
        return full_rows(self.filled)


def start(setup: Setup) -> State:
    return _dealt(setup, State(resting(setup.field), (), 0, ByColour(), setup.max_chain, setup.chain_bonus))


def play(setup: Setup, state: State, inputs: str) -> tuple[State, Lock]:
    if not _NOTATION.fullmatch(inputs):
        raise Malformed("“%(move)s” is not a move. Write inputs from L, R, C, A and D, then H.", move=excerpt(inputs))
    falling = state.falling
    assert falling, "the game is over"
    field = painted(state.field, steer(state.field, falling, inputs).blocks)
    state, lock = _settle(replace(state, field=field, queue=state.queue[1:]), setup.erase_line)
    return _dealt(setup, state), lock


def _settle(state: State, erase_line: bool) -> tuple[State, Lock]:
    field, numbers = state.field, chains(state.field)
    longest = {colour: state.max_chain[colour] for colour in COLOURS}
    for (x, y), number in numbers.items():
        if number >= 2 and number > longest[field[y][x]]:
            longest[field[y][x]] = number
    raised = "".join(colour for colour in COLOURS if longest[colour] > state.max_chain[colour])
    max_chain = ByColour(*longest.values())
    state = replace(state, max_chain=max_chain, chain_bonus=state.chain_bonus + max_chain.total - state.max_chain.total)
    if not (rows := full_rows(field)):
        return state, Lock(raised)

    earned = dict.fromkeys(COLOURS, 0)
    for y in rows:
        for x, colour in enumerate(field[y]):
            earned[colour] += numbers[x, y] * longest[colour] * 10
    solid = field.count(SOLID_ROW) + len(rows)
    erased = min(state.chain_bonus, solid) if erase_line else 0
    state = replace(
        state,
        field=resting(field[: rows[0]] + (SOLID_ROW,) * (solid - erased)),
        score=ByColour(*(state.score[colour] + earned[colour] for colour in COLOURS)),
        chain_bonus=state.chain_bonus - erased,
        rows=state.rows + len(rows),
    )
    return state, Lock(raised, field, ByColour(*earned.values()), erased)


def _dealt(setup: Setup, state: State) -> State:
    listed = setup.pieces[state.dealt : state.dealt + max(0, IN_HAND - len(state.queue))]
    queue, dealt = state.queue + listed, state.dealt + len(listed)
    if len(queue) < IN_HAND and setup.seed is not None:
        fresh = bag(setup.seed, dealt)
        queue, dealt = queue + fresh, dealt + len(fresh)
    return replace(state, queue=queue, dealt=dealt)
