"""A record is a whole game as JSON: its setup and its moves."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

import msgspec

from webapp.games.contract import DRAW, AnyGame, AnyStep, Games, Step
from webapp.games.reading import read_as, read_json, refuse_player_data
from webapp.games.refusals import Illegal, Malformed, Refusal, excerpt

FORMAT = 1
MAX_MOVES = 20_000
MAX_MOVE_LENGTH = 2_000

Reason = Literal["resignation", "time", "agreement"]


class Ending(msgspec.Struct, frozen=True):
    """Says how a game ended, if it did not end on the board."""

    reason: Reason
    winner: str | None = None


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    format: int
    game: str
    setup: Any
    moves: list[str]
    ending: Ending | None = None


class _Header(msgspec.Struct):
    format: int


def read_record(text: str, games: Games) -> tuple[AnyGame, Record]:
    if not text.removeprefix("\ufeff").strip():
        raise Malformed("There is no record here, because the text is empty. Paste a record or choose a file.")
    data = read_json(text)
    refuse_player_data(data)
    if isinstance(data, dict) and not data.keys() & set(Record.__struct_fields__):
        raise Malformed("This file is not the record of a game. If it is a level, open it from its game's page.")
    # The version comes first: a newer format may have another shape altogether.
    if (found := read_as(_Header, data).format) != FORMAT:
        raise Malformed(
            "This record is in format %(found)s, but this site reads format %(known)s. Ask the site's owner "
            "to update it.",
            found=excerpt(found),
            known=FORMAT,
        )
    record = read_as(Record, data)
    if record.game not in games:
        raise Malformed("There is no game called “%(name)s”.", name=excerpt(record.game))
    check_limits(len(record.moves), max(record.moves, key=len, default=""))
    return games[record.game], record


def check_limits(ply: int, move: str) -> None:
    if ply > MAX_MOVES:
        raise Illegal("A game may have at most %(limit)s moves.", limit=format(MAX_MOVES, ","))
    if len(move) > MAX_MOVE_LENGTH:
        raise Malformed("A move may have at most %(limit)s characters.", limit=format(MAX_MOVE_LENGTH, ","))


def play_through(game: AnyGame, setup: Any, moves: Iterable[str]) -> list[AnyStep]:
    """Returns the start, and then a step for each move."""
    steps: list[AnyStep] = [Step("", game.start(setup))]
    seen: Counter[Any] = Counter()
    for number, move in enumerate(moves, 1):
        state = steps[-1].state
        seen[state] += 1
        try:
            if game.outcome(setup, state):
                raise Illegal("The game is over.")
            steps.append(game.play(setup, state, move, seen.__getitem__))
        except Refusal as cause:
            raise in_move(number, move, cause) from None
    return steps


def in_move(number: int, move: str, cause: Refusal) -> Illegal:
    return Illegal("Move %(number)s (%(move)s): %(cause)s", number=number, move=excerpt(move), cause=cause)


def checked_ending(game: AnyGame, setup: Any, state: Any, ending: Ending | None) -> Ending | None:
    """Returns a record's ending with its winner spelled out, if the game can have ended so."""
    if ending is None:
        return None
    if game.outcome(setup, state):
        raise Malformed("The record has an ending, but the game had already ended on the board.")
    if ending.reason == "agreement" and ending.winner in (None, DRAW):
        return Ending("agreement", DRAW)
    if ending.winner in game.sides or (ending.winner is None and len(game.sides) == 1):
        return ending
    raise Malformed("The winner in an ending must be one of: %(sides)s.", sides=", ".join(game.sides))


def final_state(text: str, games: Games) -> dict[str, object]:
    """Returns what `asobiba replay` prints for a record."""
    game, record = read_record(text, games)
    setup = game.read_setup(record.setup)
    steps = play_through(game, setup, record.moves)
    report = game.report(setup, steps)
    if ending := checked_ending(game, setup, steps[-1].state, record.ending):
        report |= {"over": True, "winner": ending.winner, "ending": ending}
    return report
