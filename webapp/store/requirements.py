"""What the site needs of a database. One that falls short would otherwise fail later, and obscurely."""

import sqlite3

from webapp.store.database import Database, Unavailable

OLDEST_SQLITE = (3, 35)  # the first with RETURNING
OLDEST_POSTGRESQL = 12


class Unsuitable(Exception):
    """The site cannot run on this database. Nothing was changed."""


def check(database: Database) -> None:
    if database.is_sqlite:
        _check_sqlite(database)
    else:
        _check_postgresql(database)


def _check_sqlite(database: Database) -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Unsuitable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and asobiba needs "
            f"{'.'.join(map(str, OLDEST_SQLITE))} or later. Install a newer Python, or use PostgreSQL."
        )
    with database.engine.connect() as connection:
        encoding = connection.exec_driver_sql("PRAGMA encoding").scalar()
    if encoding != "UTF-8":
        raise Unsuitable(f"{database.url.database} is encoded as {encoding}, and asobiba needs UTF-8. Name a new file.")


def _check_postgresql(database: Database) -> None:
    import psycopg  # an optional dependency

    # Without SQLAlchemy, which cannot even connect to a database in SQL_ASCII.
    _, arguments = database.engine.dialect.create_connect_args(database.url)
    try:
        with psycopg.connect(**{**arguments, **database.PATIENCE}) as connection:
            version = connection.info.server_version // 10_000
            stored, sent = map(connection.info.parameter_status, ("server_encoding", "client_encoding"))
    except psycopg.Error as error:
        raise Unavailable(error) from error
    if version < OLDEST_POSTGRESQL:
        raise Unsuitable(f"The server is PostgreSQL {version}, and asobiba needs {OLDEST_POSTGRESQL} or later.")
    if stored != "UTF8":
        raise Unsuitable(
            f"The PostgreSQL database is encoded as {stored}, and asobiba needs UTF8. "
            "Make one with: createdb --encoding=UTF8 --locale=C --template=template0 NAME"
        )
    if sent != "UTF8":
        raise Unsuitable(f"PostgreSQL's client_encoding is {sent}. Add client_encoding=utf8 to the URL's query.")
