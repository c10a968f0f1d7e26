"""Gozigen Gokigenz behind the game contract."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from math import log
from random import Random
from typing import Annotated

import msgspec
from msgspec.structs import replace

from webapp.games.contract import DRAW, Deal, Game, Outcome, Step, Viewpoint
from webapp.games.gozigen import coach, cpu, pool, puzzles, table
from webapp.games.gozigen.index import index_of
from webapp.games.gozigen.lessons import LESSONS, Lesson
from webapp.games.gozigen.lines import LONGEST_LINE, position_after, read_line, unfinished
from webapp.games.gozigen.puzzles import Puzzle
from webapp.games.gozigen.reasons import Reason, fault
from webapp.games.gozigen.rules import SIDES, SIZES, Move, Position, apply_move, parse_move
from webapp.games.gozigen.view import View, view_of
from webapp.games.parts import Bot, Hint, Pick, Pool, PoolPuzzle, Ranking, Review, SoFar, Solver, Tasks
from webapp.games.ranking import Effort, Score, Unranked
from webapp.games.reading import read_as, read_choice
from webapp.games.records import play_through
from webapp.games.refusals import Illegal, Malformed, excerpt
from webapp.games.seating import Bots, First

_SIZE_NAMES = {"S": "small", "M": "medium", "L": "large"}


class Options(msgspec.Struct, frozen=True):
    show_covered: bool = False
    puzzle: str | None = None  # its id
    among: str | None = None  # the set of puzzles that the player is going through
    lesson: str | None = None  # its id
    line: str | None = None  # the moves to go on from


class Setup(msgspec.Struct, frozen=True, omit_defaults=True):
    opening: Annotated[tuple[str, ...], msgspec.Meta(max_length=LONGEST_LINE)] = ()  # the moves before the start
    puzzle: str | None = None  # its id; Player 1 loses by any move that is not a quickest win
    lesson: str | None = None  # its id


class Moved(msgspec.Struct, frozen=True, omit_defaults=True):
    """An event holds only what both players saw happen."""

    side: str
    size: str
    source: int | None  # None for the reserve
    target: int
    fault: Reason | None = None  # of a move that fails a puzzle or a lesson


def event_of(before: Position, move: Move) -> Moved:
    if isinstance(move.source, str):
        return Moved(SIDES[before.mover], move.source, None, move.target)
    return Moved(SIDES[before.mover], SIZES[before.stacks[move.source][-1].size], move.source, move.target)


@dataclass(frozen=True)
class CpuLeaderboard:
    level: str
    first: First

    @property
    def id(self) -> str:
        return f"{self.level}/{self.first}"


_UNWINNABLE = CpuLeaderboard("pro", First.OPPONENT)


class GozigenRanking(Ranking[Options, Setup, Position]):
    def leaderboard_for(self, options: Options, bots: Bots) -> CpuLeaderboard | Puzzle | Lesson | None:
        """A puzzle or a lesson has no public leaderboard, but its id keeps the player's progress."""
        if options.line:
            return None
        if options.lesson:
            return LESSONS.get(options.lesson)
        if options.puzzle:
            return puzzles.puzzles().get(options.puzzle)
        for side, level in bots.items():
            found = CpuLeaderboard(level, First.OPPONENT if side == SIDES[0] else First.ME)
            return None if found == _UNWINNABLE else found
        return None

    def why_unranked(self, options: Options) -> Unranked | None:
        if options.line or options.lesson or options.puzzle in puzzles.puzzles():
            return Unranked.PRACTICE
        return Unranked.REVEALED if options.show_covered else None

    def leaderboards(self) -> Sequence[CpuLeaderboard]:
        every = (CpuLeaderboard(level, first) for level in cpu.LEVELS for first in (First.ME, First.OPPONENT))
        return [each for each in every if each != _UNWINNABLE]

    def score(self, setup: Setup, state: Position, effort: Effort) -> Score:
        winners_own_moves = (effort.plies + (state.winner == 0)) // 2  # whoever made the last one
        return Score(winners_own_moves, effort.milliseconds if setup.puzzle else 0)

    def marks(self, setup: Setup, state: Position) -> Sequence[str]:
        puzzle = puzzles.puzzles().get(setup.puzzle or "")
        return [puzzle.tried_mark] if puzzle and state.missed else []


