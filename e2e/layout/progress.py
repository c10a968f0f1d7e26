"""What a teacher sees of a class's work: the grid, the hardest tasks and a pupil's term."""

from playwright.sync_api import expect

from e2e.classes import as_teacher, cards_of, post_class, post_pictures, post_start
from e2e.layout.classes import TEACHERS_SCREENS, roster
from e2e.layout.measuring import Stop
from e2e.layout.rooms import end_round, own_game
from e2e.layout.steps import at, long_name
from e2e.play import post, send
from tests.samples import solution, there_and_back
from tests.teaching.work import LESSON, LEVEL, RIGHT, THUD_LESSON, WRONG

TASKS = [LEVEL, LESSON, THUD_LESSON, "gozigen:puzzle-008", *(f"rush-hour:classic-{n:03}" for n in range(1, 9))]
_PROJECTED = {"keep_clear": ".stage > *", "screens": TEACHERS_SCREENS}


def tour(visit):
    teacher, tablet = as_teacher(visit()), visit()
    room = post_class(teacher, roster(), title=long_name())
    cards, code = list(cards_of(teacher, room).values()), post_start(teacher, room)
    term = f"{room}/progress/{cards[0].pupil}"
    yield at(teacher, term, "a term with nothing in it")
    assignment = post(teacher, f"{room}/assignments", tasks=" ".join(TASKS), title=long_name(), due="2020-01-31")
    teacher.goto(assignment)
    for detours, card in enumerate(reversed(cards[:3])):
        post_pictures(tablet, code, card)
        work(tablet, assignment, detours)
    expect(teacher.locator("#stuck li")).to_have_count(3, timeout=30_000)
    yield Stop("the grid", teacher)
    for place, name in enumerate(("a level", "a lesson", "a game with no solver"), 1):
        yield at(teacher, f"{assignment}/hardest/{place}", f"hardest: {name}", **_PROJECTED)
    for place, name in enumerate(("a level", "a lesson"), 1):
        yield at(teacher, f"{assignment}/hardest/{place}?answer=on", f"the better move: {name}", **_PROJECTED)

    teacher.goto(post(teacher, f"{room}/rounds", game="rush-hour", levels="gate-001"))
    play(tablet, own_game(tablet, room).url, solution("gate-001"))
    end_round(teacher, room)
    yield at(teacher, term, "a pupil's term")
    teacher.goto(f"{room}/assignments")
    teacher.locator("#each-pupil summary").click()
    yield Stop("the way to each pupil's term", teacher)


def work(tablet, assignment, detours):
    def begin(task):
        return post(tablet, f"{assignment}/play", task=task)

    level = begin(LEVEL)
    send(tablet, level, "hint")
    play(tablet, level, [*there_and_back("gate-001") * detours, *RIGHT[LEVEL]])
    for task, moves in ((LESSON, WRONG), (LESSON, RIGHT), (THUD_LESSON, WRONG), (THUD_LESSON, WRONG)):
        play(tablet, begin(task), moves[task])
    begin(TASKS[3 + detours])


def play(tablet, game, moves):
    for move in moves:
        send(tablet, game, "moves", move=move)
