"""Who has played and cleared each published level. It listens to `matches.signals`.

Games in a room do not count, since who played there is for the room alone to know.
"""

from webapp.matches import published
from webapp.matches.match import Match
from webapp.rankings import results
from webapp.store import published as store
from webapp.store.database import Session
from webapp.store.models import LevelPlay, Player


def on_started(match: Match) -> None:
    """A player counts once, so restarting lifts no level in the gallery."""
    if match.player and not match.row.contest_id and (level := published.of_match(match)):
        store.play_of(match.session, level.id, match.player.id)


def on_finished(match: Match) -> None:
    if match.row.contest_id or not (player := results.scorer(match)) or not (level := published.of_match(match)):
        return
    play = store.play_of(match.session, level.id, player.id)
    if play.cleared_at is None:
        store.count_clear(match.session, level.id)
    _keep_best(play, match.row.ply, match.now)


def bring(session: Session, guest: Player, account: Player) -> None:
    """The guest's levels and plays become the account's."""
    store.hand_over(session, guest, account)
    own = {play.level_id: play for play, _slug in store.plays_by(session, account.id)}
    for play, _slug in store.plays_by(session, guest.id):
        if not (kept := own.get(play.level_id)):
            play.player_id = account.id
            continue
        store.count_once(session, play.level_id, both_cleared=bool(play.cleared_at and kept.cleared_at))
        if play.fewest_moves and play.cleared_at:
            _keep_best(kept, play.fewest_moves, play.cleared_at)


def _keep_best(play: LevelPlay, moves: int, moment: int) -> None:
    play.fewest_moves = min(play.fewest_moves or moves, moves)
    play.cleared_at = min(play.cleared_at or moment, moment)
