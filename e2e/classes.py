"""What a teacher and a class's pupils do, in a browser."""

from typing import NamedTuple
from urllib.parse import urlsplit
from uuid import uuid4

from playwright.sync_api import expect

from e2e.play import PASSWORD, post
from webapp.rooms.pupils import PICTURES

JAPANESE_NAMES = [
    f"{family} {given}"
    for family in ("山田", "佐々木", "鈴木", "高橋", "長谷川", "伊藤", "渡辺")
    for given in ("はなこ", "たろう", "ゆい", "そうすけ", "さくら")
]
ENGLISH_NAMES = [
    f"{given} {family}"
    for family in ("Robinson", "Smith", "Williams", "Patel", "Thompson", "Evans", "Campbell")
    for given in ("Charlotte", "Oliver", "Amelia", "Muhammad", "Jack")
]


class Card(NamedTuple):
    pupil: str
    path: str
    pictures: list[str]

    @property
    def wrong_pictures(self):
        return [str(number) for number in PICTURES if str(number) not in self.pictures][:2]


def as_teacher(page):
    post(page, "/sign-up", name=uuid4().hex[:12], password=PASSWORD)
    return page


def post_class(teacher, names, title="3-B"):
    """Makes a class without the pages' help, and returns its path."""
    return post(teacher, "/classes/new", title=title, names="\n".join(names)).removesuffix("/pupils")


def read_cards(teacher):
    """By name, from the page of cards that the teacher is on."""
    expect(teacher.locator(".login-card").first).to_be_visible()
    teacher.wait_for_load_state()
    found = teacher.locator(".login-card").evaluate_all("(cards) => cards.map((card) => ({...card.dataset}))")
    return {each["name"]: Card(each["pupil"], each["card"], each["pictures"].split()) for each in found}


def cards_of(teacher, room):
    teacher.goto(f"{room}/cards")
    return read_cards(teacher)


def code_on(projector):
    return projector.locator("[data-code]").get_attribute("data-code")


def post_start(teacher, room):
    """Starts the hour without the pages' help, and returns the code."""
    teacher.goto(post(teacher, f"{room}/reopen"))
    return code_on(teacher)


def post_pictures(tablet, code, card):
    post(tablet, "/join", code=code, pupil=card.pupil, pictures=" ".join(card.pictures))


def tap_pictures(tablet, pictures):
    first, second = pictures
    tablet.locator(f"#picture-{first}[name=first]").click()
    tablet.locator(f"#picture-{second}[name=pictures]").click()


def path_of(page):
    return urlsplit(page.url).path
