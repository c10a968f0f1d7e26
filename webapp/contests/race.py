"""A race: everyone plays the same stages, each as a match of their own, and the best points of each stage add up."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any

from sqlalchemy import select, update

from webapp.contests.tally import Attempt, Tally, attempts_by_player, unfinished_matches
from webapp.games.contract import AnyDeal, AnyGame
from webapp.games.options import read_options, write_options
from webapp.games.parts import Race
from webapp.matches.match import Match
from webapp.matches.opening import Opening
from webapp.matches.starting import Starter
from webapp.store.database import Session
from webapp.store.models import Contest, SavedGame, Seat, Status

KIND = "race"


def rules_of(game: AnyGame) -> Race[Any, Any, Any, Any]:
    assert game.race, "a race is only ever started for a game that has this part"
    return game.race


def stages(game: AnyGame, contest: Contest) -> Sequence[AnyDeal]:
    rules = rules_of(game)
    return _stages(rules, read_options(rules.options_type, contest.options or {}), contest.seed)


@lru_cache(maxsize=64)
def _stages(rules: Race[Any, Any, Any, Any], options: object, seed: str) -> Sequence[AnyDeal]:
    return rules.stages(options, Random(seed))


def open_stage(starter: Starter, contest: Contest, stage: int) -> Match:
    """Returns the player's match of the stage that is under way, or else a new one. They are then on that stage."""
    site, session = starter.site, starter.session
    for row in unfinished_matches(session, contest, starter.player.id, stage):
        session.execute(update(SavedGame).filter_by(id=row.id).values(updated_at=site.now()))
        return Match(site, session, row, starter.visitor)
    return starter.start(Opening(stages(starter.game, contest)[stage], kind=KIND, contest=contest, stage=stage))


def start_waiting_matches(session: Session, contest: Contest, now: int) -> None:
    waiting = update(SavedGame).filter_by(contest_id=contest.id, status=Status.WAITING)
    session.execute(waiting.values(status=Status.PLAYING, created_at=now, updated_at=now))


def next_stage(game: AnyGame, contest: Contest, attempts: Sequence[Attempt]) -> int | None:
    """Returns the stage that a player is on, or else the next that they have not finished. `attempts` are theirs."""
    if not attempts:
        return 0
    latest = max(attempts, key=lambda attempt: (attempt.updated_at, attempt.status != Status.OVER))
    if latest.status != Status.OVER:
        return latest.stage
    finished = {attempt.stage for attempt in attempts if attempt.status == Status.OVER}
    count = len(stages(game, contest))
    after_it = ((latest.stage + step) % count for step in range(1, count))
    return next((stage for stage in after_it if stage not in finished), None)


def tally(session: Session, game: AnyGame, contest: Contest) -> dict[int, Tally]:
    """Returns a tally for each player who has made a move of their own, which is when a match gets a score."""
    by_player = attempts_by_player(session, contest)
    slowed = _without_gravity(session, game, contest)
    return {
        player_id: _tally_of(rules_of(game), attempts, player_id in slowed)
        for player_id, attempts in by_player.items()
        if any(attempt.score is not None for attempt in attempts)
    }


def _tally_of(rules: Race[Any, Any, Any, Any], attempts: Sequence[Attempt], without_gravity: bool) -> Tally:
    best: dict[int, int] = {}
    reached_at = 0
    for attempt in sorted(attempts, key=lambda attempt: attempt.tiebreak or 0):
        if attempt.score and attempt.score > best.get(attempt.stage, 0):
            best[attempt.stage], reached_at = attempt.score, attempt.tiebreak or 0
    return Tally(
        score=sum(best.values()),
        tiebreak=reached_at if rules.ties_go_to_the_first else 0,
        moved_at=max(attempt.updated_at for attempt in attempts),
        playing=any(attempt.status != Status.OVER for attempt in attempts),
        without_gravity=without_gravity,
    )


def _without_gravity(session: Session, game: AnyGame, contest: Contest) -> set[int | None]:
    if not game.is_real_time:
        return set()
    dealt = [write_options(deal.options) for deal in stages(game, contest)]
    played = (
        select(Seat.player_id, SavedGame.options).join_from(SavedGame, Seat).where(SavedGame.contest_id == contest.id)
    )
    return {player_id for player_id, options in session.execute(played) if options not in dealt}
