"""Each match's kind in place of its policy, the position at which it stands, and no score of 0 on a leaderboard"""

import msgspec
import sqlalchemy as sa
from alembic import op

from webapp.games.registry import GAMES
from webapp.matches.match import position_hash

revision = "0016"
down_revision = "0015"

contest = sa.table("contest", sa.column("id"), sa.column("kind"))
move = sa.table("move", sa.column("game_id"), sa.column("ply"), sa.column("state"))
best = sa.table("best", sa.column("score", sa.BigInteger), sa.column("leaderboard", sa.Text))
game = sa.table(
    "game",
    *(sa.column(name, sa.BigInteger) for name in ("id", "ply", "contest_id", "position")),
    *(sa.column(name, sa.Text) for name in ("game_name", "kind", "status", "rival", "copy_of")),
    *(sa.column(name, sa.Text) for name in ("leaderboard", "unranked", "problem")),
    sa.column("online", sa.Boolean),
    sa.column("options", sa.JSON),
)

_BATCH = 1000


def upgrade() -> None:
    op.add_column("game", sa.Column("kind", sa.Text(), nullable=False, server_default="casual"))
    op.add_column("game", sa.Column("position", sa.BigInteger(), nullable=True))
    op.drop_column("game", "policy")
    op.execute(game.update().values(kind=_kind()))
    _note_positions()
    has_position = sa.column("position").is_not(None)
    op.create_index("ix_game_position", "game", ["position"], sqlite_where=has_position, postgresql_where=has_position)
    op.execute(best.delete().where(best.c.score == 0, best.c.leaderboard != "rating"))


def _kind() -> sa.Case[str]:
    def has_option(name: str) -> sa.ColumnElement[bool]:
        return sa.func.length(game.c.options[name].as_string()) > 0

    is_copy = game.c.copy_of.is_not(None)
    # The copy of an imported puzzle has no leaderboard, and must go on earning no progress.
    is_copy_of_import = is_copy & (game.c.game_name == "gozigen") & game.c.leaderboard.is_(None)
    return sa.case(
        (game.c.rival.is_not(None), "challenge"),
        (game.c.contest_id.is_not(None), sa.select(contest.c.kind).filter_by(id=game.c.contest_id).scalar_subquery()),
        (game.c.online & (game.c.options["opponent"].as_string() == "anyone"), "anyone"),
        (game.c.online, "friend"),
        (game.c.unranked == "imported", "imported"),
        (has_option("line"), "position"),
        ((has_option("lesson") | has_option("puzzle")) & ~is_copy_of_import, "lesson"),
        (is_copy, "copy"),
        else_="casual",
    )


def _note_positions() -> None:
    is_ranked = game.c.leaderboard.is_not(None) & game.c.unranked.is_(None)
    counts = is_ranked | game.c.kind.in_(["friend", "anyone", "race", "arena"])
    is_own_position = (game.c.ply > 0) | game.c.contest_id.is_not(None)
    query = sa.select(game.c.id, game.c.game_name, move.c.state).order_by(game.c.id).limit(_BATCH)
    query = query.where(move.c.game_id == game.c.id, move.c.ply == game.c.ply, game.c.game_name.in_(list(GAMES)))
    query = query.where(game.c.status == "playing", game.c.problem.is_(None), counts, is_own_position)

    connection, last_id = op.get_bind(), 0
    while rows := connection.execute(query.where(game.c.id > last_id)).all():
        for id, game_name, packed in rows:
            connection.execute(game.update().filter_by(id=id).values(position=_position(game_name, packed)))
        last_id = rows[-1].id


def _position(game_name: str, packed: str) -> int | None:
    rules = GAMES[game_name]
    try:
        return position_hash(rules.coach, rules.unpack_state(packed)) if rules.coach else None
    except (ValueError, msgspec.DecodeError):
        return None  # a damaged state must not stop the upgrade, and `rebuild-states` mends it
