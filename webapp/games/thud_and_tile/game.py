"""Thud & Tile behind the game contract."""

from collections.abc import Callable, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from webapp.games.contract import Effort, Game, Opening, Outcome, Pick, Sight, Step, Unranked
from webapp.games.reading import read_choice, read_number, read_switch
from webapp.games.thud_and_tile import notation, rules
from webapp.games.thud_and_tile.rules import Lock, Setup, State
from webapp.games.thud_and_tile.tutorial import LESSONS
from webapp.games.thud_and_tile.view import View, view_of

MODES = ("realtime", "step")


def _seed(rng: Random) -> str:
    return f"{rng.getrandbits(128):032x}"


def _options(mode: str, erase_line: bool) -> dict[str, str]:
    return {"mode": mode, "erase_line": "on" if erase_line else "off"}


class ThudAndTile(Game[Setup, State, Lock]):
    name = "thud-and-tile"
    title = "Thud & Tile"
    daily = shut_while_ranked = True
    setup_type, state_type, event_type = Setup, State, Lock

    def open(self, options: Mapping[str, str], rng: Random) -> Opening[Setup]:
        if lesson := read_number(options, "lesson", 1, len(LESSONS)):
            return Opening(LESSONS[lesson].setup, {"lesson": str(lesson), "mode": "step"}, unranked=Unranked.PRACTICE)
        mode, erase_line = read_choice(options, "mode", MODES), read_switch(options, "erase_line")
        chosen = _options(mode, erase_line)
        return Opening(Setup(erase_line=erase_line, seed=_seed(rng)), chosen, board="/".join(chosen.values()))

    def challenge(self, pick: Pick, rng: Random) -> Opening[Setup]:
        return self.open({}, rng)

    def adopt(self, setup: Setup, rng: Random) -> Opening[Setup]:
        return Opening(replace(setup, seed=_seed(rng)), _options("step", setup.erase_line))

    def without_gravity(self, options: Mapping[str, str]) -> Mapping[str, str] | None:
        return {**options, "mode": "step"} if options["mode"] == "realtime" else None

    def boards(self) -> Sequence[str]:
        return [f"{mode}/{erase_line}" for mode in MODES for erase_line in ("off", "on")]

    def sample(self) -> tuple[Setup, Sequence[str]]:
        rows = ("y........c", "ym..c...mc", "cmmycc.ymm", "ccyymc.yyc", "mcy.mmcmyc", "#" * 10)
        return Setup(("Tcmyc", "Lymcy"), field=rows, max_chain=rules.ByColour(3, 3, 3)), ()

    def start(self, setup: Setup) -> State:
        return rules.start(setup)

    def play(self, setup: Setup, state: State, move: str, seen: Callable[[State], int]) -> Step[State, Lock]:
        return Step(move, *rules.play(setup, state, move))

    def outcome(self, setup: Setup, state: State) -> Outcome | None:
        return None if state.falling else Outcome(None)

    def view(self, setup: Setup, state: State, sight: Sight) -> View:
        return view_of(setup, state, sight)

    def score(self, setup: Setup, state: State, effort: Effort) -> tuple[int, int]:
        return -state.score.total, 0

    def read_setup(self, data: object) -> Setup:
        return notation.read_setup(data)

    def write_setup(self, setup: Setup, states: Sequence[State]) -> object:
        played = tuple(state.queue[0] for state in states[:-1])
        # A list that came with the game is no secret. Of dealt pieces, NEXT is the last that has been shown.
        return notation.write_setup(setup, max(played + states[-1].queue[:2], setup.pieces, key=len))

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
