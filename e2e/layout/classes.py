"""A class, from its roster to the end of an hour, for its teacher and for its pupils."""

from playwright.sync_api import expect

from e2e.classes import (
    ENGLISH_NAMES,
    JAPANESE_NAMES,
    as_teacher,
    cards_of,
    post_class,
    post_pictures,
    post_start,
    tap_pictures,
)
from e2e.layout.measuring import CLASSROOM, Stop
from e2e.layout.rooms import HOSTS_SCREENS, end_round, own_game
from e2e.layout.steps import at, go, long_name, opened
from e2e.play import post, send, stand_aside
from tests.samples import solution
from webapp.rooms.pupil_sign_in import MOST_WRONG_TRIES

TEACHERS_SCREENS = (CLASSROOM, *HOSTS_SCREENS)
NAMES = [*JAPANESE_NAMES[1::2], *ENGLISH_NAMES[::2]][:33]


def tour(visit):
    teacher, tablet = visit(), visit()
    yield at(teacher, "/classes/new", "a class needs an account")
    as_teacher(teacher)
    yield from making(teacher)
    room = post_class(teacher, roster(), title=long_name())
    yield from looking_after(teacher, room)
    cards = list(cards_of(teacher, room).values())
    yield at(teacher, room, "a closed class", screens=TEACHERS_SCREENS)
    code = post_start(teacher, room)
    yield Stop("the register, empty", teacher, screens=TEACHERS_SCREENS)
    yield from coming_in(tablet, code, cards)
    yield from asking(teacher, [visit() for _ in range(3)], room, code, cards[2:])
    yield from an_hour(teacher, tablet, visit(), room, code, cards)
    yield from shut_out(teacher, visit(), room, code, cards[-1])
    yield from an_older_room(teacher, visit())


def roster():
    rows = [f"{long_name()}\t{'ながいよみがな' * 4}", "山田 はなこ\tやまだ はなこ", *NAMES]
    return ["番号\t名前\tふりがな", *(f"{number}\t{row}" for number, row in enumerate(rows, 1))]


def making(teacher):
    yield at(teacher, "/classes/new")
    teacher.locator("[name=title]:visible").fill("3-B")
    teacher.locator("#show-preview").click()
    teacher.wait_for_selector(".problem")
    yield Stop("a refused roster", teacher)
    teacher.locator("textarea").fill("\n".join([*roster()[:8], "8\t山田 はなこ"]))
    teacher.locator("#show-preview").click()
    teacher.wait_for_selector("#preview")
    yield Stop("the preview", teacher)


def looking_after(teacher, room):
    yield at(teacher, f"{room}/pupils", "the roster")
    with opened(teacher, "cards-cost"):
        yield Stop("the question before the cards", teacher)
    yield at(teacher, teacher.locator(".roster-list a").first.get_attribute("href"), "a pupil")
    with opened(teacher, "delete-pupil-cost"):
        yield Stop("deleting a pupil", teacher)
    yield at(teacher, f"{room}/cards", "the cards")
    yield at(teacher, f"{room}/controls", "a class's settings")
    with opened(teacher, "delete-room-cost"):
        yield Stop("deleting a class", teacher)
    post_class(teacher, NAMES[:3])
    yield at(teacher, "/", "home, with classes")


def coming_in(tablet, code, cards):
    yield at(tablet, f"/join?code={code}", "the names")
    yield at(tablet, f"/join?code={code}&pupil={cards[0].pupil}", "the pictures, long name")
    yield at(tablet, f"/join?code={code}&pupil={cards[1].pupil}", "the pictures")
    tablet.locator("#picture-1").click()
    tablet.wait_for_selector("[name=pictures]")
    yield Stop("the second picture", tablet)
    tablet.goto(f"/join?code={code}&pupil={cards[1].pupil}")
    tap_pictures(tablet, cards[1].wrong_pictures)
    tablet.wait_for_selector(".refusal")
    yield Stop("the wrong pictures", tablet)
    yield at(tablet, cards[0].path, "a card's page")
    yield at(tablet, "/card/lost", "a card that is replaced", status=404)


def asking(teacher, tablets, room, code, cards):
    for tablet, card in zip(tablets, cards, strict=False):
        tablet.goto(post(tablet, "/join/ask", code=code, pupil=card.pupil))
    yield Stop("asking to come in", tablets[0])
    yield at(teacher, room, "entry requests", screens=TEACHERS_SCREENS)
    for waiting in range(len(tablets), 0, -1):
        expect(teacher.locator("#entry-requests button")).to_have_count(waiting)
        with teacher.expect_navigation():
            teacher.locator("#entry-requests button").first.click()
    for tablet in tablets:
        tablet.wait_for_url(f"**{room}")
        tablet.close()


def an_hour(teacher, tablet, others, room, code, cards):
    post_pictures(tablet, code, cards[1])
    yield at(tablet, room, "a pupil waits")
    for url in ("/who", "/profile", "/", "/sign-up"):
        yield at(tablet, url, f"{url}, for a pupil")
    yield at(teacher, room, "the register", screens=TEACHERS_SCREENS)

    stand_aside(tablet)
    post(teacher, f"{room}/rounds", game="rush-hour", levels="gate-001 gate-002", seconds=1800)
    yield Stop("a pupil's race", own_game(tablet, room), "#board .lot")
    yield at(teacher, room, "a round, with most yet to come", screens=TEACHERS_SCREENS)
    go(tablet, "/privacy")
    for card in cards[5:-2]:
        post_pictures(others, code, card)
        game = post(others, f"{room}/play")
        for move in solution("gate-001"):
            send(others, game, "moves", move=move)
    yield at(teacher, room, "a round, with a few yet to come", screens=TEACHERS_SCREENS)
    end_round(teacher, room)
    yield Stop("a class's podium", teacher, screens=TEACHERS_SCREENS)
    with opened(teacher, "close-cost"):
        yield Stop("ending the hour", teacher)


def shut_out(teacher, tablet, room, code, card):
    tablet.goto(f"/join?code={code}&pupil={card.pupil}")
    for _ in range(MOST_WRONG_TRIES):
        tap_pictures(tablet, card.wrong_pictures)
    tablet.wait_for_selector("#ask.primary")
    yield Stop("the pictures are shut", tablet)
    yield at(teacher, f"{room}/pupils/{card.pupil}", "a pupil who is shut out")


def an_older_room(teacher, guest):
    room = post(teacher, "/rooms/new")
    yield at(teacher, f"{room}/pupils", "making a room a class")
    post(teacher, f"{room}/pupils", title="3-C", names="\n".join(NAMES[:3]))
    teacher.goto(post(teacher, f"{room}/host-link"))
    yield at(guest, teacher.locator(".copyable input").input_value(), "a host needs an account")
