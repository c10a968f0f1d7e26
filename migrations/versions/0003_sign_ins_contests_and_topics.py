"""Sign-ins, contests and topics"""

from datetime import UTC, date, datetime, time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ID = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
_DAY = 86_400_000
_AGAINST_A_PERSON = '{"undo":false,"hints":false,"open_moves":false,"delete":false}'


def upgrade() -> None:
    _add_sign_ins()
    _add_receipts()
    _rename_columns()
    _store_true_scores()
    _add_progress()
    _add_spoilers()
    _add_contests()
    _add_topics()
    _add_uptime()
    _reshape_games()


def _player_id(**options: Any) -> sa.Column[int]:
    return sa.Column("player_id", _ID, sa.ForeignKey("player.id", ondelete="CASCADE"), nullable=False, **options)


def _text(name: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.Text(), **{"nullable": False, **options})


def _number(name: str, **options: Any) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger(), **{"nullable": False, **options})


def _add_sign_ins() -> None:
    op.create_table(
        "password",
        _player_id(primary_key=True),
        _text("hash"),
        sa.Column("opens_first_cookies", sa.Boolean(), nullable=False),
    )
    op.execute("INSERT INTO password SELECT player_id, password_hash, TRUE FROM sign_in")
    op.drop_table("sign_in")
    op.create_table(
        "password_attempts",
        _player_id(primary_key=True),
        _text("browser", primary_key=True),
        _number("failures"),
        _number("locked_until"),
    )
    op.create_table(
        "sign_in",
        _text("id", primary_key=True),
        _player_id(index=True),
        _text("former_token", nullable=True),
        _number("made_at"),
        sa.Column("ended", sa.Boolean(), nullable=False),
    )


def _add_receipts() -> None:
    op.create_table(
        "receipt",
        _text("id", primary_key=True),
        _text("slug", nullable=True),
        _text("sign_in", nullable=True),
        _number("made_at", index=True),
        sqlite_with_rowid=False,
    )


def _rename_columns() -> None:
    for table, old, new in (
        ("game", "name", "game_name"),
        ("game", "board", "leaderboard"),
        ("game", "subject", "problem"),
        ("best", "name", "game_name"),
        ("best", "board", "leaderboard"),
        ("best", "score", "sort_key"),
        ("rating", "name", "game_name"),
    ):
        op.execute(f"ALTER TABLE {table} RENAME COLUMN {old} TO {new}")


def _store_true_scores() -> None:
    """Those of which more is better were stored negated."""
    op.execute("UPDATE game SET score = -score WHERE game_name = 'thud-and-tile'")
    op.add_column("best", _number("score", nullable=True))
    op.execute("""
        UPDATE best SET score = CASE WHEN game_name = 'thud-and-tile' OR leaderboard = 'rating'
            THEN -sort_key ELSE sort_key END
    """)
    with op.batch_alter_table("best") as best:
        best.alter_column("score", nullable=False)


def _add_progress() -> None:
    op.create_table(
        "progress",
        _player_id(primary_key=True),
        _text("game_name", primary_key=True),
        _text("leaderboard", primary_key=True),
        _number("score"),
    )
    op.execute("""
        INSERT INTO progress
        SELECT player_id, game_name, leaderboard,
            CASE WHEN game_name = 'thud-and-tile' THEN max(score) ELSE min(score) END
        FROM game JOIN seat ON seat.game_id = game.id
        WHERE player_id IS NOT NULL AND leaderboard IS NOT NULL AND score IS NOT NULL
        GROUP BY player_id, game_name, leaderboard
    """)


def _add_spoilers() -> None:
    op.create_table(
        "spoiler",
        _player_id(primary_key=True),
        _text("game_name", primary_key=True),
        _text("problem", primary_key=True),
        _number("seen_at"),
    )
    op.execute("INSERT INTO spoiler SELECT player_id, name, subject, made_at FROM mark WHERE kind = 'spoiler'")


