from itertools import groupby

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.samples import GAPPED, row_clear
from webapp.games.refusals import Malformed
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.field import SOLID_ROW, chains, full_rows, resting
from webapp.games.thud_and_tile.frames import frames_of
from webapp.games.thud_and_tile.notation import read_setup
from webapp.games.thud_and_tile.pieces import PIECES, bag, check_piece
from webapp.games.thud_and_tile.rules import ByColour, Setup
from webapp.games.thud_and_tile.steering import Falling, spawn, steer

EMPTY = resting([])


def play(data, move):
    setup = read_setup(data)
    return rules.play(setup, rules.start(setup), move)


def rows_of(frame):
    return ["".join(tile.lstrip("!")[0] for tile in row) for row in frame.tiles]


def test_the_scoring_example():
    state, lock = play(row_clear(), "RRRH")
    assert state.score == lock.earned == ByColour(210, 120, 150)
    assert state.field == resting(["y.........", SOLID_ROW])


def test_a_chain_raises_max_chain_and_the_bonus_by_as_much():
    state, lock = play({"pieces": ["Icmyc"], "field": ["cc........"]}, "LLLH")
    assert state.max_chain == ByColour(3)
    assert state.chain_bonus == 3
    assert state.score.total == 0
    assert lock.raised == "c"


def test_a_lone_block_does_not_raise_max_chain():
    assert play({"pieces": ["Icmyc"]}, "H")[0].max_chain == ByColour()


def test_two_rows_with_a_gap_sink_with_their_spacing_kept():
    state, lock = play({"pieces": ["Icmyc"], "field": ["m.........", *GAPPED]}, "CRRRRH")
    frames = list(frames_of(lock))
    assert [frame.stage for frame in frames] == ["blink"] * 6 + ["vanish", "solid", "thud", "thud"]
    assert [frame.tiles[16][0].startswith("!") for frame in frames[:6]] == [True, False] * 3
    assert [[y for y, row in enumerate(rows_of(frame)) if row == SOLID_ROW] for frame in frames[7:]] == [
        [16, 18],
        [17, 19],
        [18, 19],
    ]
    assert state.field == resting(["m.........", SOLID_ROW, SOLID_ROW])


def test_only_lone_blocks_below_a_full_row_vanish():
    _, lock = play(row_clear(), "RRRH")
    assert [frame.stage for frame in frames_of(lock)][6:] == ["vanish", "solid", "sink", "thud"]
    vanished = next(frame for frame in frames_of(lock) if frame.stage == "vanish")
    assert rows_of(vanished)[16:] == ["y.........", "ccmymymymc", "c..yy.m.m.", "..mm......"]


@pytest.mark.parametrize(("bonus", "solid", "left"), [(0, 3, 0), (2, 1, 0), (5, 0, 2)])
def test_erase_line_spends_one_bonus_a_row(bonus, solid, left):
    data = row_clear(eraseLine=True, chainBonus=bonus)
    state, _ = play(data | {"field": [*data["field"], SOLID_ROW, SOLID_ROW]}, "RRRH")
    assert state.field.count(SOLID_ROW) == solid
    assert state.chain_bonus == left


@pytest.mark.parametrize("piece", ["Icmyc", "Zcmym", "Ocmyc"])
def test_colours_turn_rigidly_and_come_back(piece):
    start = Falling(piece, 3, 5)
    assert steer(EMPTY, start, "CCCC") == steer(EMPTY, start, "CA") == start
    turned = steer(EMPTY, start, "CC").blocks
    assert [turned[cell] for cell in sorted(turned, key=lambda cell: cell[::-1])] == list(piece[:0:-1])


def test_a_turn_kicks_off_the_wall_and_a_blocked_input_is_skipped():
    against = steer(EMPTY, spawn(EMPTY, "Icmyc"), "DDC" + "L" * 9)
    assert {x for x, _ in against.blocks} == {0}
    assert {x for x, _ in steer(EMPTY, against, "C").blocks} == {0, 1, 2, 3}


@pytest.mark.parametrize("piece", ["Tcmcy", "Icmcm", "Qcmyc", "Tcmy", "", "Tcmyx"])
def test_a_badly_coloured_piece_is_refused(piece):
    with pytest.raises(Malformed):
        check_piece(piece)


@pytest.mark.parametrize("field", [["ccc"], ["cmcmcmcmcm"], [SOLID_ROW, "c........."], ["#........."], ["cx......cc"]])
def test_an_impossible_field_is_refused(field):
    with pytest.raises(Malformed):
        read_setup({"pieces": [], "field": field})


@given(st.text(max_size=5), st.integers(0, 999))
def test_a_bag_has_all_seven_shapes_well_coloured(seed, number):
    pieces = bag(seed, number)
    assert sorted(piece[0] for piece in pieces) == sorted("IOTLJSZ")
    assert all(piece in PIECES[piece[0]] and set(piece[1:]) == set("cmy") for piece in pieces)


@given(st.randoms(use_true_random=True), st.booleans())
def test_invariants_of_random_play(rng, erase_line):
    well = tuple("".join(rng.choices("cmy", k=3)) + "...." + "".join(rng.choices("cmy", k=3)) for _ in range(8))
    setup = Setup(erase_line=erase_line, field=well, seed=str(rng.random()))
    state, spent = rules.start(setup), 0
    while state.falling:
        before = state
        state, lock = rules.play(setup, state, "".join(rng.choices("LRCAD", k=rng.randrange(4))) + "H")
        spent += lock.erased
        assert state.queue[:3] == before.queue[1:4]
        assert not full_rows(state.field)
        assert [solid for solid, _ in groupby(row == SOLID_ROW for row in state.field)] in ([False], [False, True])
        assert state.score.total - before.score.total == lock.earned.total
        assert bool(lock.earned.total) <= bool(lock.rows)
        assert state.chain_bonus == state.max_chain.total - spent >= 0
        assert all(n == 1 or n <= state.max_chain[state.field[y][x]] for (x, y), n in chains(state.field).items())
        if lock.rows:
            assert tuple(rows_of(list(frames_of(lock))[-1])) == state.field
