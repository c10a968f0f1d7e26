"""Inviting a friend to a solo game's duel, agreeing on its terms, and starting each meeting."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import select, update

from webapp.duels import pairs
from webapp.errors import Forbidden, NoSuchDuel, Stale
from webapp.games.contract import AnyDeal, AnyGame
from webapp.games.options import read_options, write_options
from webapp.games.parts import Duelling
from webapp.games.refusals import Illegal
from webapp.matches import published, queries, site_time
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.matches.starting import Starter
from webapp.players import receipts
from webapp.players.identity import enrol
from webapp.players.lookup import find_player, lock_players_by_id
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Duel, Player, Status

KIND = "duel"
COUNTDOWN = 3_500
_PROBLEMS_REMEMBERED = 40


@dataclass(frozen=True)
class OpenDuel:
    site: Site
    session: Session
    visitor: Visitor
    row: Duel

    @property
    def game(self) -> AnyGame:
        return self.site.games[self.row.game_name]

    @property
    def rules(self) -> Duelling[Any, Any, Any, Any]:
        if not self.game.duel:
            raise Illegal("This game has no such choices.")
        return self.game.duel

    @property
    def options(self) -> Any:
        return read_options(self.rules.options_type, self.row.options)

    def require_side(self) -> pairs.Side:
        if not pairs.has_player(self.row, self.visitor.token):
            raise Forbidden("This duel is between two other people.")
        return pairs.own_side_first(self.row, self.visitor.token)[0]

    def match_of(self, side: pairs.Side) -> Match | None:
        row = queries.find(self.session, side.match) if side.match else None
        return Match(self.site, self.session, row, self.visitor) if row else None

    def tell(self) -> None:
        pairs.tell(self.session, self.row, self.site.now())


@contextmanager
def reading(site: Site, visitor: Visitor, slug: str) -> Iterator[OpenDuel]:
    with site.database.read() as session:
        yield OpenDuel(site, session, visitor, _find(site, session, slug))


@contextmanager
def changing(site: Site, visitor: Visitor, slug: str) -> Iterator[OpenDuel]:
    """Locks the duel's players and the visitor until the block ends."""
    with receipts.once(site, visitor) as session:
        seen, own = _find(site, session, slug), find_player(session, visitor.token)
        lock_players_by_id(session, [player.id for player in (seen.host, seen.guest, own) if player])
        session.expire_all()  # since it may have changed during the wait
        row = _find(site, session, slug)
        receipts.note(session, visitor, duel=row.slug)
        yield OpenDuel(site, session, visitor, row)


def _find(site: Site, session: Session, slug: str) -> Duel:
    row = session.scalar(select(Duel).filter_by(slug=slug)) if slug.isalnum() else None
    if row and row.is_replaced:
        row = pairs.between(session, row.game_name, row.host_id, row.guest_id)
    has_expired = row and not row.guest_id and site.now() - row.updated_at > pairs.INVITATION_LASTS
    if not row or has_expired or row.game_name not in site.games:
        raise NoSuchDuel("This link has expired, or one of you has ended it. Ask your friend for a new one.")
    return row


def invite(site: Site, visitor: Visitor, game: AnyGame, fields: Mapping[str, str]) -> str:
    """Returns the invitation's slug."""
    with receipts.once(site, visitor) as session:
        duel = OpenDuel(site, session, visitor, pairs.add(site, session, game.name, enrol(site, session, visitor)))
        _set_options(duel, fields)
        duel.tell()
        receipts.note(session, visitor, duel=duel.row.slug)
        return duel.row.slug


def _set_options(duel: OpenDuel, fields: Mapping[str, str]) -> None:
    find = partial(published.require_listed, duel.session, duel.game)
    duel.row.options = write_options(duel.rules.settled(read_options(duel.rules.options_type, fields), find))


def set_terms(duel: OpenDuel, fields: Mapping[str, str], handicap: int) -> None:
    """Any offer of a rematch lapses, so that nobody plays on terms that they have not seen."""
    duel.require_side()
    row = duel.row
    if row.is_live:
        raise Stale("The duel has started. You can change that before the next one.")
    _set_options(duel, {**row.options, **fields})
    if handicap and abs(handicap) not in duel.rules.handicaps(duel.options):
        raise Illegal("That handicap cannot be had. With the hardest levels there is none.")
    if handicap != row.handicap:
        row.handicap, row.wins_in_a_row = handicap, 0
    row.offered_by = None
    duel.tell()


