"""Hints, solutions and reviews. The thinking is done between transactions, never inside one."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from webapp.coaching import fair_play, spoilers
from webapp.errors import Stale
from webapp.games.contract import AnyGame, AnyStep, Step
from webapp.games.parts import Coach, Hint, Review, SoFar
from webapp.games.ranking import Unranked
from webapp.games.records import Record
from webapp.games.refusals import Illegal, Refusal
from webapp.matches import archive, starting
from webapp.matches.kind import Action
from webapp.matches.match import Match
from webapp.matches.moves import require_own_turn
from webapp.matches.playing import Change
from webapp.matches.transactions import reading
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.searches.line import Urgency
from webapp.site import Site

T = TypeVar("T")

LONGEST_REVIEW = 500  # moves, for a solver
LONGEST_STUDY = 2_000  # for a tutor


def find_hint(site: Site, visitor: Visitor, slug: str, revision: int | None, draft: str) -> Change:
    """Thinks of a hint, and returns the change that gives it."""
    with reading(site, visitor, slug) as match:
        match.require_player()
        match.kind.check(Action.HINT)
        match.require_revision(revision)
        require_own_turn(match)
        coach = _coach(match)
        fair_play.check_positions(match, [match.step.state])
        so_far = SoFar(draft, match.history.repeated_states())
    hint = _think(match, coach, coach.hint_in_match, match.setup, match.step.state, so_far, urgency=Urgency.HINT)
    return partial(_give_hint, revision, hint)


def _give_hint(revision: int | None, hint: Hint, match: Match) -> None:
    match.require_player()
    match.require_revision(revision)
    if not match.row.hint:  # a second press only shows the same hint
        match.kind.after_hint()
    match.row.hint = asdict(hint)
    match.unrank(Unranked.HINT)
    spoilers.accept(match)


def accept_spoiler(match: Match) -> None:
    """Opens the solution. To a player who is still looking for it, that is a hint."""
    if match.player and match.under_way and match.is_unseen:
        match.kind.after_hint()
    spoilers.accept(match)


def shown_hint(match: Match) -> Hint | None:
    return Hint(**match.row.hint) if match.row.hint and match.player else None


def solution(site: Site, visitor: Visitor, slug: str) -> list[AnyStep]:
    """Solves the level from where the player stands, or from the start once the game is over."""
    with reading(site, visitor, slug) as match:
        if len(match.game.sides) > 1 or not match.game.solver:
            raise no_such_help()
        match.kind.check(Action.REPLAY)
        spoilers.check_solution(match)
        first = match.history.at(0) if match.over else match.step
        is_news = match.is_unseen
    steps = solve(site, visitor, match.game, match.setup, first.state)
    if is_news:
        spoilers.note(site, visitor, slug)
    return steps


def solve(site: Site, visitor: Visitor, game: AnyGame, setup: object, state: object) -> list[AnyStep]:
    """Plays the solver's moves for every side until the game ends. The caller has checked that this is fair."""
    if not (solver := game.solver):
        raise no_such_help()
    if not solver.thinks_long:
        return _follow_hints(game, solver, setup, state)
    return site.searches.run(visitor, _follow_hints, game, solver, setup, state, quick=solver.is_quick(setup))


def solution_record(site: Site, visitor: Visitor, slug: str) -> Record:
    """Returns the moves that led to where the solution starts, and then the solution's own."""
    steps = solution(site, visitor, slug)
    with reading(site, visitor, slug) as match:
        ply = 0 if match.over else match.row.ply
        if match.history.at(ply).state != steps[0].state:
            raise Stale("This game has moved on, perhaps in another tab. Ask for the solution again.")
        played = archive.record_up_to(match, ply)
    return replace(played, moves=[*played.moves, *(step.move for step in steps[1:])], ending=None)


def moves_to_go(match: Match) -> int | None:
    """Says how far a solo game stopped from its end, if that can be found just now. Call it outside a transaction."""
    if solver := match.game.solver:
        with suppress(Refusal):
            return _think(match, solver, solver.hint, match.setup, match.step.state).value
    return None


def can_review(match: Match) -> bool:
    game = match.game
    if not (game.coach and match.row.ply and match.kind.allows(Action.REVIEW)):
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
        is_news = match.is_unseen
    found = _think(match, solver, solver.review, match.setup, steps)
    if is_news:
        spoilers.note(site, visitor, slug)
    return steps, found


def retry(match: Match, ply: int | None) -> Match:
    """Starts an unranked copy of a finished match, at one of its plies."""
    require_finished(match)
    if ply is None or ply >= match.row.ply:
        raise Illegal("There is no such move in this game.")
    if spoilers.spoils_unasked(match):
        spoilers.accept(match)  # the copy has the moves up to that ply
    return starting.copy(match, enrol(match.site, match.session, match.visitor), ply)


def require_finished(match: Match) -> None:
    _coach(match)
    match.kind.check(Action.REVIEW)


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


def _follow_hints(game: AnyGame, coach: Coach[Any, Any], setup: Any, state: Any) -> list[AnyStep]:
    """Returns the state, and then a step for each move of its solution."""
    steps: list[AnyStep] = [Step("", state)]
    while not game.outcome(setup, state := steps[-1].state):
        steps.append(game.play(setup, state, coach.hint(setup, state).move, lambda _: 0))
    return steps


def _think(
    match: Match, coach: Coach[Any, Any], think: Callable[..., T], *arguments: Any, urgency: Urgency = Urgency.USUAL
) -> T:
    if coach.thinks_long:
        return match.site.searches.run(
            match.visitor, think, *arguments, urgency=urgency, quick=coach.is_quick(match.setup)
        )
    return think(*arguments)
