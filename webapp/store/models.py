"""The tables. A change here needs a migration."""

import secrets
from datetime import date
from enum import StrEnum
from typing import Any, ClassVar

from sqlalchemy import (
    JSON,
    BigInteger,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Text,
    UniqueConstraint,
    column,
    false,
    true,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


class Status(StrEnum):
    WAITING = "waiting"  # for a friend to join, or for a race to start
    PLAYING = "playing"
    OVER = "over"


class Phase(StrEnum):
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    PLAYING_OUT = "playing-out"  # after an arena's bell, until its last match ends
    STOPPING = "stopping"  # no move counts any more, and the matches are being ended
    OVER = "over"
    DISCARDED = "discarded"  # over, and counted nowhere


class Activity(StrEnum):
    HERE = "here"
    AWAY = "away"
    STUCK = "stuck"  # with a game open in a round, and no move for a minute


class LevelState(StrEnum):
    LISTED = "listed"
    WITHDRAWN = "withdrawn"  # by its maker
    REMOVED = "removed"  # by the site's owner


class ActKind(StrEnum):
    GRANT = "grant"
    REVOKE = "revoke"
    RENAME = "rename-player"
    HIDE = "hide-player"
    SHOW = "show-player"
    RESET_PASSWORD = "reset-password"
    REMOVE_PLAYER = "remove-player"
    REMOVE_RESULT = "remove-result"
    REMOVE_LEVEL = "remove-level"
    REMOVE_ROOM = "remove-room"
    TITLE = "title"
    TIME_ZONE = "time-zone"
    GENERATED_NAMES = "names generated"
    CHOSEN_NAMES = "names chosen"
    PLAY_ANYONE_ON = "play-anyone on"
    PLAY_ANYONE_OFF = "play-anyone off"
    BACKUP = "backup"
    PRUNE = "prune"
    REBUILD_STATES = "rebuild-states"


# SQLite numbers rows by itself only in a column of type INTEGER, which has 64 bits there.
_Serial = BigInteger().with_variant(Integer, "sqlite")

_HAS_POSITION = column("position").is_not(None)
_IS_ONLINE = column("online") == true()


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar = {int: BigInteger, float: Double, str: Text, dict[str, Any]: JSON}


class Player(Base):
    """A guest, whose cookie holds the token, or an account or a pupil, which a sign-in leads to."""

    __tablename__ = "player"

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    token: Mapped[str] = mapped_column(unique=True)
    slug: Mapped[str] = mapped_column(index=True, unique=True, default=lambda: secrets.token_hex(6))  # of their page
    name: Mapped[str]
    named: Mapped[bool] = mapped_column(default=False)  # chose the name, and need not be invited to
    generated_name: Mapped[str] = mapped_column(index=True)  # made up at the start, and never changed
    face: Mapped[str | None]  # once they have chosen one
    browser: Mapped[str | None] = mapped_column(index=True)  # whose list a guest is on
    hidden: Mapped[bool] = mapped_column(default=False)  # from rankings
    preferences: Mapped[dict[str, Any]] = mapped_column(default=dict)
    created_at: Mapped[int]

    # Set for a player with an account: the name, normalised so that lookalikes collide.
    account_name: Mapped[str | None] = mapped_column(index=True, unique=True)


class FormerName(Base):
    """The name that an account had before an owner renamed it. It still signs in, so nobody is shut out."""

    __tablename__ = "former_name"

    account_name: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), index=True)


class BarredName(Base):
    """A name that an owner took from a player, who may not choose it again."""

    __tablename__ = "barred_name"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    likeness: Mapped[str] = mapped_column(primary_key=True)  # the name, normalised so that its variations match


class Owner(Base):
    """An account that may use the console."""

    __tablename__ = "owner"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)


class Hiding(Base):
    """Records that an owner has hidden a player."""

    __tablename__ = "hiding"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    was_hidden: Mapped[bool]  # by their own choice


class Act(Base):
    """A line of the owners' log. It holds names as they were, since their players may be renamed or deleted."""

    __tablename__ = "act"

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    kind: Mapped[str]  # an ActKind
    subject: Mapped[str]
    player_id: Mapped[int | None] = mapped_column(ForeignKey("player.id", ondelete="SET NULL"), index=True)
    owner_id: Mapped[int | None] = mapped_column(ForeignKey("player.id", ondelete="SET NULL"), index=True)
    owner_name: Mapped[str | None]  # None for a command
    done_at: Mapped[int] = mapped_column(index=True)