class GozigenBot(Bot[Options, Setup, Position]):
    levels = cpu.LEVELS

    def reply(self, setup: Setup, state: Position, level: str, rng: Random) -> str:
        return _scripted_move(setup, state) or str(cpu.choose(state, level, rng))

    def own_bots(self, options: Options) -> Bots:
        if lesson := LESSONS.get(options.lesson or ""):
            return {SIDES[1 - lesson.learner]: "pro"}
        return {"P2": "pro"} if options.puzzle else {}


class GozigenSolver(Solver[Setup, Position, Moved]):
    def hint(self, setup: Setup, state: Position) -> Hint:
        return coach.hint(state)

    def hint_in_match(self, setup: Setup, state: Position, so_far: SoFar[Position]) -> Hint:
        return coach.hint(state, so_far.repeated)

    def review(self, setup: Setup, steps: Sequence[Step[Position, Moved]]) -> Review:
        return coach.review([step.state for step in steps], [step.move for step in steps[1:]], _lesson(setup))

    def position_key(self, state: Position) -> int:
        return index_of(state)  # the same for a board that is turned or mirrored


class GozigenPool(Pool[Options, Setup, Position]):
    seconds_for_a_miss = 10

    def puzzles(self) -> Mapping[str, PoolPuzzle]:
        return pool.puzzles_in_brief()

    def deal(self, id: str) -> Deal[Options, Setup]:
        return _deal_puzzle(pool.pool()[id])

    def first_rating(self, length: int) -> float:
        """This is an estimate, since no figures for people are known."""
        return 800 + 800 * log(length)

    def length_at(self, rung: int) -> int:
        return 1 + sum(rung >= first for first in (6, 14, 22, 28))

    def points(self, setup: Setup, state: Position, moves: int) -> int:
        return int(state.winner == 0)


class GozigenTasks(Tasks[Options, Setup, Position]):
    def options_for(self, id: str) -> Options | None:
        if id in LESSONS:
            return Options(lesson=id)
        return Options(puzzle=id) if id in puzzles.puzzles() else None

    def is_done(self, setup: Setup, state: Position) -> bool:
        return not (state.missed or state.drawn)


class Gozigen(Game[Options, Setup, Position, Moved]):
    name = "gozigen"
    title = "Gozigen Gokigenz"
    sides = SIDES
    options_type, setup_type, state_type, event_type = Options, Setup, Position, Moved
    start_settings = frozenset({"opponent", "first", "clock", "show_covered"})
    ranking = GozigenRanking()
    bot = GozigenBot()
    solver = GozigenSolver()
    pool = GozigenPool()
    tasks = GozigenTasks()
    has_daily = True

    def deal(self, options: Options, rng: Random) -> Deal[Options, Setup]:
        if options.lesson:
            return _deal_lesson(options.lesson)
        if not options.puzzle:
            return _deal_line(options)
        if options.puzzle not in puzzles.puzzles():
            raise Malformed("There is no puzzle called “%(id)s”.", id=excerpt(options.puzzle))
        among = read_choice({"among": options.among}, "among", puzzles.SETS) if options.among else None
        return _deal_puzzle(puzzles.puzzles()[options.puzzle], among)

    def start(self, setup: Setup) -> Position:
        return position_after(setup.opening)

    def turn(self, state: Position) -> str:
        return SIDES[state.mover]

    def play(self, setup: Setup, state: Position, move: str, seen: Callable[[Position], int]) -> Step[Position, Moved]:
        parsed = parse_move(move)
        after = apply_move(state, parsed)
        event, lesson = event_of(state, parsed), _lesson(setup)
        if lesson and state.mover != lesson.learner and move != (scripted := _scripted_move(setup, state)):
            raise Illegal("In this lesson, the reply is %(move)s.", move=scripted)
        # Pieces never return to the reserve, so placing one cannot repeat a position.
        if event.source is not None and seen(after) >= 2:
            after = replace(after, drawn=True)
        elif _misses(setup, state, after):
            after, event = replace(after, missed=True), replace(event, fault=fault(state, parsed))
        return Step(move, after, event)

    def outcome(self, setup: Setup, state: Position) -> Outcome | None:
        if (winner := state.winner) is not None:
            return Outcome(SIDES[winner])
        if (lesson := _lesson(setup)) and lesson.ply_at(state) is None:
            return Outcome(SIDES[1 - lesson.learner if state.missed else lesson.learner])
        if state.missed:
            return Outcome("P2")
        return Outcome(DRAW) if state.drawn else None

    def view(self, setup: Setup, state: Position, viewpoint: Viewpoint) -> View:
        return view_of(state, viewpoint, pool.any_puzzle(setup.puzzle), _lesson(setup))

    def read_setup(self, data: object) -> Setup:
        setup = read_as(Setup, data)
        position_after(setup.opening)  # which refuses moves that cannot be played
        if setup.lesson is not None and setup != _deal_lesson(setup.lesson).setup:
            raise Malformed("This record does not start where its lesson does.")
        return setup

    def adopt(self, setup: Setup, rng: Random) -> Deal[Options, Setup]:
        if setup.lesson:
            return _deal_lesson(setup.lesson)
        puzzle = puzzles.puzzles().get(setup.puzzle or "")
        return _deal_puzzle(puzzle) if puzzle and puzzle.opening == setup.opening else Deal(Options(), setup)

    def report(self, setup: Setup, steps: Sequence[Step[Position, Moved]]) -> dict[str, object]:
        state = steps[-1].state
        outcome = self.outcome(setup, state)
        before = play_through(self, Setup(), setup.opening)
        stacks = _named_stacks([step.event for step in (*before, *steps) if step.event])
        return {
            "currentPlayer": self.turn(state),
            "winner": outcome and outcome.winner,
            "turnCount": len(steps) - 1,
            "board": [stacks[row : row + 3] for row in (0, 3, 6)],
        }

    def deal_for_contest(self, pick: Pick, rng: Random) -> Deal[Options, Setup]:
        return _deal_puzzle(pick(puzzles.daily_puzzles()))

    def hides(self, state: Position) -> bool:
        return any(len(stack) > 1 for stack in state.stacks)

    def shows_all(self, options: Options) -> bool:
        if lesson := LESSONS.get(options.lesson or ""):
            return not lesson.from_memory
        return options.show_covered or options.puzzle is not None

    def is_set_position(self, options: Options) -> bool:
        return options.line is not None


