"""Makes classes that have already played, before any server runs.

One pupil of each class really plays a Rush Hour race. That game is copied for the other pupils, the site counts the
round, and then the round is copied. So every round has the games, moves and results that a real one leaves behind.
"""

import time
from collections.abc import Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Text, cast, insert, literal, select, true, update

from tests.samples import solution
from tests.school import SchoolClass
from tests.visitor import Clock
from webapp.clock import SteadyClock
from webapp.games.registry import GAMES
from webapp.settings import Settings
from webapp.site import MINUTE, SLUG_LENGTH, Site
from webapp.store.database import Database, Session
from webapp.store.models import Base, Contest, Member, Move, Room, Round, RoundResult, SavedGame, Seat
from webapp.store.schema import migrate
from webapp.web.app import create_app

_LEVEL = "gate-001"
_SYLLABLES = [consonant + vowel for consonant in "kstnh" for vowel in "aeou"]


class Plan(NamedTuple):
    pupils: int
    rounds: int  # that they have played


class Roster(NamedTuple):
    path: str  # of the class
    teachers_cookie: str
    cards: dict[str, str]  # the path that signs each pupil in, by name


def make_classes(settings: Settings, database: Database, plans: Sequence[Plan]) -> list[Roster]:
    migrate(database)
    clock = Clock()
    clock.now = int(time.time() * 1000) - 10 * MINUTE  # a class that has been idle for hours would close
    site = Site(database, GAMES, SteadyClock(clock, ticks=lambda: 0))
    app = create_app(settings, site)
    rosters = []
    for plan in plans:
        names = [(first + second).title() for first, second in islice(product(_SYLLABLES, repeat=2), plan.pupils)]
        room = SchoolClass(app, site, clock, *names)
        cards = {name: card.path for name, card in room.cards().items()}
        if plan.rounds:
            _play_rounds(site, room, cards[names[0]], plan.rounds)
        rosters.append(Roster(room.url, f"{room.host.cookie_name}={room.host.cookie}", cards))
    site.searches.close()
    return rosters


def _play_rounds(site: Site, room: SchoolClass, card: str, count: int) -> None:
    pupil = room.stranger()
    pupil.follow(card)
    room.start_race(levels=_LEVEL)
    slug = room.play(pupil, *solution(_LEVEL)).removeprefix("/g/")
    with site.database.write() as session:
        game = session.scalars(select(SavedGame).filter_by(slug=slug)).unique().one()
        first = session.scalars(select(Round).filter_by(contest_id=game.contest_id)).one()
        _copy_game(session, game, (Round.id == first.id) & (Member.player_id != game.seats[0].player_id))
    room.order("end")
    room.wait(2_000)
    if count > 1:
        with site.database.write() as session:
            _copy_round(session, first, count)
            _copy_game(session, game, (Round.room_id == first.room_id) & (Round.id != first.id))


def _copy_game(session: Session, game: SavedGame, seats: ColumnElement[bool]) -> None:
    """Gives a copy to each pair of a round and a member that `seats` picks. Each member is a moment slower."""
    slug = cast(Round.id * 1_000_000 + Member.id + 10 ** (SLUG_LENGTH - 1), Text)
    pairs = select(slug.label("slug"), Round.contest_id, Member.id, Member.player_id).where(seats)
    new = pairs.join_from(Round, Member, Member.room_id == Round.room_id).order_by(Round.id, Member.id).subquery()
    changes = {"slug": new.c.slug, "contest_id": new.c.contest_id, "tiebreak": SavedGame.tiebreak + new.c.id}
    _copy(session, SavedGame, SavedGame.id == game.id, new, **changes)
    made = select(SavedGame.id, new.c.player_id).join(new, new.c.slug == SavedGame.slug).subquery()
    _copy(session, Seat, Seat.game_id == game.id, made, game_id=made.c.id, player_id=made.c.player_id)
    _copy(session, Move, Move.game_id == game.id, made, game_id=made.c.id)


def _copy_round(session: Session, first: Round, count: int) -> None:
    numbers = select(literal(2).label("number")).cte(recursive=True, nesting=True)
    numbers = numbers.union_all(select(numbers.c.number + 1).where(numbers.c.number < count))
    label = f"{session.get_one(Room, first.room_id).slug}/" + cast(numbers.c.number, Text)
    labels = select(numbers.c.number, label.label("label")).subquery()
    _copy(session, Contest, Contest.id == first.contest_id, labels, label=labels.c.label)
    contests = select(Contest.id, labels.c.number).join(labels, labels.c.label == Contest.label).subquery()
    _copy(session, Round, Round.id == first.id, contests, contest_id=contests.c.id, number=contests.c.number)
    rounds = select(Round.id).where(Round.room_id == first.room_id, Round.id != first.id).subquery()
    _copy(session, RoundResult, RoundResult.round_id == first.id, rounds, round_id=rounds.c.id)
    session.execute(update(Member).filter_by(room_id=first.room_id).values(points=Member.points * count))


def _copy(session: Session, model: type[Base], which: ColumnElement[bool], for_each: FromClause, **changes: Any):
    """Copies some of a table's rows once for each row of `for_each`. The database gives the copies their ids."""
    table = model.__table__
    values = {column.name: column for column in table.columns if column is not table.autoincrement_column} | changes
    copies = select(*values.values()).select_from(for_each.join(table, true())).where(which)
    session.execute(insert(table).from_select(list(values), copies))
