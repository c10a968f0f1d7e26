"""A task is a level, a lesson or a puzzle. It is written with its game's name, as in `rush-hour:gate-003`."""

import re
import unicodedata
from random import Random
from typing import NamedTuple

from webapp.games.contract import AnyDeal, AnyGame, Games
from webapp.games.making import is_published_id
from webapp.games.refusals import Malformed, excerpt
from webapp.matches import published
from webapp.store.database import Session

MOST_TASKS = 50


class Task(NamedTuple):
    game: AnyGame
    id: str

    def __str__(self) -> str:
        return f"{self.game.name}:{self.id}"

    @property
    def is_published(self) -> bool:
        return self.game.maker is not None and is_published_id(self.id)


def find(games: Games, name: str) -> Task | None:
    """Returns None if the task's game has none, or has been taken out of the site."""
    game_name, _, id = name.partition(":")
    game = games.get(game_name)
    return Task(game, id) if game and game.tasks else None


def read_all(games: Games, session: Session, typed: str, most: int = MOST_TASKS) -> list[Task]:
    """Reads a list of tasks that can be set. One that is named twice is there once."""
    names = dict.fromkeys(re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", typed).lower()))
    if len(names) > most:
        raise Malformed("An assignment may have at most %(limit)s tasks.", limit=MOST_TASKS)
    return [_read(games, session, name) for name in names]


def _read(games: Games, session: Session, name: str) -> Task:
    task = find(games, name)
    if task and task.is_published:
        published.require_listed(session, task.game, task.id)
    elif not (task and _options(task)):
        raise Malformed("There is no task called “%(name)s”. Write one as rush-hour:gate-003.", name=excerpt(name))
    return task


def deal(session: Session, task: Task) -> AnyDeal:
    """A published level stays in an assignment even if it is withdrawn, as it does in a race."""
    if task.game.maker and (level := published.find(session, task.game, task.id)):
        return task.game.maker.deal_published(published.for_game(level))
    return task.game.deal(_options(task), Random(0))  # no task leaves anything to chance


def _options(task: Task) -> object:
    return task.game.tasks.options_for(task.id) if task.game.tasks else None
