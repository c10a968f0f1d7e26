"""A class with its teacher and its roster, used through the site's forms."""

from itertools import count, permutations
from typing import NamedTuple

from tests.classroom import Classroom
from tests.visitor import Visitor

_TEACHERS = count(1)


class Card(NamedTuple):
    id: str
    pictures: str
    path: str

    def wrong_pictures(self, how_many=1):
        every = (f"{first} {second}" for first, second in permutations(range(1, 13), 2))
        return [each for each in every if each != self.pictures][:how_many]


class SchoolClass(Classroom):
    def __init__(self, app, site, clock, *names):
        super().__init__(app, site, clock, Visitor(app.test_client()).sign_up(f"Teacher {next(_TEACHERS)}"))
        if names:
            self.order("pupils", names="\n".join(names))

    def cards(self):
        found = self.host.page(f"{self.url}/cards").select("[data-pupil]")
        return {each["data-name"]: Card(each["data-pupil"], each["data-pictures"], each["data-card"]) for each in found}

    def tap(self, visitor, card, pictures=None, **fields):
        return visitor.post("/join", code=self.code, pupil=card.id, pictures=pictures or card.pictures, **fields)

    def seat(self, name, visitor=None):
        """Signs the pupil in by their pictures."""
        visitor = visitor or self.stranger()
        visitor.page(f"/join?code={self.code}")
        assert self.tap(visitor, self.cards()[name]).location == self.url
        return visitor

    def change(self, name, /, **fields):
        self.order(f"pupils/{self.cards()[name].id}", **fields)

    def next_hour(self):
        self.order("close")
        self.order("reopen")
        self.code = self.shown_code()

    def yet_to_come(self):
        return [name.string for name in self.screen().select(".is-yet-to-come .name, .yet-to-come .name")]


def playing(visitor):
    """Returns the name in the masthead."""
    return visitor.page("/import").select_one("#who .name").string
