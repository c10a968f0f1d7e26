"""What only a site's owner may do."""

from webapp.games.refusals import Illegal
from webapp.matches.transactions import changing, reading
from webapp.players import names
from webapp.profiles import careers as profiles
from webapp.rankings import results
from webapp.site import Site
from webapp.store import accounts, games, players

_BATCH = 200  # games in one transaction, so that moves get their turn in between


def remove_result(site: Site, slug: str) -> None:
    """The game stays with its player, unranked."""
    with changing(site, slug, visitor="") as table:
        row = table.row
        if table.online:
            raise Illegal("Later ratings rest on an online game's result. Remove the player instead.")
        row.unranked = "removed"
        for seat in row.seats:
            if seat.player and row.board:
                results.refresh(table.session, seat.player, row.name, row.board)


def remove_player(site: Site, name: str, slug: str | None) -> None:
    """Guests may share a name. One of the player's games then tells which is meant."""
    name = names.checked(name)
    with site.database.read() as session:
        account = accounts.find(session, names.key(name))
        tokens = {player.token for player in (account, *players.called(session, name)) if player}
    if slug:
        with reading(site, slug, visitor="") as table:
            tokens &= {seat.player.token for seat in table.row.seats if seat.player}
    if len(tokens) != 1:
        raise Illegal(
            "%(count)s players match. Check the name, or give one of their games with --game.", count=len(tokens)
        )
    profiles.erase(site, tokens.pop())


def prune(site: Site, days: int, *, dry_run: bool) -> int:
    """Deletes the unranked games of guests who have been away so long, and says how many there were."""
    before = site.now() - days * 86_400_000
    with site.database.read() as session:
        ids = games.abandoned(session, before)
    for start in range(0, 0 if dry_run else len(ids), _BATCH):
        with site.database.write() as session:
            games.delete_unless_played(session, ids[start : start + _BATCH], before)
    return len(ids)
