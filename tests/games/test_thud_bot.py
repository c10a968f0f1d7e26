import json
from random import Random

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.thud_games import pieces
from tests.visitor import record
from webapp.cli import main
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.judgement import Measures, measure
from webapp.games.thud_and_tile.bot.placements import reachable, straight_drops
from webapp.games.thud_and_tile.bot.search import Search, play_on
from webapp.games.thud_and_tile.bot.stack import Stack
from webapp.games.thud_and_tile.rules import Setup
from webapp.games.thud_and_tile.steering import steer
from webapp.games.thud_and_tile.view import effect_of


def positions(erase_line, count=60):
    setup = Setup(tuple(pieces(count + 5)), erase_line)
    return setup, [state for _move, state in play_on(setup, rules.start(setup), breadth=0)][:count]


def autoplay(*records):
    result = CliRunner().invoke(main, ["thud-and-tile", "autoplay", "-"], input="\n".join(map(json.dumps, records)))
    return result.exit_code, [json.loads(line) for line in result.output.splitlines()]


@pytest.mark.parametrize("erase_line", [False, True])
def test_the_bot_foresees_each_placement_as_the_rules_play_it(erase_line):
    setup, states = positions(erase_line)
    rows_filled = 0
    for state in states:
        stack = Stack.of(state, erase_line)
        for rest, move in reachable(state.field, state.falling).items():
            after, lock = rules.play(setup, state, move)
            foreseen, played = stack.after(stack.blocks_of(rest)), Stack.of(after, erase_line)
            assert steer(state.field, state.falling, move) == rest
            assert foreseen.earned == lock.earned.total
            assert sorted(foreseen.long_chains) == sorted(played.long_chains)
            assert foreseen._replace(earned=0, long_chains=[]) == played._replace(long_chains=[])
            rows_filled += len(lock.rows)
    assert rows_filled > 10


def test_each_measure_lines_up_with_its_weight():
    setup = Setup(("Tcmyc",), field=("ccc.......", "y.mm......"), max_chain=rules.ByColour(3, 2, 0))
    measured = Measures(*measure(Stack.of(rules.start(setup), erase_line=False), usual_max_chain=4))

    of_panel = (0, 0, 20, 5, 5, 13 / 30)
    of_chains = (27 / 4 / 20, 9 / 15, 9 / 60, 36 / 200, 75 / 40, 9 / 60, 5 / 3, 4 / 2)
    assert measured == (*of_panel, *of_chains, -1, -1, -2 / 2, -7 / 5, 0, 0, 0, 3 / 10)
    assert (measured.rows_left, measured.chained_blocks, measured.holes, measured.bulk) == (20, 5 / 3, -1, -7 / 5)


def test_what_it_looks_ahead_by_can_be_reached():
    for state in positions(erase_line=False, count=25)[1]:
        stack = Stack.of(state, erase_line=False)
        places = [stack.blocks_of(rest) for rest in reachable(state.field, state.falling)]
        drops = list(straight_drops(stack, state.queue[0]))
        assert len(drops) >= 34
        assert all(blocks in places for blocks in drops)


@pytest.mark.parametrize("erase_line", [False, True])
def test_pieces_after_next_never_change_its_move(erase_line):
    rng = Random(1)
    for state in positions(erase_line, count=20)[1]:
        move = Search(state, erase_line).best()
        for later in ((), tuple(pieces(5, seed=str(rng.random())))):
            assert Search(replace(state, queue=state.queue[:2] + later, dealt=0), erase_line).best() == move


def test_next_does_change_its_move():
    def moves(state):
        return {Search(replace(state, queue=(state.queue[0], piece)), False).best()[0] for piece in pieces(3)}

    assert any(len(moves(state)) > 1 for state in positions(erase_line=False, count=20)[1])


def test_it_tucks_or_spins_a_piece_into_a_hole_where_that_pays():
    setup, states = positions(erase_line=True)
    chosen = [(state, Search(state, erase_line=True).best()[0]) for state in states]

    assert any(effect_of(setup, state, move).holes < 0 for state, move in chosen if "D" in move)


def test_autoplay_finishes_a_record_the_same_way_each_time():
    begun = record("thud-and-tile", {"pieces": pieces(40)}, "LLH")
    status, (first, second) = autoplay(begun, begun)

    assert status == 0
    assert first == second
    assert first["setup"] == begun["setup"]
    assert first["moves"][0] == "LLH"
    assert len(first["moves"]) == 40
    assert json.loads(CliRunner().invoke(main, ["replay", "-"], input=json.dumps(first)).output)["totalScore"] > 1000


def test_autoplay_names_a_record_of_another_game_and_goes_on():
    status, (refused, played) = autoplay(record("gozigen", {}), record("thud-and-tile", {"pieces": pieces(2)}))

    assert status == 1
    assert "Gozigen" in refused["error"]
    assert len(played["moves"]) == 2
