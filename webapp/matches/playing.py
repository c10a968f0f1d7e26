"""Looks at, changes or starts a match, and then lets a bot move if that has left it the turn.

`show` makes what the caller wants of the match, inside the transaction.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from webapp.matches import moves
from webapp.matches.match import Match
from webapp.matches.transactions import changing, reading
from webapp.players import receipts
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session

T = TypeVar("T")

Change = Callable[[Match], Match | None]  # returns another match if it leads to one


def look(site: Site, visitor: Visitor, slug: str, show: Callable[[Match], T]) -> T:
    """Shows the match. A bot may still be to move, if the server stopped while it thought."""
    with reading(site, visitor, slug) as match:
        if not _bot_to_move(match):
            return show(match)
    return _after_bots_move(match, show)


def change(site: Site, visitor: Visitor, slug: str, action: Change, show: Callable[[Match], T]) -> T:
    with changing(site, visitor, slug) as match:
        if led_to := action(match):
            match = led_to
            receipts.note(match.session, visitor, slug=match.row.slug)
        if not _bot_to_move(match):
            return show(match)
    return _after_bots_move(match, show)


def start(site: Site, visitor: Visitor, create: Callable[[Session], Match]) -> str:
    """Returns the slug of the match that `create` makes."""
    with receipts.once(site, visitor) as session:
        match = create(session)
        receipts.note(session, visitor, slug=match.row.slug)
    if _bot_to_move(match):
        _after_bots_move(match, lambda _: None)
    return match.row.slug


def _bot_to_move(match: Match) -> bool:
    return match.under_way and match.mover.cpu is not None


def _after_bots_move(seen: Match, show: Callable[[Match], T]) -> T:
    """The bot thinks between transactions, so nobody waits for it. Its move counts if nothing has changed since."""
    site, level = seen.site, seen.mover.cpu
    assert level and seen.game.bot, "a bot is to move"
    move = seen.game.bot.reply(seen.setup, seen.step.state, level, site.rng)

    def reply(match: Match) -> None:
        if (match.row.revision, match.row.ply) == (seen.row.revision, seen.row.ply):
            step = match.game.play(match.setup, match.step.state, move, match.history.times_reached)
            moves.add_step(match, step)
            match.history.save()
            match.publish()

    return change(site, replace(seen.visitor, request_id=None), seen.row.slug, reply, show)
