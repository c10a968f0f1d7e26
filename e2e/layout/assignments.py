"""Setting assignments, and doing them."""

from e2e.classes import ENGLISH_NAMES, as_teacher, cards_of, post_class, post_pictures, post_start
from e2e.layout.measuring import Stop
from e2e.layout.steps import at, long_name, opened
from e2e.play import post, send
from tests.teaching.work import LESSON, LEVEL, RIGHT, THUD_LESSON, WRONG


def tour(visit):
    teacher, tablet = as_teacher(visit()), visit()
    room = post_class(teacher, [long_name(), *ENGLISH_NAMES[:20]])
    card = next(iter(cards_of(teacher, room).values()))
    post_pictures(tablet, post_start(teacher, room), card)
    yield at(tablet, "/assignments", "nothing has been set")
    yield from setting(teacher, room, card)
    yield from doing(teacher, tablet, room)


def setting(teacher, room, card):
    yield at(teacher, f"{room}/assignments", "no assignments")
    yield at(teacher, f"{room}/assignments/choose", "choosing tasks")
    chosen = f"tasks={LEVEL}+{THUD_LESSON}+{LESSON}"
    yield at(teacher, f"{room}/assignments/choose?{chosen}&set=gozigen/0", "choosing lessons")
    yield at(teacher, f"{room}/assignments/new?hour=4", "a ready-made assignment")
    for hour in (1, 3, 9):
        post(teacher, f"{room}/assignments", hour=hour)
    for_one = post(teacher, f"{room}/assignments", tasks=LEVEL, title=long_name(), members=card.pupil, due="2027-12-28")
    yield at(teacher, f"{room}/assignments", "assignments")
    yield at(teacher, f"{for_one}/settings", "an assignment's settings")
    with opened(teacher, "delete-cost"):
        yield Stop("deleting an assignment", teacher)


def doing(teacher, tablet, room):
    assignment = post(teacher, f"{room}/assignments", tasks=" ".join(RIGHT), title=long_name(), due="2027-12-28")
    yield at(tablet, "/", "things to do at home")
    yield at(tablet, room, "things to do in the room")
    for task in RIGHT:
        game = post(tablet, f"{assignment}/play")
        yield at(tablet, game, f"{task} begun")
        if task in WRONG:
            play(tablet, game, WRONG[task])
            yield at(tablet, game, f"{task} missed")
            game = post(tablet, f"{game}/restart")
        play(tablet, game, RIGHT[task])
        yield at(tablet, game, f"{task} done")
        if task == LEVEL:
            yield at(tablet, assignment, "a pupil's tasks")
    yield at(tablet, assignment, "all done")
    yield at(tablet, "/assignments", "a pupil's assignments")


def play(tablet, game, moves):
    for move in moves:
        send(tablet, game, "moves", move=move)
