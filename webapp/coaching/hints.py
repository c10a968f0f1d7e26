"""Hints, solutions and reviews. The thinking is done between transactions, never inside one."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

from webapp.coaching import spoilers
from webapp.errors import Forbidden
from webapp.games.contract import AnyGame, Review
from webapp.games.records import Record, follow_hints
from webapp.games.refusals import Illegal
from webapp.matches.archive import Still, record_of, still_of
from webapp.matches.match import Table, encode
from webapp.matches.moves import require_own_turn
from webapp.matches.snapshots import Snapshot, snapshot_of
from webapp.matches.starting import copy
from webapp.matches.transactions import changing, reading
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import games, players
from webapp.store.database import Session

T = TypeVar("T")

LONGEST_REVIEW = 500


def hint(site: Site, visitor: str, slug: str, revision: int | None) -> Snapshot:
    with reading(site, slug, visitor) as table:
        table.require_player()
        table.require_offline()
        table.require_revision(revision)
        require_own_turn(table)
        _require_coach(table)
        if (
            table.row.unranked
            and not table.row.subject
            and _live_at(table.session, visitor, table.game, table.step.state)
        ):
            raise Forbidden("One of your ranked or online games stands here. Finish it before you analyse it.")
    found = _think(table, table.game.hint, table.setup, table.step.state)
    with changing(site, slug, visitor) as table:
        table.require_revision(revision)
        table.row.hint = asdict(found)
        table.unrank("hint")
        spoilers.spoil(table, table.require_player())
        return snapshot_of(table)


def accept_spoiler(site: Site, visitor: str, slug: str) -> None:
    """The price of a solution or a review."""
    with changing(site, slug, visitor) as table:
        spoilers.spoil(table, enrol(site, table.session, Visitor(visitor)))


def solution(site: Site, visitor: str, slug: str, ply: int) -> Still:
    """From where the player stands, or from the start once the game is over."""
    with reading(site, slug, visitor) as table:
        _require_coach(table)
        if len(table.game.sides) > 1:
            raise Illegal("This game has no such help.")
        spoilers.check_history(table)
        spoilers.check_help(table)
        first = table.step_at(0) if table.row.status == "over" else table.step
    steps = _think(table, follow_hints, table.game, table.setup, first.state)
    ply = min(ply, len(steps) - 1)
    return still_of(table, steps[ply], ply, len(steps) - 1)


def review(site: Site, visitor: str, slug: str, ply: int) -> tuple[Still, Review]:
    with reading(site, slug, visitor) as table:
        _require_finished(table)
        spoilers.check_help(table)
        if table.row.ply > LONGEST_REVIEW:
            raise Illegal("A review covers at most %(limit)s moves.", limit=LONGEST_REVIEW)
        steps = table.steps(0, table.row.ply)
    found = _think(table, table.game.review, table.setup, steps)
    ply = min(ply, table.row.ply)
    better = found.remarks[ply].better if ply < table.row.ply else ""
    return still_of(table, steps[ply], ply, table.row.ply, better), found


def finished_record(site: Site, visitor: str, slug: str) -> Record:
    with reading(site, slug, visitor) as table:
        _require_finished(table)
        return record_of(table)


def retry(site: Site, visitor: str, slug: str, ply: int | None) -> str:
    """The id of an unranked game that starts at a ply of a finished one."""
    with changing(site, slug, visitor) as table:
        _require_finished(table)
        if ply is None or ply >= table.row.ply:
            raise Illegal("There is no such move in this game.")
        return copy(table, enrol(site, table.session, Visitor(visitor)), ply).row.slug


def live_game_at(site: Site, visitor: str, game: AnyGame, state: object) -> str | None:
    """The id of an unfinished game of the visitor's that is in this state and that analysis would make unfair."""
    with site.database.read() as session:
        return _live_at(session, visitor, game, state)


def _live_at(session: Session, visitor: str, game: AnyGame, state: object) -> str | None:
    player = players.find(session, visitor)
    for row in games.of_player(session, player.id, name=game.name, status="playing") if player else ():
        # Every game starts from the same position, which is nobody's secret.
        if (row.online or row.ranked) and (row.ply or row.challenge) and row.current.state == encode(state):
            return row.slug
    return None


def _require_coach(table: Table) -> None:
    if not table.game.coached:
        raise Illegal("This game has no such help.")


def _require_finished(table: Table) -> None:
    _require_coach(table)
    spoilers.check_history(table)
    if table.row.status != "over":
        raise Forbidden("The review opens when the game is over.")


def _think(table: Table, think: Callable[..., T], *arguments: Any) -> T:
    if table.game.searches:
        return table.site.searches.run(think, *arguments, quick=table.row.subject is not None)
    return think(*arguments)
