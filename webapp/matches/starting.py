"""The ways that a match comes to exist: new, restarted, imported or copied."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from webapp.games import records
from webapp.games.contract import AnyGame, Opening, Step, Unranked
from webapp.matches import clocks, playing, policy, signals
from webapp.matches.history import AnyStep, encode, move_row
from webapp.matches.match import Ending, Match
from webapp.matches.transactions import SLUG_LENGTH
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import games
from webapp.store.database import Session
from webapp.store.models import Player, SavedGame, Seat


def start(site: Site, visitor: Visitor, game: AnyGame, options: Mapping[str, str]) -> str:
    """The new match's slug."""
    opening = _opening(site, game, options)
    return playing.start(
        site, visitor, lambda session: create(site, session, visitor, enrol(site, session, visitor), game, opening)
    )


def restart(match: Match) -> Match:
    """A new match with the same options. The old one stays as it is."""
    opening = _opening(match.site, match.game, match.row.options)
    return create(match.site, match.session, match.visitor, match.require_player(), match.game, opening)


def _opening(site: Site, game: AnyGame, options: Mapping[str, str]) -> Opening[Any]:
    opening = game.open(options, site.rng)
    if opening.invited:
        return replace(opening, options={**opening.options, "clock": clocks.read_clock(options)})
    return opening


def import_record(site: Site, visitor: Visitor, text: str) -> str:
    game, record = records.read_record(text, site.games)
    setup = game.read_setup(record.setup)
    steps = records.play_through(game, setup, record.moves)
    ending = records.checked_ending(game, setup, steps[-1].state, record.ending)
    opening = replace(game.adopt(setup, site.rng), unranked=Unranked.IMPORTED)
    if opening.setup != setup:
        steps = records.play_through(game, opening.setup, record.moves)

    def store(session: Session) -> Match:
        match = create(site, session, visitor, enrol(site, session, visitor), game, opening, steps)
        if ending and not match.over:
            match.end(ending.winner, Ending(ending.reason))
        return match

    return playing.start(site, visitor, store)


def create(
    site: Site,
    session: Session,
    visitor: Visitor,
    player: Player,
    game: AnyGame,
    opening: Opening[Any],
    steps: Sequence[AnyStep] = (),
) -> Match:
    """Stores a match of `player`'s that has come as far as `steps`."""
    steps = steps or [Step("", game.start(opening.setup))]
    moves = [move_row(ply, step, site.now()) for ply, step in enumerate(steps)]
    size = sum(len(move.text) + len(move.state) + len(move.event) for move in moves)
    row = _add_row(site, session, visitor, player, game, opening, size)
    row.ply = row.last_ply = len(steps) - 1
    for move in moves:
        move.game_id = row.id
    games.add_moves(session, moves)
    match = Match(site, session, row, visitor, moves[-1])
    signals.started.send(match, opening)
    match.finish_if_decided()
    return match


def copy(original: Match, player: Player, ply: int) -> Match:
    """A match at one of the original's plies, where redo leads on as the original went.

    A copy that the player has not touched serves again, so asking twice makes one.
    """
    site, session, visitor, source = original.site, original.session, original.visitor, original.row
    for row in games.of_player(session, player.id, limit=1, copy_of=source.slug, ply=ply, revision=0):
        return Match(site, session, row, visitor)
    if source.online:
        opening = original.game.adopt(original.setup, site.rng)
    else:
        bots = {seat.side: seat.cpu for seat in source.seats if seat.cpu}
        opening = Opening(original.setup, source.options, cpu=bots, revealed=source.revealed)
    row = _add_row(site, session, visitor, player, original.game, opening, games.size_of_moves(session, source))
    row.copy_of, row.ply, row.last_ply = source.slug, ply, source.ply
    games.copy_moves(session, source, row)
    match = Match(site, session, row, visitor, *games.moves(session, row.id, ply, ply))
    signals.started.send(match, opening)
    signals.copied.send(match, original)
    return match


def _add_row(
    site: Site,
    session: Session,
    visitor: Visitor,
    player: Player,
    game: AnyGame,
    opening: Opening[Any],
    size_of_moves: int,
) -> SavedGame:
    setup, online = encode(opening.setup), opening.invited is not None
    site.quota.spend(size_of_moves + len(setup) + len(encode(opening.options)), visitor.token, visitor.address)
    row = SavedGame(
        slug="".join(site.rng.choices(string.ascii_letters + string.digits, k=SLUG_LENGTH)),
        game_name=game.name,
        setup=setup,
        options=dict(opening.options),
        policy=encode(policy.AGAINST_A_PERSON if online else policy.ALONE),
        online=online,
        revealed=opening.revealed,
        status="waiting" if online else "playing",
        created_at=site.now(),
        updated_at=site.now(),
        seats=[_seat(side, player, opening) for side in game.sides],
    )
    session.add(row)
    session.flush()
    return row


def _seat(side: str, player: Player, opening: Opening[Any]) -> Seat:
    is_players = side not in opening.cpu and side != opening.invited
    return Seat(
        side=side,
        player=player if is_players else None,
        cpu=opening.cpu.get(side),
        time_left=clocks.initial(opening.options),
    )
