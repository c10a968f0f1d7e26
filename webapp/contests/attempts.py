"""Contests with a leaderboard, such as the daily. An attempt is a match, and only a player's first is ranked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from webapp.contests.daily import DAILY
from webapp.contests.kind import Kind
from webapp.errors import Secret, Withheld
from webapp.games.contract import AnyGame
from webapp.games.ranking import Unranked
from webapp.matches import opening, playing
from webapp.matches.match import Match
from webapp.matches.starting import Starter
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.rankings import results
from webapp.rankings.eligibility import is_ranked, undo_is_free
from webapp.site import DAY, Site
from webapp.store import contests, games, rankings
from webapp.store.database import Session
from webapp.store.models import Contest, Player, SavedGame, Status

KINDS: dict[str, Kind] = {kind.name: kind for kind in (DAILY,)}


@dataclass(frozen=True)
class Standing:
    """How far a player has come in one contest."""

    entered: bool = False
    completed: bool = False  # in time
    under_way: bool = False
    result_slug: str | None = None  # of the first attempt that they finished


def contest_of_leaderboard(id: str) -> tuple[str, str] | None:
    """Its kind's name and its label, if the leaderboard is a contest's."""
    kind, _, label = id.partition("/")
    return (kind, label) if kind in KINDS else None


def standing(session: Session, player: Player | None, game: AnyGame, kind: Kind, label: str) -> Standing:
    contest = contests.find(session, kind.name, game.name, label)
    if not (player and contest and (entrant := contests.entrant(session, contest.id, player.id))):
        return Standing()
    rows = games.of_player(session, player.id, contest_id=contest.id, rival=None)
    return Standing(
        entered=True,
        completed=entrant.completed_at is not None,
        under_way=_to_continue(rows) is not None,
        result_slug=next((row.slug for row in reversed(rows) if row.score is not None), None),
    )


def _to_continue(attempts: Sequence[SavedGame]) -> SavedGame | None:
    """The ranked one, or else the last played. Any other that is unfinished was given up."""
    ranked = [row for row in attempts if row.unranked is None]
    return next((row for row in (*ranked, *attempts[:1]) if row.status == Status.PLAYING), None)


def enter(site: Site, visitor: Visitor, game: AnyGame, kind: Kind, label: str) -> str:
    """The slug of the attempt that is under way, or else of a new one."""

    def attempt(session: Session) -> Match:
        starter = Starter.enrolling(site, session, visitor, game)
        seed = f"{site.rng.getrandbits(128):x}"
        window = kind.window(session, label)
        contest = contests.find_or_add(session, kind.name, game.name, label, seed=seed, **window._asdict())
        if row := _to_continue(games.of_player(session, starter.player.id, contest_id=contest.id, rival=None)):
            return Match(site, session, row, visitor)
        return _new_attempt(starter, contest)

    return playing.start(site, visitor, attempt)


def is_attempt(match: Match) -> bool:
    return match.row.contest is not None and match.row.contest.kind in KINDS


def restart(match: Match) -> Match | None:
    """Goes back to the start within the same attempt where that gains nothing, and otherwise gives the attempt up."""
    player, contest = match.require_player(), match.row.contest
    assert contest
    if not _can_rewind(match):
        return _new_attempt(Starter.after(match, player), contest)
    if match.row.ply:
        match.take_back_to(0)
    return None


def restart_costs_ranking(match: Match) -> bool:
    return is_attempt(match) and match.under_way and is_ranked(match) and not _can_rewind(match)


def _can_rewind(match: Match) -> bool:
    return match.under_way and (undo_is_free(match) or match.row.last_ply == 0)


def _new_attempt(starter: Starter, contest: Contest) -> Match:
    site, session, player, game = starter.site, starter.session, starter.player, starter.game
    kind = KINDS[contest.kind]
    now = site.clock.calendar_time()
    is_first = contests.add_entrant(session, contest, player.id, now)
    _unrank_unfinished(session, player, contest)  # or a second attempt could scout for a first that is left open
    deal = game.deal_for_contest(kind.picker(site, session, contest), Random(contest.seed))
    match = starter.start(replace(opening.without_seating(game, deal), contest=contest))
    match.row.leaderboard = kind.leaderboard(contest.label)
    if now >= contest.closes_at:
        match.row.unranked = Unranked.LATE
    elif not is_first:
        match.row.unranked = Unranked.REPEAT
    return match


def on_copied(copy: Match, original: Match) -> None:
    if is_attempt(original):
        copy.row.contest = original.row.contest  # so that it is kept from the same eyes


def on_finished(match: Match) -> None:
    contest, player = match.row.contest, results.scorer(match)
    if not (contest and player and is_attempt(match)) or match.row.rival:
        return
    match.row.score, match.row.tiebreak = KINDS[contest.kind].score(match)
    entrant = contests.entrant(match.session, contest.id, player.id)
    now = match.site.clock.calendar_time()
    started_at = now - (match.now - match.row.created_at)
    is_started_in_time = match.row.unranked is None or started_at < contest.closes_at
    # Or opening each day, without playing it, would be enough to mend a streak later.
    is_finished_soon = now < contest.closes_at + DAY
    if entrant and is_started_in_time and is_finished_soon:
        entrant.completed_at = entrant.completed_at or now


def check_board(match: Match) -> None:
    """Others' attempts open once the viewer has played their own, or can no longer enter."""
    session, contest = match.session, match.row.contest
    if not contest or match.player or not is_attempt(match):
        return
    viewer = find_player(session, match.visitor.token)
    if viewer and contests.entrant(session, contest.id, viewer.id):
        # A first attempt may run past the window's end.
        shut = bool(games.of_player(session, viewer.id, contest_id=contest.id, status=Status.PLAYING, unranked=None))
    else:
        shut = match.site.clock.calendar_time() < contest.closes_at
    if shut:
        raise Withheld(Secret.CONTEST)


def bring(session: Session, guest: Player, account: Player) -> None:
    """Where both have entered, the earlier attempt counts, unless the account has a ranked result to keep."""
    for entrant, contest in contests.entered_by(session, guest.id):
        own = contests.entrant(session, contest.id, account.id)
        if not own:
            entrant.player_id = account.id
            continue
        has_result = games.of_player(session, account.id, contest_id=contest.id, status=Status.OVER, unranked=None)
        if has_result or own.entered_at <= entrant.entered_at:
            rankings.unrank(session, guest.id, Unranked.REPEAT, SavedGame.contest_id == contest.id)
        if entrant.entered_at < own.entered_at or entrant.completed_at:
            _unrank_unfinished(session, account, contest)
        own.entered_at = min(own.entered_at, entrant.entered_at)
        own.completed_at = own.completed_at or entrant.completed_at


def _unrank_unfinished(session: Session, player: Player, contest: Contest) -> None:
    rankings.unrank(session, player.id, Unranked.REPEAT, SavedGame.contest_id == contest.id, games.UNFINISHED)
