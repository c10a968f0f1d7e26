"""Thud & Tile's steps that releases before 0.3 stored as JSON, packed like the rest

The packing is written out here, so that this revision stays the same when the game's own changes.
"""

import json
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

game = sa.table("game", sa.column("id", sa.BigInteger), sa.column("game_name"))
move = sa.table(
    "move", sa.column("game_id", sa.BigInteger), sa.column("ply", sa.BigInteger), sa.column("state"), sa.column("event")
)

_BATCH = 1000
_EMPTY_ROW, _SOLID_ROW = "." * 10, "#" * 10
_AS_BASE_4 = str.maketrans(".cmy", "0123")


def upgrade() -> None:
    connection = op.get_bind()
    is_thud_and_tile = sa.exists().where(game.c.id == move.c.game_id, game.c.game_name == "thud-and-tile")
    unpacked = sa.select(move).where(move.c.state.startswith("{"), is_thud_and_tile).order_by("game_id", "ply")
    key = sa.tuple_(move.c.game_id, move.c.ply)
    replace = move.update().where(move.c.game_id == sa.bindparam("of_game"), move.c.ply == sa.bindparam("at_ply"))

    last = (0, 0)
    while rows := connection.execute(unpacked.where(key > last).limit(_BATCH)).all():
        connection.execute(replace, [_packed(row) for row in rows])
        last = (rows[-1].game_id, rows[-1].ply)


def _packed(row: sa.Row[Any]) -> dict[str, object]:
    try:
        state = _pack_state(json.loads(row.state))
        event = _pack_lock(json.loads(row.event)) if row.ply else row.event
    except (KeyError, TypeError, ValueError):  # It is damaged, and `admin rebuild-states` can mend it afterwards.
        state, event = row.state, row.event
    return {"of_game": row.game_id, "at_ply": row.ply, "state": state, "event": event}


def _pack_state(state: dict[str, Any]) -> str:
    by_colour = (*_counts(state["score"]), *_counts(state["max_chain"]))
    counts = (*by_colour, state["dealt"], state["chain_bonus"], state["rows"])
    return " ".join([_pack_field(state["field"]), "".join(state["queue"]), *map(str, counts)])


def _pack_lock(lock: dict[str, Any]) -> str:
    raised: str = lock.get("raised", "")
    if not lock.get("filled"):
        return raised
    counts = (*_counts(lock.get("earned", {})), lock.get("erased", 0))
    return " ".join([raised, _pack_field(lock["filled"]), *map(str, counts)])


def _counts(by_colour: dict[str, int]) -> list[int]:
    return [by_colour.get(colour, 0) for colour in ("cyan", "magenta", "yellow")]


def _pack_field(field: list[str]) -> str:
    top = next((y for y, row in enumerate(field) if row != _EMPTY_ROW), len(field))
    return "".join("#" if row == _SOLID_ROW else f"{int(row.translate(_AS_BASE_4), 4):05x}" for row in field[top:])
