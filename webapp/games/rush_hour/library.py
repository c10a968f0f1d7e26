"""The levels that ship with the site. An id never changes its board, since rankings hang on it."""

from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import cast

from msgspec.structs import replace

from webapp.games.rush_hour.letters import read_letters, write_letters
from webapp.games.rush_hour.level import Exit, Level, checked

FILE = Path(__file__).with_name("levels.txt")
SERIES = ("gate", "classic", "walls", "exits", "sizes")
DAILY_LEVELS = 730
GRADES = {"beginner": 1, "intermediate": 9, "advanced": 16, "expert": 24, "master": 33}  # from so many moves


@dataclass(frozen=True)
class Card:
    id: str
    moves: int  # of a shortest solution
    level: Level

    @property
    def series(self) -> str:
        return self.id.partition("-")[0]

    @property
    def number(self) -> int:
        return int(self.id.partition("-")[2])

    @property
    def grade(self) -> str:
        return grade_of(self.moves)

    @property
    def next(self) -> "Card | None":
        return cards().get(f"{self.series}-{self.number + 1:03}")

    def stars(self, moves: int | None) -> int:
        return stars_for(moves, self.moves)


def grade_of(shortest: int) -> str:
    return [grade for grade, fewest in GRADES.items() if shortest >= fewest][-1]


def stars_for(moves: int | None, shortest: int) -> int:
    """Gives three stars for a shortest solution, two for one that comes near it, and one for any clear."""
    return 0 if moves is None else 1 + (moves <= most_moves_for_two_stars(shortest)) + (moves == shortest)


def most_moves_for_two_stars(shortest: int) -> int:
    return shortest + shortest // 2


def write_cards(cards: Iterable[Card]) -> str:
    rule = {True: "keep-clear", False: "classic"}
    lines = (f"{c.id} {c.moves} {c.level.exit} {rule[c.level.keep_exit_clear]} {write_letters(c.level)}" for c in cards)
    return "".join(line + "\n" for line in lines)


def read_cards(text: str) -> list[Card]:
    cards = []
    for id, moves, exit, rule, letters in map(str.split, text.splitlines()):
        draft = replace(read_letters(letters), exit=cast(Exit, exit), keep_exit_clear=rule == "keep-clear")
        cards.append(Card(id, int(moves), checked(draft)))
    return cards


@cache
def all_cards() -> Mapping[str, Card]:
    return {card.id: card for card in read_cards(FILE.read_text("utf-8"))}


@cache
def cards() -> Mapping[str, Card]:
    """Returns the levels that a player can pick, series by series."""
    return {id: card for id, card in all_cards().items() if card.series in SERIES}


def first_not_in(cleared: Container[str]) -> Card:
    return next((card for id, card in cards().items() if id not in cleared), first_card())


def card_with(level: Level) -> Card | None:
    """Finds the card of a level that came in a file. A daily's is not named, since it may be still to come."""
    card = by_family().get(level.family)
    return card if card and card.series in SERIES and card.level == level else None


def first_card() -> Card:
    return next(iter(cards().values()))


@cache
def by_family() -> Mapping[object, Card]:
    return {card.level.family: card for card in all_cards().values()}


@cache
def daily_cards() -> Sequence[Card]:
    """The daily series cannot be picked, so nobody has practised it."""
    return [card for card in all_cards().values() if card.series == "daily"]
