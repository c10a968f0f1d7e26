"""Taking down what players have made, and looking after the stored games. Each thing is named by id or address."""

from collections.abc import Sequence

from sqlalchemy import (
    select,
)

from webapp.admin import log, search
from webapp.errors import NoSuchLevel
from webapp.games.making import id_in, is_published_id
from webapp.games.ranking import Unranked
from webapp.games.refusals import Illegal
from webapp.making import publishing
from webapp.matches import published, queries, rebuilding, transactions
from webapp.players.visitor import NOBODY, Visitor
from webapp.profiles import erasing
from webapp.rankings import results
from webapp.rooms import room
from webapp.site import DAY, Site
from webapp.store.database import Session, let_others_write
from webapp.store.models import ActKind, LevelState, Player, Pupil, SavedGame, Seat, Status

_PRUNED_AT_ONCE = 200  # games that one statement names


def why_result_stays(row: SavedGame) -> Illegal | None:
    """Returns the reason why the result cannot be removed, or None if it can."""
    if row.leaderboard and not row.unranked:
        if row.online:
            return Illegal("Later ratings rest on an online game's result. Hide the player instead.")
        if row.status != Status.OVER:
            return Illegal("This game has not ended, so there is no result to remove yet.")
        if row.score is not None:
            return None
    return Illegal("This game is not ranked, so there is no result to remove.")


def remove_result(site: Site, by: Visitor, game: str) -> None:
    """The game stays with its player, unranked, and so do its stars."""
    slug = search.slug_in(game, "/g/")
    with transactions.reading(site, NOBODY, slug) as match:
        player = next((seat.player for seat in match.row.seats if seat.player), None)
    subject = _subject(player.name if player else "", f"/g/{slug}")
    with log.logged(site, by, ActKind.REMOVE_RESULT, subject, player):
        _unrank(site, slug)


def _unrank(site: Site, slug: str) -> None:
    with transactions.changing(site, NOBODY, slug) as match:
        row = match.row
        if refusal := why_result_stays(row):
            raise refusal
        row.unranked = Unranked.REMOVED
        for seat in row.seats:
            if seat.player and row.leaderboard:
                results.refresh(match.session, seat.player, match.game, row.leaderboard)


def remove_level(site: Site, by: Visitor, level: str) -> None:
    id = id_in(level)
    with site.database.read() as session:
        row = published.by_slug(session, id) if is_published_id(id) else None
    if not row or row.state == LevelState.REMOVED:
        raise NoSuchLevel("This level does not exist, or has already been removed.")
    with log.logged(site, by, ActKind.REMOVE_LEVEL, _subject(row.title, id), row.maker):
        publishing.remove(site, id)


def remove_room(site: Site, by: Visitor, address: str) -> None:
    """Deletes a room with its rounds, their games, and its pupils who have no account."""
    slug = search.slug_in(address, "/r/")
    with room.reading(site, NOBODY, slug) as found:
        subject = _subject(found.row.title, f"/r/{slug}")
    with log.logged(site, by, ActKind.REMOVE_ROOM, subject):
        erasing.erase_room(site, NOBODY, slug)


def abandoned_games(site: Site, days: int) -> Sequence[int]:
    """Returns the ids of the unranked games of guests who have been away for so many days."""
    with site.database.read() as session:
        return _abandoned(session, before=site.now() - days * DAY)


def prune(site: Site, by: Visitor, days: int) -> int:
    """Deletes the abandoned games, and says how many there were."""
    ids = abandoned_games(site, days)
    with log.logged(site, by, ActKind.PRUNE):
        for start in range(0, len(ids), _PRUNED_AT_ONCE):
            _delete_in_batches(site, ids[start : start + _PRUNED_AT_ONCE], unless_played_since=site.now() - days * DAY)
    return len(ids)


def _delete_in_batches(site: Site, ids: Sequence[int], unless_played_since: int) -> None:
    has_more = True
    while has_more:
        with site.database.write() as session:
            has_more = queries.delete_some(
                session, SavedGame.id.in_(ids) & (SavedGame.updated_at < unless_played_since)
            )
        let_others_write()


def rebuild_states(site: Site, by: Visitor) -> list[int]:
    """Returns how many cached states were wrong in each game."""
    with log.logged(site, by, ActKind.REBUILD_STATES):
        return list(rebuilding.rebuild_all(site))


def _subject(name: str, id: str) -> str:
    return f"{name} ({id})" if name else id


def _abandoned(session: Session, before: int) -> Sequence[int]:
    """Finds the games with no ranked result whose players are all guests who have not played since `before`."""
    recent = select(Seat.player_id).join(SavedGame).where(SavedGame.updated_at >= before)
    is_no_guest = Player.account_name.is_not(None) | Player.id.in_(select(Pupil.player_id))
    present = select(Player.id).where(is_no_guest | Player.id.in_(recent))
    ranked = (SavedGame.status == Status.OVER) & SavedGame.leaderboard.is_not(None) & SavedGame.unranked.is_(None)
    ranked &= SavedGame.score.is_not(None) | SavedGame.online
    kept = select(Seat.game_id).where(Seat.player_id.in_(present))
    return session.scalars(
        select(SavedGame.id).where(SavedGame.updated_at < before, ~ranked, SavedGame.id.not_in(kept))
    ).all()
