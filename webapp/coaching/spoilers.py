"""What would make a ranking unfair to see, and what it costs to see it anyway."""

from sqlalchemy import select

from webapp.errors import Forbidden, Secret, Withheld
from webapp.games.ranking import Unranked
from webapp.matches import access, moves, signals
from webapp.matches.match import Match
from webapp.players.identity import enrol
from webapp.players.lookup import find_player
from webapp.rankings.eligibility import is_ranked, unrank
from webapp.store import games, rankings, spoilers
from webapp.store.database import Session
from webapp.store.models import Player, PublishedLevel


def on_started(match: Match) -> None:
    match.row.problem = match.game.coach.problem(match.setup) if match.game.coach else None
    if _has_seen(match, match.player):
        unrank(match, Unranked.SPOILER)


def check_board(match: Match) -> None:
    """Someone else's moves show how a problem is solved. A contest has its own rule."""
    if match.row.ply and not match.player and not match.row.contest_id:
        check_solution(match)


def check_solution(match: Match) -> None:
    """Raises Withheld unless the visitor has given up ranking on this match's problem."""
    if match.row.problem and is_unspoiled(match, find_player(match.session, match.visitor.token)):
        raise Withheld(Secret.SOLUTION, can_open=True)


def check_moves(match: Match) -> None:
    if secret := _secret_in_moves(match):
        raise Withheld(secret, can_open=match.player is not None, costs_ranking=is_ranked(match))


def conceals_board(match: Match) -> bool:
    """A pause in a real-time game that counts is not thinking time, on this page or on any other."""
    return (is_ranked(match) or not match.policy.pause) and moves.has_gravity(match)


def is_unspoiled(match: Match, player: Player | None) -> bool:
    """Whether the match poses a problem that the player can still be ranked on."""
    return _has_a_ranking(match) and not _has_seen(match, player)


def is_unnoted(match: Match) -> bool:
    """Whether a solution would be the first that the visitor sees of a level that may yet be published."""
    player = find_player(match.session, match.visitor.token)
    return bool(player and match.row.problem) and not _has_seen(match, player)


def _has_a_ranking(match: Match) -> bool:
    game, problem = match.game, match.row.problem
    if not problem or not game.maker:
        return bool(problem)
    # A level that has been withdrawn counts, since it may come back.
    published = select(PublishedLevel.id).filter_by(problem=problem, game_name=game.name).limit(1)
    return game.maker.is_built_in(problem) or match.session.scalar(published) is not None


def _has_seen(match: Match, player: Player | None) -> bool:
    problem = match.row.problem
    return bool(player and problem and spoilers.has_seen(match.session, player.id, match.row.game_name, problem))


def reveal(match: Match) -> None:
    """Opens what is withheld, at the price of a ranking."""
    match.require_allowed(match.policy.open_moves)
    signals.giving_help.send(match)
    if secret := _secret_in_moves(match):
        match.require_player()
        match.row.revealed = True
        unrank(match, Unranked.REVEALED if secret is Secret.COVERED else Unranked.RECORD_OPENED)
    try:
        access.check_board(match)
    except Withheld as withheld:
        if not withheld.can_open:
            raise Forbidden("This game cannot be opened yet. Try again when it is over.") from None
        accept(match)


def accept(match: Match) -> None:
    """From now on, the visitor's clears of this match's problem are not ranked, in matches under way too."""
    if match.row.problem:
        player = enrol(match.site, match.session, match.visitor)
        spoilers.add(match.session, player.id, match.row.game_name, match.row.problem, match.now)
        _unrank_unfinished(match.session, player)


def bring(session: Session, guest: Player, account: Player) -> None:
    """What either has seen counts for both, except against the account's finished games."""
    rankings.unrank(session, guest.id, Unranked.SPOILER, spoilers.spoiled_for(account.id))
    spoilers.copy(session, guest.id, account.id)
    _unrank_unfinished(session, account)


def _unrank_unfinished(session: Session, player: Player) -> None:
    rankings.unrank(session, player.id, Unranked.SPOILER, games.UNFINISHED, spoilers.spoiled_for(player.id))


def _secret_in_moves(match: Match) -> Secret | None:
    if match.over or match.row.revealed:
        return None
    if match.game.hides(match.step.state):
        return Secret.COVERED
    return Secret.RANKED_RECORD if match.game.is_real_time and is_ranked(match) else None
