"""Sets assignments and does their tasks, through the site's forms."""

from tests.samples import solution

LEVEL, LESSON, THUD_LESSON = "rush-hour:gate-001", "gozigen:lesson-1", "thud-and-tile:lesson-1"
RIGHT = {LEVEL: solution("gate-001"), LESSON: ["M2"], THUD_LESSON: ["LH"]}
WRONG = {LESSON: ["S4"], THUD_LESSON: ["RRRH"]}


def set_work(room, *tasks, **fields):
    """Returns the assignment's address."""
    return room.order("assignments", tasks=" ".join(tasks or RIGHT), **fields)


def begin(visitor, assignment, task=None):
    return visitor.follow(f"{assignment}/play", **({"task": task} if task else {}))


def do(visitor, assignment, task):
    return visitor.play(begin(visitor, assignment, task), *RIGHT[task])


def miss(visitor, assignment, task):
    return visitor.play(begin(visitor, assignment, task), *WRONG[task])


def id_of(room, name):
    return room.member_path(name).removeprefix("members/")
