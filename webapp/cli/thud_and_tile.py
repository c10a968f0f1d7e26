from itertools import islice
from typing import BinaryIO

import click
import msgspec

from webapp.cli.answers import Answer, answer_each, file_argument, print_answers
from webapp.games import records
from webapp.games.reading import read_documents
from webapp.games.refusals import Malformed
from webapp.games.registry import GAMES
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.game import ThudAndTile


@click.group("thud-and-tile")
def thud_and_tile() -> None:
    """Let the bot play."""


@thud_and_tile.command()
@file_argument
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def autoplay(file: BinaryIO) -> None:
    """Play each record in FILE on until the game or its pieces end, and print the finished record."""
    print_answers(answer_each(file, read_documents, _finished))


def _finished(text: str) -> Answer:
    game, record = records.read_record(text, GAMES)
    if not isinstance(game, ThudAndTile):
        raise Malformed("This is a record of %(game)s, not of Thud & Tile.", game=game.title)
    setup = game.read_setup(record.setup)
    state = records.play_through(game, setup, record.moves)[-1].state
    if not records.checked_ending(game, setup, state, record.ending):
        played = islice(play_on(setup, state), records.MAX_MOVES - len(record.moves))
        record.moves.extend(move for move, _state in played)
    finished: Answer = msgspec.to_builtins(record)
    return finished
