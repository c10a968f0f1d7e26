"""What only a site's owner may do."""

from webapp.games.making import id_in
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.making import publishing
from webapp.matches.transactions import changing, reading
from webapp.players import names
from webapp.players.visitor import NOBODY
from webapp.profiles.erasing import erase
from webapp.rankings import results
from webapp.site import DAY, Site
from webapp.store import accounts, games, players

_BATCH = 200  # games in one transaction, so that moves get their turn in between


def remove_result(site: Site, slug: str) -> None:
    """The game stays with its player, unranked."""
    with changing(site, NOBODY, slug) as match:
        row = match.row
        if row.online:
            raise Illegal("Later ratings rest on an online game's result. Remove the player instead.")
        row.unranked = Unranked.REMOVED
        for seat in row.seats:
            if seat.player and row.leaderboard:
                results.refresh(match.session, seat.player, match.game, row.leaderboard)


def remove_level(site: Site, id_or_address: str) -> None:
    """A published level leaves the gallery and loses its title. Everyone's games of it stay."""
    publishing.remove(site, id_in(id_or_address))


def remove_player(site: Site, name: str, slug: str | None) -> None:
    """Guests may share a name. One of the player's games then tells which is meant."""
    name = names.checked(name)
    with site.database.read() as session:
        account = accounts.find(session, names.key(name))
        tokens = {player.token for player in (account, *players.called(session, name)) if player}
    if slug:
        with reading(site, NOBODY, slug) as match:
            tokens &= {seat.player.token for seat in match.row.seats if seat.player}
    if len(tokens) != 1:
        raise Illegal(
            "%(count)s players match. Check the name, or give one of their games with --game.", count=len(tokens)
        )
    erase(site, tokens.pop())


def prune(site: Site, days: int, *, dry_run: bool) -> int:
    """Deletes the unranked games of guests who have been away so long, and says how many there were."""
    before = site.now() - days * DAY
    with site.database.read() as session:
        ids = games.abandoned(session, before)
    for start in range(0, 0 if dry_run else len(ids), _BATCH):
        with site.database.write() as session:
            games.delete_unless_played(session, ids[start : start + _BATCH], before)
    return len(ids)
