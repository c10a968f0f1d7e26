"""Turns finished matches into scores, progress and leaderboard entries."""

from collections.abc import Mapping
from random import Random
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select

from webapp.games.contract import AnyGame
from webapp.games.options import read_options
from webapp.games.parts import Ranking
from webapp.games.ranking import Effort, Order
from webapp.games.seating import Bots
from webapp.matches import opening
from webapp.matches.match import Match
from webapp.matches.queries import played_by
from webapp.rankings import stars
from webapp.rankings.leaderboards import best_scores
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Best, Player, Progress, Rating, SavedGame
from webapp.store.sql import insert_into

RATING = "rating"  # the leaderboard of a game's online matches
_HAS_SCORED = SavedGame.score != 0  # neither no score nor a score of 0 is listed


class Result(NamedTuple):
    score: int
    sort_key: int
    tiebreak: int
    achieved_at: int
    game_id: int


def leaderboard_for(game: AnyGame, options: object, bots: Bots) -> str | None:
    found = game.ranking.leaderboard_for(options, bots) if game.ranking else None
    return found.id if found else None


def leaderboard_for_form(game: AnyGame, fields: Mapping[str, str]) -> str | None:
    """Returns the leaderboard that a match would be played for, if these fields started it."""
    if game.maker and (id := game.maker.published_id(read_options(game.options_type, fields))):
        return id
    chosen = opening.from_form(game, fields, Random(0))
    return RATING if chosen.invited else leaderboard_for(game, chosen.deal.options, chosen.bots)


def scorer(match: Match) -> Player | None:
    """Returns who has a score in a finished match: the player of a solo game, or one who has beaten a bot."""
    row = match.row
    if row.online or row.ending:
        return None
    return next((seat.player for seat in row.seats if row.winner in (seat.side, None)), None)


def record(match: Match, ranking: Ranking[Any, Any, Any], milliseconds: int) -> None:
    """Stores a finished match's score, and adds it to its player's progress and to the leaderboard."""
    row, session, state = match.row, match.session, match.step.state
    if player := scorer(match):
        row.score, row.tiebreak = ranking.score(match.setup, state, Effort(row.ply, milliseconds))
        if row.leaderboard:
            add_progress(match.site, session, player, match.game, {row.leaderboard: row.score})
        if row.leaderboard and match.is_ranked:
            refresh(session, player, match.game, row.leaderboard)
    if match.player and (row.leaderboard or match.kind.is_practice):
        marks = dict.fromkeys(ranking.marks(match.setup, state), 0)
        _keep_best(session, match.player.id, match.game.name, marks, sign=ranking.order.value)


def refresh(session: Session, player: Player, game: AnyGame, leaderboard: str) -> None:
    """Makes a player's entry agree with their games. The player must be locked."""
    result = None if player.hidden else _best(session, player, game, leaderboard)
    key = {"player_id": player.id, "game_name": game.name, "leaderboard": leaderboard}
    session.execute(delete(Best).filter_by(**key))
    if result:
        session.execute(insert(Best).values(**key, **result._asdict()))


def refresh_all(site: Site, session: Session, player: Player) -> None:
    """Refreshes the entries on every leaderboard, in a few statements however many games the player has."""
    for game in site.games.values():
        entries = {} if player.hidden else _best_games(session, player, game, SavedGame.leaderboard.is_not(None))
        key = {"player_id": player.id, "game_name": game.name}
        session.execute(delete(Best).filter_by(**key))
        if rows := [{**key, "leaderboard": id, **result._asdict()} for id, result in entries.items()]:
            session.connection().execute(insert(Best), rows)
        refresh(session, player, game, RATING)


def merge_guest(site: Site, session: Session, guest: Player, account: Player) -> None:
    for game_name, scores in best_scores(session, guest.id).items():
        if game_name in site.games:
            add_progress(site, session, account, site.games[game_name], scores)


def add_progress(site: Site, session: Session, player: Player, game: AnyGame, scores: dict[str, int]) -> None:
    """Keeps each score that is the player's best on its leaderboard. The player must be locked."""
    _keep_best(session, player.id, game.name, scores, sign=_order(game).value)
    stars.recount(session, player, game, site.now())


def _best(session: Session, player: Player, game: AnyGame, leaderboard: str) -> Result | None:
    if leaderboard != RATING:
        return _best_games(session, player, game, SavedGame.leaderboard == leaderboard).get(leaderboard)
    query = select(Rating).filter_by(player_id=player.id, game_name=game.name).order_by(Rating.number.desc())
    if not (last := session.scalar(query.limit(1))):
        return None
    rating = round(last.rating)
    # Of two equal ratings, the surer one comes first.
    return Result(rating, Order.HIGHEST_FIRST.sort_key(rating), int(last.deviation), last.rated_at, last.game_id)


def _order(game: AnyGame) -> Order:
    return game.ranking.order if game.ranking else Order.LOWEST_FIRST


def _best_games(session: Session, player: Player, game: AnyGame, which: ColumnElement[bool]) -> dict[str, Result]:
    """Finds the player's best ranked game on each of those leaderboards."""
    order = (SavedGame.score * _order(game).value, SavedGame.tiebreak, SavedGame.updated_at, SavedGame.id)
    place = func.row_number().over(partition_by=SavedGame.leaderboard, order_by=order).label("place")
    results = select(place, SavedGame.leaderboard, SavedGame.score, *order).where(played_by(player.id), which)
    placed = results.where(SavedGame.game_name == game.name, SavedGame.unranked.is_(None), _HAS_SCORED).subquery()
    rows = session.execute(select(placed).where(placed.c.place == 1))
    return {leaderboard: Result._make(result) for _place, leaderboard, *result in rows}


def _keep_best(session: Session, player_id: int, game_name: str, scores: dict[str, int], sign: int) -> None:
    """Keeps the better of each score and the one that is there. A score times `sign` is better if lower."""
    statement = insert_into(session, Progress)
    statement = statement.on_conflict_do_update(
        index_elements=[Progress.player_id, Progress.game_name, Progress.leaderboard],
        set_={"score": statement.excluded.score},
        where=statement.excluded.score * sign < Progress.score * sign,
    )
    key = {"player_id": player_id, "game_name": game_name}
    if rows := [{**key, "leaderboard": leaderboard, "score": score} for leaderboard, score in scores.items()]:
        session.connection().execute(statement, rows)
