"""Tasks to choose by their pictures, one set at a time. What has been chosen so far travels in the address."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from flask import request

from webapp.games.contract import AnyGame
from webapp.store.database import Session
from webapp.store.models import Room
from webapp.teaching.tasks import Task
from webapp.web.presenter import TaskSet
from webapp.web.teaching.cards import Card, card_of

MOST_PICTURES = 200  # so that someone who has tapped too many can take some back


@dataclass(frozen=True)
class Picker:
    sets: Mapping[AnyGame, Mapping[str, TaskSet]]  # each by its value in the field `set`
    shown: TaskSet
    chosen: Sequence[Card]
    on_offer: Sequence[Card]


def picker_of(
    session: Session, room: Room | None, sets: Mapping[AnyGame, Sequence[TaskSet]], chosen: Sequence[Task]
) -> Picker:
    keyed = {game: {f"{game.name}/{index}": each for index, each in enumerate(own)} for game, own in sets.items()}
    by_key = {key: (game, each) for game, own in keyed.items() for key, each in own.items()}
    game, shown = by_key.get(request.args.get("set", "")) or next(iter(by_key.values()))
    on_offer = [task for id in shown.ids if (task := Task(game, id)) not in chosen]
    return Picker(
        keyed,
        shown,
        chosen=[card_of(session, room, task) for task in chosen],
        on_offer=[card_of(session, room, task) for task in on_offer],
    )
