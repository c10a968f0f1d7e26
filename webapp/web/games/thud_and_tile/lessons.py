"""What each lesson says, and which of them a player has passed."""

from collections.abc import Container
from typing import NamedTuple

from webapp.games.thud_and_tile.lessons import IN_A_SET, LESSONS, lesson_id
from webapp.web.language import gettext as _


class LessonText(NamedTuple):
    title: str
    task: str
    moral: str  # once it is passed


def passed(progress: Container[str]) -> list[int]:
    return [number for number in LESSONS if lesson_id(number) in progress]


def set_name(number: int) -> str:
    return _("Strategy") if number > IN_A_SET else _("Tutorial")


def heading(number: int) -> str:
    return f"{set_name(number)} {(number - 1) % IN_A_SET + 1}/{IN_A_SET}: {lesson_text(number).title}"


def lesson_text(number: int) -> LessonText:
    return {
        1: LessonText(
            title=_("Chains"),
            task=_(
                "Touching blocks of one colour form a chain. "
                "Move the piece onto the outline and hard drop it, so that cyan meets cyan. "
                "On a touch screen, drag sideways and flick down."
            ),
            moral=_("A chain of three, so each of its blocks shows 3."),
        ),
        2: LessonText(
            title=_("Numbers and MAX-CHAIN"),
            task=_(
                "A number is the size of its chain. Turn the piece twice and plug the gap with magenta. "
                "On a touch screen, a tap turns it."
            ),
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
        6: LessonText(
            title=_("Wait before you fill"),
            task=_("You could fill the row now. Grow the cyan chain first, and fill it with the second piece."),
            moral=_("With a chain of 6, cyan would have scored 1,080. One more block made it 1,470."),
        ),
        7: LessonText(
            title=_("Grow one chain"),
            task=_("This piece can grow either chain. Turn it round and give cyan's long one its sixth block."),
            moral=_("A block scores its number × MAX-CHAIN. One chain of 6 is worth four times as much as two of 3."),
        ),
        8: LessonText(
            title=_("Keep it open"),
            task=_("The cyan chain has one way in. Keep the first piece away from it, so that the second can use it."),
            moral=_("A chain that is covered on every side can never grow. Look at NEXT before you cover one."),
        ),
        9: LessonText(
            title=_("What gets crushed"),
            task=_(
                "Filling the top row alone would crush the cyan row. Put this piece aside, and fill both with the I."
            ),
            moral=_("Crushed blocks score nothing. Fill good rows from the bottom up, and crush only rows with holes."),
        ),
        10: LessonText(
            title=_("Spending CHAIN-BONUS"),
            task=_("You have no CHAIN-BONUS. Join the cyan chains to earn some, and only then fill the row."),
            moral=_("CHAIN-BONUS is spent only when a row fills. Raise a MAX-CHAIN first, and you win rows back."),
        ),
    }[number]
