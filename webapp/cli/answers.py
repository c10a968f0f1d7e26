"""Commands that read a file of inputs and print one answer for each."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

import click
import msgspec

from webapp.games.reading import read_text
from webapp.games.refusals import Malformed, Refusal

Answer = dict[str, Any]

file_argument = click.argument("file", type=click.File("rb"))
json_option = click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each input.")


def print_answers(answers: Iterable[Answer | Refusal], describe: Callable[[Answer], str] | None = None) -> None:
    """Prints JSON lines, or what `describe` makes of each answer. The exit status is 1 if any input was refused."""
    failed = False
    for answer in _until_refused(answers):
        if isinstance(answer, Refusal):
            failed = True
            line = f"error: {answer}" if describe else json.dumps({"error": str(answer)})
        else:
            line = describe(answer) if describe else json.dumps(answer, default=msgspec.to_builtins)
        print(line)
    sys.exit(failed)


def answer_each(
    file: BinaryIO, split: Callable[[str], list[str]], ask: Callable[[str], Answer]
) -> Iterator[Answer | Refusal]:
    text = read_text(file.read())
    if not text.strip():
        raise Malformed("The file is empty.")
    for item in split(text):
        try:
            yield ask(item)
        except Refusal as refusal:
            yield refusal


def _until_refused(answers: Iterable[Answer | Refusal]) -> Iterator[Answer | Refusal]:
    try:
        yield from answers
    except Refusal as whole_file:
        yield whole_file


@contextmanager
def progress(label: str, total: int, *, wanted: bool = True) -> Iterator[Callable[[], None]]:
    """Yields a function that advances a bar, which shows only on a terminal."""
    if not (wanted and sys.stderr.isatty()):
        yield lambda: None
        return
    from rich.console import Console  # slow to import, and most runs need no bar
    from rich.progress import Progress

    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bars:
        task = bars.add_task(label, total=total)
        yield lambda: bars.advance(task)
