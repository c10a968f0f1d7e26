"""A duel's own page: its invitation, and then its result and the way to the next meeting."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from webapp.duels import meetings, pairs
from webapp.duels.meetings import OpenDuel
from webapp.live import topics
from webapp.players.identity import identity_of
from webapp.players.lookup import find_player
from webapp.store.models import Duel
from webapp.web.context import site_choices
from webapp.web.duels import words
from webapp.web.duels.result import Result, result_of
from webapp.web.language import gettext as _
from webapp.web.presenter import presenter_of
from webapp.web.view_models.controls import Control, Cost
from webapp.web.view_models.sharing import SharedLink, shared_link


@dataclass(frozen=True)
class DuelPage:
    row: Duel
    topic: str
    version: int
    terms: str
    handicaps: Mapping[int, str]  # to choose from, or none if the viewer may not choose now
    may_choose_name: bool
    link: SharedLink | None = None  # for an invitation's sender
    join: Control | None = None
    score: words.RunningScore | None = None
    is_playing: bool = False  # the viewer's own game is under way
    result: Result | None = None
    news: str | None = None  # of a rematch
    rematch: Control | None = None
    drop_offer: Control | None = None
    suggestion: tuple[str, Control] | None = None
    end: Control | None = None


def page_of(duel: OpenDuel) -> DuelPage:
    row, token, topic = duel.row, duel.visitor.token, topics.of_duel(duel.row.slug)
    is_player = pairs.has_player(row, token)
    viewer = find_player(duel.session, token)
    is_named = (viewer and identity_of(viewer).named) or site_choices().generated_names_only or duel.visitor.is_pupil
    common = DuelPage(
        row=row,
        topic=topic,
        version=topics.version_of(duel.session, topic),
        terms=f"{presenter_of(duel.game).duel_terms(duel.options)} · {words.handicap(duel.game, row, row.handicap)}",
        handicaps=_handicaps(duel) if is_player and not row.is_live else {},
        may_choose_name=not (is_named or row.is_live),
    )
    if not row.guest and not is_player:
        return replace(common, join=_agreeing(duel.row, _("Join"), "duels.join", id="join"))
    if not row.guest:
        withdraw = Control(_("Never mind"), words.url_of(row, "duels.end"), id="end", kind="discard")
        return replace(common, link=shared_link(words.url_of(row)), end=withdraw)
    own = duel.require_side()
    common = replace(common, score=words.running_score(row, token))
    if row.is_live:
        match = duel.match_of(own)
        return replace(common, is_playing=match is not None and not match.over)
    return _after_a_meeting(duel, own, common)


def _after_a_meeting(duel: OpenDuel, own: pairs.Side, common: DuelPage) -> DuelPage:
    row, asker_id = duel.row, pairs.asker_id(duel.row, duel.site.now())
    friends_name = words.running_score(row, own.player.token).friends_name
    page = replace(common, result=result_of(duel), suggestion=_suggestion(duel), end=end_button(row, friends_name))
    drop_url = words.url_of(row, "duels.drop_offer")
    if asker_id == own.player.id:
        news = _("Waiting for %(name)s…", name=friends_name)
        return replace(page, news=news, drop_offer=Control(_("Never mind"), drop_url, id="drop-offer"))
    page = replace(page, rematch=_agreeing(row, _("Rematch"), "duels.rematch", id="rematch"))
    if not asker_id:
        return page
    news = _("%(name)s wants a rematch.", name=friends_name)
    return replace(page, news=news, drop_offer=Control(_("Decline"), drop_url, id="drop-offer"))


def _agreeing(row: Duel, label: str, endpoint: str, id: str) -> Control:
    fields = {"terms": meetings.terms_of(row)}
    return Control(label, words.url_of(row, endpoint), id=id, style="primary", fields=fields, kind="timed-start")


def end_button(row: Duel, friends_name: str) -> Control:
    cost = Cost(
        _("Stop keeping score with %(name)s? It is deleted for both of you.", name=friends_name), _("Delete for good")
    )
    return Control(_("Stop keeping score"), words.url_of(row, "duels.end"), "close", id=f"end-{row.slug}", cost=cost)


def _amounts(duel: OpenDuel) -> list[int]:
    """Lists the handicaps in order, from the guest's heaviest to the host's."""
    amounts = duel.rules.handicaps(duel.options)
    return sorted([0, *amounts, *(-amount for amount in amounts)])


def _handicaps(duel: OpenDuel) -> dict[int, str]:
    lightest_first = sorted(_amounts(duel), key=lambda amount: (amount < 0, abs(amount)))
    return {amount: words.handicap(duel.game, duel.row, amount) for amount in lightest_first}


def _suggestion(duel: OpenDuel) -> tuple[str, Control] | None:
    """After a run of wins, the handicap is to go one step against the winner."""
    row = duel.row
    if row.wins_in_a_row < pairs.WINS_BEFORE_A_HANDICAP:
        return None
    winner = next(side.player for side in pairs.sides(row) if side.player.id == row.winner_id)
    towards = 1 if winner is row.host else -1
    further = [amount for amount in _amounts(duel)[::towards] if (amount - row.handicap) * towards > 0]
    if not further:
        return None
    text = _("%(name)s has won %(count)s in a row. Even it out?", name=words.name(winner), count=row.wins_in_a_row)
    label, url = words.handicap(duel.game, row, further[0]), words.url_of(row, "duels.set_terms")
    return text, Control(label, url, id="even-out", fields={"handicap": further[0]})
