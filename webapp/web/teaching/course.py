"""Ready-made assignments for a term with children of about seven, one for each hour.

Four adults in five clear a level of six moves at the first try, so the course starts at two and stops at seven.
"""

from typing import NamedTuple

from webapp.web.language import later as _later


class Hour(NamedTuple):
    title: str
    tasks: str


def _levels(series: str, *numbers: int) -> str:
    return " ".join(f"rush-hour:{series}-{number:03}" for number in numbers)


def _lessons(game_name: str, *numbers: int) -> str:
    return " ".join(f"{game_name}:lesson-{number}" for number in numbers)


def _puzzles(*numbers: int) -> str:
    return " ".join(f"gozigen:puzzle-{number:03}" for number in numbers)


def _hour(title: str, *parts: str) -> Hour:
    return Hour(title, " ".join(parts))


# The puzzles are wins in two moves whose first is a fork, and have few pieces on the board.
_HOURS = (
    _hour(_later("The first slide"), _levels("classic", *range(1, 11))),
    _hour(_later("Who is in the way?"), _levels("classic", *range(11, 19)), _levels("sizes", 1, 2)),
    _hour(_later("Three in a row"), _lessons("gozigen", 1, 2, 3), _levels("classic", *range(19, 24))),
    _hour(_later("Chains of colour"), _lessons("thud-and-tile", 1, 2, 3, 4, 5), _levels("classic", *range(24, 28))),
    _hour(_later("Keep the gate clear"), _levels("gate", *range(1, 8)), _levels("sizes", 3)),
    _hour(_later("What is underneath?"), _lessons("gozigen", 4, 5, 6), _levels("classic", *range(28, 33))),
    _hour(
        _later("Plan before you drop"), _lessons("thud-and-tile", 6, 7, 8, 9, 10), _levels("classic", *range(33, 37))
    ),
    _hour(_later("Strange car parks"), _levels("exits", 1, 9, 17), _levels("walls", 1), _levels("sizes", 4, 5, 7, 6)),
    _hour(_later("Two threats at once"), _lessons("gozigen", 7), _puzzles(8, 15, 20, 22, 34, 50, 51, 56, 58)),
    _hour(_later("Block and fork"), _puzzles(4, 11, 23, 28, 36, 43, 7, 30), _lessons("gozigen", 8)),
)
HOURS = dict(enumerate(_HOURS, 1))
