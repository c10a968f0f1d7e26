"""Prepared fields that teach the rules, one piece each. The web layer has the words."""

from collections.abc import Callable
from dataclasses import dataclass

from webapp.games.thud_and_tile.field import SOLID_ROW
from webapp.games.thud_and_tile.rules import ByColour, Setup, State


@dataclass(frozen=True)
class Lesson:
    setup: Setup
    solution: str  # the page outlines where it lands
    is_passed: Callable[[State], bool]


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
    )
}
