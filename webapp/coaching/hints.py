"""Hints, solutions and reviews. The thinking is done between transactions, never inside one."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from webapp.coaching import fair_play, spoilers
from webapp.errors import Forbidden, Stale
from webapp.games.contract import AnyGame, AnyStep, Step
from webapp.games.parts import Coach, Hint, Review
from webapp.games.ranking import Unranked
from webapp.games.records import Record
from webapp.games.refusals import Illegal
from webapp.matches import access, archive, signals, starting
from webapp.matches.match import Match
from webapp.matches.moves import require_own_turn
from webapp.matches.playing import Action
from webapp.matches.transactions import changing, reading
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.rankings.eligibility import is_ranked, unrank
from webapp.site import Site

T = TypeVar("T")

LONGEST_REVIEW = 500  # moves, for a solver
LONGEST_STUDY = 2_000  # for a tutor


def find_hint(site: Site, visitor: Visitor, slug: str, revision: int | None, draft: str) -> Action:
    """Thinks of a hint, and returns the change that gives it."""
    with reading(site, visitor, slug) as match:
        match.require_player()
        match.require_allowed(match.policy.hints)
        signals.giving_help.send(match)
        match.require_revision(revision)
        require_own_turn(match)
        coach = _coach(match)
        fair_play.check_positions(match, [match.step.state])
    hint = _think(match, coach, coach.hint_after, match.setup, match.step.state, draft)
    return partial(_give_hint, revision, hint)


def _give_hint(revision: int | None, hint: Hint, match: Match) -> None:
    match.require_player()
    match.require_revision(revision)
    match.row.hint = asdict(hint)
    unrank(match, Unranked.HINT)
    spoilers.accept(match)


def shown_hint(match: Match) -> Hint | None:
    return Hint(**match.row.hint) if match.row.hint and match.player else None


def hint_costs_ranking(match: Match) -> bool:
    """This match's, or that of later matches of its problem."""
    return is_ranked(match) or spoilers.is_unspoiled(match, match.player)


def solution(site: Site, visitor: Visitor, slug: str) -> list[AnyStep]:
    """From where the player stands, or from the start once the game is over."""
    with reading(site, visitor, slug) as match:
        if len(match.game.sides) > 1 or not (solver := match.game.solver):
            raise no_such_help()
        access.check_moves(match)
        spoilers.check_solution(match)
        first = match.history.at(0) if match.over else match.step
        unnoted = spoilers.is_unnoted(match)
    steps = _think(match, solver, _follow_hints, match.game, solver, match.setup, first.state)
    if unnoted:
        _note_spoiler(match)
    return steps


def solution_record(site: Site, visitor: Visitor, slug: str) -> Record:
    """The moves that led to where the solution starts, and then its own."""
    steps = solution(site, visitor, slug)
    with reading(site, visitor, slug) as match:
        ply = 0 if match.over else match.row.ply
        if match.history.at(ply).state != steps[0].state:
            raise Stale("This game has moved on, perhaps in another tab. Ask for the solution again.")
        played = archive.record_up_to(match, ply)
    return replace(played, moves=[*played.moves, *(step.move for step in steps[1:])], ending=None)


def can_review(match: Match) -> bool:
    """Whether to offer it."""
    game = match.game
    if not (game.coach and match.over and match.row.ply):
        return False
    if match.row.ply > (LONGEST_REVIEW if game.solver else LONGEST_STUDY):
        return False
    return game.coach.can_review(match.setup)


def review(site: Site, visitor: Visitor, slug: str) -> tuple[list[AnyStep], Review]:
    with reading(site, visitor, slug) as match:
        require_finished(match)
        if not (solver := match.game.solver):
            raise no_such_help()
        spoilers.check_solution(match)
        if match.row.ply > LONGEST_REVIEW:
            raise too_long_to_review(LONGEST_REVIEW)
        steps = match.history.between(0, match.row.ply)
        fair_play.check_positions(match, [step.state for step in steps])
        unnoted = spoilers.is_unnoted(match)
    found = _think(match, solver, solver.review, match.setup, steps)
    if unnoted:
        _note_spoiler(match)
    return steps, found


def retry(match: Match, ply: int | None) -> Match:
    """An unranked copy of a finished match, at one of its plies."""
    require_finished(match)
    if ply is None or ply >= match.row.ply:
        raise Illegal("There is no such move in this game.")
    return starting.copy(match, enrol(match.site, match.session, match.visitor), ply)


def require_finished(match: Match) -> None:
    _coach(match)
    access.check_moves(match)
    if not match.over:
        raise Forbidden("The review opens when the game is over.")


def no_such_help() -> Illegal:
    return Illegal("This game does not have that kind of help.")


def too_long_to_review(limit: int) -> Illegal:
    return Illegal(
        "This game is too long for a review, which can have up to %(limit)s moves. You can still watch its replay.",
        limit=limit,
    )


def _coach(match: Match) -> Coach[Any, Any]:
    if not match.game.coach:
        raise no_such_help()
    return match.game.coach


def _note_spoiler(seen: Match) -> None:
    """An unpublished level has no ranking to ask about. But nobody may learn it first, and then publish it and win."""
    with changing(seen.site, seen.visitor, seen.row.slug) as match:
        spoilers.accept(match)


def _follow_hints(game: AnyGame, coach: Coach[Any, Any], setup: Any, state: Any) -> list[AnyStep]:
    """A solo game's state, then a step for each move of its solution."""
    steps: list[AnyStep] = [Step("", state)]
    while not game.outcome(setup, state := steps[-1].state):
        steps.append(game.play(setup, state, coach.hint(setup, state).move, lambda _: 0))
    return steps


def _think(match: Match, coach: Coach[Any, Any], think: Callable[..., T], *arguments: Any) -> T:
    if coach.thinks_long:
        return match.site.searches.run(match.visitor, think, *arguments, quick=coach.is_quick(match.setup))
    return think(*arguments)
