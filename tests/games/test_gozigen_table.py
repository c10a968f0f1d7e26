from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.minimax import scores_within
from webapp.games.gozigen import coach, cpu, puzzles, table
from webapp.games.gozigen.index import index_of
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.rules import Position, apply_move, legal_moves


@st.composite
def positions(draw):
    """Unfinished ones, from random games that avoid ending."""
    rng, position = draw(st.randoms(use_true_random=True)), Position()
    for _ in range(rng.randrange(20)):
        following = [apply_move(position, move) for move in legal_moves(position)]
        position = rng.choice([after for after in following if after.winner is None] or [position])
    return position


def after(line):
    return position_after(line.split())


def test_the_published_values_of_the_openings():
    scores = {str(move): score for move, score in table.scores(Position()).items()}
    assert table.value(Position()) == 13
    assert [scores[size + cell] for size in "SML" for cell in "014"] == [15, 13, 15, -14, -12, -12, 13, 15, 13]
    assert table.FILE.stat().st_size <= 8_000_000


@settings(max_examples=300)
@given(positions())
def test_each_value_follows_from_its_successors(position):
    assert table.value(position) == max(table.scores(position).values(), key=table.merit)


@settings(max_examples=25)
@given(positions())
def test_the_table_agrees_with_a_shallow_minimax(position):
    assert {move: score * (abs(score) <= 3) for move, score in table.scores(position).items()} == scores_within(
        position, 3
    )


@given(positions(), st.randoms(use_true_random=True))
def test_each_level_keeps_to_its_definition(position, rng):
    scores = table.scores(position)
    best = max(scores.values(), key=table.merit)
    assert cpu.choose(position, "beginner", rng) in scores
    assert scores[cpu.choose(position, "pro", rng)] == best
    for level, wins, losses in (("intermediate", 1, 2), ("advanced", 3, 4), ("advanced", 3, 2)):
        score = scores[cpu.choose(position, level, rng)]
        assert score == best or not 0 < best <= wins
        assert -losses <= best < 0 or not -losses <= score < 0


def choices(line, level):
    return {str(cpu.choose(after(line), level, Random(seed))) for seed in range(40)}


def test_levels_have_their_preferences_and_see_no_further():
    assert not any("-" in move for move in choices("L4 S0", "intermediate"))
    assert {move[-1] for move in choices("S4", "advanced")} == {"4"}
    assert any(move.startswith("M") for move in choices("", "advanced"))  # which loses, in 12 or 14
    assert len(choices("", "pro")) > 1


def test_pro_leaves_the_fewest_right_replies():
    position = after("L4")
    scores = table.scores(position)

    def right_replies(move):
        return sum(score > 0 for score in table.scores(apply_move(position, move)).values())

    longest = [move for move in scores if scores[move] == min(scores.values())]
    assert right_replies(cpu.choose(position, "pro", Random(1))) == min(map(right_replies, longest))


def test_a_review_grades_each_move():
    moves = ["S0", "S1"]
    for line, grades in ((["L4"], ["best"]), (["S4"], ["slower"]), (["M4"], ["blunder"])):
        review = coach.review([position_after(line[:n]) for n in range(len(line) + 1)], line)
        assert [remark.grade for remark in review.remarks] == grades
    review = coach.review([position_after(moves[:n]) for n in range(3)], moves)
    assert review.values[:2] == [13, 14]
    assert table.score(after(review.remarks[0].better)) == 13


@pytest.mark.parametrize("part", range(4))
def test_each_puzzle_has_one_right_first_move(part):
    for puzzle in list(puzzles.all_puzzles().values())[part::4]:
        position = position_after(puzzle.opening)
        quick = [score for score in table.scores(position).values() if 0 < score < 2 * puzzle.moves]
        assert position.mover == 0, puzzle.id
        assert quick == [2 * puzzle.moves - 1], puzzle.id


def test_the_puzzles_are_graded_distinct_and_reproducible():
    everything = puzzles.all_puzzles().values()
    assert Counter(puzzle.moves for puzzle in puzzles.puzzles().values()) == dict.fromkeys((2, 3, 4, 5), 60)
    assert len({index_of(position_after(puzzle.opening)) for puzzle in everything}) == 240 + puzzles.DAILY_PUZZLES
    assert next(puzzles.generate(1)) == puzzles.puzzles()["puzzle-001"]
