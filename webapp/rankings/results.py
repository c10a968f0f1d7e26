"""Turns finished games into leaderboard entries and ratings."""

from webapp.games.contract import DRAW, RATING_BOARD
from webapp.players import receipts
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.rankings.glicko import Glicko, rated
from webapp.site import Site
from webapp.store import rankings
from webapp.store.database import Session
from webapp.store.models import Player, Rating, SavedGame


def refresh(session: Session, player: Player, name: str, board: str) -> None:
    """Makes a player's entry on a board agree with their games."""
    rankings.lock(session, player.id)
    result = None
    if board == RATING_BOARD:
        for last in rankings.ratings(session, player.id, name, 1):
            result = -round(last.rating), int(last.deviation), last.rated_at, last.game_id
    else:
        result = rankings.best_game(session, player.id, name, board)
    rankings.set_entry(session, player.id, name, board, None if player.hidden else result)


def refresh_all(session: Session, player: Player) -> None:
    for name, board in rankings.boards_played(session, player.id):
        refresh(session, player, name, board)


def hide(site: Site, visitor: Visitor, hidden: bool) -> None:
    """From every leaderboard. The results are kept, and come back."""
    with receipts.once(site, visitor) as session:
        player = enrol(site, session, visitor)
        player.hidden = hidden
        refresh_all(session, player)


def rate(session: Session, row: SavedGame, now: int) -> None:
    """Each game is a rating period of its own. The game's lock makes this happen once."""
    # In one order, so that two games between the same players cannot deadlock.
    seated = sorted(((seat, seat.player) for seat in row.seats if seat.player), key=lambda pair: pair[1].id)
    before = []
    for _, player in seated:
        rankings.lock(session, player.id)
        last = rankings.ratings(session, player.id, row.name, 1)
        before.append(
            (last[0].number, Glicko(last[0].rating, last[0].deviation, last[0].volatility)) if last else (0, Glicko())
        )
    for (seat, player), (number, own), (_, opponent) in zip(seated, before, reversed(before), strict=True):
        after = rated(own, [(opponent, 0.5 if row.winner == DRAW else row.winner == seat.side)])
        session.add(
            Rating(
                player_id=player.id, name=row.name, number=number + 1, game_id=row.id, rated_at=now, **after._asdict()
            )
        )
        seat.rating, seat.rating_change = round(after.rating), round(after.rating) - round(own.rating)
        refresh(session, player, row.name, RATING_BOARD)
