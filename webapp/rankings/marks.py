"""What a finished match leaves in a player's progress besides a score. It listens to `matches.signals`."""

from webapp.matches.match import Match
from webapp.store import rankings


def on_finished(match: Match) -> None:
    game, row = match.game, match.row
    if row.online or row.leaderboard is None or not game.ranking:
        return
    marks = dict.fromkeys(game.ranking.marks(match.setup, match.step.state), 0)
    for player_id in {seat.player.id for seat in row.seats if seat.player}:
        rankings.add_progress(match.session, player_id, game.name, marks, sign=game.ranking.order.value)
