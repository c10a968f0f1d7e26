from typing import BinaryIO

import click

from webapp.cli.answers import answer_each, file_argument, print_answers
from webapp.games.reading import read_documents
from webapp.games.records import final_state
from webapp.games.registry import GAMES


@click.command()
@file_argument
@click.option("--json", is_flag=True, expose_value=False, hidden=True)
def replay(file: BinaryIO) -> None:
    """Print the final state of each record in FILE: one record, or one a line."""
    print_answers(answer_each(file, read_documents, lambda text: final_state(text, GAMES)))
