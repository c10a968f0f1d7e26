"""Rush Hour behind the game contract."""

from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from random import Random

import msgspec
from msgspec.structs import replace

from webapp.games.contract import Effort, Game, Hint, Opening, Outcome, Pick, Review, Sight, Step, Unranked
from webapp.games.reading import read_number
from webapp.games.refusals import Malformed, excerpt
from webapp.games.rush_hour import coach, files, library, rules
from webapp.games.rush_hour.level import MAX_SIZE, MIN_SIZE, Level, Position, read_level
from webapp.games.rush_hour.library import Card
from webapp.games.rush_hour.rules import Move
from webapp.games.rush_hour.view import View, view_of


class Setup(msgspec.Struct, frozen=True):
    level: Level
    card: str | None = None  # the id of a library level


class RushHour(Game[Setup, Position, Move]):
    name = "rush-hour"
    title = "Rush Hour"
    ranked_after_undo = daily = coached = searches = True
    setup_type, state_type, event_type = Setup, Position, Move

    def open(self, options: Mapping[str, str], rng: Random) -> Opening[Setup]:
        if options.get("text") or ("text" in options and not options.get("level")):
            return self.adopt(Setup(_pasted(options)), rng)
        card = _card(options)
        return Opening(Setup(card.level, card.id), {"level": card.id}, board=card.id)

    def adopt(self, setup: Setup, rng: Random) -> Opening[Setup]:
        return Opening(setup, {"text": msgspec.json.encode(setup.level).decode()}, unranked=Unranked.CUSTOM)

    def challenge(self, pick: Pick, rng: Random) -> Opening[Setup]:
        card = pick(library.daily_cards())
        return Opening(Setup(card.level, card.id), {})

    def boards(self) -> Sequence[str]:
        return list(library.cards())

    def subject(self, setup: Setup) -> str | None:
        # By the cars, not the id: a pasted copy of a library level spoils it as well.
        card = library.by_family().get(setup.level.family)
        return card.id if card else None

    def sample(self) -> tuple[Setup, Sequence[str]]:
        return Setup(library.cards()["gate-040"].level), ()

    def start(self, setup: Setup) -> Position:
        return setup.level.position

    def play(self, setup: Setup, state: Position, move: str, seen: Callable[[Position], int]) -> Step[Position, Move]:
        slide = rules.parse_move(setup.level, move)
        return Step(move, rules.apply_move(rules.new_game(setup.level.at(state)), slide).position, slide)

    def outcome(self, setup: Setup, state: Position) -> Outcome | None:
        return Outcome("P1") if rules.is_cleared(setup.level.at(state)) else None

    def view(self, setup: Setup, state: Position, sight: Sight) -> View:
        return view_of(setup.level.at(state), library.all_cards().get(setup.card or ""), sight)

    def score(self, setup: Setup, state: Position, effort: Effort) -> tuple[int, int]:
        return effort.plies, effort.milliseconds

    def hint(self, setup: Setup, state: Position) -> Hint:
        return coach.hint(setup.level, state)

    def review(self, setup: Setup, steps: Sequence[Step[Position, Move]]) -> Review:
        return coach.review(setup.level, [step.state for step in steps])

    def read_setup(self, data: object) -> Setup:
        return Setup(read_level(data))

    def write_setup(self, setup: Setup, states: Sequence[Position]) -> object:
        return setup.level

    def report(self, setup: Setup, steps: Sequence[Step[Position, Move]]) -> dict[str, object]:
        end = rules.new_game(setup.level.at(steps[-1].state))
        history = tuple(step.event for step in steps if step.event)
        end = replace(end, move_count=len(history), is_cleared=rules.is_cleared(end), history=history)
        report: dict[str, object] = msgspec.to_builtins(end)
        return report

    def stars(self, bests: Mapping[str, int]) -> list[int]:
        """For each level that a player has cleared."""
        return [card.stars(bests[id]) for id, card in library.cards().items() if id in bests]

    def next_card(self, bests: Mapping[str, int]) -> Card:
        """The first level that a player has yet to clear."""
        cards = library.cards()
        return next((card for card in cards.values() if card.id not in bests), next(iter(cards.values())))


def _card(options: Mapping[str, str]) -> Card:
    id = options.get("level") or next(iter(library.cards()))
    if id not in library.cards():
        raise Malformed("There is no level called “%(id)s”.", id=excerpt(id))
    return library.cards()[id]


def _pasted(options: Mapping[str, str]) -> Level:
    number = read_number(options, "number", 1, 9999) or 1
    size = read_number(options, "size", MIN_SIZE, MAX_SIZE)
    levels = files.read_levels(options["text"], options.get("main", "").strip() or None, size)
    found = next(islice(levels, number - 1, None), None)
    if isinstance(found, Level):
        return found
    raise found or Malformed("The file has no level number %(number)s.", number=number)
