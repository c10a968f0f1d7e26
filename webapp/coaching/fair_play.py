"""Keeps help in one match from giving a player an edge in another.

A match that is being played against other people refuses such help. Any other ranked match allows it, once its player
has agreed to give up that ranking.
"""

from collections.abc import Iterable, Sequence

from sqlalchemy import select

from webapp.errors import InPlay, Loss, RankedElsewhere
from webapp.games.contract import AnyGame
from webapp.games.ranking import Unranked
from webapp.matches import queries
from webapp.matches.kind import KINDS, Help
from webapp.matches.match import Match, position_hash
from webapp.players.lookup import find_player
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Player, SavedGame, Seat


def check_help(session: Session, asked: Help) -> None:
    for kind in KINDS.values():
        kind.check_help(session, asked)


def check_help_with(match: Match) -> None:
    check_help(match.session, Help(match.visitor.token, match.game, match.row.problem))


def check_solver(site: Site, visitor: Visitor, game: AnyGame, setup: object) -> None:
    """Refuses to solve a level that belongs to no match, if some match is being played on it."""
    with site.database.read() as session:
        check_help(session, Help(visitor.token, game, game.coach.problem(setup) if game.coach else None))


def check_positions(match: Match, states: Iterable[object]) -> None:
    """Refuses help on these states if another match stands at one. A match's own help costs its own ranking."""
    if refusal := in_the_way(match.session, match.visitor, match.game, states, besides=match.row.slug):
        raise refusal


def in_the_way(
    session: Session, visitor: Visitor, game: AnyGame, states: Iterable[object], besides: str = ""
) -> InPlay | None:
    """Returns the refusal, if any of the visitor's matches that count stands at one of the states."""
    positions = {position_hash(game.coach, state) for state in states} if game.coach else set()
    is_own = select(Seat).join(Player).where(Seat.game_id == SavedGame.id, Player.token == visitor.token).exists()
    query = select(SavedGame.slug, SavedGame.kind, SavedGame.unranked).filter_by(game_name=game.name)
    query = query.where(SavedGame.position.in_(positions), SavedGame.slug != besides, is_own)

    ranked, attempt, is_training = [], None, False
    for slug, kind, unranked in session.execute(query.where(SavedGame.kind.in_(KINDS))):
        if KINDS[kind].refuses_help:
            return InPlay("You are playing against someone from this position. Finish that game first.", match=slug)
        if not unranked:
            ranked.append(slug)
            attempt = slug if KINDS[kind].stake is Loss.ATTEMPT else attempt
            is_training |= KINDS[kind].stake is Loss.PUZZLE
    if not ranked:
        return None
    links = {"match": attempt or ranked[0], "matches": " ".join(ranked)}
    if len(ranked) > 1:
        return RankedElsewhere(
            "%(count)s ranked games of yours are at this position. If you go on, none of them is ranked.",
            count=len(ranked),
            **links,
        )
    if is_training:
        return RankedElsewhere("Your training puzzle is at this position. If you go on, it counts as missed.", **links)
    if attempt:
        return RankedElsewhere(
            "Your daily challenge is at this position. If you go on, your one ranked attempt at it is lost.", **links
        )
    return RankedElsewhere("A ranked game of yours is at this position. If you go on, it is no longer ranked.", **links)


def give_up_rankings(site: Site, visitor: Visitor, slugs: Sequence[str]) -> None:
    """Unranks those of the visitor's unfinished matches, so that help on their positions opens."""
    allows_help = SavedGame.kind.in_([name for name, kind in KINDS.items() if not kind.refuses_help])
    with site.database.write() as session:
        if player := find_player(session, visitor.token, lock=True):
            queries.unrank(
                session, player.id, Unranked.HELP_ELSEWHERE, SavedGame.slug.in_(slugs), queries.UNFINISHED, allows_help
            )