def _deal_puzzle(puzzle: Puzzle, among: str | None = None) -> Deal[Options, Setup]:
    return Deal(Options(puzzle=puzzle.id, among=among), Setup(puzzle.opening, puzzle.id))


def _deal_lesson(id: str) -> Deal[Options, Setup]:
    if id not in LESSONS:
        raise Malformed("There is no lesson called “%(id)s”.", id=excerpt(id))
    return Deal(Options(lesson=id), Setup(LESSONS[id].opening, lesson=id))


def _deal_line(options: Options) -> Deal[Options, Setup]:
    """A line with no moves deals an ordinary game."""
    opening = read_line(options.line or "")
    unfinished(position_after(opening))
    return Deal(Options(options.show_covered, line=" ".join(opening) or None), Setup(opening))


def _lesson(setup: Setup) -> Lesson | None:
    return LESSONS.get(setup.lesson or "")


def _scripted_move(setup: Setup, state: Position) -> str | None:
    lesson = _lesson(setup)
    ply = lesson.ply_at(state) if lesson else None
    return lesson.script[ply] if lesson and ply is not None else None


def _misses(setup: Setup, before: Position, after: Position) -> bool:
    if lesson := _lesson(setup):
        return before.mover == lesson.learner and not lesson.accepts(before, after)
    return bool(setup.puzzle) and before.mover == 0 and table.score(after) != table.value(before)


def _named_stacks(events: Sequence[Moved]) -> list[list[dict[str, object]]]:
    """Lists each piece as docs/formats.md has it. The rules treat twins alike, so their ids come from the moves."""
    stacks: list[list[dict[str, object]]] = [[] for _ in range(9)]
    placed: Counter[str] = Counter()
    for moved in events:
        if moved.source is None:
            size = _SIZE_NAMES[moved.size]
            kind = f"{moved.side.lower()}-{size}"
            placed[kind] += 1
            piece: dict[str, object] = {"id": f"{kind}-{placed[kind]}", "owner": moved.side, "size": size}
        else:
            piece = stacks[moved.source].pop()
        stacks[moved.target].append(piece | {"location": {"row": moved.target // 3, "col": moved.target % 3}})
    return stacks
