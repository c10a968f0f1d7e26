"""Rush Hour behind the game contract."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Annotated

import msgspec
from msgspec.structs import replace

from webapp.games.contract import Deal, Game, Outcome, Step, Viewpoint
from webapp.games.parts import Contested, Hint, Pick, Raced, Review, Solver
from webapp.games.ranking import Effort, Score, Unranked
from webapp.games.reading import read_choice
from webapp.games.refusals import Malformed, excerpt
from webapp.games.rush_hour import coach, files, library, rules
from webapp.games.rush_hour.level import MAX_SIZE, MIN_SIZE, Level, Position, read_level
from webapp.games.rush_hour.library import Card
from webapp.games.rush_hour.rules import Move
from webapp.games.rush_hour.view import View, view_of
from webapp.games.seating import Bots
from webapp.games.stars import Starred

RACE_LEVELS, MOST_RACE_LEVELS = 12, 30


class Options(msgspec.Struct, frozen=True):
    level: str | None = None  # the id of a library level
    text: str | None = None  # or a level file, with what may be needed to read it
    number: Annotated[int, msgspec.Meta(ge=1, le=9999)] | None = None
    main: str | None = None
    size: Annotated[int, msgspec.Meta(ge=MIN_SIZE, le=MAX_SIZE)] | None = None

    @property
    def is_file(self) -> bool:
        return bool(self.text) or (self.text is not None and not self.level)


class RaceOptions(msgspec.Struct, frozen=True):
    grade: str | None = None
    levels: str | None = None  # ids, by spaces, in place of a grade


class Setup(msgspec.Struct, frozen=True):
    level: Level
    card: str | None = None  # the id of a library level


class RushHour(
    Game[Options, Setup, Position, Move],
    Contested[Options, Setup, Position, Card],
    Solver[Setup, Position, Move],
    Raced[RaceOptions, Options, Setup, Position],
    Starred,
):
    name = "rush-hour"
    title = "Rush Hour"
    options_type, setup_type, state_type, event_type = Options, Setup, Position, Move
    undo_is_free = True
    thinks_long = True
    race_options_type = RaceOptions
    race_retries = race_ties_go_to_the_first = True

    def deal(self, options: Options, rng: Random) -> Deal[Options, Setup]:
        if options.is_file:
            return self.adopt(Setup(_level_in_file(options)), rng)
        card = _card(options)
        return Deal(Options(level=card.id), Setup(card.level, card.id))

    def start(self, setup: Setup) -> Position:
        return setup.level.position

    def play(self, setup: Setup, state: Position, move: str, seen: Callable[[Position], int]) -> Step[Position, Move]:
        slide = rules.parse_move(setup.level, move)
        return Step(move, rules.apply_move(rules.new_game(setup.level.at(state)), slide).position, slide)

    def outcome(self, setup: Setup, state: Position) -> Outcome | None:
        return Outcome("P1") if rules.is_cleared(setup.level.at(state)) else None

    def view(self, setup: Setup, state: Position, viewpoint: Viewpoint) -> View:
        return view_of(setup.level, state, library.all_cards().get(setup.card or ""), viewpoint)

    def read_setup(self, data: object) -> Setup:
        return Setup(read_level(data))

    def write_setup(self, setup: Setup, states: Sequence[Position]) -> object:
        return setup.level

    def adopt(self, setup: Setup, rng: Random) -> Deal[Options, Setup]:
        return Deal(Options(text=msgspec.json.encode(setup.level).decode()), setup)

    def report(self, setup: Setup, steps: Sequence[Step[Position, Move]]) -> dict[str, object]:
        end = rules.new_game(setup.level.at(steps[-1].state))
        history = tuple(step.event for step in steps if step.event)
        end = replace(end, move_count=len(history), is_cleared=rules.is_cleared(end), history=history)
        report: dict[str, object] = msgspec.to_builtins(end)
        return report

    def leaderboard_for(self, options: Options, bots: Bots) -> Card | None:
        return None if options.is_file else _card(options)

    def why_unranked(self, options: Options) -> Unranked | None:
        return Unranked.CUSTOM if options.is_file else None

    def leaderboards(self, near: Card | None = None) -> Sequence[Card]:
        near = near or library.first_card()
        return [card for card in library.cards().values() if card.series == near.series and card.grade == near.grade]

    def find_leaderboard(self, id: str) -> Card | None:
        return library.cards().get(id)

    def score(self, setup: Setup, state: Position, effort: Effort) -> Score:
        return Score(effort.plies, effort.milliseconds)

    def total_stars(self, progress: Mapping[str, int]) -> int:
        cards = library.cards()
        return sum(cards[id].stars(moves) for id, moves in progress.items() if id in cards)

    def deal_for_contest(self, pick: Pick, rng: Random) -> Deal[Options, Setup]:
        card = pick(library.daily_cards())
        return Deal(Options(), Setup(card.level, card.id))

    def race_stages(self, options: RaceOptions, rng: Random) -> Sequence[Deal[Options, Setup]]:
        cards = _chosen_cards(options.levels or "") or _cards_of_grade(options.grade or "", rng)
        return [self.deal(Options(level=card.id), rng) for card in sorted(cards, key=lambda card: card.moves)]

    def race_points(self, setup: Setup, state: Position, plies: int) -> int:
        return library.cards()[setup.card or ""].stars(plies) if self.outcome(setup, state) else 0

    def hint(self, setup: Setup, state: Position) -> Hint:
        return coach.hint(setup.level, state)

    def review(self, setup: Setup, steps: Sequence[Step[Position, Move]]) -> Review:
        return coach.review(setup.level, [step.state for step in steps])

    def problem(self, setup: Setup) -> str | None:
        # By the cars, not the id: a pasted copy of a library level spoils it as well.
        card = library.by_family().get(setup.level.family)
        return card.id if card else None


def _card(options: Options) -> Card:
    if not options.level:
        return library.first_card()
    if options.level not in library.cards():
        raise Malformed("There is no level called “%(id)s”.", id=excerpt(options.level))
    return library.cards()[options.level]


def _chosen_cards(ids: str) -> list[Card]:
    unique = dict.fromkeys(map(_padded, re.findall(r"[^\s,;、]+", unicodedata.normalize("NFKC", ids).lower())))
    if len(unique) > MOST_RACE_LEVELS:
        raise Malformed("A race may have at most %(limit)s levels.", limit=MOST_RACE_LEVELS)
    return [_card(Options(level=id)) for id in unique]


def _padded(id: str) -> str:
    """gate-3 is gate-003."""
    series, _, number = id.partition("-")
    return f"{series}-{number:0>3}" if number.isdecimal() else id


def _cards_of_grade(grade: str, rng: Random) -> list[Card]:
    """From the classic series, so that a race has no rule to explain."""
    grade = read_choice({"grade": grade}, "grade", list(library.GRADES))
    pool = [card for card in library.cards().values() if card.grade == grade and card.series == "classic"]
    return rng.sample(pool, RACE_LEVELS)


def _level_in_file(options: Options) -> Level:
    number, main = options.number or 1, (options.main or "").strip()
    levels = files.read_levels(options.text or "", main or None, options.size)
    found = next(islice(levels, number - 1, None), None)
    if isinstance(found, Level):
        return found
    raise found or Malformed("The file has no level number %(number)s.", number=number)
