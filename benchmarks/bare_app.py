"""The baseline for a move: the least that Flask, SQLAlchemy and SQLite can do for one."""

import os
from pathlib import Path

from flask import Flask
from sqlalchemy import create_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column


class Base(DeclarativeBase):
    pass


class Counter(Base):
    __tablename__ = "counter"
    id: Mapped[int] = mapped_column(primary_key=True)
    value: Mapped[int]


class Entry(Base):
    __tablename__ = "entry"
    number: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]


engine = create_engine(f"sqlite:///{Path(os.environ['BARE_DB'])}")
with engine.begin() as connection:
    connection.exec_driver_sql("PRAGMA journal_mode = WAL")  # with SQLite's default of full syncs
    Base.metadata.create_all(connection)
    connection.exec_driver_sql("INSERT OR IGNORE INTO counter VALUES (1, 0)")

app = Flask(__name__)
cells = app.jinja_env.from_string("{% for n in range(36) %}<button value='{{ n }}'>{{ value }}</button>{% endfor %}")


@app.post("/move")
def move():
    """Reads one row, changes it, adds another, commits, and renders 36 cells."""
    with Session(engine, expire_on_commit=False) as session:
        counter = session.get_one(Counter, 1)
        counter.value = value = counter.value + 1
        session.add(Entry(number=value, text="B+1"))
        session.commit()
    return cells.render(value=value)
