"""The words of the lessons in `tutorial.py`."""

from typing import NamedTuple

from webapp.web.language import gettext as _


class LessonText(NamedTuple):
    title: str
    task: str
    moral: str  # once it is passed


def lesson_text(number: int) -> LessonText:
    return {
        1: LessonText(
            title=_("Chains"),
            task=_(
                "Touching blocks of one colour form a chain. "
                "Move the piece onto the outline and hard drop it, so that cyan meets cyan."
            ),
            moral=_("A chain of three, so each of its blocks shows 3."),
        ),
        2: LessonText(
            title=_("Numbers and MAX-CHAIN"),
            task=_("A number is the size of its chain. Turn the piece twice and plug the gap with magenta."),
            moral=_("Magenta's MAX-CHAIN rose from 2 to 5, and CHAIN-BONUS rose by the same 3."),
        ),
        3: LessonText(
            title=_("Scoring"),
            task=_("Only full rows score. Fill this one."),
            moral=_(
                "Each block scored its number × its colour's MAX-CHAIN × 10. Build long chains first, then fill rows."
            ),
        ),
        4: LessonText(
            title=_("Solid rows"),
            task=_("A full row does not vanish. Fill the top one and watch it."),
            moral=_(
                "It turned Solid, crushed everything under it and stays on the floor. "
                "Each one makes the field shallower."
            ),
        ),
        5: LessonText(
            title="EraseLine",
            task=_("EraseLine is ON and you have 3 CHAIN-BONUS. Stand the piece up and fill the row."),
            moral=_("Each point of CHAIN-BONUS erased a Solid row. That is all the rules!"),
        ),
    }[number]
