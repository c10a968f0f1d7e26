from dataclasses import dataclass
from itertools import pairwise

import msgspec

from webapp.games.contract import Deal, Game, Outcome, Step
from webapp.games.parts import Bot, Grade, Hint, Ranking, Remark, Review, Solver
from webapp.games.ranking import Score
from webapp.games.reading import read_as
from webapp.games.refusals import Illegal

USUAL_HEAP = 7
CONTEST_HEAPS = [heap for heap in range(9, 40) if heap % 4]  # which whoever starts can win


class Options(msgspec.Struct, frozen=True):
    heap: int = USUAL_HEAP
    against_a_bot: bool = False


class State(msgspec.Struct, frozen=True):
    sticks: int
    mover: int = 0


@dataclass(frozen=True)
class AgainstTheBot:
    id: str = "bot"


class NimRanking(Ranking):
    def leaderboard_for(self, options, bots):
        return AgainstTheBot() if bots else None

    def leaderboards(self):
        return [AgainstTheBot()]

    def score(self, setup, state, effort):
        return Score(effort.plies)


class NimBot(Bot):
    levels = ("timid",)

    def reply(self, setup, state, level, rng):
        return "1"

    def own_bots(self, options):
        return {"Blue": "timid"} if options.against_a_bot else {}


class NimSolver(Solver):
    """Whoever leaves a multiple of four sticks wins. A value is 1 if the mover can win, and -1 if not."""

    def hint(self, setup, state):
        spare = state.sticks % 4
        return Hint(str(spare), 1) if spare else Hint("1", -1)

    def review(self, setup, steps):
        remarks = []
        for before, step in pairwise(steps):
            best = self.hint(setup, before.state)
            if best.value == 1 and step.move != best.move:
                remarks.append(Remark(step.move, Grade.BLUNDER, best.move))
            else:
                remarks.append(Remark(step.move, Grade.BEST))
        return Review([self.hint(setup, step.state).value for step in steps], remarks)


class Nim(Game):
    name, title = "nim", "Nim"
    sides = ("Red", "Blue")
    options_type, setup_type, state_type, event_type = Options, int, State, int
    ranking = NimRanking()
    bot = NimBot()
    has_daily = True

    def deal(self, options, rng):
        return Deal(options, options.heap)

    def start(self, setup):
        return State(setup)

    def turn(self, state):
        return self.sides[state.mover]

    def play(self, setup, state, move, seen):
        if move not in ("1", "2", "3") or int(move) > state.sticks:
            raise Illegal("Take one to three of the sticks that are left.")
        return Step(move, State(state.sticks - int(move), 1 - state.mover), int(move))

    def outcome(self, setup, state):
        return None if state.sticks else Outcome(self.sides[1 - state.mover])

    def view(self, setup, state, viewpoint):
        return state.sticks

    def read_setup(self, data):
        return read_as(int, data)

    def report(self, setup, steps):
        return {"sticks": steps[-1].state.sticks}

    def deal_for_contest(self, pick, rng):
        return Deal(Options(against_a_bot=True), pick(CONTEST_HEAPS))