class Password(Base):
    __tablename__ = "password"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    hash: Mapped[str]
    opens_first_cookies: Mapped[bool] = mapped_column(default=False)  # it is unchanged since release 0.1


class PasswordAttempts(Base):
    """Counts recent wrong passwords. A browser that has signed in counts for itself, so nobody can shut it out."""

    __tablename__ = "password_attempts"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    browser: Mapped[str] = mapped_column(primary_key=True)
    failures: Mapped[int] = mapped_column(default=0)
    locked_until: Mapped[int] = mapped_column(default=0)


class SignIn(Base):
    """Signs an account or a pupil in at one browser."""

    __tablename__ = "sign_in"

    id: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), index=True)
    former_token: Mapped[str | None]  # of the guest who became the account by it
    made_at: Mapped[int]
    ended: Mapped[bool] = mapped_column(default=False)
    own_device: Mapped[bool] = mapped_column(default=False)  # so a pupil stays signed in when the class closes


class Receipt(Base):
    """Records that a request has been carried out, and what came of it."""

    __tablename__ = "receipt"
    __table_args__ = ({"sqlite_with_rowid": False},)

    id: Mapped[str] = mapped_column(primary_key=True)
    slug: Mapped[str | None]
    sign_in: Mapped[str | None]
    guest: Mapped[str | None]  # the token of the guest whom the browser changed to
    room: Mapped[str | None]  # its slug
    duel: Mapped[str | None]  # its slug
    made_at: Mapped[int] = mapped_column(index=True)


class SavedGame(Base):
    __tablename__ = "game"

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)  # the unguessable id in addresses
    game_name: Mapped[str]
    setup: Mapped[str]  # JSON, with anything private
    options: Mapped[dict[str, Any]]
    kind: Mapped[str] = mapped_column(server_default="casual")  # the name of a class in `webapp/kinds/`
    online: Mapped[bool]  # between two people, each at their own browser
    copy_of: Mapped[str | None]  # a slug

    status: Mapped[str] = mapped_column(String(7))  # a Status
    revision: Mapped[int] = mapped_column(default=0)
    ply: Mapped[int] = mapped_column(default=0)  # the cursor that undo and redo move
    last_ply: Mapped[int] = mapped_column(default=0)
    winner: Mapped[str | None]
    ending: Mapped[str | None]  # the reason, if it did not end on the board
    revealed: Mapped[bool] = mapped_column(default=False)
    hint: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))

    elapsed: Mapped[int] = mapped_column(default=0)
    page_elapsed: Mapped[int] = mapped_column(default=0, server_default="0")  # as the player's page timed it
    created_at: Mapped[int]
    updated_at: Mapped[int]

    deadline: Mapped[int | None] = mapped_column(index=True)  # in site time, while a clock runs
    rematch: Mapped[str | None]  # its slug
    rival: Mapped[str | None] = mapped_column(index=True)  # the slug of a game that this one tries to beat

    # These belong to `rankings`, `coaching` and `contests`. They share the row so that a move needs one read.
    leaderboard: Mapped[str | None]
    unranked: Mapped[str | None]  # the reason
    score: Mapped[int | None]
    tiebreak: Mapped[int | None]
    problem: Mapped[str | None]  # the fixed one that it poses, if a solution would spoil it
    contest_id: Mapped[int | None] = mapped_column(ForeignKey("contest.id"), index=True)
    stage: Mapped[int | None]  # of a race
    position: Mapped[int | None]  # a hash of where it stands, while help on that position would be unfair

    __table_args__ = (
        Index("ix_game_position", "position", sqlite_where=_HAS_POSITION, postgresql_where=_HAS_POSITION),
    )

    contest: Mapped["Contest | None"] = relationship()
    offers: Mapped[list["Offer"]] = relationship(cascade="all, delete-orphan", passive_deletes=True)
    seats: Mapped[list["Seat"]] = relationship(
        cascade="all, delete-orphan", passive_deletes=True, lazy="joined", order_by="Seat.side"
    )
    current: Mapped["Move"] = relationship(
        primaryjoin="and_(foreign(SavedGame.id) == Move.game_id, foreign(SavedGame.ply) == Move.ply)",
        viewonly=True,
        lazy="joined",
    )


