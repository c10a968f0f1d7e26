"""Each reason is checked against the rules and the table, without the code that found it."""

from collections import defaultdict
from functools import cache
from random import Random

import pytest

from webapp.games.gozigen import coach, puzzles, table
from webapp.games.gozigen.best_play import DRAWN_LINE, best_line
from webapp.games.gozigen.lessons import LESSONS
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.puzzles import THEMES, themes_of
from webapp.games.gozigen.reasons import Why, merits
from webapp.games.gozigen.rules import LINES, SIDES, Position, apply_move, legal_moves, parse_move
from webapp.games.parts import Grade


@cache
def positions():
    """From random games that put their end off, so that pieces get covered."""
    rng, found = Random(14), []
    while len(found) < 400:
        position = Position()
        for _ply in range(rng.randrange(4, 16)):
            found.append(position)
            following = [apply_move(position, move) for move in legal_moves(position)]
            position = rng.choice([each for each in following if each.winner is None])
    return (
        found
        + drawn_positions(rng)
        + [position_after(puzzle.opening) for puzzle in list(puzzles.puzzles().values())[::4]]
    )


def drawn_positions(rng):
    """Random games hardly ever reach one."""
    found = []
    for _game in range(15):
        position = position_after(["M0", "L2"])
        for _ply in range(8):
            found.append(position)
            position = apply_move(
                position, rng.choice([move for move, score in table.scores(position).items() if not score])
            )
    return found


class Case:
    def __init__(self, before, move, reason):
        self.before, self.move, self.reason, self.cells = before, move, reason, set(reason.cells)
        self.mover, self.other = before.mover, 1 - before.mover
        self.after = apply_move(before, move)
        self.score = table.score(self.after)
        self.reply = parse_move(reason.reply) if reason.reply else None
        self.answered = apply_move(self.after, self.reply) if self.reply else None

    def __repr__(self):
        return f"{self.before} {self.move} {self.reason}"


@cache
def cases():
    rng, found = Random(14), defaultdict(list)
    for before in positions():
        moves = list(legal_moves(before))
        for move in (parse_move(coach.hint(before).move), *rng.sample(moves, min(3, len(moves)))):
            for reason in coach.remark(before, apply_move(before, move), str(move)).reasons:
                found[reason.why].append(Case(before, move, reason))
    return found


def winning_cells(position, owner):
    turn = Position(position.stacks, owner)
    return {move.target for move in legal_moves(turn) if table.score(apply_move(turn, move)) == 1}


def owners(position, without=None):
    stacks = [stack[:-1] if cell == without else stack for cell, stack in enumerate(position.stacks)]
    return [stack[-1].owner if stack else None for stack in stacks]


def has_line(tops, owner):
    return any(all(tops[cell] == owner for cell in line) for line in LINES)


def is_best(case):
    return case.score == table.value(case.before)


def is_quiet(case):
    return not winning_cells(case.after, case.mover)


def is_covered(case):
    return case.cells == {case.reply.target} and owners(case.after)[case.reply.target] == case.mover


MERITS = {
    Why.WINS_NOW: lambda c: c.score == 1,
    Why.BLOCKS: lambda c: c.cells and c.cells == winning_cells(c.before, c.other) and table.value(c.after) != 1,
    Why.TWO_THREATS: lambda c: len(c.cells) > 1 and c.cells == winning_cells(c.after, c.mover),
    Why.THREATENS: lambda c: len(c.cells) == 1 and c.cells == winning_cells(c.after, c.mover),
    Why.PINS: lambda c: owners(c.after)[min(c.cells)] == c.other and has_line(owners(c.after, min(c.cells)), c.mover),
    Why.COVERS: lambda c: c.cells == {c.move.target} and owners(c.before)[c.move.target] == c.other,
    Why.SECURES: lambda c: c.cells == {c.move.target} and c.after.top(c.move.target).size == 2 and c.score >= 0,
    Why.PREPARES: lambda c: c.score > 0 and is_quiet(c),
    Why.HOLDS: lambda c: c.score == 0,
    Why.DELAYS: lambda c: c.score == min(table.scores(c.before).values()) and c.score < 0,
}
FAULTS = {
    Why.UNCOVERS_LINE: lambda c: c.score == -1 and has_line(owners(c.before, min(c.cells)), c.other),
    Why.MISSES_WIN: lambda c: table.value(c.before) == 1 and c.cells <= winning_cells(c.before, c.mover),
    Why.IGNORES_THREAT: lambda c: c.answered.winner == c.other and c.cells <= winning_cells(c.before, c.other),
    Why.OPENS_LINE: lambda c: c.answered.winner == c.other and not c.cells & winning_cells(c.before, c.other),
    Why.ALLOWS_TWO_THREATS: lambda c: (
        c.score < 0 and len(c.cells) > 1 and c.cells == winning_cells(c.answered, c.other)
    ),
    Why.LETS_COVER: lambda c: is_covered(c) and c.answered.winner is None,
    Why.LOSES_TO_COVER: lambda c: is_covered(c) and c.answered.winner == c.other,
    Why.LETS_BLOCK: lambda c: c.cells == winning_cells(c.after, c.mover) and not winning_cells(c.answered, c.mover),
    Why.ALLOWS_THREAT: lambda c: c.cells and c.cells == winning_cells(c.answered, c.other),
    Why.GIVES_TIME: is_quiet,
}


