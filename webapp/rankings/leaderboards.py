"""Each player's best on a leaderboard, in order."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.games.ranking import Score
from webapp.matches.match import Match
from webapp.players.identity import Identity, identity_of
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import rankings
from webapp.store.database import Session
from webapp.store.models import Best, Player

SHOWN = 50
EXACT_RANKS = 1_000  # counting further would make a page's cost grow with the site


@dataclass(frozen=True)
class Entry:
    rank: int | None  # None past EXACT_RANKS
    identity: Identity
    own: bool
    slug: str  # of its match
    options: Mapping[str, str]
    score: Score
    achieved_at: int


def top_entries(site: Site, visitor: Visitor, game_name: str, leaderboard: str) -> list[Entry]:
    """And then the visitor's own, if it is further down."""
    with site.database.read() as session:
        top = rankings.entries(session, game_name, leaderboard, SHOWN)
        entries = [_entry(rank, visitor.token, *found) for rank, found in enumerate(top, 1)]
        if not any(entry.own for entry in entries) and (player := find_player(session, visitor.token)):
            entries += filter(None, [own_entry(session, player, game_name, leaderboard)])
        return entries


def own_entry(session: Session, player: Player, game_name: str, leaderboard: str) -> Entry | None:
    for found in rankings.entries(session, game_name, leaderboard, 1, player.id):
        ahead = rankings.count_ahead(session, found[0], EXACT_RANKS)
        return _entry(ahead + 1 if ahead < EXACT_RANKS else None, player.token, *found)
    return None


def entry_for(match: Match) -> Entry | None:
    """The visitor's entry, if this match is what holds it."""
    row, player = match.row, match.player
    if not (player and row.leaderboard and rankings.is_entry(match.session, row.id)):
        return None
    return own_entry(match.session, player, row.game_name, row.leaderboard)


def latest_entries(
    session: Session, player: Player, game_name: str, limit: int, unless_starting: str
) -> dict[str, Entry]:
    latest = rankings.latest_leaderboards(session, player.id, game_name, limit, unless_starting)
    return {each: entry for each in latest if (entry := own_entry(session, player, game_name, each))}


def progress(site: Site, visitor: Visitor) -> dict[str, dict[str, int]]:
    """For each game, the visitor's best score on each leaderboard: ranked or not, and even if its match is deleted."""
    with site.database.read() as session:
        player = find_player(session, visitor.token)
        found = rankings.progress(session, player.id) if player else {}
    return {game_name: found.get(game_name, {}) for game_name in site.games}


def _entry(rank: int | None, viewer: str, best: Best, player: Player, slug: str, options: Mapping[str, str]) -> Entry:
    own = player.token == viewer
    return Entry(rank, identity_of(player), own, slug, options, Score(best.score, best.tiebreak), best.achieved_at)
