"""Rush Hour behind the game contract."""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cache
from itertools import dropwhile, islice
from math import log
from random import Random
from typing import Annotated

import msgspec
from msgspec.structs import replace

from webapp.games.contract import Deal, Game, Outcome, Step, Viewpoint
from webapp.games.making import Maker, Manuscript, Published, is_published_id
from webapp.games.parts import Duelling, Hint, Pick, Pool, PoolPuzzle, Race, Ranking, Review, Solver, Tasks
from webapp.games.ranking import Effort, Score, Unranked
from webapp.games.reading import read_choice
from webapp.games.refusals import Malformed, excerpt
from webapp.games.rush_hour import coach, files, library, pool, publishing, rules
from webapp.games.rush_hour.level import DEFAULT_SIZE, MAX_SIZE, MIN_SIZE, Level, Position, read_level
from webapp.games.rush_hour.level_ids import level_ids
from webapp.games.rush_hour.library import Card
from webapp.games.rush_hour.publishing import PublishedLeaderboard
from webapp.games.rush_hour.rules import Move
from webapp.games.rush_hour.solver import GLANCE_LIMIT, SITE_LIMIT
from webapp.games.rush_hour.view import View, view_of
from webapp.games.seating import Bots

RACE_LEVELS, MOST_RACE_LEVELS = 12, 30
SHORTEST_DUEL = 4  # moves; a shorter level would go to whoever's page came first


class Options(msgspec.Struct, frozen=True):
    level: str | None = None  # the id of a library level, or of a published one
    text: str | None = None  # or a level file, with what may be needed to read it
    number: Annotated[int, msgspec.Meta(ge=1, le=9999)] | None = None
    main: str | None = None
    size: Annotated[int, msgspec.Meta(ge=MIN_SIZE, le=MAX_SIZE)] | None = None

    @property
    def is_file(self) -> bool:
        return bool(self.text) or (self.text is not None and not self.level)


class RaceOptions(msgspec.Struct, frozen=True):
    grade: str | None = None
    levels: str | None = None  # ids, by spaces: those that the host chose, or those drawn for the grade
    picked: str | None = None  # one more, which rounds from before version 0.6.0 may store
    published: str | None = None  # JSON of those that are published; the site fills it in


class DuelOptions(msgspec.Struct, frozen=True):
    grade: str | None = None
    level: str | None = None  # for the first meeting only
    published: str | None = None  # JSON of that level, if it is published; the site fills it in


class Setup(msgspec.Struct, frozen=True):
    level: Level
    card: str | None = None  # the id of a library level, or of a published one
    shortest: int | None = None  # of a level that is not in the library
    unsolved: bool = False  # the solver found no solution, or gave up

    @property
    def library_card(self) -> Card | None:
        return library.all_cards().get(self.card or "")

    @property
    def shortest_length(self) -> int | None:
        return self.library_card.moves if self.library_card else self.shortest


class RushHourRanking(Ranking[Options, Setup, Position]):
    undo_is_free = True

    def leaderboard_for(self, options: Options, bots: Bots) -> Card | PublishedLeaderboard | None:
        if id := _published_id(options):
            return PublishedLeaderboard(id)
        return None if options.is_file else _card(options.level)

    def why_unranked(self, options: Options) -> Unranked | None:
        return Unranked.CUSTOM if options.is_file else None

    def leaderboards(self) -> Sequence[Card]:
        return [library.first_card()]

    def find_leaderboard(self, id: str) -> Card | None:
        return library.cards().get(id)

    def score(self, setup: Setup, state: Position, effort: Effort) -> Score:
        return Score(effort.plies, effort.milliseconds)


class RushHourSolver(Solver[Setup, Position, Move]):
    thinks_long = True

    def hint(self, setup: Setup, state: Position) -> Hint:
        return coach.hint(setup.level, state)

    def review(self, setup: Setup, steps: Sequence[Step[Position, Move]]) -> Review:
        return coach.review(setup.level, [step.state for step in steps])

    def problem(self, setup: Setup) -> str | None:
        return publishing.problem_of(setup.level)

    def is_quick(self, setup: Setup) -> bool:
        is_small_and_solvable = setup.card is not None and setup.level.board_size <= DEFAULT_SIZE
        return is_small_and_solvable or setup.level.family in library.by_family()

    def can_review(self, setup: Setup) -> bool:
        return coach.can_surely_review(setup.level) and not setup.unsolved


