"""Two people's running score in one game. Each pair has one current row, whichever link they last met by."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, bindparam, delete, select

from webapp.live import topics
from webapp.matches.match import Ending, Match
from webapp.players.visitor import tag_of
from webapp.site import MINUTE, Site, new_slug
from webapp.store.database import Session
from webapp.store.models import Duel, Player

INVITATION_LASTS = 60 * MINUTE
OFFER_LASTS = 10 * MINUTE  # or a duel could start long after the one who asked for it has gone
WINS_BEFORE_A_HANDICAP = 3

_OWN_ID = select(Player.id).where(Player.token == bindparam("token")).correlate(None).scalar_subquery()
# This is built once, since every page asks it.
_OF_PLAYER = (
    select(Duel)
    .where((Duel.host_id == _OWN_ID) | (Duel.guest_id == _OWN_ID), ~Duel.is_replaced)
    .where(Duel.is_live | (Duel.updated_at >= bindparam("since")))
    .order_by(Duel.updated_at.desc(), Duel.id.desc())
)


class Side(NamedTuple):
    player: Player
    wins: int
    match: str | None  # the slug of their latest
    handicap: int


def sides(duel: Duel) -> list[Side]:
    """The host comes first, and is alone in an invitation."""
    found = [Side(duel.host, duel.host_wins, duel.host_match, max(0, duel.handicap))]
    if duel.guest:
        found.append(Side(duel.guest, duel.guest_wins, duel.guest_match, max(0, -duel.handicap)))
    return found


def own_side_first(duel: Duel, token: str) -> list[Side]:
    return sorted(sides(duel), key=lambda side: side.player.token != token)


def has_player(duel: Duel, token: str) -> bool:
    return any(side.player.token == token for side in sides(duel))


def asker_id(duel: Duel, now: int) -> int | None:
    """Returns the id of the player whose offer of a rematch stands."""
    return duel.offered_by if now - duel.offered_at < OFFER_LASTS else None


def has_both(one: int, other: int | None) -> ColumnElement[bool]:
    return ((Duel.host_id == one) & (Duel.guest_id == other)) | ((Duel.host_id == other) & (Duel.guest_id == one))


def _is_between(game_name: str, one: int, other: int | None) -> ColumnElement[bool]:
    return (Duel.game_name == game_name) & has_both(one, other)


def between(session: Session, game_name: str, one: int, other: int | None) -> Duel | None:
    return session.scalar(select(Duel).where(_is_between(game_name, one, other), ~Duel.is_replaced))


def of_match(match: Match) -> Duel | None:
    """Returns the current row of the two who met in the match, if both are still there."""
    seats = [*match.row.seats, *(match.rival.row.seats if match.rival else ())]
    ids = {seat.player.id for seat in seats if seat.player}
    return between(match.session, match.game.name, *ids) if len(ids) == 2 else None


def of_player(session: Session, token: str, since: int = 0) -> Sequence[Duel]:
    """Lists the player's invitations and pairings that are live or have been used since then, the last used first."""
    return session.scalars(_OF_PLAYER, {"token": token, "since": since}).all()


def carry_over(earlier: Duel, duel: Duel) -> None:
    """Adds the score of an earlier row for the same two people."""
    wins = {earlier.host_id: earlier.host_wins, earlier.guest_id: earlier.guest_wins}
    duel.host_wins += wins[duel.host_id]
    duel.guest_wins += wins[duel.guest_id]
    duel.meetings += earlier.meetings
    earlier.is_replaced = True


def count_result(session: Session, duel: Duel, winner_id: int | None, now: int) -> None:
    duel.wins_in_a_row = (duel.wins_in_a_row if winner_id == duel.winner_id else 0) + (winner_id is not None)
    duel.winner_id, duel.is_live = winner_id, False
    duel.host_wins += winner_id == duel.host_id
    duel.guest_wins += winner_id == duel.guest_id
    tell(session, duel, now)


def count_online_match(match: Match) -> None:
    """Adds a finished game for two sides to its players' score. Their first such game pairs them."""
    first, second = (seat.player for seat in match.row.seats)
    if not (first and second) or first is second or match.row.ending == Ending.CALLED_OFF:
        return
    if not (duel := of_match(match)):
        duel = add(match.site, match.session, match.game.name, first, second)
    duel.host_match = duel.guest_match = match.row.slug
    duel.meetings += 1
    winner = next((seat.player for seat in match.row.seats if seat.side == match.row.winner), None)
    count_result(match.session, duel, winner.id if winner else None, match.now)


def add(site: Site, session: Session, game_name: str, host: Player, guest: Player | None = None) -> Duel:
    duel = Duel(slug=new_slug(site.rng), game_name=game_name, host=host, guest=guest, updated_at=site.now())
    session.add(duel)
    session.flush()
    return duel


def tell(session: Session, duel: Duel, now: int) -> None:
    duel.updated_at = now
    players = [topics.of_player(tag_of(side.player.token)) for side in sides(duel)]
    topics.publish(session, [topics.of_duel(duel.slug), *players], now)


def end(session: Session, duel: Duel, now: int) -> None:
    """Withdraws an invitation, or ends a pairing with its score and all its links."""
    tell(session, duel, now)
    session.flush()
    its_rows = _is_between(duel.game_name, duel.host_id, duel.guest_id) if duel.guest_id else Duel.id == duel.id
    session.execute(delete(Duel).where(its_rows))


def drop_old_invitations(site: Site) -> None:
    with site.database.write() as session:
        session.execute(delete(Duel).where(Duel.guest_id.is_(None), Duel.updated_at < site.now() - INVITATION_LASTS))


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """Where both have met the same person, the scores are added. What they played against each other goes."""
    for duel in session.scalars(select(Duel).where((Duel.host_id == guest.id) | (Duel.guest_id == guest.id))).all():
        other_id = duel.guest_id if duel.host_id == guest.id else duel.host_id
        if other_id == account.id:
            session.delete(duel)
            continue
        own = between(session, duel.game_name, account.id, other_id) if other_id and not duel.is_replaced else None
        for column in ("host_id", "guest_id", "offered_by", "winner_id"):
            if getattr(duel, column) == guest.id:
                setattr(duel, column, account.id)
        if own:
            carry_over(*sorted([own, duel], key=lambda each: (each.is_live, each.updated_at)))
    session.flush()