def _add_contests() -> None:
    contest = op.create_table(
        "contest",
        sa.Column("id", _ID, primary_key=True),
        _text("kind"),
        _text("game_name"),
        _text("label"),
        _text("seed"),
        _number("opens_at"),
        _number("closes_at"),
        sa.UniqueConstraint("kind", "game_name", "label"),
    )
    op.create_table(
        "entrant",
        _player_id(primary_key=True),
        sa.Column("contest_id", _ID, sa.ForeignKey("contest.id", ondelete="CASCADE"), primary_key=True),
        _number("entered_at"),
        _number("completed_at", nullable=True),
    )
    for name, label, seed in (
        op.get_bind().execute(sa.text("SELECT name, CAST(day AS TEXT), seed FROM challenge")).all()
    ):
        opens_at = int(datetime.combine(date.fromisoformat(label), time(), UTC).timestamp() * 1000)
        window = {"opens_at": opens_at, "closes_at": opens_at + _DAY}
        op.execute(contest.insert().values(kind="daily", game_name=name, label=label, seed=seed, **window))
    op.execute("""
        INSERT INTO entrant
        SELECT player_id, contest.id, min(made_at), min(CASE WHEN mark.kind = 'completed' THEN made_at END)
        FROM mark JOIN contest ON contest.game_name = mark.name AND contest.label = mark.subject
        WHERE mark.kind IN ('attempt', 'completed')
        GROUP BY player_id, contest.id
    """)
    op.drop_table("mark")
    op.drop_table("challenge")
    _keep_past_dailies()


def _keep_past_dailies() -> None:
    """On a site that has been played on, the dailies up to today went by the date, and stay what they were."""
    setting = op.create_table("setting", _text("name", primary_key=True), _text("value"))
    latest = "SELECT max(at) FROM (SELECT created_at AS at FROM player UNION SELECT opens_at FROM contest) AS times"
    if (played_at := op.get_bind().scalar(sa.text(latest))) is not None:
        today = max(datetime.now(UTC), datetime.fromtimestamp(played_at / 1000, UTC)).date()
        op.execute(setting.insert().values(name="dailies_by_date_until", value=str(today)))


def _add_topics() -> None:
    op.create_table("topic", _text("name", primary_key=True), _number("version", index=True), sqlite_with_rowid=False)
    op.execute("INSERT INTO topic SELECT 'game/' || slug, pulse FROM game WHERE pulse IS NOT NULL")


def _add_uptime() -> None:
    """The site is taken to have stopped at its last change, so the upgrade costs no clock any time."""
    op.create_table(
        "uptime", _number("id", primary_key=True, autoincrement=False), _number("alive_at"), _number("downtime")
    )
    op.execute("INSERT INTO uptime SELECT 1, updated_at, 0 FROM game ORDER BY updated_at DESC LIMIT 1")


def _reshape_games() -> None:
    for column in (
        _text("policy", nullable=True),
        sa.Column("online", sa.Boolean()),
        _text("copy_of", nullable=True),
        sa.Column("contest_id", _ID),
    ):
        op.add_column("game", column)
    fill = sa.text("""
        UPDATE game SET
            online = pulse IS NOT NULL,
            policy = CASE WHEN pulse IS NULL THEN '{}' ELSE :against_a_person END,
            copy_of = (SELECT slug FROM game AS parent WHERE parent.id = game.parent_id AND game.pulse IS NULL),
            contest_id = (
                SELECT id FROM contest
                WHERE kind = 'daily' AND contest.game_name = game.game_name AND label = CAST(game.challenge AS TEXT)
            )
    """)
    op.execute(fill.bindparams(against_a_person=_AGAINST_A_PERSON))
    with op.batch_alter_table("game") as game:
        game.alter_column("policy", nullable=False)
        game.alter_column("online", nullable=False)
        game.create_foreign_key("fk_game_contest_id", "contest", ["contest_id"], ["id"])
        game.drop_index("ix_game_parent_id")
        game.drop_index("ix_game_pulse")
        for name in ("parent_id", "pulse", "challenge"):
            game.drop_column(name)
