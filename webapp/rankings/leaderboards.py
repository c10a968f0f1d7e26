"""Each player's best on a board, in order."""

from dataclasses import dataclass

from webapp.players.identity import Identity, identity_of
from webapp.site import Site
from webapp.store import players, rankings
from webapp.store.database import Session
from webapp.store.models import Best, Player

SHOWN = 50
EXACT_RANKS = 1_000  # counting further would make a page's cost grow with the site


@dataclass(frozen=True)
class Entry:
    rank: int | None  # None past EXACT_RANKS
    identity: Identity
    own: bool
    game_id: str
    score: int
    tiebreak: int
    achieved_at: int


def leaderboard(site: Site, visitor: str, name: str, board: str) -> list[Entry]:
    """The top entries, then the visitor's own if it is further down."""
    with site.database.read() as session:
        top = rankings.entries(session, name, board, SHOWN)
        entries = [_entry(rank, *row, own=row[1].token == visitor) for rank, row in enumerate(top, 1)]
        if not any(entry.own for entry in entries) and (player := players.find(session, visitor)):
            entries += filter(None, [own_entry(session, player.id, name, board)])
        return entries


def own_entry(session: Session, player_id: int, name: str, board: str) -> Entry | None:
    for best, player, slug in rankings.entries(session, name, board, 1, player_id):
        ahead = rankings.count_ahead(session, best, EXACT_RANKS)
        return _entry(ahead + 1 if ahead < EXACT_RANKS else None, best, player, slug, own=True)
    return None


def latest_entries(session: Session, player_id: int, name: str, limit: int) -> dict[str, Entry]:
    boards = rankings.entries_of(session, player_id, name, limit)
    return {board: entry for board in boards if (entry := own_entry(session, player_id, name, board))}


def personal_bests(site: Site, visitor: str, name: str) -> dict[str, int]:
    with site.database.read() as session:
        player = players.find(session, visitor)
        return rankings.personal_bests(session, player.id, name) if player else {}


def _entry(rank: int | None, best: Best, player: Player, slug: str, *, own: bool) -> Entry:
    return Entry(rank, identity_of(player), own, slug, best.score, best.tiebreak, best.achieved_at)
