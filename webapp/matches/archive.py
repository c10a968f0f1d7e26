"""Looking at games, listing, exporting and deleting them."""

from dataclasses import dataclass
from typing import Any, cast

from webapp.coaching import spoilers
from webapp.errors import Forbidden
from webapp.games.contract import Sight
from webapp.games.records import FORMAT, Ending, Record
from webapp.matches.match import AnyStep, Table
from webapp.matches.snapshots import Snapshot, Summary, snapshot_of, summary_of
from webapp.matches.transactions import changing, reading
from webapp.rankings import results
from webapp.site import Site
from webapp.store import games, players


@dataclass(frozen=True)
class Still:
    """One ply of a game, for the replay viewer."""

    summary: Summary
    ply: int
    last_ply: int
    view: Any
    event: Any


def look(site: Site, visitor: str, slug: str, draft: str = "") -> Snapshot:
    with reading(site, slug, visitor) as table:
        spoilers.check_board(table)
        return snapshot_of(table, draft)


def replay(site: Site, visitor: str, slug: str, ply: int) -> Still:
    with reading(site, slug, visitor) as table:
        spoilers.check_history(table)
        ply = max(0, min(ply, table.row.ply))
        return still_of(table, table.step_at(ply), ply, table.row.ply)


def still_of(table: Table, step: AnyStep, ply: int, last_ply: int, hint: str = "") -> Still:
    sight = Sight(revealed=table.row.revealed or table.row.status == "over", hint=hint)
    return Still(summary_of(table), ply, last_ply, table.game.view(table.setup, step.state, sight), step.event)


def export(site: Site, visitor: str, slug: str) -> Record:
    with reading(site, slug, visitor) as table:
        spoilers.check_history(table)
        return record_of(table)


def record_of(table: Table) -> Record:
    row = table.row
    steps = table.steps(0, row.ply)
    setup = table.game.write_setup(table.setup, [step.state for step in steps])
    ending = Ending(cast(Any, row.ending), row.winner) if row.ending else None
    return Record(FORMAT, row.name, setup, [step.move for step in steps[1:]], ending)


def own_games(site: Site, visitor: str, limit: int, offset: int = 0, **equal: Any) -> list[Summary]:
    with site.database.read() as session:
        player = players.find(session, visitor)
        rows = games.of_player(session, player.id, limit=limit, offset=offset, **equal) if player else ()
        return [summary_of(Table(site, session, row, visitor, row.current)) for row in rows if row.name in site.games]


def count_own_games(site: Site, visitor: str) -> int:
    with site.database.read() as session:
        player = players.find(session, visitor)
        return games.count_of_player(session, player.id) if player else 0


def delete(site: Site, visitor: str, slug: str) -> None:
    """The player's next best game, if any, takes its place on the leaderboard."""
    with changing(site, slug, visitor) as table:
        player, row = table.require_player(), table.row
        if table.online and row.status == "playing":
            raise Forbidden("An online game cannot be deleted while it is under way. Resign first.")
        if table.online and row.status == "over" and row.ranked:
            raise Forbidden("A rated game stays, because both players' ratings rest on it.")
        leave(table)
        if row.board:
            results.refresh(table.session, player, row.name, row.board)


def leave(table: Table) -> None:
    """Takes the visitor out of a game, which is deleted unless someone else played in it."""
    for seat in table.own_seats:
        seat.player = None
    if not any(seat.player for seat in table.row.seats):
        table.session.delete(table.row)
    table.session.flush()
