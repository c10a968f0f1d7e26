"""The moves are the truth. This works out every cached state from them again."""

from collections.abc import Iterator

import msgspec

from webapp.games.records import play_through
from webapp.matches.history import move_row
from webapp.site import Site
from webapp.store import games


def rebuild_all(site: Site) -> Iterator[int]:
    """For each match, how many of its cached states were wrong. One transaction each, so the site can keep running."""
    with site.database.read() as session:
        slugs = games.all_slugs(session)
    return (rebuild(site, slug) for slug in slugs)


def rebuild(site: Site, slug: str) -> int:
    """It reads no cached state, so it also mends those that no longer fit their type."""
    with site.database.write() as session:
        row = games.find_locked(session, slug, visitor_token="")
        if not row or row.game_name not in site.games:
            return 0
        game = site.games[row.game_name]
        moves = games.moves(session, row.id, 0, row.last_ply)
        setup = msgspec.json.decode(row.setup, type=game.setup_type)
        wrong = 0
        for move, step in zip(moves, play_through(game, setup, [move.text for move in moves[1:]]), strict=True):
            right = move_row(game, move.ply, step, move.played_at)
            if move != right:
                games.replace_move(session, row, right)
                wrong += 1
        return wrong
