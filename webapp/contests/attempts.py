"""A player's attempts at a daily. An attempt is a match, and only the first is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import select

from webapp.contests import daily
from webapp.errors import Secret, Withheld
from webapp.games.contract import AnyGame
from webapp.games.ranking import Unranked
from webapp.matches import opening, playing, queries
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Contest, Entrant, Player, SavedGame, Status
from webapp.store.sql import add_if_absent


@dataclass(frozen=True)
class Standing:
    """Says how far a player has come in one daily."""

    entered: bool = False
    completed: bool = False  # in time
    under_way: bool = False
    result_slug: str | None = None  # of the first attempt that they finished


def standing(session: Session, player: Player | None, game: AnyGame, label: str) -> Standing:
    contest = daily.find(session, game, label)
    if not (player and contest and (entrant := session.get(Entrant, (player.id, contest.id)))):
        return Standing()
    rows = queries.of_player(session, player.id, contest_id=contest.id, kind=daily.KIND)
    return Standing(
        entered=True,
        completed=entrant.completed_at is not None,
        under_way=_to_continue(rows) is not None,
        result_slug=next((row.slug for row in reversed(rows) if row.score is not None), None),
    )


def completed_games(session: Session, player: Player, label: str) -> set[str]:
    """Names the games whose daily of that day the player has completed."""
    query = select(Contest.game_name).join(Entrant).where(Contest.kind == daily.KIND, Contest.label == label)
    return set(session.scalars(query.where(Entrant.player_id == player.id, Entrant.completed_at.is_not(None))))


def _to_continue(attempts: Sequence[SavedGame]) -> SavedGame | None:
    """Returns the ranked attempt, or else the last played. Any other that is unfinished was given up."""
    ranked = [row for row in attempts if row.unranked is None]
    return next((row for row in (*ranked, *attempts[:1]) if row.status == Status.PLAYING), None)


def enter(site: Site, visitor: Visitor, game: AnyGame, label: str) -> str:
    """Returns the slug of the attempt that is under way, or else of a new one."""

    def attempt(session: Session) -> Match:
        starter = Starter.enrolling(site, session, visitor, game)
        contest = daily.find_or_add(site, session, game, label)
        if row := _to_continue(queries.of_player(session, starter.player.id, contest_id=contest.id, kind=daily.KIND)):
            return Match(site, session, row, visitor)
        return start_attempt(starter, contest)

    return playing.start(site, visitor, attempt)


def start_attempt(starter: Starter, contest: Contest) -> Match:
    site, session, player, game = starter.site, starter.session, starter.player, starter.game
    now = site.clock.calendar_time()
    is_first = add_if_absent(session, Entrant, contest_id=contest.id, player_id=player.id, entered_at=now)
    _unrank_unfinished(session, player, contest)  # or a second attempt could scout for a first that is left open
    unranked = None if is_first else Unranked.REPEAT
    if now >= contest.closes_at:
        unranked = Unranked.LATE
    chosen = opening.without_seating(game, daily.deal(site, session, game, contest))
    return starter.start(replace(chosen, kind=daily.KIND, contest=contest, unranked=unranked))


def check_watcher(match: Match, contest: Contest) -> None:
    """Others' attempts open once the viewer has played their own, or can no longer enter."""
    session = match.session
    viewer = find_player(session, match.visitor.token)
    if viewer and session.get(Entrant, (viewer.id, contest.id)):
        # A first attempt may run past the window's end.
        shut = bool(queries.of_player(session, viewer.id, contest_id=contest.id, status=Status.PLAYING, unranked=None))
    else:
        shut = match.site.clock.calendar_time() < contest.closes_at
    if shut:
        raise Withheld(Secret.CONTEST, game_name=contest.game_name)


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """Where both have entered, the earlier attempt counts, unless the account has a ranked result to keep."""
    for entrant, contest in entered_by(session, guest.id):
        own = session.get(Entrant, (account.id, contest.id))
        if not own:
            entrant.player_id = account.id
            continue
        has_result = queries.of_player(session, account.id, contest_id=contest.id, status=Status.OVER, unranked=None)
        if has_result or own.entered_at <= entrant.entered_at:
            queries.unrank(session, guest.id, Unranked.REPEAT, SavedGame.contest_id == contest.id)
        if entrant.entered_at < own.entered_at or entrant.completed_at:
            _unrank_unfinished(session, account, contest)
        own.entered_at = min(own.entered_at, entrant.entered_at)
        own.completed_at = own.completed_at or entrant.completed_at


def _unrank_unfinished(session: Session, player: Player, contest: Contest) -> None:
    queries.unrank(session, player.id, Unranked.REPEAT, SavedGame.contest_id == contest.id, queries.UNFINISHED)


def entered_by(session: Session, player_id: int) -> Sequence[tuple[Entrant, Contest]]:
    query = select(Entrant, Contest).join(Contest).where(Entrant.player_id == player_id)
    return session.execute(query.order_by(Entrant.entered_at)).all()
