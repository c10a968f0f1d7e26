"""Packs a step for storing. A game has hundreds, so they are short: a row of the field takes five characters."""

from webapp.games.thud_and_tile.field import EMPTY, EMPTY_ROW, SOLID, SOLID_ROW, WIDTH, Field, resting
from webapp.games.thud_and_tile.rules import ByColour, Lock, State

_MARKS = EMPTY + "cmy"
_AS_BASE_4 = str.maketrans(_MARKS, "0123")
_FROM_HEX = str.maketrans({f"{pair:x}": _MARKS[pair // 4] + _MARKS[pair % 4] for pair in range(16)})
_PIECE = 5  # characters


def pack_state(state: State) -> str:
    counts = (*_counts(state.score), *_counts(state.max_chain), state.dealt, state.chain_bonus, state.rows)
    return " ".join([_pack_field(state.field), "".join(state.queue), *map(str, counts)])


def unpack_state(text: str) -> State:
    field, pieces, *digits = text.split(" ")
    queue = tuple(pieces[start : start + _PIECE] for start in range(0, len(pieces), _PIECE))
    *by_colour, dealt, chain_bonus, rows = map(int, digits)
    score, max_chain = ByColour(*by_colour[:3]), ByColour(*by_colour[3:])
    return State(_unpack_field(field), queue, dealt, score, max_chain, chain_bonus, rows)


def pack_lock(lock: Lock) -> str:
    if not lock.filled:
        return lock.raised
    return " ".join([lock.raised, _pack_field(lock.filled), *map(str, (*_counts(lock.earned), lock.erased))])


def unpack_lock(text: str) -> Lock:
    if " " not in text:
        return Lock(text)
    raised, field, *digits = text.split(" ")
    *earned, erased = map(int, digits)
    return Lock(raised, _unpack_field(field), ByColour(*earned), erased)


def _counts(by_colour: ByColour) -> tuple[int, int, int]:
    return by_colour.cyan, by_colour.magenta, by_colour.yellow


def _pack_field(field: Field) -> str:
    """Writes the rows from the highest block down. Two cells make a hexadecimal digit, and a Solid row is a #."""
    top = next((y for y, row in enumerate(field) if row != EMPTY_ROW), len(field))
    return "".join(SOLID if row == SOLID_ROW else f"{int(row.translate(_AS_BASE_4), 4):05x}" for row in field[top:])


def _unpack_field(text: str) -> Field:
    cells = text.replace(SOLID, SOLID_ROW).translate(_FROM_HEX)
    return resting(cells[start : start + WIDTH] for start in range(0, len(cells), WIDTH))
