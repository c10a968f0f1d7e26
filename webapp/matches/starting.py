"""The ways that a game comes to exist: new, restarted, imported or copied."""

import string
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from random import Random
from typing import Any

from webapp.contests.daily import daily_board
from webapp.games import records
from webapp.games.contract import AnyGame, Opening, Step
from webapp.matches import clocks
from webapp.matches.match import AnyStep, Table, encode, stored_move
from webapp.matches.transactions import SLUG_LENGTH, reading
from webapp.players.identity import enrol
from webapp.players.visitor import Visitor
from webapp.site import Site
from webapp.store import games
from webapp.store import marks as mark_store
from webapp.store.database import Session
from webapp.store.models import Player, SavedGame, Seat


def start(site: Site, visitor: str, game: AnyGame, options: Mapping[str, str]) -> str:
    """The new game's id."""
    opening = game.open(options, site.rng)
    if opening.invited:
        opening = replace(opening, options={**opening.options, "clock": clocks.read_clock(options)})
    with site.database.write() as session:
        return lay(site, session, enrol(site, session, Visitor(visitor)), game, opening).row.slug


def restart(site: Site, visitor: str, slug: str) -> str:
    with reading(site, slug, visitor) as table:
        table.require_player()
    if day := table.row.challenge:
        with site.database.write() as session:
            return _attempt(site, session, enrol(site, session, Visitor(visitor)), table.game, day)
    return start(site, visitor, table.game, table.row.options)


def start_challenge(site: Site, visitor: str, game: AnyGame) -> str:
    """Today's challenge: the attempt that is under way, or else a new one."""
    day = site.today()
    with site.database.write() as session:
        player = enrol(site, session, Visitor(visitor))
        for row in games.of_player(session, player.id, limit=1, name=game.name, challenge=day, status="playing"):
            return row.slug
        return _attempt(site, session, player, game, day)


def _attempt(site: Site, session: Session, player: Player, game: AnyGame, day: date) -> str:
    seed = mark_store.challenge_seed(session, game.name, day, f"{site.rng.getrandbits(128):x}")
    first = mark_store.add_mark(session, player.id, game.name, "attempt", str(day), site.now()) and day == site.today()
    # Otherwise a second attempt could scout for a first that is left open.
    games.unrank_unfinished(session, player.id, "repeat", name=game.name, challenge=day)
    opening = replace(game.challenge(day, Random(seed)), board=daily_board(day), unranked=None if first else "repeat")
    table = lay(site, session, player, game, opening)
    table.row.challenge = day
    return table.row.slug


def import_record(site: Site, visitor: str, text: str) -> str:
    game, record = records.read_record(text, site.games)
    setup = game.read_setup(record.setup)
    steps = records.play_through(game, setup, record.moves)
    ending = records.checked_ending(game, setup, steps[-1].state, record.ending)
    opening = replace(game.adopt(setup, site.rng), unranked="imported")
    if opening.setup != setup:
        steps = records.play_through(game, opening.setup, record.moves)
    with site.database.write() as session:
        table = lay(site, session, enrol(site, session, Visitor(visitor)), game, opening, steps)
        if ending and table.row.status != "over":
            table.finish(ending.winner, ending.reason)
        return table.row.slug


def lay(
    site: Site, session: Session, player: Player, game: AnyGame, opening: Opening[Any], steps: Sequence[AnyStep] = ()
) -> Table:
    """Stores a game that has come as far as `steps`, and lets the CPU move if it is to."""
    row = _new_row(site, session, player, game, opening)
    steps = steps or [Step("", game.start(opening.setup))]
    moves = [stored_move(row, ply, step, row.created_at) for ply, step in enumerate(steps)]
    games.add_moves(session, moves)
    row.last_ply = len(steps) - 1
    table = Table(site, session, row, player.token, moves[-1])
    table.go_to(row.last_ply)
    table.let_cpu_reply()
    return table


def copy(original: Table, player: Player, ply: int) -> Table:
    """An unranked game at one of the original's plies. Redo leads on as the original went."""
    site, session, source = original.site, original.session, original.row
    cpu = {seat.side: seat.cpu for seat in source.seats if seat.cpu}
    opening = Opening(original.setup, source.options, source.board, "copy", cpu, source.revealed)
    if original.online:
        opening = replace(original.game.adopt(original.setup, site.rng), unranked="copy")
    row = _new_row(site, session, player, original.game, opening)
    row.parent_id, row.challenge, row.ply, row.last_ply = source.id, source.challenge, ply, source.ply
    games.copy_moves(session, source, row)
    table = Table(site, session, row, player.token, *games.moves(session, row.id, ply, ply))
    table.let_cpu_reply()
    return table


def _new_row(site: Site, session: Session, player: Player, game: AnyGame, opening: Opening[Any]) -> SavedGame:
    now, subject = site.now(), game.subject(opening.setup)
    spoiled = subject is not None and mark_store.has_mark(session, player.id, game.name, "spoiler", subject)
    row = SavedGame(
        slug="".join(site.rng.choices(string.ascii_letters + string.digits, k=SLUG_LENGTH)),
        name=game.name,
        setup=encode(opening.setup),
        options=dict(opening.options),
        board=opening.board,
        subject=subject,
        unranked=opening.unranked or ("spoiler" if spoiled else None),
        revealed=opening.revealed,
        created_at=now,
        updated_at=now,
        status="waiting" if opening.invited else "playing",
        pulse=0 if opening.invited else None,
        seats=[
            Seat(
                side=side,
                cpu=opening.cpu.get(side),
                player=None if side in opening.cpu or side == opening.invited else player,
                time_left=clocks.initial(opening.options),
            )
            for side in game.sides
        ],
    )
    session.add(row)
    session.flush()
    return row
