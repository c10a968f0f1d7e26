import json

from click.testing import CliRunner

from tests.samples import EASY, setup
from tests.visitor import record
from webapp.cli import main

STUCK = "." * 12 + "XX.BB." + "." * 18
UNSURE = EASY.replace("X", "R").replace("C", "A")


def test_solve_answers_each_level_in_order(run):
    status, answers = run("rush-hour solve - --json", f"{EASY}\n{STUCK}\n{'.' * 36}\n")
    assert status == 1
    assert list(answers[2]) == ["error"]
    assert answers[0] == {"moves": 2, "solution": ["B-1", "X+4"], "main": "X"}
    assert answers[1] == {"moves": None, "solution": None, "main": "X"}


def test_plain_answers_name_the_red_car():
    result = CliRunner().invoke(main, ["rush-hour", "solve", "-"], input=f"{EASY.replace('X', 'A')}\n{STUCK}")
    assert result.stdout.splitlines() == ["2 moves: B-1 A+4 (red car: A)", "no solution (red car: X)"]


def test_solve_asks_for_the_red_car_when_in_doubt(run):
    status, answers = run("rush-hour solve - --json", UNSURE)
    assert status == 1
    assert answers == [{"error": "Which car is red? It may be A / R. Name it with --main."}]


def test_main_settles_the_doubt(run):
    _, answers = run("rush-hour solve - --json --main R", UNSURE)
    assert answers == [{"moves": 2, "solution": ["B-1", "R+4"], "main": "R"}]


def test_a_broken_record_among_several_is_named_by_its_line(run):
    good = json.dumps(record("rush-hour", setup(EASY)))
    _, answers = run("replay -", f"{good}\n\n{good[:-1]}\n{good}")
    assert answers[1] == {
        "error": "Line 3: The file is not valid JSON: it ends too early. Copy all of it, and try again."
    }


def test_solve_says_when_it_stops_at_its_limit(run):
    assert run("rush-hour solve - --json --limit 2", EASY) == (
        1,
        [{"error": "This level is too large to solve. The search stopped at its limit of 2 positions."}],
    )


def test_levels_are_listed_easiest_first_and_can_be_piped_to_solve(run):
    status, levels = run("rush-hour levels --json")
    lengths = [level["moves"] for level in levels]
    assert status == 0
    assert lengths == sorted(lengths)
    assert set(levels[0]) == {"id", "grade", "moves", "setup"}
    _, answers = run("rush-hour solve - --json", "\n".join(map(json.dumps, levels[::100])))
    assert [answer["moves"] for answer in answers] == lengths[::100]
