"""Taking results, levels and old games off the site. `owning` calls these, and logs who did."""

from webapp.games.making import id_in
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.making import publishing
from webapp.matches.transactions import changing
from webapp.players.visitor import NOBODY
from webapp.rankings import results
from webapp.rankings.eligibility import is_ranked
from webapp.site import DAY, Site
from webapp.store import games
from webapp.store.database import let_others_write

_BATCH = 200  # games in one transaction, so that moves get their turn in between


def remove_result(site: Site, slug: str) -> None:
    """The game stays with its player, unranked."""
    with changing(site, NOBODY, slug) as match:
        row = match.row
        if not is_ranked(match) or (match.over and not row.online and row.score is None):
            raise Illegal("This game is not ranked, so there is no result to remove.")
        if row.online:
            raise Illegal("Later ratings rest on an online game's result. Remove the player instead.")
        row.unranked = Unranked.REMOVED
        for seat in row.seats:
            if seat.player and row.leaderboard:
                results.refresh(match.session, seat.player, match.game, row.leaderboard)


def remove_level(site: Site, id_or_address: str) -> None:
    """A published level leaves the gallery and loses its title. Everyone's games of it stay."""
    publishing.remove(site, id_in(id_or_address))


def prune(site: Site, days: int, *, dry_run: bool) -> int:
    """Deletes the unranked games of guests who have been away so long, and says how many there were."""
    before = site.now() - days * DAY
    with site.database.read() as session:
        ids = games.abandoned(session, before)
    for start in range(0, 0 if dry_run else len(ids), _BATCH):
        with site.database.write() as session:
            games.delete_unless_played(session, ids[start : start + _BATCH], before)
        let_others_write()
    return len(ids)
