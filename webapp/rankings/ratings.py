"""Ratings from online matches. Each match is a rating period of its own, and so is each five days away."""

from collections.abc import Sequence

from sqlalchemy import select

from webapp.games.contract import DRAW
from webapp.matches.match import Match
from webapp.rankings import results
from webapp.rankings.glicko import Glicko, idle, rated
from webapp.rankings.results import RATING
from webapp.site import DAY
from webapp.store.database import Session
from webapp.store.models import Player, Rating

IDLE_PERIOD = 5 * DAY


def history(session: Session, player: Player, game_name: str, limit: int) -> list[Glicko]:
    """Returns the latest `limit` ratings, oldest first."""
    return [_figures(rating) for rating in reversed(latest(session, player.id, game_name, limit))]


def current(session: Session, player: Player, game_name: str) -> int | None:
    """Returns the rating, or None for a guest."""
    return round(_figures(_latest(session, player, game_name)).rating) if player.account_name else None


def rate(match: Match) -> None:
    """The match's lock makes this happen once, and its players' locks keep their ratings in order."""
    session, row = match.session, match.row
    players = {seat: seat.player for seat in row.seats if seat.player}
    last = {seat: _latest(session, player, row.game_name) for seat, player in players.items()}
    for seat, player in players.items():
        own = last[seat]
        before = _figures_at(own, match.now)
        points = 0.5 if row.winner == DRAW else float(row.winner == seat.side)
        after = rated(before, [(_figures_at(last[match.opposite(seat)], match.now), points)])
        session.add(
            Rating(
                player_id=player.id,
                game_name=row.game_name,
                number=own.number + 1 if own else 1,
                game_id=row.id,
                rated_at=match.now,
                **after._asdict(),
            )
        )
        seat.rating = round(after.rating)
        seat.rating_change = round(after.rating) - round(before.rating)
        results.refresh(session, player, match.game, RATING)


def _latest(session: Session, player: Player, game_name: str) -> Rating | None:
    return next(iter(latest(session, player.id, game_name, 1)), None)


def _figures(rating: Rating | None) -> Glicko:
    return Glicko(rating.rating, rating.deviation, rating.volatility) if rating else Glicko()


def _figures_at(rating: Rating | None, now: int) -> Glicko:
    return idle(_figures(rating), max(now - rating.rated_at, 0) // IDLE_PERIOD if rating else 0)


def latest(session: Session, player_id: int, game_name: str, limit: int | None) -> Sequence[Rating]:
    """Lists a player's ratings, the latest first."""
    query = select(Rating).filter_by(player_id=player_id, game_name=game_name)
    return session.scalars(query.order_by(Rating.number.desc()).limit(limit)).all()
