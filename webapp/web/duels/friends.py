"""What every other page shows of a player's duels: the call to one, and on the home page the running scores."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from flask import get_template_attribute, request, url_for
from markupsafe import Markup

from webapp.duels import meetings, pairs
from webapp.duels.meetings import OpenDuel
from webapp.games.contract import AnyGame
from webapp.live import topics
from webapp.matches import offers
from webapp.matches.match import OfferKind
from webapp.players.identity import identity_of
from webapp.players.visitor import tag_of
from webapp.store.database import Unavailable
from webapp.store.models import Status
from webapp.web.context import site
from webapp.web.duels import words
from webapp.web.duels.page import end_button
from webapp.web.language import gettext as _
from webapp.web.rooms.calls import has_running_clock
from webapp.web.view_models.controls import Control, Link, new_game
from webapp.web.visitors import visitor

_MOST_ON_THE_HOME_PAGE = 30


class Call(NamedTuple):
    game: AnyGame
    news: str
    url: str
    leads_away: bool  # the page goes there by itself


class DuelCalls(NamedTuple):
    calls: Sequence[Call] = ()
    topic: str | None = None  # while a call may yet come
    version: int = 0


class Friend(NamedTuple):
    game: AnyGame
    score: words.RunningScore
    url: str
    news: str | None
    button: Control | Link
    end: Control


def duel_calls(besides: str | None) -> DuelCalls:
    """`besides` is the slug of the match or duel that the page shows. The home page listens even to old friends."""
    token, is_home = visitor().token, request.endpoint == "home.index"
    try:
        with site().database.read() as session:
            rows = pairs.of_player(session, token, since=0 if is_home else site().now() - pairs.INVITATION_LASTS)
            duels = [OpenDuel(site(), session, visitor(), row) for row in rows if row.game_name in site().games]
            calls = [call for duel in duels[:_MOST_ON_THE_HOME_PAGE] if (call := _call(duel, besides))]
            if not any(calls or is_home or duel.game.duel for duel in duels):
                return DuelCalls()
            topic = topics.of_player(tag_of(token))
            return DuelCalls(calls, topic, topics.version_of(session, topic))
    except Unavailable:
        return DuelCalls()


def _call(duel: OpenDuel, besides: str | None) -> Call | None:
    """Only a duel that has started may disturb a game whose clock is running, and it takes nobody from there."""
    own = duel.require_side()
    if besides in (duel.row.slug, own.match) or not (news := _news_of(duel)):
        return None
    is_busy = has_running_clock(besides)
    if not duel.row.is_live:
        return None if is_busy else Call(duel.game, news, words.url_of(duel.row), leads_away=False)
    match = duel.match_of(own)
    is_counting_down = match is not None and match.row.status == Status.WAITING
    return Call(duel.game, news, words.url_of(duel.row), leads_away=is_counting_down and not is_busy)


def _news_of(duel: OpenDuel) -> str | None:
    if not duel.row.guest:
        return None
    own, friend = pairs.own_side_first(duel.row, duel.visitor.token)
    if duel.row.is_live:
        match = duel.match_of(own)
        return _naming(friend, _("Your duel with %(name)s has started.")) if match and not match.over else None
    return _naming(friend, _("%(name)s wants a rematch.")) if _is_asked(duel, own, friend) else None


def _naming(friend: pairs.Side, message: str) -> Markup:
    """The name has an element of its own, so that a page can shorten a long one."""
    bare_name = get_template_attribute("site/ui.html", "bare_name")
    return Markup.escape(message) % {"name": bare_name(identity_of(friend.player))}


def _is_asked(duel: OpenDuel, own: pairs.Side, friend: pairs.Side) -> bool:
    if duel.game.duel:
        return pairs.asker_id(duel.row, duel.site.now()) == friend.player.id
    match = duel.match_of(own)
    theirs = (
        [each for each in match.row.offers if each.side != match.own_seats[0].side] if match and match.player else []
    )
    return any(each.kind == OfferKind.REMATCH and not each.declined for each in theirs)


def own_friends() -> list[Friend]:
    with site().database.read() as session:
        rows = [row for row in pairs.of_player(session, visitor().token) if row.guest and row.game_name in site().games]
        return [_friend(OpenDuel(site(), session, visitor(), row)) for row in rows[:_MOST_ON_THE_HOME_PAGE]]


def _friend(duel: OpenDuel) -> Friend:
    score = words.running_score(duel.row, duel.visitor.token)
    end = replace(end_button(duel.row, score.friends_name), style="icon-only")
    return Friend(duel.game, score, words.url_of(duel.row), _news_of(duel), _button(duel), end)


def _button(duel: OpenDuel) -> Control | Link:
    row = duel.row
    if row.is_live:
        return Link(_("Continue"), words.url_of(row))
    url = words.url_of(row, "duels.rematch")
    if duel.game.duel:
        return Control(_("Rematch"), url, fields={"terms": meetings.terms_of(row)}, kind="timed-start")
    match = duel.match_of(duel.require_side())
    if match and match.row.rematch:
        return Link(_("Continue"), url_for("board.show", slug=match.row.rematch))
    if match and offers.can_rematch(match):
        return Control(_("Rematch"), url)
    return new_game(duel.game, _("Play a friend"), opponent="friend")  # since one of them has deleted their last game
