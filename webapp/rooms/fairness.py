"""Keeps a round's matches within the room, and its players from help until it ends. It listens to `matches.signals`."""

from webapp.coaching import spoilers
from webapp.coaching.set_positions import is_from_set_position
from webapp.contests import arena, race
from webapp.contests.tally import STILL_OPEN
from webapp.errors import Forbidden
from webapp.games.contract import AnyGame
from webapp.live import topics
from webapp.matches.match import Match
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.rooms import lookup
from webapp.site import Site
from webapp.store import contests
from webapp.store.database import Session
from webapp.store.models import Contest


def round_contest(match: Match) -> Contest | None:
    contest = match.row.contest
    return contest if contest and contest.kind in (race.KIND, arena.KIND) else None


def is_sealed(match: Match) -> bool:
    """Whether it belongs to a round that has not ended."""
    contest = round_contest(match)
    return contest is not None and contest.closes_at == STILL_OPEN


def check_move(match: Match) -> None:
    if contest := round_contest(match):
        _role(match, contest)
        if not is_sealed(match):
            raise Forbidden("The round's time is already up.")


def check_board(match: Match) -> None:
    if contest := round_contest(match):
        _check_round_board(match, contest)
    elif not match.player and match.row.ply:
        _check_not_racing_on(match)


def _check_round_board(match: Match, contest: Contest) -> None:
    if match.player and not is_sealed(match):
        return  # their own game stays theirs, even after they leave the room
    is_host, is_member = _role(match, contest)
    if match.player:
        return
    if not is_sealed(match):
        if match.row.ply:
            spoilers.check_solution(match)  # a race's levels have the site's leaderboards too
    elif not (contest.kind == arena.KIND and is_host and not is_member):
        raise Forbidden("Other players' games open when the round ends.")


def check_help(match: Match) -> None:
    """Before a hint, a solution, a review, a replay, an export or a copy."""
    if is_sealed(match):
        raise Forbidden("That opens when the round ends.")
    _check_not_racing_on(match)
    _check_not_seated_in_arena(match)


def check_solver(site: Site, visitor: Visitor, game: AnyGame, setup: object) -> None:
    """Before a level that belongs to no match is solved."""
    problem = game.coach.problem(setup) if game.coach else None
    with site.database.read() as session:
        _check_problem(session, visitor, game, problem)


def check_analysis(site: Site, visitor: Visitor, game: AnyGame) -> None:
    """Before an analysis board, on which any of an arena's games could be set up."""
    with site.database.read() as session:
        _check_not_in_arena(session, visitor, game)


def check_set_position(match: Match) -> None:
    """An arena's players could set its positions up against a bot, even in a match from before the round."""
    is_asking = match.row.ply == 0 or (match.under_way and match.mover.cpu is not None)
    if is_asking and is_from_set_position(match):
        _check_not_in_arena(match.session, match.visitor, match.game)


def check_delete(match: Match) -> None:
    if is_sealed(match):
        raise Forbidden("That opens when the round ends.")


def on_finished(match: Match) -> None:
    """Its players' pages then go on to what is next."""
    if not is_sealed(match) or not match.row.contest:
        return
    player_ids = [seat.player.id for seat in match.row.seats if seat.player]
    found = lookup.members_in_contest(match.session, match.row.contest.id, player_ids)
    if found:
        topics.publish(match.session, [topics.of_member(room.slug, each.id) for each, room in found], match.now)


def _role(match: Match, contest: Contest) -> tuple[bool, bool]:
    """Whether the visitor hosts the room, and whether they are a member. It raises if they are neither."""
    known = match.session.info.setdefault("roles", {})  # a move asks twice
    if contest.id not in known:
        known[contest.id] = lookup.role_in_round(match.session, contest.id, match.visitor.token)
    role: tuple[bool, bool] = known[contest.id]
    if not any(role):
        raise Forbidden("This game belongs to a room, and only its members can see it.")
    return role


def _check_not_racing_on(match: Match) -> None:
    """The same level is shut outside the round too."""
    _check_problem(match.session, match.visitor, match.game, match.row.problem)


def _check_problem(session: Session, visitor: Visitor, game: AnyGame, problem: str | None) -> None:
    if not (problem and game.coach):
        return
    for contest in _live_contests(session, visitor, game, race.KIND):
        if any(game.coach.problem(deal.setup) == problem for deal in race.stages(game, contest)):
            raise Forbidden("This level is in your room's race. It opens when the round ends.")


def _check_not_in_arena(session: Session, visitor: Visitor, game: AnyGame) -> None:
    if _live_contests(session, visitor, game, arena.KIND):
        raise Forbidden("That opens when the round ends.")


def _check_not_seated_in_arena(match: Match) -> None:
    """Any other match could be brought to the arena's position, or to one move past it."""
    if len(match.game.sides) < 2:
        return
    for contest in _live_contests(match.session, match.visitor, match.game, arena.KIND):
        player = find_player(match.session, match.visitor.token)
        if player and contests.unfinished(match.session, contest, player.id, limit=1):
            raise Forbidden("Finish your game in the room's arena first.")


def _live_contests(session: Session, visitor: Visitor, game: AnyGame, kind: str) -> list[Contest]:
    live = lookup.live_contests_of(session, visitor.token)
    return [contest for contest in live if contest.kind == kind and contest.game_name == game.name]
