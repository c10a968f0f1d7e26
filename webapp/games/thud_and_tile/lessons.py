"""Prepared fields that teach: five on the rules, then five on strategy. The web layer has the words."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from webapp.games.thud_and_tile.field import SOLID_ROW
from webapp.games.thud_and_tile.rules import ByColour, Setup, State


@dataclass(frozen=True)
class Lesson:
    setup: Setup
    solution: str  # a move for each piece, by spaces; the page outlines where it lands
    is_passed: Callable[[State], bool]

    @property
    def moves(self) -> list[str]:
        return self.solution.split()


IN_A_SET = 5
ON_SCORING = 3


def lesson_id(number: int) -> str:
    """Names a lesson as a task, and in the progress of a player who has passed it."""
    return f"lesson-{number}"


def _filled_a_row(state: State) -> bool:
    return state.rows > 0


LESSONS = {
    lesson.setup.lesson: lesson
    for lesson in (
        Lesson(
            Setup(("Icmyc",), field=("cc........",), max_chain=ByColour(2), chain_bonus=2, lesson=1),
            "LH",
            lambda state: state.max_chain.cyan >= 3,
        ),
        Lesson(
            Setup(("Tmcyc",), field=("mm.mm.....",), max_chain=ByColour(0, 2), chain_bonus=2, lesson=2),
            "CCLLH",
            lambda state: state.max_chain.magenta >= 5,
        ),
        Lesson(
            Setup(("Iycmc",), field=("ccmmyy....",), max_chain=ByColour(2, 2, 2), chain_bonus=6, lesson=3),
            "RRRH",
            _filled_a_row,
        ),
        Lesson(
            Setup(
                ("Ocmyc",),
                field=("mcy..ycmmy", "c.mmyc.yyc", "ymm.cc.m.y", "c.yc.my.cm", "mcc.ymy.mc"),
                max_chain=ByColour(3, 4, 2),
                chain_bonus=9,
                lesson=4,
            ),
            "LH",
            _filled_a_row,
        ),
        Lesson(
            Setup(
                ("Icmym",),
                erase_line=True,
                field=("cmy.ymccmy", *[SOLID_ROW] * 4),
                max_chain=ByColour(2, 2, 2),
                chain_bonus=3,
                lesson=5,
            ),
            "CLLH",
            _filled_a_row,
        ),
        Lesson(
            Setup(("Icmyc", "Imycm"), field=("ccc.......", "cccmymymy."), max_chain=ByColour(6), lesson=6),
            "H CRRRRH",
            lambda state: state.score.cyan >= 1470,
        ),
        Lesson(
            Setup(("Icymy",), field=("........cc", "mm.....ccc"), max_chain=ByColour(5, 2), lesson=7),
            "CCH",
            lambda state: state.max_chain.cyan >= 6,
        ),
        Lesson(
            Setup(("Oymcy", "Tcmym"), field=("ymy.ymy...", "mcccccm..."), max_chain=ByColour(5), lesson=8),
            "RRRRH CCLH",
            lambda state: state.max_chain.cyan >= 6,
        ),
        Lesson(
            Setup(("Jcmym", "Imycm"), field=("mymymymym.", "ccccccccy."), max_chain=ByColour(8), lesson=9),
            "LLLH CRRRRH",
            lambda state: state.score.cyan >= 5120,
        ),
        Lesson(
            Setup(
                ("Tcmym", "Imycm"),
                erase_line=True,
                field=("cc.cc.....", "ymymymymy.", *[SOLID_ROW] * 3),
                max_chain=ByColour(2),
                lesson=10,
            ),
            "CCLLH CRRRRH",
            lambda state: _filled_a_row(state) and state.field.count(SOLID_ROW) <= 1,
        ),
    )
}


def lesson_with(setup: Setup) -> int | None:
    """A record does not name its lesson, but no other game starts with the same field and pieces."""
    return next((number for number, lesson in LESSONS.items() if replace(setup, lesson=number) == lesson.setup), None)
