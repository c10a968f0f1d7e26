"""The moves are the truth. This works out every cached state from them again."""

from collections.abc import Iterator

import msgspec
from sqlalchemy import select, update

from webapp.games.records import play_through
from webapp.matches import queries
from webapp.matches.history import move_row, read_moves
from webapp.site import Site
from webapp.store.models import Move, SavedGame


def rebuild_all(site: Site) -> Iterator[int]:
    """Yields how many cached states were wrong in each match. Each has its own transaction, so the site can run."""
    with site.database.read() as session:
        slugs = session.scalars(select(SavedGame.slug).order_by(SavedGame.id)).all()
    return (rebuild(site, slug) for slug in slugs)


def rebuild(site: Site, slug: str) -> int:
    """No cached state is read, so this also mends those that no longer fit their type."""
    with site.database.write() as session:
        row = queries.find_locked(session, slug, visitor_token="")
        if not row or row.game_name not in site.games:
            return 0
        game = site.games[row.game_name]
        moves = read_moves(session, row.id, 0, row.last_ply)
        setup = msgspec.json.decode(row.setup, type=game.setup_type)
        wrong = 0
        for move, step in zip(moves, play_through(game, setup, [move.text for move in moves[1:]]), strict=True):
            right = move_row(game, move.ply, step, move.played_at)
            if move != right:
                stored = update(Move).filter_by(game_id=row.id, ply=move.ply)
                session.execute(stored.values(state=right.state, event=right.event))
                wrong += 1
        return wrong
