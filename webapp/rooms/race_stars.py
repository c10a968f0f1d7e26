"""A race's stars count for each player's own progress. Any sooner than its end, their pages would give results away."""

from collections import defaultdict

from sqlalchemy import func, select

from webapp.contests import race
from webapp.players.lookup import find_player
from webapp.rankings import results
from webapp.site import Site
from webapp.store.models import Contest, Player, SavedGame, Seat


def give(site: Site, contest: Contest) -> None:
    """Takes one player at a time, so that moves elsewhere get their turn. Doing it twice changes nothing."""
    game = site.games.get(contest.game_name)
    if not (game and game.race and game.has_stars):
        return
    leaderboards = [results.leaderboard_for(game, deal.options, {}) for deal in race.stages(game, contest)]
    clears = select(Player.token, SavedGame.stage, func.min(SavedGame.ply)).join_from(SavedGame, Seat).join(Player)
    clears = clears.where(SavedGame.contest_id == contest.id, SavedGame.score > 0)
    fewest_moves: dict[str, dict[str, int]] = defaultdict(dict)
    with site.database.read() as session:
        for token, stage, moves in session.execute(clears.group_by(Player.token, SavedGame.stage)):
            if leaderboard := leaderboards[stage or 0]:
                fewest_moves[token][leaderboard] = moves
    for token, scores in fewest_moves.items():
        with site.database.write() as session:
            if player := find_player(session, token, lock=True):
                results.add_progress(site, session, player, game, scores)
