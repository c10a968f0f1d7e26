"""Who may see a game or its moves, and what it costs to see them anyway."""

from webapp.errors import Forbidden, Veiled
from webapp.matches.match import Table
from webapp.matches.transactions import changing
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import games, players
from webapp.store import marks as mark_store
from webapp.store.models import Player


def check_board(table: Table) -> None:
    """Raises Veiled if even the board would spoil something for the visitor."""
    if table.player:
        return
    if table.row.challenge:
        _check_challenge(table)
    elif table.row.ply:
        check_help(table)


def check_help(table: Table) -> None:
    """Raises Veiled unless the visitor has given up ranking on this game's problem."""
    if is_unspoiled(table, players.find(table.session, table.visitor)):
        raise Veiled("spoiler", liftable=True)


def is_unspoiled(table: Table, player: Player | None) -> bool:
    """Whether the game poses a problem that the player can still be ranked on."""
    name, subject = table.row.name, table.row.subject
    return subject is not None and not (
        player and mark_store.has_mark(table.session, player.id, name, "spoiler", subject)
    )


def _check_challenge(table: Table) -> None:
    session, name, day = table.session, table.row.name, table.row.challenge
    shut = day == table.site.today()
    if viewer := players.find(session, table.visitor):
        shut = shut and not mark_store.has_mark(session, viewer.id, name, "attempt", str(day))
        # A first attempt may run past midnight.
        shut = shut or bool(
            games.of_player(session, viewer.id, name=name, challenge=day, status="playing", unranked=None)
        )
    if shut:
        raise Veiled("challenge", liftable=False)


def check_history(table: Table) -> None:
    """Raises Veiled if the list of moves would."""
    check_board(table)
    if table.online and table.row.status != "over":
        raise Veiled("online", liftable=False)
    if _hides(table):
        raise Veiled("hidden", liftable=table.player is not None)


def reveal(site: Site, visitor: str, slug: str) -> None:
    """Lifts a game's veil, at the price of a ranking."""
    with changing(site, slug, visitor) as table:
        table.require_offline()
        if _hides(table):
            table.require_player()
            table.row.revealed = True
            table.unrank("revealed")
        try:
            check_board(table)
        except Veiled as veiled:
            if not veiled.liftable:
                raise Forbidden("This game cannot be opened yet.") from None
            spoil(table, enrol(site, table.session, Visitor(visitor)))


def spoil(table: Table, player: Player) -> None:
    """From now on, the player's clears of this game's problem are not ranked, in games under way too."""
    row = table.row
    if row.subject and mark_store.add_mark(table.session, player.id, row.name, "spoiler", row.subject, table.now):
        games.unrank_unfinished(table.session, player.id, "spoiler", name=row.name, subject=row.subject)


def _hides(table: Table) -> bool:
    return table.row.status != "over" and not table.row.revealed and table.game.hides(table.step.state)
