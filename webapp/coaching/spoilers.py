"""What would make a ranking unfair to see, and what it costs to see it anyway."""

from collections.abc import Callable, Collection
from typing import TypeVar

from sqlalchemy import ColumnElement, select

from webapp.coaching import fair_play
from webapp.errors import Forbidden, Loss, Secret, Withheld
from webapp.games.contract import AnyGame
from webapp.games.ranking import Unranked
from webapp.matches import playing, queries
from webapp.matches.kind import KINDS, Action
from webapp.matches.match import Match
from webapp.matches.transactions import changing
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.database import Session
from webapp.store.models import Player, PublishedLevel, SavedGame, Seat, Spoiler, Status
from webapp.store.sql import insert_into

T = TypeVar("T")

STORED_SIZE = 1_000  # bytes, roughly, of a spoiler and of the player who may be made for it


def watch(site: Site, visitor: Visitor, slug: str, show: Callable[[Match], T]) -> T:
    """Shows a match. If that showed someone else's solution without a question, it notes the spoiler."""

    def show_and_ask(match: Match) -> tuple[T, bool]:
        return show(match), spoils_unasked(match)

    shown, is_news = playing.look(site, visitor, slug, show_and_ask)
    if is_news:
        note(site, visitor, slug)
    return shown


def is_anothers_solution(match: Match) -> bool:
    return bool(match.row.problem and match.row.ply) and not match.player


def spoils_unasked(match: Match) -> bool:
    """Tells whether the match is a solution that is new to the visitor, and that opens with no question."""
    if not (is_anothers_solution(match) and match.is_unseen):
        return False
    return not (loss_by_looking(match) and match.kind.asks_before_spoiling)


def check_solution(match: Match) -> None:
    """Raises Withheld if the visitor must first agree to lose their ranking on this match's problem."""
    if (loss := loss_by_looking(match)) and match.kind.asks_before_spoiling:
        raise Withheld(Secret.SOLUTION, can_open=True, loss=loss)


def loss_by_looking(match: Match) -> Loss | None:
    """Returns what it would cost the visitor to see the match's problem solved."""
    if not match.is_unseen:
        return None
    own = select(SavedGame.kind).join(Seat).join(Player).where(Player.token == match.visitor.token, queries.UNFINISHED)
    ranked = match.session.scalars(own.where(SavedGame.problem == match.row.problem, SavedGame.unranked.is_(None)))
    stakes = {KINDS[kind].stake for kind in ranked if kind in KINDS}
    if greatest := next((loss for loss in (Loss.ATTEMPT, Loss.PUZZLE) if loss in stakes), None):
        return greatest
    return Loss.LEVEL if _has_a_ranking(match) else None


def note(site: Site, visitor: Visitor, slug: str) -> None:
    """Notes a spoiler that was not asked about. Otherwise one could learn a level, and win once it is published."""
    if visitor.is_new:
        return  # or a crawler or a link's preview would leave a player behind with each request
    site.quota.spend(STORED_SIZE, visitor.token, visitor.address)
    with changing(site, visitor, slug) as match:
        accept(match)


def check_moves(match: Match) -> None:
    if secret := _secret_in_moves(match):
        raise Withheld(secret, can_open=match.player is not None, loss=match.kind.stake if match.is_ranked else None)


def conceals_board(match: Match) -> bool:
    """A pause in a real-time game that counts is not thinking time, on this page or on any other."""
    return (match.is_ranked or not match.kind.can_pause) and match.has_gravity


def _has_a_ranking(match: Match) -> bool:
    game, problem = match.game, match.row.problem
    if not problem or not game.maker:
        return bool(problem)
    # A level that has been withdrawn counts, since it may come back.
    published = select(PublishedLevel.id).filter_by(problem=problem, game_name=game.name).limit(1)
    return game.maker.is_built_in(problem) or match.session.scalar(published) is not None


def reveal(match: Match) -> None:
    """Opens what is withheld, at the price of a ranking."""
    if not match.kind.allows(Action.REPLAY):
        raise Forbidden("This game cannot be opened yet. Try again when it is over.")
    fair_play.check_help_with(match)
    if secret := _secret_in_moves(match):
        match.require_player()
        match.row.revealed = True
        match.unrank(Unranked.REVEALED if secret is Secret.COVERED else Unranked.RECORD_OPENED)
    try:
        match.kind.check(Action.WATCH)
    except Withheld as withheld:
        if not withheld.can_open:
            raise Forbidden("This game cannot be opened yet. Try again when it is over.") from None
        accept(match)


def accept(match: Match) -> None:
    """From now on, the visitor's clears of this match's problem are not ranked, in matches under way too."""
    if match.row.problem:
        player = enrol(match.site, match.session, match.visitor)
        add(match.session, player, match.game, [match.row.problem], match.now)
        match.is_unseen = False


def add(session: Session, player: Player, game: AnyGame, problems: Collection[str], now: int) -> None:
    seen = {"player_id": player.id, "game_name": game.name, "seen_at": now}
    _add_all(session, [{**seen, "problem": problem} for problem in problems])
    _unrank_unfinished(session, player)


def has_seen(session: Session, visitor: Visitor, game: AnyGame, problems: Collection[str]) -> bool:
    """Tells whether the visitor has seen every one of the problems solved."""
    own = select(Spoiler.problem).join(Player).where(Player.token == visitor.token, Spoiler.game_name == game.name)
    return set(problems) == set(session.scalars(own.where(Spoiler.problem.in_(problems))))


def merge_guest(session: Session, guest: Player, account: Player) -> None:
    """What either has seen counts for both, except against the account's finished games."""
    queries.unrank(session, guest.id, Unranked.SPOILER, _spoiled_for(account.id))
    seen = select(Spoiler.game_name, Spoiler.problem, Spoiler.seen_at).filter_by(player_id=guest.id)
    if rows := [{**row._asdict(), "player_id": account.id} for row in session.execute(seen)]:
        _add_all(session, rows)
    _unrank_unfinished(session, account)


def _unrank_unfinished(session: Session, player: Player) -> None:
    queries.unrank(session, player.id, Unranked.SPOILER, queries.UNFINISHED, _spoiled_for(player.id))


def _secret_in_moves(match: Match) -> Secret | None:
    if match.over or match.row.revealed:
        return None
    if match.game.hides(match.step.state):
        return Secret.COVERED
    return Secret.RANKED_RECORD if match.game.is_real_time and match.is_ranked else None


def _spoiled_for(player_id: int) -> ColumnElement[bool]:
    """Matches each game whose problem the player saw solved before it ended."""
    same_problem = (Spoiler.game_name == SavedGame.game_name) & (Spoiler.problem == SavedGame.problem)
    in_time = (SavedGame.status != Status.OVER) | (Spoiler.seen_at < SavedGame.updated_at)
    return select(Spoiler.player_id).where(Spoiler.player_id == player_id, same_problem, in_time).exists()


def _add_all(session: Session, rows: list[dict[str, object]]) -> None:
    """Of two times at which a player saw a problem solved, the earlier stays."""
    statement = insert_into(session, Spoiler)
    statement = statement.on_conflict_do_update(
        index_elements=[Spoiler.player_id, Spoiler.game_name, Spoiler.problem],
        set_={"seen_at": statement.excluded.seen_at},
        where=Spoiler.seen_at > statement.excluded.seen_at,
    )
    session.connection().execute(statement, rows)
