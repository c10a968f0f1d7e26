"""A topic names something that pages follow. Its version is a number that rises whenever that thing changes.

A version says nothing more, so anyone may follow any topic whose name they know. The page then asks for what has
changed, as its own viewer. Every process hears of a change, by LISTEN/NOTIFY or, on SQLite, by a short poll.
"""

import re
from collections.abc import Callable, Collection, Generator

from sqlalchemy import bindparam, delete, func, select, text

from webapp.store.database import Database, Session, Unavailable
from webapp.store.models import Activity, Host, Member, Room, Topic
from webapp.store.sql import is_sqlite

GAME, MEMBER = "game", "member"  # the kinds of topic for which presence counts

_NAME = re.compile(r"[a-z]{1,12}/[0-9A-Za-z]{1,32}")
_CHANNEL = "asobiba"
_POLL = 0.05  # seconds, for changes made by another process

# With one writer at a time, versions rise across all topics, so a poll can ask for those after its last.
_RAISE_ON_SQLITE = text(
    "INSERT INTO topic (name, version) VALUES (:name, max(:now, coalesce((SELECT max(version) FROM topic), 0) + 1))"
    " ON CONFLICT (name) DO UPDATE SET version = excluded.version"
)
_RAISE_ON_POSTGRESQL = text(
    "INSERT INTO topic (name, version) SELECT unnest(CAST(:names AS text[])), :now"
    " ON CONFLICT (name) DO UPDATE SET version = greatest(excluded.version, topic.version + 1)"
    f" RETURNING pg_notify('{_CHANNEL}', name || ' ' || version)"
)
_VERSION = select(Topic.version).where(Topic.name == bindparam("name"))
_CHANGED = select(Topic.name, Topic.version).where(Topic.version > bindparam("last"))

Versions = dict[str, int]  # by topic
Batches = Generator[Versions, None, None]


def of_game(slug: str) -> str:
    return f"{GAME}/{slug}"


def of_player(tag: str) -> str:
    return f"player/{tag}"


def of_duel(slug: str) -> str:
    return f"duel/{slug}"


def of_rival(slug: str) -> str:
    """The page of a duel's other player follows this topic of a match, and the match's own page in the countdown."""
    return f"rival/{slug}"


def of_run(slug: str) -> str:
    """This changes once, when the run ends."""
    return f"run/{slug}"


def of_room(slug: str) -> str:
    """A room's hosts follow this topic, which also changes with the standings."""
    return f"room/{slug}"


def of_member(room_slug: str, member_id: int) -> str:
    """This topic changes only when the member has something new to do."""
    return f"{MEMBER}/{room_slug}{member_id}"


def of_start(room_slug: str) -> str:
    """The boards that wait for a race to start, or for a pause to end, follow this."""
    return f"start/{room_slug}"


def of_progress(room_slug: str) -> str:
    """This changes when a try at one of the room's assignments begins, takes a hint or ends."""
    return f"progress/{room_slug}"


def of_entry_requests(room_slug: str) -> str:
    """Tablets that are at a class's door follow this. A member's topic would make the pupil seem present."""
    return f"entry/{room_slug}"


def of_rooms_with(session: Session, player_id: int) -> set[str]:
    """Returns the topics that the player's pages follow in the rooms that they host or play in."""
    hosted = session.scalars(select(Room.slug).join(Host).where(Host.player_id == player_id)).all()
    seats = session.execute(select(Room.slug, Member.id).join(Member).where(Member.player_id == player_id))
    return {*map(of_room, hosted), *(of_member(slug, member_id) for slug, member_id in seats)}


def of_hosts_around(session: Session, player_id: int) -> set[str]:
    """Returns the hosts' topic of each room that the player hosts or plays in."""
    hosted = select(Room.slug).join(Host).where(Host.player_id == player_id)
    joined = select(Room.slug).join(Member).where(Member.player_id == player_id)
    return set(map(of_room, session.scalars(hosted.union(joined))))


def of_rooms_in_use(session: Session) -> set[str]:
    """Returns the topics of every open room's hosts, and of every member who is there."""
    is_open = Room.code > ""  # a range, for which SQLite uses the index
    is_there = Member.activity.in_([Activity.HERE, Activity.STUCK])
    hosted = session.scalars(select(Room.slug).where(is_open)).all()
    seats = session.execute(select(Room.slug, Member.id).join(Member).where(is_there))
    return {*map(of_room, hosted), *(of_member(slug, member_id) for slug, member_id in seats)}


def kind_of(name: str) -> str:
    return name.partition("/")[0]


def is_topic(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def publish(session: Session, names: Collection[str], now: int) -> None:
    """Raises the topics' versions. Listeners hear of that once the transaction has committed."""
    if not (in_order := sorted(set(names))):
        return
    if is_sqlite(session):
        session.connection().execute(_RAISE_ON_SQLITE, [{"name": name, "now": now} for name in in_order])
    else:
        session.connection().execute(_RAISE_ON_POSTGRESQL, {"names": in_order, "now": now})
    session.info[Database.PUBLISHED] = True


def version_of(session: Session, name: str) -> int:
    return session.connection().scalar(_VERSION, {"name": name}) or 0


def versions_of(database: Database, names: Collection[str]) -> Versions:
    with database.read() as session:
        found = session.execute(select(Topic.name, Topic.version).where(Topic.name.in_(names))).all()
    return dict.fromkeys(names, 0) | dict(found)


def delete_quiet(session: Session, since: int) -> None:
    """A version is never below the time, so one that starts again from nothing still rises."""
    session.execute(delete(Topic).where(Topic.version < since))


def receive(database: Database, watched: Callable[[], list[str]]) -> Batches:
    """Yields the watched topics' versions, and then changes, at least once a second. It fails in an outage."""
    return _poll(database, watched) if database.is_sqlite else _listen(database, watched)


def _poll(database: Database, watched: Callable[[], list[str]]) -> Batches:
    with database.read() as session:
        last = session.scalar(select(func.max(Topic.version))) or 0
    yield versions_of(database, watched())
    while True:
        database.published.wait(_POLL if watched() else 0.5)
        database.published.clear()
        with database.engine.connect() as connection:  # one statement needs no session, which would cost far more
            found = dict(connection.execute(_CHANGED, {"last": last}).all())
        last = max(found.values(), default=last)
        yield found


def _listen(database: Database, watched: Callable[[], list[str]]) -> Batches:
    import psycopg  # an optional dependency

    _, arguments = database.engine.dialect.create_connect_args(database.url)
    try:
        with psycopg.connect(**{**arguments, **database.PATIENCE}, autocommit=True) as connection:
            connection.execute(f"LISTEN {_CHANNEL}")
            yield versions_of(database, watched())
            while True:
                notices = (notice.payload.split() for notice in connection.notifies(timeout=1, stop_after=1))
                yield {name: int(version) for name, version in notices}
    except psycopg.Error as error:
        raise Unavailable(error) from error
