"""A class of 34 in teams and with a goal, on the projector and for a pupil."""

from playwright.sync_api import expect

from e2e.classes import ENGLISH_NAMES, JAPANESE_NAMES, as_teacher, cards_of, post_class, post_pictures, post_start
from e2e.layout.classes import TEACHERS_SCREENS
from e2e.layout.measuring import Stop
from e2e.layout.rooms import end_round, own_game
from e2e.layout.steps import at, opened
from e2e.play import post, send, stand_aside
from tests.samples import solution

NAMES = [*JAPANESE_NAMES[1::2], *ENGLISH_NAMES[::2]][:34]
LEVELS = ("gate-001", "gate-002")


def tour(visit):
    teacher, tablet, others = as_teacher(visit()), visit(), visit()
    room = post_class(teacher, NAMES)
    cards = list(cards_of(teacher, room).values())
    code = post_start(teacher, room)
    post_pictures(tablet, code, cards[0])

    def play(cards, levels, moves=None):
        for card in cards:
            post_pictures(others, code, card)
            for level in levels:
                game = post(others, f"{room}/play")
                for move in moves or solution(level):
                    send(others, game, "moves", move=move)

    def start(**fields):
        post(teacher, f"{room}/rounds", seconds=1800, **fields)
        teacher.goto(room)
        expect(teacher.locator("#room")).to_have_attribute("data-phase", "playing", timeout=30_000)

    yield at(teacher, f"{room}/teams", "no teams yet", screens=TEACHERS_SCREENS)
    post(teacher, f"{room}/teams", count=8)
    yield at(teacher, f"{room}/teams", "eight teams", screens=TEACHERS_SCREENS)
    with opened(teacher, "draw"):
        yield Stop("drawing again", teacher)
    yield at(teacher, room, "the register, in teams", screens=TEACHERS_SCREENS)
    yield at(tablet, room, "a pupil's team")
    stand_aside(tablet)

    start(game="rush-hour", levels=" ".join(LEVELS))
    play(cards[-3:], LEVELS)
    play(cards[:-3], LEVELS[:1])
    yield at(teacher, room, "a team race", screens=TEACHERS_SCREENS)
    end_round(teacher, room)
    yield Stop("the teams' podium", teacher, screens=TEACHERS_SCREENS)
    yield at(tablet, room, "a pupil's team results")
    stand_aside(tablet)
    yield at(teacher, f"{room}/rounds/1", "replays of several levels")
    with opened(teacher, "discard-cost"):
        yield Stop("discarding a round", teacher)

    start(game="thud-and-tile", mode="step")
    play(cards[:7], LEVELS[:1], ["H"])
    end_round(teacher, room)
    yield Stop("seven joint firsts", teacher, screens=TEACHERS_SCREENS)

    start(game="rush-hour", levels=" ".join(LEVELS), goal=20)
    play(cards[:4], LEVELS[:1])
    yield at(teacher, room, "the goal", screens=TEACHERS_SCREENS)
    yield Stop("a race for the goal", own_game(tablet, room), "#board .lot")
    stand_aside(tablet)
    play(cards[4:8], LEVELS[:1])
    end_round(teacher, room)
    yield Stop("the goal, reached", teacher, screens=TEACHERS_SCREENS)
    yield at(tablet, room, "a pupil's goal")
    stand_aside(tablet)
    yield at(teacher, f"{room}/rounds/3", "replays that are hidden")

    start(game="gozigen", clock="10+0")
    for card in cards[:12]:
        post_pictures(others, code, card)
    expect(teacher.locator(".live-boards li").nth(2)).to_be_attached(timeout=30_000)
    yield Stop("an arena in teams", teacher, screens=TEACHERS_SCREENS)
    post(teacher, f"{room}/teams", count=0)
    yield at(teacher, room, "an arena's boards", screens=TEACHERS_SCREENS)