class RushHourRace(Race[RaceOptions, Options, Setup, Position]):
    options_type = RaceOptions
    allows_undo = ties_go_to_the_first = True

    def stages(self, options: RaceOptions, rng: Random) -> Sequence[Deal[Options, Setup]]:
        copies = {each.id: each for each in msgspec.json.decode(options.published or "[]", type=list[Published])}
        deals = [_deal_published(copies[id]) if id in copies else _deal_card(id) for id in _race_ids(options, rng)]
        return sorted(deals, key=lambda deal: deal.setup.shortest_length or 0)

    def points(self, setup: Setup, state: Position, plies: int) -> int:
        is_cleared = rules.is_cleared(setup.level.at(state))
        return library.stars_for(plies, setup.shortest_length or 0) if is_cleared else 0

    def task_id(self, options: Options) -> str | None:
        return options.level

    def with_published(self, options: RaceOptions, find: Callable[[str], Published]) -> RaceOptions:
        copies = [find(id) for id in _chosen_ids(options) if is_published_id(id)]
        return replace(options, published=msgspec.json.encode(copies).decode() if copies else None)

    def without_repeats(
        self, options: RaceOptions, earlier: Iterable[tuple[RaceOptions, str]], rng: Random
    ) -> RaceOptions:
        if _chosen_ids(options):
            return options
        times_raced = Counter(id for each, seed in earlier for id in _race_ids(each, Random(seed)))
        pool = _ids_of_grade(options.grade or "")
        least_raced_first = sorted(rng.sample(pool, len(pool)), key=times_raced.__getitem__)
        return replace(options, levels=" ".join(least_raced_first[:RACE_LEVELS]))


class RushHourDuel(Duelling[DuelOptions, Options, Setup, Position]):
    """A handicap is a level that is so many grades harder."""

    options_type = DuelOptions
    seconds = 300
    is_sprint = True

    def settled(self, options: DuelOptions, find: Callable[[str], Published]) -> DuelOptions:
        if not options.level:
            return DuelOptions(read_choice({"grade": options.grade or ""}, "grade", list(library.GRADES)))
        if not is_published_id(options.level):
            return DuelOptions(_card(options.level).grade, options.level)
        level = find(options.level)
        return DuelOptions(library.grade_of(level.shortest), level.id, msgspec.json.encode(level).decode())

    def for_rematch(self, options: DuelOptions) -> DuelOptions:
        return DuelOptions(options.grade)

    def handicaps(self, options: DuelOptions) -> Sequence[int]:
        return range(1, len(_grades_from(options.grade)))[:2]

    def deals(
        self, options: DuelOptions, handicap: int, met: Container[str], rng: Random
    ) -> tuple[Deal[Options, Setup], Deal[Options, Setup]]:
        def draw(grade: str) -> Deal[Options, Setup]:
            pool = [id for id in _ids_of_grade(grade) if _card(id).moves >= SHORTEST_DUEL]
            return _deal_card(rng.choice([id for id in pool if id not in met] or pool))

        grades = _grades_from(options.grade)
        if options.published:
            usual = _deal_published(msgspec.json.decode(options.published, type=Published))
        else:
            usual = _deal_card(options.level) if options.level else draw(grades[0])
        return usual, draw(grades[handicap]) if handicap else usual


