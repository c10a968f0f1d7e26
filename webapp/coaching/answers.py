"""Answers outside any match, as on a worksheet. They are spoilers, and are refused where a solution would be."""

from collections.abc import Mapping

from webapp.coaching import fair_play, hints, spoilers
from webapp.errors import IsSpoiler
from webapp.games.contract import AnyGame, AnyStep
from webapp.matches.kind import Help
from webapp.players import receipts
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session

Setups = Mapping[str, object]  # by the id of the level or the puzzle


def solutions(site: Site, visitor: Visitor, game: AnyGame, setups: Setups) -> dict[str, list[AnyStep]]:
    """Solves each setup. Raises IsSpoiler until the visitor has accepted that for all of them."""
    problems = _problems(game, setups)
    with site.database.read() as session:
        _check_fair(session, visitor, game, problems)
        if not spoilers.has_seen(session, visitor, game, problems):
            raise IsSpoiler("This page shows the answers.")
    solved = {id: hints.solve(site, visitor, game, setup, game.start(setup)) for id, setup in setups.items()}
    if len(game.sides) > 1:
        with site.database.read() as session:
            states = (step.state for steps in solved.values() for step in steps)
            if refusal := fair_play.in_the_way(session, visitor, game, states):
                raise refusal
    return solved


def accept(site: Site, visitor: Visitor, game: AnyGame, setups: Setups) -> None:
    problems = _problems(game, setups)
    site.quota.spend(spoilers.STORED_SIZE * len(problems), visitor.token, visitor.address)
    with receipts.once(site, visitor) as session:
        _check_fair(session, visitor, game, problems)
        spoilers.add(session, enrol(site, session, visitor), game, problems, site.now())


def open_unasked(site: Site, visitor: Visitor, game: AnyGame, setup: object, state: object) -> None:
    """Lets a host show the best move in one state. If its problem has a ranking, that is a spoiler."""
    problem = game.coach.problem(setup) if game.coach else None
    with site.database.read() as session:
        if refusal := fair_play.in_the_way(session, visitor, game, [state]):
            raise refusal
        if not problem or spoilers.has_seen(session, visitor, game, [problem]):
            return
    site.quota.spend(spoilers.STORED_SIZE, visitor.token, visitor.address)
    with site.database.write() as session:
        spoilers.add(session, enrol(site, session, visitor), game, [problem], site.now())


def _problems(game: AnyGame, setups: Setups) -> set[str]:
    """A puzzle that has no ranking to spoil goes by its id, so that its answer too is asked about only once."""
    assert game.solver, "only a game with a solver has worksheets"
    return {game.solver.problem(setup) or id for id, setup in setups.items()}


def _check_fair(session: Session, visitor: Visitor, game: AnyGame, problems: set[str]) -> None:
    for problem in problems:
        fair_play.check_help(session, Help(visitor.token, game, problem))
