"""Tasks as pictures with titles, and the sets that they are chosen from."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from webapp.games.contract import AnyDeal, AnyGame, Viewpoint
from webapp.making import gallery
from webapp.matches import published
from webapp.rooms.room import OpenRoom
from webapp.store.database import Session
from webapp.store.models import Room
from webapp.teaching import tasks
from webapp.teaching.tasks import Task
from webapp.web import language
from webapp.web.language import gettext as _
from webapp.web.presenter import TaskSet, presenter_of
from webapp.web.view_models.published import title_of


class Card(NamedTuple):
    task: Task
    title: str
    picture: Markup


def card_of(session: Session, room: Room | None, task: Task) -> Card:
    deal = tasks.deal(session, task)
    if not (level := published.find(session, task.game, task.id)):
        return _built_in_card(language.current(), task, deal)
    listing = gallery.listing_of(level)
    title = title_of(listing, room) if listing.is_listed else _("A withdrawn level")
    return Card(task, title, presenter_of(task.game).task_picture(_view_of(task.game, deal)))


@lru_cache(maxsize=1024)
def _built_in_card(_language: str, task: Task, deal: AnyDeal) -> Card:
    presenter, view = presenter_of(task.game), _view_of(task.game, deal)
    return Card(task, presenter.task_title(view), presenter.task_picture(view))


def _view_of(game: AnyGame, deal: AnyDeal) -> object:
    return game.view(deal.setup, game.start(deal.setup), Viewpoint(revealed=game.shows_all(deal.options)))


def sets_of(room: OpenRoom, game: AnyGame) -> list[TaskSet]:
    """Lists the game's own sets, and then the levels that the room's players have made."""
    made_here = [listing.level.id for listing in gallery.made_in(room, game)] if game.maker else []
    return [*presenter_of(game).task_sets(), *([TaskSet(_("Made here"), made_here)] if made_here else [])]
