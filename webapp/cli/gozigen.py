from random import SystemRandom
from typing import BinaryIO, TextIO

import click

from webapp.cli.answers import Answer, answer_each, file_argument, json_option, print_answers, progress
from webapp.games.gozigen import cpu, pool, puzzles, table
from webapp.games.gozigen.lines import moves_in, position_after, unfinished
from webapp.games.gozigen.rules import Position


@click.group()
def gozigen() -> None:
    """Ask the solved game. A FILE has one game a line, such as `L4 S0 4-8`, or `start` for no moves."""


@gozigen.command()
@file_argument
@json_option
def analyse(file: BinaryIO, as_json: bool) -> None:
    """Print each position's exact value for the player to move, and that of each legal move."""
    print_answers(answer_each(file, _lines, _analysis), None if as_json else _describe)


@gozigen.command()
@file_argument
@json_option
@click.option("--level", required=True, type=click.Choice(cpu.LEVELS, case_sensitive=False))
def choose(file: BinaryIO, as_json: bool, level: str) -> None:
    """Print the move that a CPU level would play in each position."""
    rng = SystemRandom()
    answers = answer_each(file, _lines, lambda line: {"move": str(cpu.choose(_position(line), level, rng))})
    print_answers(answers, None if as_json else lambda answer: answer["move"])


@gozigen.command()
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same puzzles.")
@click.option("--output", default="-", type=click.File("w", encoding="ascii"), help="Default: standard output.")
def generate(seed: int, output: TextIO) -> None:
    """Draw the puzzles from the table."""
    lines = []
    with progress("Generating", len(puzzles.GRADES) * puzzles.EACH_GRADE + puzzles.DAILY_PUZZLES) as advance:
        for puzzle in puzzles.generate(seed):
            lines.append(f"{puzzle}\n")
            advance()
    output.writelines(lines)


@gozigen.command()
@click.option("--seed", default=1, show_default=True, help="The same seed gives the same puzzles.")
@click.option("--output", default="-", type=click.File("w", encoding="ascii"), help="Default: standard output.")
def generate_pool(seed: int, output: TextIO) -> None:
    """Draw the puzzles for training and runs."""
    output.writelines([f"{puzzle}\n" for puzzle in pool.generate(seed)])


def _lines(text: str) -> list[str]:
    return [moves for line in text.splitlines() if (moves := line.partition("#")[0].strip())]


def _position(line: str) -> Position:
    return unfinished(position_after(moves_in(line)))


def _analysis(line: str) -> Answer:
    position = _position(line)
    value = table.value(position)
    return {
        "value": "win" if value > 0 else "loss" if value else "draw",
        "plies": abs(value) or None,
        "moves": {str(move): score for move, score in table.scores(position).items()},
    }


def _describe(answer: Answer) -> str:
    best_first = sorted(answer["moves"].items(), key=lambda scored: -table.merit(scored[1]))
    result = f"{answer['value']} in {answer['plies']} plies" if answer["plies"] else "draw"
    return f"{result}: {', '.join(f'{move} {score:+}' for move, score in best_first)}"
