"""A match that goes on from a record."""

from collections.abc import Callable

from webapp.coaching import spoilers
from webapp.errors import IsSpoiler
from webapp.games import records
from webapp.games.contract import AnyDeal, AnyGame
from webapp.games.ranking import Unranked
from webapp.kinds.casual import Casual
from webapp.matches import opening, playing, queries
from webapp.matches.history import move_row, read_moves
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session


class Imported(Casual):
    name = "imported"
    unranked_as = Unranked.IMPORTED
    restarts_as_itself = False

    def leaderboard(self) -> str | None:
        return None


def import_record(
    site: Site, visitor: Visitor, text: str, measure: Callable[[AnyGame, AnyDeal], AnyDeal], *, ask_first: bool = False
) -> str:
    """Returns the new match's slug. `measure` may add to the setup what changes no move, such as its shortest length.

    With `ask_first`, a record that would cost the player a ranking is refused.
    """
    game, record = records.read_record(text, site.games)
    setup = game.read_setup(record.setup)
    steps = records.play_through(game, setup, record.moves)
    ending = records.checked_ending(game, setup, steps[-1].state, record.ending)
    deal = game.adopt(setup, site.rng)
    if deal.setup != setup:
        steps = records.play_through(game, deal.setup, record.moves)
    chosen = opening.without_seating(game, measure(game, deal), Imported.name)
    moves = [move_row(game, ply, step, site.now()) for ply, step in enumerate(steps)]  # before the write lock is taken

    def store(session: Session) -> Match:
        match = Starter.enrolling(site, session, visitor, game).start_imported(chosen, moves, ending)
        is_a_clear = match.over and not match.row.ending
        if is_a_clear and match.is_unseen and not _is_own_game(match, list(record.moves)):
            if ask_first and spoilers.loss_by_looking(match):
                raise IsSpoiler("This record shows how a level is solved. After it, that level is not ranked for you.")
            spoilers.accept(match)
        return match

    return playing.start(site, visitor, store)


def _is_own_game(match: Match, moves: list[str]) -> bool:
    """Tells whether the player has made these very moves on this site."""
    session, player = match.session, match.require_player()
    alike = queries.of_player(session, player.id, problem=match.row.problem, ply=len(moves))
    played = (read_moves(session, row.id, 1, row.ply) for row in alike if row.kind != Imported.name)
    return any([move.text for move in each] == moves for each in played)
