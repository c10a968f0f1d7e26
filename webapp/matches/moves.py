"""A whole move, from the top down: read the match, judge the move, and save it in one short transaction.

The usual move takes no lock until it saves. If another request has changed the match meanwhile, its UPDATE finds no row
with the old revision, and the move is refused.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, update

from webapp.errors import Forbidden
from webapp.games.contract import AnyStep
from webapp.games.options import write_options
from webapp.games.records import check_limits
from webapp.games.refusals import Illegal
from webapp.matches import queries, transactions
from webapp.matches.kind import Action
from webapp.matches.match import LONGEST_GAP, Match, OfferKind, moved_on
from webapp.players import receipts
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store.models import SavedGame, Seat

_SAVE = update(SavedGame).where(SavedGame.id == bindparam("game_id"), SavedGame.revision == bindparam("old_revision"))
_COLUMNS_THAT_A_MOVE_CHANGES = (
    "revision",
    "ply",
    "last_ply",
    "position",
    "hint",
    "updated_at",
    "elapsed",
    "page_elapsed",
    "score",  # this and the next are for a kind to set, in `after_move`
    "tiebreak",
)


class AskedMove(NamedTuple):
    text: str
    revision: int | None  # that the page showed
    took: int | None = None  # milliseconds, as the page timed them
    has_script: bool = True  # a page without one has no gravity


class Moved(NamedTuple):
    match: Match
    is_routine: bool  # it changed nothing about what its player is offered, so the reply can be short


def move(site: Site, visitor: Visitor, slug: str, asked: AskedMove) -> Moved:
    """Makes the move, and a bot's reply to it. It returns once both are committed."""
    with transactions.reading(site, visitor, slug, queries.find_plain) as match:
        _check(match, asked)
        steps = _judge(match, asked.text)

    if _changes_more_than_its_row(match, asked, steps):
        with transactions.changing(site, visitor, slug) as match:
            _check(match, asked)
            _play(match, asked, steps)
            match.history.save()
            match.publish()
        return Moved(match, is_routine=False)

    offered_before = _what_offers_depend_on(match)
    _play(match, asked, steps)
    changes = {column: getattr(match.row, column) for column in _COLUMNS_THAT_A_MOVE_CHANGES}
    with receipts.once(site, visitor, slug) as session:
        match.session = session
        still_as_read = {"game_id": match.row.id, "old_revision": asked.revision}
        if not session.connection().execute(_SAVE, changes | still_as_read).rowcount:
            raise moved_on()
        match.history.save()
        match.publish()
    return Moved(match, is_routine=_what_offers_depend_on(match) == offered_before)


def _check(match: Match, asked: AskedMove) -> None:
    match.require_player()
    match.kind.check(Action.MOVE)
    match.require_revision(asked.revision)
    require_own_turn(match)
    check_limits(match.row.ply + 1, asked.text)


def require_own_turn(match: Match) -> None:
    if match.over:
        raise Illegal("The game is over.")
    if not match.own_turn:
        raise Forbidden("It is not your move. Wait for your opponent.")


def _judge(match: Match, text: str) -> list[AnyStep]:
    """Returns the player's step, and then a bot's. The rules raise a Refusal for a move that is illegal."""
    game, setup = match.game, match.setup
    steps: list[AnyStep] = []

    def times_reached(state: object) -> int:
        return match.history.times_reached(state) + sum(step.state == state for step in steps)

    steps.append(game.play(setup, match.step.state, text, times_reached))
    while game.bot and (level := _bot_to_move(match, steps[-1].state)):
        state = steps[-1].state
        match.kind.before_bots_reply(state)
        reply = game.bot.reply(setup, state, level, match.site.rng)
        steps.append(game.play(setup, state, reply, times_reached))
    return steps


def _bot_to_move(match: Match, state: object) -> str | None:
    """Returns the level of the bot whose turn it is in that state, if it is a bot's."""
    level = match.bots.get(match.game.turn(state))
    return level if level and not match.game.outcome(match.setup, state) else None


def _changes_more_than_its_row(match: Match, asked: AskedMove, steps: Sequence[AnyStep]) -> bool:
    """A result, an opponent's clock and offers, and a change of leaderboard all need the players and match locked."""
    ends_the_game = match.game.outcome(match.setup, steps[-1].state) is not None
    stops_gravity = not asked.has_script and match.has_gravity
    return ends_the_game or stops_gravity or match.row.online


def _what_offers_depend_on(match: Match) -> tuple[object, ...]:
    """Returns all that a move can change about a page's heading, buttons and questions."""
    row = match.row
    first_moves = min(row.revision, row.ply, len(match.game.sides))  # counted until every side has had one
    can_redo = row.ply < row.last_ply
    return row.status, row.unranked, first_moves, can_redo, bool(row.hint), match.kind.cost(Action.RESTART)


def _play(match: Match, asked: AskedMove, steps: Sequence[AnyStep]) -> None:
    if not asked.has_script:
        stop_gravity(match)
    if asked.took is None or not match.has_gravity:
        add_page_gap(match, asked.took)
    elif match.row.elapsed + asked.took <= match.now - match.row.created_at:
        match.row.updated_at = match.now - asked.took  # only the page knows how long the game was paused
    match.raise_revision()
    for step in steps:
        add_step(match, step)


def add_page_gap(match: Match, took: int | None) -> None:
    """Adds the gap before the coming change, as the player's page timed it, to the page's own sum."""
    if took and match.row.revision:
        match.row.page_elapsed += min(took, LONGEST_GAP)


def stop_gravity(match: Match) -> None:
    match.require_player()
    if match.has_gravity:
        match.options = match.game.without_gravity(match.options)
        match.row.options = match.row.options | write_options(match.options)
        match.kind.after_gravity_stops()


def add_step(match: Match, step: AnyStep) -> None:
    """Adds a step that has been judged. The mover's clock stops at the moment when the request arrived."""
    if match.row.online:
        match.clocks.stop(match.mover, match.arrived_at)
        match.clocks.add_increment(match.mover)
        _drop_offers(match, match.mover)
    match.history.append(step, match.now)
    go_to(match, match.row.last_ply)


def _drop_offers(match: Match, mover: Seat) -> None:
    """A move answers every offer, except the mover's own offer of a draw."""
    standing = (OfferKind.DRAW, mover.side, False)
    match.row.offers = [each for each in match.row.offers if (each.kind, each.side, each.declined) == standing]


def go_to(match: Match, ply: int) -> None:
    """Puts the cursor at that ply, after a move, an undo or a redo, and does all that follows from it."""
    match.row.ply = ply
    match.finish_if_decided()
    match.note_position()
    match.kind.after_move()
    match.clocks.run_for(match.mover, match.now)