class RushHourPool(Pool[Options, Setup, Position]):
    """A puzzle is worth its stars, and two are a success."""

    def puzzles(self) -> Mapping[str, PoolPuzzle]:
        return pool.puzzles()

    def deal(self, id: str) -> Deal[Options, Setup]:
        level = pool.level_of(id)
        return Deal(Options(text=msgspec.json.encode(level).decode()), Setup(level, shortest=pool.puzzles()[id].length))

    def first_rating(self, length: int) -> float:
        """This is fitted to adults' first tries, whose mean rating it takes to be 1500. docs/solvers.md has more."""
        return 860 + 350 * log(length)

    def length_at(self, rung: int) -> int:
        return min(1 + (rung + 2) // 3, max(pool.COUNTS))

    def points(self, setup: Setup, state: Position, moves: int) -> int:
        return library.stars_for(moves, setup.shortest or 0) if rules.is_cleared(setup.level.at(state)) else 0

    def is_success(self, points: int) -> bool:
        return points >= 2

    def most_moves(self, setup: Setup) -> int:
        return library.most_moves_for_two_stars(setup.shortest or 0)


class RushHourTasks(Tasks[Options, Setup, Position]):
    def options_for(self, id: str) -> Options | None:
        return Options(level=id) if id in library.cards() else None

    def is_done(self, setup: Setup, state: Position) -> bool:
        return rules.is_cleared(setup.level.at(state))

    def stars(self, setup: Setup, plies: int) -> int:
        return library.stars_for(plies, setup.shortest_length or 0)


class RushHourMaker(Maker[Options, Setup]):
    def is_unmeasured(self, setup: Setup) -> bool:
        return setup.card is None and setup.shortest is None and not setup.unsolved

    def shortest(self, setup: Setup, at_a_glance: bool = False) -> int | None:
        return coach.shortest(setup.level, GLANCE_LIMIT if at_a_glance else SITE_LIMIT)

    def with_shortest(self, setup: Setup, shortest: int | None) -> Setup:
        return replace(setup, shortest=shortest, unsolved=shortest is None)

    def manuscript(self, setup: Setup) -> Manuscript:
        return publishing.manuscript_of(setup.level)

    def published_id(self, options: Options) -> str | None:
        return _published_id(options)

    def deal_published(self, level: Published) -> Deal[Options, Setup]:
        return _deal_published(level)

    def is_built_in(self, problem: str) -> bool:
        return problem in library.all_cards()


class RushHour(Game[Options, Setup, Position, Move]):
    name = "rush-hour"
    title = "Rush Hour"
    options_type, setup_type, state_type, event_type = Options, Setup, Position, Move
    ranking = RushHourRanking()
    solver = RushHourSolver()
    race = RushHourRace()
    duel = RushHourDuel()
    pool = RushHourPool()
    tasks = RushHourTasks()
    maker = RushHourMaker()
    has_daily = has_stars = True

    def deal(self, options: Options, rng: Random) -> Deal[Options, Setup]:
        if options.is_file:
            return self.adopt(Setup(level_in_file(options)), rng)
        return _deal_card(options.level)

    def start(self, setup: Setup) -> Position:
        return setup.level.position

    def play(self, setup: Setup, state: Position, move: str, seen: Callable[[Position], int]) -> Step[Position, Move]:
        slide = rules.parse_move(setup.level, move)
        return Step(move, rules.apply_move(rules.new_game(setup.level.at(state)), slide).position, slide)

    def outcome(self, setup: Setup, state: Position) -> Outcome | None:
        return Outcome("P1") if rules.is_cleared(setup.level.at(state)) else None

    def view(self, setup: Setup, state: Position, viewpoint: Viewpoint) -> View:
        card = setup.library_card
        return view_of(setup.level, state, card, viewpoint, shortest=setup.shortest_length, unsolved=setup.unsolved)

    def read_setup(self, data: object) -> Setup:
        return Setup(read_level(data))

    def write_setup(self, setup: Setup, states: Sequence[Position]) -> object:
        return setup.level

    def adopt(self, setup: Setup, rng: Random) -> Deal[Options, Setup]:
        return Deal(Options(text=msgspec.json.encode(setup.level).decode()), replace(setup, card=None))

    def report(self, setup: Setup, steps: Sequence[Step[Position, Move]]) -> dict[str, object]:
        end = rules.new_game(setup.level.at(steps[-1].state))
        history = tuple(step.event for step in steps if step.event)
        end = replace(end, move_count=len(history), is_cleared=rules.is_cleared(end), history=history)
        report: dict[str, object] = msgspec.to_builtins(end)
        return report

    def total_stars(self, progress: Mapping[str, int]) -> int:
        cards = library.cards()
        return sum(cards[id].stars(moves) for id, moves in progress.items() if id in cards)

    def deal_for_contest(self, pick: Pick, rng: Random) -> Deal[Options, Setup]:
        card = pick(library.daily_cards())
        return Deal(Options(), Setup(card.level, card.id))


def _card(id: str | None) -> Card:
    if not id:
        return library.first_card()
    if id not in library.cards():
        raise Malformed("There is no level called “%(id)s”.", id=excerpt(id))
    return library.cards()[id]


def _deal_card(id: str | None) -> Deal[Options, Setup]:
    card = _card(id)
    return Deal(Options(level=card.id), Setup(card.level, card.id))


def _grades_from(grade: str | None) -> list[str]:
    return list(dropwhile(lambda each: each != grade, library.GRADES))


def _published_id(options: Options) -> str | None:
    return options.level if is_published_id(options.level or "") and not options.is_file else None


def _deal_published(level: Published) -> Deal[Options, Setup]:
    return Deal(Options(level=level.id), Setup(publishing.level_of(level), level.id, level.shortest))


def _chosen_ids(options: RaceOptions) -> list[str]:
    unique = level_ids(f"{options.levels or ''}, {options.picked or ''}")
    if len(unique) > MOST_RACE_LEVELS:
        raise Malformed("A race may have at most %(limit)s levels.", limit=MOST_RACE_LEVELS)
    return unique


def _race_ids(options: RaceOptions, rng: Random) -> list[str]:
    """A round from before version 0.6.0 stores only its grade, and is dealt from its seed."""
    return _chosen_ids(options) or rng.sample(_ids_of_grade(options.grade or ""), RACE_LEVELS)


@cache
def _ids_of_grade(grade: str) -> Sequence[str]:
    """A grade's races use the classic series, so that they have no rule to explain."""
    grade = read_choice({"grade": grade}, "grade", list(library.GRADES))
    return [card.id for card in library.cards().values() if card.grade == grade and card.series == "classic"]


def level_in_file(options: Options) -> Level:
    number, main = options.number or 1, (options.main or "").strip()
    levels = files.read_levels(options.text or "", main or None, options.size)
    found = next(islice(levels, number - 1, None), None)
    if isinstance(found, Level):
        return found
    raise found or Malformed("The file has no level number %(number)s.", number=number)
