"""What an online match adds to its board."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from flask import url_for

from webapp.live import topics
from webapp.matches import offers, online, seeks
from webapp.matches.match import Match, OfferKind
from webapp.players.lookup import find_player
from webapp.rankings import ratings
from webapp.store.models import Offer, Status
from webapp.web.language import explain
from webapp.web.language import gettext as _
from webapp.web.view_models import costs
from webapp.web.view_models.controls import Control
from webapp.web.view_models.seeks import SeekView, seek_view
from webapp.web.view_models.sharing import SharedLink, shared_link
from webapp.web.view_models.summary import Summary


@dataclass(frozen=True)
class OfferView:
    text: str
    answers: tuple[Control, ...]


@dataclass(frozen=True)
class OnlineView:
    topic: str
    version: int
    headline: str
    first_move_within: int | None
    forfeits: bool  # a first move that is not made loses, and does not call it off
    offers: Mapping[OfferKind, OfferView]  # only players see them
    invitation: SharedLink | None  # for its sender
    join: Control | None
    ask_rematch: Control | None
    rematch_url: str | None
    start_url: str  # for when an invitation turns out to be deleted
    seek: SeekView | None
    terms: str | None  # of an invitation: the ratings, and whether they are at stake

    @property
    def is_seeking(self) -> bool:
        return self.seek is not None and self.seek.standing


def online_view(match: Match, summary: Summary) -> OnlineView:
    topic = topics.of_game(summary.slug)
    waiting = summary.status is Status.WAITING
    shown = _shown_offers(match)
    may_ask_rematch = summary.me and offers.can_rematch(match) and OfferKind.REMATCH not in shown
    seek = seek_view(match) if waiting and summary.me and seeks.is_seek(match) else None
    return OnlineView(
        start_url=url_for("games.start_page", game=match.game),
        seek=seek,
        terms=_terms(match) if waiting else None,
        topic=topic,
        version=topics.version_of(match.session, topic),
        headline=seek.headline if seek else _headline(summary),
        first_move_within=None if match.clocks.started else match.clocks.left_to_show(match.now),
        forfeits=not match.kind.is_friendly,
        offers={kind: _offer_view(match, summary, offer) for kind, offer in shown.items()},
        invitation=shared_link(summary.url) if waiting and summary.me and not seek else None,
        join=replace(_control(match, summary, "join", _("Join")), style="primary") if waiting else None,
        ask_rematch=_offering(match, summary, OfferKind.REMATCH, _("Rematch"), "restart") if may_ask_rematch else None,
        rematch_url=url_for("board.show", slug=match.row.rematch) if match.row.rematch else None,
    )


def online_controls(match: Match, summary: Summary) -> list[Control]:
    if not (summary.me and match.under_way):
        return []
    shown = _shown_offers(match)
    can_ask_takeback = OfferKind.TAKEBACK not in shown and match.last_turn_of(match.own_seats) is not None
    takeback = _offering(match, summary, OfferKind.TAKEBACK, _("Takeback"), "undo")
    draw = _offering(match, summary, OfferKind.DRAW, _("Offer a draw"), "equal")
    controls = [replace(draw, enabled=OfferKind.DRAW not in shown)]
    if match.kind.is_friendly:
        controls.insert(0, replace(takeback, enabled=can_ask_takeback, cost=costs.of_undo(match)))
    if online.can_claim(match):
        controls.append(replace(_control(match, summary, "claim", _("Claim the win"), "cup"), style="primary"))
    if match.kind.is_friendly and not match.clocks.started:
        return [*controls, _control(match, summary, "call-off", _("Call it off"), "close")]
    resign = _control(match, summary, "resign", _("Resign"), "flag")
    return [*controls, replace(resign, cost=costs.of_resigning(match))]


def _control(match: Match, summary: Summary, action: str, label: str, icon: str | None = None) -> Control:
    fields = {"revision": match.row.revision} if action in ("join", "offer") else {}
    return Control(label, f"{summary.url}/{action}", icon, id=action, fields=fields, swaps_board=True)


def _offering(match: Match, summary: Summary, kind: OfferKind, label: str, icon: str) -> Control:
    control = _control(match, summary, "offer", label, icon)
    return replace(control, id=kind, fields={**control.fields, "kind": kind})


def _terms(match: Match) -> str:
    sender = next(seat.player for seat in match.row.seats if seat.player)
    viewer = find_player(match.session, match.visitor.token)
    senders = ratings.current(match.session, sender, match.game.name)
    own = ratings.current(match.session, viewer, match.game.name) if viewer else None
    if senders is None:
        return _("Not rated, unless both players have an account when the game starts.")
    if match.player:
        return _("Rated, if your opponent has an account too. Your rating is %(own)s.", own=own)
    if own is None:
        return _("Their rating is %(theirs)s. The game is rated only if you sign in first.", theirs=senders)
    return _("Rated. Their rating is %(theirs)s, and yours is %(own)s.", theirs=senders, own=own)


def _headline(summary: Summary) -> str:
    if summary.status is Status.WAITING:
        return _("Waiting for a friend") if summary.me else _("You are invited to play")
    if summary.over:
        return _("The game is over.")
    if summary.playing:
        return f"● {_('Your move')}"
    return _("Your opponent's move") if summary.me else _("You are watching.")


def _shown_offers(match: Match) -> dict[OfferKind, Offer]:
    """Picks one offer of each kind. A declined one is news only to its maker, and gives way to one that stands."""
    if not match.player:
        return {}
    own_side = match.own_seats[0].side
    declined = {OfferKind(each.kind): each for each in match.row.offers if each.declined and each.side == own_side}
    return declined | {OfferKind(each.kind): each for each in match.row.offers if not each.declined}


def _offer_view(match: Match, summary: Summary, offer: Offer) -> OfferView:
    if offer.declined:
        return OfferView(explain(offers.declined(offer.kind)), ())
    if offer.side == match.own_seats[0].side:
        withdraw = _control(match, summary, "withdraw", _("Never mind"))
        return OfferView(
            _("Waiting for an answer…"), (replace(withdraw, id=f"withdraw-{offer.id}", fields={"offer": offer.id}),)
        )
    texts = {
        OfferKind.TAKEBACK: _("Your opponent asks for a takeback."),
        OfferKind.DRAW: _("Your opponent offers a draw."),
        OfferKind.REMATCH: _("Your opponent wants a rematch."),
    }

    def answer(word: str, label: str, accept: str) -> Control:
        fields = {"offer": offer.id, "accept": accept}
        return Control(label, f"{summary.url}/answer", id=f"{word}-{offer.id}", fields=fields, swaps_board=True)

    cost = costs.of_undo(match) if offer.kind == OfferKind.TAKEBACK else None
    accept = replace(answer("accept", _("Accept"), "yes"), style="primary", cost=cost)
    return OfferView(texts[OfferKind(offer.kind)], (accept, answer("decline", _("Decline"), "no")))
