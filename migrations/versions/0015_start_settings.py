"""What each player last chose on a game's start page, which earlier releases guessed from their recent games"""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

player = sa.table("player", sa.column("id", sa.BigInteger), sa.column("preferences", sa.JSON))
seat = sa.table("seat", sa.column("game_id"), sa.column("player_id", sa.BigInteger))
game = sa.table(
    "game",
    sa.column("options", sa.JSON),
    *map(sa.column, ("id", "game_name", "contest_id", "rival", "copy_of", "unranked")),
)

_BATCH = 500  # players
_SETTINGS = {"thud-and-tile": {"mode", "erase_line"}, "gozigen": {"opponent", "first", "clock", "show_covered"}}
_WAS_CHOSEN_ON_THE_START_PAGE = sa.and_(
    game.c.contest_id.is_(None),
    game.c.rival.is_(None),
    game.c.copy_of.is_(None),
    sa.func.coalesce(game.c.unranked, "").not_in(["practice", "challenge", "imported"]),
    sa.func.coalesce(game.c.options["opponent"].as_string(), "") != "anyone",
)


def upgrade() -> None:
    connection = op.get_bind()
    players = sa.select(player).order_by("id").limit(_BATCH)
    save = player.update().where(player.c.id == sa.bindparam("player_id"))
    last_id = 0
    while batch := connection.execute(players.where(player.c.id > last_id)).all():
        last_id = batch[-1].id
        found = _last_settings(batch[0].id, last_id)
        changes = [{"player_id": id, "preferences": saved | found[id]} for id, saved in batch if id in found]
        if changes:
            connection.execute(save, changes)


def _last_settings(first_id: int, last_id: int) -> dict[int, dict[str, object]]:
    """Returns the preferences to add for each player in a range of ids."""
    latest = (
        sa.select(seat.c.player_id, sa.func.max(game.c.id).label("game_id"))
        .where(seat.c.player_id.between(first_id, last_id), seat.c.game_id == game.c.id)
        .where(game.c.game_name.in_(_SETTINGS), _WAS_CHOSEN_ON_THE_START_PAGE)
        .group_by(seat.c.player_id, game.c.game_name)
        .subquery()
    )
    query = sa.select(latest.c.player_id, game.c.game_name, game.c.options).where(game.c.id == latest.c.game_id)
    found: dict[int, dict[str, object]] = {}
    for player_id, game_name, options in op.get_bind().execute(query):
        settings = {name: value for name, value in options.items() if name in _SETTINGS[game_name]}
        found.setdefault(player_id, {})[f"{game_name}/start"] = settings
    return found