class Seat(Base):
    """A side of a game, held by a player, by the CPU, or by nobody."""

    __tablename__ = "seat"
    __table_args__ = (
        Index("ix_seat_player_id", "player_id", "game_id"),
        Index("ix_seat_online", "online", "player_id", "game_id", sqlite_where=_IS_ONLINE, postgresql_where=_IS_ONLINE),
    )

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id", ondelete="CASCADE"), primary_key=True)
    side: Mapped[str] = mapped_column(primary_key=True)
    player_id: Mapped[int | None] = mapped_column(ForeignKey("player.id", ondelete="SET NULL"))
    cpu: Mapped[str | None]
    online: Mapped[bool] = mapped_column(server_default=false())  # as its game is, so that an index can find calls
    time_left: Mapped[int | None]  # as of the last time that this clock stopped
    rating: Mapped[int | None]  # as an online game began, or after it if it was rated
    rating_change: Mapped[int | None]

    player: Mapped[Player | None] = relationship(lazy="joined")


class Study(Base):
    """Holds what a bot has so far worked out of a finished game."""

    __tablename__ = "study"

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id", ondelete="CASCADE"), primary_key=True)
    kind: Mapped[str] = mapped_column(primary_key=True)
    findings: Mapped[str]  # JSON


class Seek(Base):
    """Marks a match that waits for anyone."""

    __tablename__ = "seek"
    LAPSES_AFTER: ClassVar = 9_000  # an open page is heard from at least every 4 s

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id", ondelete="CASCADE"), primary_key=True)
    clock: Mapped[str]
    seen_at: Mapped[int]  # when its page was last known to be open


class Offer(Base):
    __tablename__ = "offer"

    id: Mapped[str] = mapped_column(primary_key=True)  # random, so that no later offer can reuse it
    game_id: Mapped[int] = mapped_column(ForeignKey("game.id", ondelete="CASCADE"), index=True)
    kind: Mapped[str]
    side: Mapped[str]
    declined: Mapped[bool] = mapped_column(default=False)


class Duel(Base):
    """Holds two people's running score in one game, and their latest meeting. With no guest it is an invitation.

    Only a transaction that has both players locked changes it.
    """

    __tablename__ = "duel"

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    game_name: Mapped[str]
    host_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), index=True)
    guest_id: Mapped[int | None] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), index=True)
    is_replaced: Mapped[bool] = mapped_column(default=False)  # by a later link's, to which its address then leads
    updated_at: Mapped[int]

    options: Mapped[dict[str, Any]] = mapped_column(default=dict)
    handicap: Mapped[int] = mapped_column(default=0)  # the host's if it is positive, and the guest's if negative
    offered_by: Mapped[int | None]  # the id of a player who wants a rematch
    offered_at: Mapped[int] = mapped_column(default=0)

    is_live: Mapped[bool] = mapped_column(default=False)
    host_match: Mapped[str | None]  # its slug. In a game for two sides, both have the same.
    guest_match: Mapped[str | None]
    winner_id: Mapped[int | None]  # of the last meeting
    host_wins: Mapped[int] = mapped_column(default=0)
    guest_wins: Mapped[int] = mapped_column(default=0)
    wins_in_a_row: Mapped[int] = mapped_column(default=0)  # the winner's, with this handicap
    meetings: Mapped[int] = mapped_column(default=0)  # that have begun
    problems: Mapped[list[str]] = mapped_column(JSON, default=list)  # the latest, so that they are not dealt again

    host: Mapped[Player] = relationship(foreign_keys=host_id, lazy="joined", innerjoin=True)
    guest: Mapped[Player | None] = relationship(foreign_keys=guest_id, lazy="joined")


class Rating(Base):
    """A player's Glicko-2 figures after each rated game. The last row is the current one."""

    __tablename__ = "rating"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    game_name: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("game.id", ondelete="CASCADE"), index=True)
    rating: Mapped[float]
    deviation: Mapped[float]
    volatility: Mapped[float]
    rated_at: Mapped[int]


