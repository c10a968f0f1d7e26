"""Play anyone. A seek is a match that waits for whoever next wants the same clock, for as long as its page is open.

One that has lapsed never stands again, so two seeks for one clock never stand at once and no job has to pair them.
"""

from contextlib import suppress

from webapp.errors import Forbidden, NotFound
from webapp.games.contract import AnyGame
from webapp.games.refusals import Illegal
from webapp.live import topics
from webapp.matches import archive, playing, transactions
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.matches.starting import Starter
from webapp.players.identity import enrol
from webapp.players.visitor import NOBODY, Visitor
from webapp.site import MINUTE, Site
from webapp.store import games, seeks
from webapp.store.database import Session
from webapp.store.models import SavedGame, Seek, Status

_DISCARDED_AFTER = 10 * MINUTE  # until then its page can say what happened
EVERY = 1  # second


def start(site: Site, visitor: Visitor, game: AnyGame, chosen: Opening) -> str:
    """The slug of a match with whoever has waited longest, or of one that waits. A player has one seek at a time."""
    if game.is_set_position(chosen.deal.options):
        raise Illegal("Play anyone starts from an empty board. For this position, pick the CPU or a friend.")

    def meet_or_wait(session: Session) -> Match:
        seeks.take_turns(session)
        if not site.choices.read(session).play_anyone:
            raise Forbidden("This site's owner has turned off Play anyone. Invite a friend instead.")
        return _meet(site, session, visitor, game, chosen) or _wait(site, session, visitor, game, chosen)

    return playing.start(site, visitor, meet_or_wait)


def is_seek(match: Match) -> bool:
    return match.row.kind == "anyone"


def standing(site: Site, session: Session, visitor: Visitor) -> SavedGame | None:
    return seeks.own(session, visitor.token, _since(site))


def waiting(site: Site, session: Session, game: AnyGame) -> dict[str, int]:
    """How many wait, by clock."""
    return seeks.counts(session, game.name, _since(site))


def keep(site: Site, slug: str) -> None:
    """A page that keeps its player's seek going calls this each time that it is fetched."""
    site.presence.note(topics.of_game(slug))


def stop_all(site: Site, session: Session) -> None:
    """In the transaction that turns Play anyone off, so that no seek can slip in between."""
    seeks.take_turns(session)
    slugs = seeks.standing_slugs(session, _since(site))
    seeks.end_all(session, _lately_lapsed(site))  # even if none is found, since a command's clock may be behind
    if slugs:
        topics.publish(session, [topics.of_game(slug) for slug in slugs], site.now())


def tend(site: Site) -> None:
    """Keeps the seeks whose pages this process has seen open, and discards those that lapsed long ago."""
    with site.database.read() as session:
        slugs = seeks.standing_slugs(session, _since(site))
        lapsed = seeks.lapsed_slugs(session, before=site.now() - _DISCARDED_AFTER)
    seen_at = site.presence.take(topics.GAME)
    if still_open := [slug for slug in slugs if topics.of_game(slug) in seen_at]:
        with site.database.write() as session:
            for slug in still_open:
                seeks.keep(session, slug, _since(site), seen_at[topics.of_game(slug)])
    for slug in lapsed:
        with suppress(NotFound), transactions.changing(site, NOBODY, slug) as match:
            if match.row.status == Status.WAITING:
                archive.discard(match)


def _meet(site: Site, session: Session, visitor: Visitor, game: AnyGame, chosen: Opening) -> Match | None:
    for slug in seeks.of_others(session, visitor.token, game.name, _clock(chosen), _since(site)):
        row = games.find_locked(session, slug, visitor.token)
        if row and row.status == Status.WAITING:
            seeks.end_own(session, visitor.token, _lately_lapsed(site))
            match = Match(site, session, row, visitor)
            match.seat(enrol(site, session, visitor))
            return match
    return None


def _wait(site: Site, session: Session, visitor: Visitor, game: AnyGame, chosen: Opening) -> Match:
    starter = Starter.enrolling(site, session, visitor, game)
    row = standing(site, session, visitor)
    if row and row.game_name == game.name and row.options["clock"] == _clock(chosen):
        return Match(site, session, row, visitor)
    seeks.end_own(session, visitor.token, _lately_lapsed(site))
    match = starter.start(chosen)
    session.add(Seek(game_id=match.row.id, clock=_clock(chosen), seen_at=site.now()))
    return match


def _clock(chosen: Opening) -> str:
    assert chosen.seating, "a match against anyone has a seating"
    return chosen.seating.clock


def _since(site: Site) -> int:
    return site.now() - seeks.LAPSES_AFTER


def _lately_lapsed(site: Site) -> int:
    """A seek that was last seen then has ended, but is not yet discarded."""
    return site.now() - MINUTE
