"""A setup as a record holds it."""

from typing import Annotated

import msgspec

from webapp.games.reading import read_as
from webapp.games.refusals import Malformed, excerpt
from webapp.games.thud_and_tile.field import HEIGHT, SOLID, SOLID_ROW, WIDTH, full_rows
from webapp.games.thud_and_tile.pieces import COLOURS, check_piece
from webapp.games.thud_and_tile.rules import ByColour, Setup

MAX_PIECES = 25_000
_CELLS = WIDTH * HEIGHT


class _Written(msgspec.Struct, rename="camel", omit_defaults=True):
    pieces: Annotated[tuple[str, ...], msgspec.Meta(max_length=MAX_PIECES)]
    erase_line: bool = False
    field: Annotated[tuple[str, ...], msgspec.Meta(max_length=HEIGHT)] = ()
    max_chain: ByColour = ByColour()
    chain_bonus: Annotated[int, msgspec.Meta(ge=0, le=1_000_000)] = 0


def read_setup(data: object) -> Setup:
    written = read_as(_Written, data)
    for piece in written.pieces:
        check_piece(piece)
    if not all(0 <= written.max_chain[colour] <= _CELLS for colour in COLOURS):
        raise Malformed("A MAX-CHAIN is from 0 to %(limit)s.", limit=_CELLS)
    _check_field(written.field)
    return Setup(written.pieces, written.erase_line, written.field, written.max_chain, written.chain_bonus)


def write_setup(setup: Setup, pieces: tuple[str, ...]) -> object:
    written = _Written(pieces, setup.erase_line, setup.field, setup.max_chain, setup.chain_bonus)
    return {"eraseLine": setup.erase_line, **msgspec.to_builtins(written)}


def _check_field(rows: tuple[str, ...]) -> None:
    for row in rows:
        if len(row) != WIDTH or row.strip(".cmy#"):
            raise Malformed("A row of the field is ten of . c m y #, not “%(row)s”.", row=excerpt(row))
    loose = rows[: len(rows) - rows.count(SOLID_ROW)]
    if any(SOLID in row for row in loose):
        raise Malformed("Solid blocks come only in whole rows at the bottom of the field.")
    if full_rows(rows):
        raise Malformed("The field may not start with a full row.")