class PuzzleRating(Base):
    """A pool's puzzle, with its Glicko-2 figures on this site."""

    __tablename__ = "puzzle_rating"
    __table_args__ = (Index("ix_puzzle_rating_order", "game_name", "rating"),)

    game_name: Mapped[str] = mapped_column(primary_key=True)
    puzzle: Mapped[str] = mapped_column(primary_key=True)
    themes: Mapped[str]  # by spaces
    rating: Mapped[float]
    deviation: Mapped[float]
    volatility: Mapped[float]


class TrainingTry(Base):
    """Holds a player's one try at a puzzle, with their figures after it. The last row is the current one."""

    __tablename__ = "training_try"
    __table_args__ = (Index("ix_training_try_puzzle", "player_id", "game_name", "puzzle", unique=True),)

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    game_name: Mapped[str] = mapped_column(primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    puzzle: Mapped[str]
    theme: Mapped[str | None]  # that the player asked for
    slug: Mapped[str] = mapped_column(unique=True)  # of its match
    is_success: Mapped[bool | None]  # None while the puzzle waits
    rating: Mapped[float]
    deviation: Mapped[float]
    volatility: Mapped[float]
    change: Mapped[int] = mapped_column(default=0)
    tried_at: Mapped[int] = mapped_column(index=True)


class Run(Base):
    __tablename__ = "run"
    __table_args__ = (Index("ix_run_player_id", "player_id", "game_name", "id"),)

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"))
    game_name: Mapped[str]
    week: Mapped[str]  # the ISO date of the Monday before its start
    started_at: Mapped[int]
    ends_at: Mapped[int]  # in site time
    is_over: Mapped[bool] = mapped_column(default=False)

    rungs: Mapped[list["Rung"]] = relationship(
        order_by="Rung.number", cascade="all, delete-orphan", passive_deletes=True
    )

    @property
    def points(self) -> int:
        return sum(rung.points or 0 for rung in self.rungs)


class Rung(Base):
    """One puzzle of a run."""

    __tablename__ = "rung"

    run_id: Mapped[int] = mapped_column(ForeignKey("run.id", ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)  # from 0
    puzzle: Mapped[str]
    slug: Mapped[str] = mapped_column(unique=True)  # of its match
    points: Mapped[int | None]  # once it has been solved or missed, and not if it was skipped


class BestRun(Base):
    """A player's entry on a leaderboard of runs."""

    __tablename__ = "best_run"
    __table_args__ = (Index("ix_best_run_order", "game_name", "period", "sort_key", "achieved_at", "player_id"),)
    ALL_TIME: ClassVar = "all"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    game_name: Mapped[str] = mapped_column(primary_key=True)
    period: Mapped[str] = mapped_column(primary_key=True)  # a run's week, or ALL_TIME
    sort_key: Mapped[int]  # the points, negated
    achieved_at: Mapped[int] = mapped_column(index=True)


class Secret(Base):
    """The key that signs cookies, where several servers share the database."""

    __tablename__ = "secret"
    COOKIES: ClassVar = "cookies"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Move(Base):
    """The moves are the truth; `state` and `event` are JSON caches of what each led to. Ply 0 is the start."""

    __tablename__ = "move"

    game_id: Mapped[int] = mapped_column(ForeignKey("game.id", ondelete="CASCADE"), primary_key=True)
    ply: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    state: Mapped[str]
    event: Mapped[str]
    played_at: Mapped[int]


class Best(Base):
    """A player's entry on a leaderboard."""

    __tablename__ = "best"
    __table_args__ = (
        Index("ix_best_order", "game_name", "leaderboard", "sort_key", "tiebreak", "achieved_at", "game_id"),
    )

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    game_name: Mapped[str] = mapped_column(primary_key=True)
    leaderboard: Mapped[str] = mapped_column(primary_key=True)
    game_id: Mapped[int] = mapped_column(ForeignKey("game.id", ondelete="CASCADE"), index=True)
    score: Mapped[int]
    sort_key: Mapped[int]  # the score, negated where more is better, so that one index serves every leaderboard
    tiebreak: Mapped[int]
    achieved_at: Mapped[int] = mapped_column(index=True)


class Progress(Base):
    """A player's best score on a leaderboard, ranked or not. It outlives the game, as do the stars that it earns."""

    __tablename__ = "progress"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    game_name: Mapped[str] = mapped_column(primary_key=True)
    leaderboard: Mapped[str] = mapped_column(primary_key=True)
    score: Mapped[int]


class StarTotal(Base):
    """The sum of the stars in a player's progress, kept so that ranking by it is one read of an index."""

    __tablename__ = "star_total"
    __table_args__ = (Index("ix_star_total_order", "game_name", "sort_key", "achieved_at", "player_id"),)

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    game_name: Mapped[str] = mapped_column(primary_key=True)
    sort_key: Mapped[int]  # the stars, negated
    achieved_at: Mapped[int]


class Spoiler(Base):
    """Records that a player has seen how a problem is solved."""

    __tablename__ = "spoiler"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    game_name: Mapped[str] = mapped_column(primary_key=True)
    problem: Mapped[str] = mapped_column(primary_key=True)
    seen_at: Mapped[int]


class PublishedLevel(Base):
    """A level's layout never changes, since rankings hang on it. Each order of the gallery has an index."""

    __tablename__ = "published_level"
    __table_args__ = (
        Index("ix_published_level_newest", "game_name", "state", "id"),
        Index("ix_published_level_most_played", "game_name", "state", "players", "id"),
        Index("ix_published_level_hardest", "game_name", "state", "shortest", "id"),
        Index("ix_published_level_maker", "maker_id", "game_name", "id"),
        Index("ix_published_level_problem", "problem", "game_name"),
    )

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)  # its id in addresses and forms, and that of its leaderboard
    game_name: Mapped[str]
    maker_id: Mapped[int | None] = mapped_column(ForeignKey("player.id", ondelete="SET NULL"))
    title: Mapped[str]
    layout: Mapped[str]
    fingerprint: Mapped[str]
    problem: Mapped[str]
    shortest: Mapped[int]
    state: Mapped[str]  # a LevelState
    players: Mapped[int] = mapped_column(default=0)  # who have ever started it
    clears: Mapped[int] = mapped_column(default=0)  # how many of them have cleared it
    published_at: Mapped[int]

    maker: Mapped[Player | None] = relationship(lazy="joined")


class LevelPlay(Base):
    """Records that a player has started a published level, and perhaps cleared it. It outlives their games."""

    __tablename__ = "level_play"
    __table_args__ = (Index("ix_level_play_clears", "level_id", "cleared_at", "player_id"),)

    level_id: Mapped[int] = mapped_column(ForeignKey("published_level.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True, index=True)
    fewest_moves: Mapped[int | None]
    cleared_at: Mapped[int | None]  # for the first time


class Contest(Base):
    __tablename__ = "contest"
    __table_args__ = (UniqueConstraint("kind", "game_name", "label"),)

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    kind: Mapped[str]
    game_name: Mapped[str]
    label: Mapped[str]
    seed: Mapped[str]  # the secret from which everyone's game is dealt
    options: Mapped[dict[str, Any] | None]  # as its host chose them
    picked: Mapped[int | None]  # a daily's index in its game's pool of problems
    opens_at: Mapped[int]
    closes_at: Mapped[int]


class Entrant(Base):
    """Records that a player has used their ranked attempt. Deleting the game does not give it back."""

    __tablename__ = "entrant"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    contest_id: Mapped[int] = mapped_column(ForeignKey("contest.id", ondelete="CASCADE"), primary_key=True)
    entered_at: Mapped[int]
    completed_at: Mapped[int | None]


class WeekTotal(Base):
    """Counts the dailies that a player has completed in a week, so that the week's table is one read of an index."""

    __tablename__ = "week_total"
    __table_args__ = (Index("ix_week_total_order", "week", "sort_key", "achieved_at", "player_id"),)

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    week: Mapped[str]  # the label of its Monday
    sort_key: Mapped[int]  # the dailies, negated
    achieved_at: Mapped[int]


class Topic(Base):
    __tablename__ = "topic"
    __table_args__ = ({"sqlite_with_rowid": False},)

    name: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[int] = mapped_column(index=True)


class Uptime(Base):
    """This table has one row, which `matches/site_time.py` explains."""

    __tablename__ = "uptime"
    ONLY: ClassVar = 1

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    alive_at: Mapped[int]
    downtime: Mapped[int]


class Setting(Base):
    __tablename__ = "setting"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Room(Base):
    __tablename__ = "room"

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    slug: Mapped[str] = mapped_column(unique=True)
    code: Mapped[str | None] = mapped_column(unique=True)  # while it is open
    host_link: Mapped[str | None]  # the secret that makes one more host, until it is used
    title: Mapped[str]
    locked: Mapped[bool] = mapped_column(default=False)
    generated_names_only: Mapped[bool] = mapped_column(default=False)
    top_five_only: Mapped[bool] = mapped_column(default=False)
    kana: Mapped[bool] = mapped_column(default=False)  # its members' pages are in にほんご
    is_class: Mapped[bool] = mapped_column(default=False)
    shared_tablets: Mapped[bool] = mapped_column(default=True)  # so closing a class signs its pupils out
    teams: Mapped[int] = mapped_column(default=0, server_default="0")  # how many
    last_assignment: Mapped[int] = mapped_column(server_default="0")  # its number, so that none is used twice
    created_at: Mapped[int]
    opened_at: Mapped[int]  # for the last time
    paused_at: Mapped[int | None]  # while its members' screens are covered
    active_at: Mapped[int]


class Host(Base):
    __tablename__ = "host"

    room_id: Mapped[int] = mapped_column(ForeignKey("room.id", ondelete="CASCADE"), primary_key=True)
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True, index=True)
    added_at: Mapped[int]


class Member(Base):
    __tablename__ = "member"
    __table_args__ = (
        UniqueConstraint("room_id", "player_id"),
        Index("ix_member_activity", "activity", "seen_at"),
        # No id is used twice, or a page that names a deleted pupil could act on a new one.
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    room_id: Mapped[int] = mapped_column(ForeignKey("room.id", ondelete="CASCADE"))
    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), index=True)
    name: Mapped[str]
    name_key: Mapped[str]  # the name, normalised so that lookalikes collide
    generated_name: Mapped[str]
    named_by_host: Mapped[bool] = mapped_column(default=False)
    removed: Mapped[bool] = mapped_column(default=False)
    has_left: Mapped[bool] = mapped_column(default=False)  # removed by their own choice, so the code lets them back
    joined_at: Mapped[int]
    seen_at: Mapped[int]  # when a page of theirs was last heard from
    returned_at: Mapped[int]  # when they last asked to play
    activity: Mapped[str] = mapped_column(default=Activity.AWAY)  # an Activity, as the host's screen shows it

    points: Mapped[int] = mapped_column(default=0)  # of all finished rounds
    rank: Mapped[int] = mapped_column(default=1)  # by those points
    team: Mapped[int | None]  # its number, from 1

    on_roster: Mapped[bool] = mapped_column(default=False)
    number: Mapped[int | None]  # on the roster
    reading: Mapped[str] = mapped_column(default="")  # of the name


class Pupil(Base):
    """Holds the ways into a player whom a host made. The row goes when the player makes an account."""

    __tablename__ = "pupil"

    player_id: Mapped[int] = mapped_column(ForeignKey("player.id", ondelete="CASCADE"), primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("member.id", ondelete="CASCADE"), unique=True)
    # Neither is hashed, since a host can print them again.
    card: Mapped[str] = mapped_column(unique=True)
    pictures: Mapped[str]  # two numbers, as in "3 11"
    wrong_tries: Mapped[list[tuple[str, int]]] = mapped_column(JSON, default=list)  # each one's browser and time
    released: Mapped[bool] = mapped_column(default=False)

    member: Mapped[Member] = relationship(lazy="joined", innerjoin=True)
    player: Mapped[Player] = relationship(lazy="joined", innerjoin=True)


class EntryRequest(Base):
    """Records that a tablet has asked a class's host to let a pupil in."""

    __tablename__ = "entry_request"

    browser: Mapped[str] = mapped_column(primary_key=True)
    pupil_id: Mapped[int] = mapped_column(ForeignKey("pupil.player_id", ondelete="CASCADE"), index=True)
    number: Mapped[int]  # which the tablet shows
    asked_at: Mapped[int]
    granted: Mapped[bool] = mapped_column(default=False)

    pupil: Mapped[Pupil] = relationship(lazy="joined", innerjoin=True)


class Assignment(Base):
    __tablename__ = "assignment"
    __table_args__ = (UniqueConstraint("room_id", "number"),)

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    room_id: Mapped[int] = mapped_column(ForeignKey("room.id", ondelete="CASCADE"))
    number: Mapped[int]
    title: Mapped[str]  # or empty
    hour: Mapped[int | None]  # of the ready-made course, which then gives it a title in each reader's language
    tasks: Mapped[list[str]] = mapped_column(JSON)  # each as in "rush-hour:gate-003"
    due: Mapped[date | None]
    member_ids: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))  # None if it is for everyone
    created_at: Mapped[int]

    def is_for(self, member: Member) -> bool:
        return not member.removed and (self.member_ids is None or member.id in self.member_ids)


