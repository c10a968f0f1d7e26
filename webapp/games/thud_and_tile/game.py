"""Thud & Tile behind the game contract."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Annotated

import msgspec
from msgspec.structs import replace

from webapp.games.contract import Deal, Game, Outcome, Step, Viewpoint
from webapp.games.parts import Duelling, Race, Ranking, Tasks
from webapp.games.ranking import Effort, Order, Score, Unranked
from webapp.games.seating import Bots
from webapp.games.thud_and_tile import field, notation, packing, rules
from webapp.games.thud_and_tile.coach import ThudAndTileTutor
from webapp.games.thud_and_tile.lessons import LESSONS, lesson_id, lesson_with
from webapp.games.thud_and_tile.rules import Lock, Setup, State
from webapp.games.thud_and_tile.steering import steer
from webapp.games.thud_and_tile.view import View, view_of


class Mode(StrEnum):
    REAL_TIME = "realtime"
    STEP_BY_STEP = "step"


class Options(msgspec.Struct, frozen=True):
    mode: Mode = Mode.REAL_TIME
    erase_line: bool = False
    lesson: Annotated[int, msgspec.Meta(ge=1, le=len(LESSONS))] | None = None


class RaceOptions(msgspec.Struct, frozen=True):
    mode: Mode = Mode.REAL_TIME
    erase_line: bool = False


@dataclass(frozen=True)
class ModeLeaderboard:
    mode: Mode
    erase_line: bool

    @property
    def id(self) -> str:
        return f"{self.mode}/{'on' if self.erase_line else 'off'}"


def _seed(rng: Random) -> str:
    return f"{rng.getrandbits(128):032x}"


def _deal_random(options: Options, rng: Random) -> Deal[Options, Setup]:
    return Deal(options, Setup(erase_line=options.erase_line, seed=_seed(rng)))


class ThudAndTileRanking(Ranking[Options, Setup, State]):
    order = Order.HIGHEST_FIRST

    def leaderboard_for(self, options: Options, bots: Bots) -> ModeLeaderboard | None:
        return None if options.lesson else ModeLeaderboard(options.mode, options.erase_line)

    def why_unranked(self, options: Options) -> Unranked | None:
        return Unranked.PRACTICE if options.lesson else None

    def leaderboards(self) -> Sequence[ModeLeaderboard]:
        return [ModeLeaderboard(mode, erase_line) for mode in Mode for erase_line in (False, True)]

    def score(self, setup: Setup, state: State, effort: Effort) -> Score:
        return Score(state.score.total)

    def marks(self, setup: Setup, state: State) -> Sequence[str]:
        return [lesson_id(setup.lesson)] if setup.lesson and LESSONS[setup.lesson].is_passed(state) else []


class ThudAndTileRace(Race[RaceOptions, Options, Setup, State]):
    options_type = RaceOptions

    def stages(self, options: RaceOptions, rng: Random) -> Sequence[Deal[Options, Setup]]:
        return [_deal_random(Options(options.mode, options.erase_line), rng)]

    def points(self, setup: Setup, state: State, plies: int) -> int:
        return state.score.total

    def needs_no_player(self, before: State, move: str) -> bool:
        """The piece was not steered, and had fallen all the way before it locked."""
        assert before.falling, "no move follows the end of a game"
        falls = move.removesuffix("H")
        if falls.strip("D"):
            return False
        return steer(before.field, before.falling, falls) == steer(before.field, before.falling, move)


class ThudAndTileDuel(Duelling[RaceOptions, Options, Setup, State]):
    """A handicap is so many Solid rows at the start."""

    options_type = RaceOptions
    seconds = 180

    def handicaps(self, options: RaceOptions) -> Sequence[int]:
        return (2, 4, 6)

    def deals(
        self, options: RaceOptions, handicap: int, met: Container[str], rng: Random
    ) -> tuple[Deal[Options, Setup], Deal[Options, Setup]]:
        usual = _deal_random(Options(options.mode, options.erase_line), rng)
        return usual, Deal(usual.options, replace(usual.setup, field=(field.SOLID_ROW,) * handicap))

    def outline(self, state: State) -> Sequence[int]:
        return field.heights(state.field)


class ThudAndTileTasks(Tasks[Options, Setup, State]):
    def options_for(self, id: str) -> Options | None:
        return next((Options(lesson=number) for number in LESSONS if id == lesson_id(number)), None)

    def is_done(self, setup: Setup, state: State) -> bool:
        return LESSONS[setup.lesson].is_passed(state)


class ThudAndTile(Game[Options, Setup, State, Lock]):
    name = "thud-and-tile"
    title = "Thud & Tile"
    options_type, setup_type, state_type, event_type = Options, Setup, State, Lock
    start_settings = frozenset({"mode", "erase_line"})
    ranking = ThudAndTileRanking()
    tutor = ThudAndTileTutor()
    race = ThudAndTileRace()
    duel = ThudAndTileDuel()
    tasks = ThudAndTileTasks()
    has_daily = has_challenges = is_real_time = True

    def deal(self, options: Options, rng: Random) -> Deal[Options, Setup]:
        if options.lesson:
            return Deal(Options(Mode.STEP_BY_STEP, lesson=options.lesson), LESSONS[options.lesson].setup)
        return _deal_random(options, rng)

    def start(self, setup: Setup) -> State:
        return rules.start(setup)

    def play(self, setup: Setup, state: State, move: str, seen: Callable[[State], int]) -> Step[State, Lock]:
        return Step(move, *rules.play(setup, state, move))

    def outcome(self, setup: Setup, state: State) -> Outcome | None:
        return None if state.falling else Outcome(None)

    def view(self, setup: Setup, state: State, viewpoint: Viewpoint) -> View:
        return view_of(setup, state, viewpoint)

    def read_setup(self, data: object) -> Setup:
        return notation.read_setup(data)

    def write_setup(self, setup: Setup, states: Sequence[State]) -> object:
        played = tuple(state.queue[0] for state in states[:-1])
        # A list that came with the game is no secret. Of dealt pieces, NEXT is the last that has been shown.
        return notation.write_setup(setup, max(played + states[-1].queue[:2], setup.pieces, key=len))

    def adopt(self, setup: Setup, rng: Random) -> Deal[Options, Setup]:
        if lesson := lesson_with(setup):
            return self.deal(Options(lesson=lesson), rng)  # which ends with its pieces
        return Deal(Options(Mode.STEP_BY_STEP, setup.erase_line), replace(setup, seed=_seed(rng)))

    def pack_state(self, state: State) -> str:
        return packing.pack_state(state)

    def unpack_state(self, text: str) -> State:
        return packing.unpack_state(text)

    def pack_event(self, event: Lock) -> str:
        return packing.pack_lock(event)

    def unpack_event(self, text: str) -> Lock:
        return packing.unpack_lock(text)

    def report(self, setup: Setup, steps: Sequence[Step[State, Lock]]) -> dict[str, object]:
        state = steps[-1].state
        return {
            "over": state.falling is None,
            "field": state.field,
            "totalScore": state.score.total,
            "chainBonus": state.chain_bonus,
            "score": state.score,
            "maxChain": state.max_chain,
        }

    def running_score(self, state: State) -> int:
        return state.score.total

    def without_gravity(self, options: Options) -> Options:
        return replace(options, mode=Mode.STEP_BY_STEP)