def terms_of(duel: Duel) -> str:
    """Sums up what a page showed, so that a press on it can be refused if the terms have changed since."""
    chosen = (value for name, value in sorted(duel.options.items()) if name != "published")
    return " ".join([str(duel.meetings), str(duel.handicap), *chosen])


def _require_terms(duel: OpenDuel, seen: str | None) -> None:
    if seen and seen != terms_of(duel.row):
        raise Stale("Your friend has just changed something. Look again before you start.")


def join(duel: OpenDuel, seen_terms: str | None) -> None:
    row = duel.row
    if row.guest:
        if not pairs.has_player(row, duel.visitor.token):
            raise Stale("Someone else has taken this seat.")
        return
    if row.host.token == duel.visitor.token:
        raise Forbidden("This seat is for your friend. Send them the link.")
    _require_terms(duel, seen_terms)
    guest = enrol(duel.site, duel.session, duel.visitor)
    earlier = pairs.between(duel.session, row.game_name, row.host_id, guest.id)
    if earlier and earlier.is_live:
        raise Stale("You two are in a duel already. Finish it first.")
    row.guest, row.guest_id = guest, guest.id
    if earlier:
        pairs.carry_over(earlier, row)
        row.problems, row.winner_id = earlier.problems, earlier.winner_id
        row.wins_in_a_row = 0 if row.handicap or earlier.handicap else earlier.wins_in_a_row
        pairs.tell(duel.session, earlier, duel.site.now())
    _start(duel)


def ask_for_rematch(duel: OpenDuel, seen_terms: str | None) -> None:
    """The second of the two to ask starts it."""
    row, own, now = duel.row, duel.require_side(), duel.site.now()
    if not row.guest:
        raise Illegal("There can be no rematch now. You can start a new game instead.")
    if row.is_live:
        return
    _require_terms(duel, seen_terms)
    if pairs.asker_id(row, now) in (None, own.player.id):
        row.offered_by, row.offered_at = own.player.id, now
        duel.tell()
    else:
        _start(duel)


def drop_offer(duel: OpenDuel) -> None:
    """Withdraws the visitor's offer, or declines their friend's."""
    duel.require_side()
    duel.row.offered_by = None
    duel.tell()


def end(duel: OpenDuel) -> None:
    duel.require_side()
    if duel.row.is_live:
        raise Stale("You two are in a duel already. Finish it first.")
    pairs.end(duel.session, duel.row, duel.site.now())


def _start(duel: OpenDuel) -> None:
    """Both matches wait through the countdown, so that their pages can load. The sweep starts them at its end."""
    row, site = duel.row, duel.site
    usual, harder = duel.rules.deals(duel.options, abs(row.handicap), row.problems, site.rng)
    hosts, guests = (_add_match(duel, side.player, harder if side.handicap else usual) for side in pairs.sides(row))
    starts_at = site_time.beat(site, duel.session).reached(site.now()) + COUNTDOWN
    for match, other in ((hosts, guests), (guests, hosts)):
        match.row.rival, match.row.status = other.row.slug, Status.WAITING
        match.row.deadline = starts_at - site_time.GRACE  # which the sweep adds
    dealt = {match.row.problem for match in (hosts, guests) if match.row.problem}
    row.problems = [*row.problems, *sorted(dealt)][-_PROBLEMS_REMEMBERED:]
    row.host_match, row.guest_match = hosts.row.slug, guests.row.slug
    row.options = write_options(duel.rules.for_rematch(duel.options))
    row.is_live, row.offered_by = True, None
    # Their requests in other games lapse, or one tap could start a second duel in the middle of this one.
    duel.session.execute(update(Duel).where(pairs.has_both(row.host_id, row.guest_id)).values(offered_by=None))
    row.meetings += 1
    duel.tell()


def _add_match(duel: OpenDuel, player: Player, deal: AnyDeal) -> Match:
    return Starter(duel.site, duel.session, duel.visitor, player, duel.game).start(Opening(deal, kind=KIND))