class TaskTry(Base):
    """Holds one try at an assignment's task. It outlives its match, and no move writes to it but the last."""

    __tablename__ = "task_try"
    __table_args__ = (Index("ix_task_try_assignment_id", "assignment_id", "member_id", "task"),)

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    assignment_id: Mapped[int] = mapped_column(ForeignKey("assignment.id", ondelete="CASCADE"))
    member_id: Mapped[int] = mapped_column(ForeignKey("member.id", ondelete="CASCADE"), index=True)
    task: Mapped[str]
    slug: Mapped[str | None] = mapped_column(unique=True)  # of its match, until its player deletes that
    hints: Mapped[int] = mapped_column(default=0)
    begun_at: Mapped[int]

    # These are set when the match ends or is deleted.
    ended_at: Mapped[int | None]
    time: Mapped[int | None]  # milliseconds
    moves: Mapped[int | None]  # the player's own, and only if the task was done
    stars: Mapped[int | None]  # likewise, in a game that gives them


class Round(Base):
    __tablename__ = "round"
    __table_args__ = (UniqueConstraint("room_id", "number"),)

    id: Mapped[int] = mapped_column(_Serial, primary_key=True)
    room_id: Mapped[int] = mapped_column(ForeignKey("room.id", ondelete="CASCADE"))
    contest_id: Mapped[int] = mapped_column(ForeignKey("contest.id", ondelete="CASCADE"), unique=True)
    phase: Mapped[str] = mapped_column(index=True)  # a Phase
    number: Mapped[int]
    starts_at: Mapped[int]  # in site time
    ends_at: Mapped[int]
    paused_at: Mapped[int | None]  # in site time, while its clock stands still
    resumed_at: Mapped[int] = mapped_column(default=0, server_default="0")  # for the last time, by the time of day
    entrants: Mapped[int] = mapped_column(default=0)  # who have a place, without those who have been removed
    boards: Mapped[int] = mapped_column(default=0)  # a hash of how the boards on the host's screen stand
    goal: Mapped[int | None]  # the stars that everyone collects together, in a round that has no places
    total_score: Mapped[int] = mapped_column(default=0, server_default="0")  # towards that goal
    # From the end of a round with teams: for each team, the sum of its members' scores and how many took part.
    team_scores: Mapped[list[tuple[int, int]] | None] = mapped_column(JSON(none_as_null=True))

    contest: Mapped[Contest] = relationship(lazy="joined", innerjoin=True)

    @property
    def is_arena(self) -> bool:
        """A round that is not an arena is a race."""
        return self.contest.kind == "arena"


class RoundResult(Base):
    """Holds how a member who has made a move stands in a round. It outlives their matches."""

    __tablename__ = "round_result"

    round_id: Mapped[int] = mapped_column(ForeignKey("round.id", ondelete="CASCADE"), primary_key=True)
    member_id: Mapped[int] = mapped_column(ForeignKey("member.id", ondelete="CASCADE"), primary_key=True, index=True)
    score: Mapped[int]
    tiebreak: Mapped[int]
    without_gravity: Mapped[bool]
    rank: Mapped[int]  # a removed member has the one that they would have, and lowers nobody's
    points: Mapped[int] = mapped_column(server_default="0")  # for the room, from the end of the round
    team: Mapped[int | None]  # the member's, at the end of the round
