"""Everything about one player: to show, to download, or to erase."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from webapp.coaching import spoilers
from webapp.contests.daily import streak
from webapp.errors import NotFound, Veiled
from webapp.games.contract import AnyGame
from webapp.matches import archive
from webapp.matches.match import Table
from webapp.matches.transactions import changing
from webapp.rankings.glicko import Glicko
from webapp.rankings.leaderboards import Entry, latest_entries
from webapp.site import Site
from webapp.store import games, players, rankings
from webapp.store import marks as mark_store


@dataclass(frozen=True)
class Career:
    """A player's record in one game."""

    game: AnyGame
    bests: dict[str, int]
    entries: dict[str, Entry]  # the latest few, by board
    streak: int
    ratings: Sequence[Glicko]  # oldest first


def careers(site: Site, visitor: str) -> list[Career]:
    with site.database.read() as session:
        if not (player := players.find(session, visitor)):
            return [Career(game, {}, {}, 0, []) for game in site.games.values()]
        return [
            Career(
                game,
                rankings.personal_bests(session, player.id, name),
                latest_entries(session, player.id, name, 5),
                streak(session, player.id, name, site.today()),
                [Glicko(r.rating, r.deviation, r.volatility) for r in rankings.ratings(session, player.id, name, 200)][
                    ::-1
                ],
            )
            for name, game in site.games.items()
        ]


def all_data(site: Site, visitor: str) -> dict[str, object]:
    with site.database.read() as session:
        if not (player := players.find(session, visitor)):
            return {"games": []}
        rows = (row for row in games.of_player(session, player.id) if row.name in site.games)
        return {
            "name": player.name,
            "account": player.account_name is not None,
            "hidden": player.hidden,
            "createdAt": player.created_at,
            "preferences": player.preferences,
            "marks": [
                {"game": mark.name, "kind": mark.kind, "subject": mark.subject, "at": mark.made_at}
                for mark in mark_store.marks_of(session, player.id)
            ],
            "ratings": [
                {
                    "game": name,
                    "rating": r.rating,
                    "deviation": r.deviation,
                    "volatility": r.volatility,
                    "at": r.rated_at,
                }
                for name in site.games
                for r in rankings.ratings(session, player.id, name, None)
            ],
            "games": [_game_data(Table(site, session, row, visitor, row.current)) for row in rows],
        }


def _game_data(table: Table) -> dict[str, object]:
    row, record = table.row, None
    with suppress(Veiled):  # a download is no way round covered pieces
        spoilers.check_history(table)
        record = archive.record_of(table)
    return {
        "id": row.slug,
        "game": row.name,
        "status": row.status,
        "board": row.board,
        "unranked": row.unranked,
        "createdAt": row.created_at,
        "updatedAt": row.updated_at,
        "record": record,
    }


def erase(site: Site, visitor: str) -> None:
    """An opponent keeps an online game, without this player's name; one that is under way is resigned."""
    with site.database.read() as session:
        player = players.find(session, visitor)
        slugs = [row.slug for row in games.of_player(session, player.id)] if player else []
    for slug in slugs:
        with suppress(NotFound), changing(site, slug, visitor) as table:
            if table.online and table.row.status == "playing":
                table.end(table.opposite(table.own_seats[0]).side, "resignation")
            archive.leave(table)
    with site.database.write() as session:
        if player := players.find(session, visitor):
            session.delete(player)