@pytest.mark.parametrize("why", [why for why in Why if why is not Why.REPEATS])
def test_a_reason_is_true_wherever_it_is_given(why):
    is_true = (MERITS | FAULTS)[why]
    assert cases()[why] != []
    assert [case for case in cases()[why] if not is_true(case)] == []
    assert [case for case in cases()[why] if is_best(case) != (why in MERITS)] == []
    assert [case for case in cases()[why] if case.reason.side != SIDES[case.mover]] == []


def test_the_reply_that_a_fault_names_is_a_best_one_and_starts_its_refutation():
    answered = [case for why in FAULTS for case in cases()[why] if case.reply]
    assert [case for case in answered if table.score(case.answered) != table.value(case.after)] == []
    assert [case for case in answered[::20] if best_line(case.after)[0] != case.reply] == []


def test_a_best_line_ends_as_the_table_says():
    for start in positions()[::5]:
        position, line, value = start, best_line(start), table.value(start)
        for move in line:
            position = apply_move(position, move)
        assert len(line) == (abs(value) or DRAWN_LINE)
        assert position.winner == (None if not value else start.mover if value > 0 else 1 - start.mover)


def test_a_hidden_game_is_told_of_no_line_under_a_piece():
    told = {reason.why for case in cases()[Why.PINS] for reason in merits(case.before, case.move, revealed=False)}
    assert Why.PINS not in told


def test_a_win_given_up_by_repetition_says_so():
    before = position_after(["L4", "S0"])
    after = apply_move(before, parse_move("4-0"))
    remark = coach.remark(before, Position(after.stacks, after.mover, drawn=True), "4-0")
    assert remark.grade is Grade.BLUNDER
    assert [reason.why for reason in remark.reasons] == [Why.REPEATS]


def test_a_move_that_draws_by_repetition_is_not_its_own_better_move():
    before = position_after(["L0", "M5", "L7", "S8", "0-8", "5-1", "8-2", "1-5", "2-8", "5-1", "8-0", "1-5"])
    assert coach.hint(before).move == "0-8"
    after = apply_move(before, parse_move("0-8"))
    remark = coach.remark(before, Position(after.stacks, after.mover, drawn=True), "0-8")
    assert remark.grade is Grade.BLUNDER
    assert remark.better != "0-8"
    assert table.scores(before)[parse_move(remark.better)] > 0


def test_each_puzzles_themes_are_its_reasons():
    assert [
        each.id for each in puzzles.puzzles().values() if each.themes != themes_of(position_after(each.opening))
    ] == []


@pytest.mark.parametrize("theme", THEMES)
def test_each_theme_has_puzzles(theme):
    assert len(puzzles.puzzles_among(theme, ())) >= 5


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_lesson_takes_its_script_and_its_hints_and_cannot_be_left_midway(lesson):
    for ply in range(0, len(lesson.script), 2):
        before = position_after(lesson.opening + lesson.script[:ply])
        right = {str(move) for move in legal_moves(before) if lesson.accepts(before, apply_move(before, move))}
        assert {lesson.script[ply], coach.hint(before).move} <= right
        assert len(right) == 1 or ply == len(lesson.script) - 1


def test_what_the_last_lesson_says_of_openings_is_true():
    assert {move.source for move, score in table.scores(Position()).items() if score <= 0} == {"M"}
    assert table.score(position_after(["M4", "L4"])) > 0
