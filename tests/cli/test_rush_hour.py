import json

from tests.samples import EASY

STUCK = "." * 12 + "XX.BB." + "." * 18


def test_solve_answers_each_level_in_order(run):
    status, answers = run("rush-hour solve - --json", f"{EASY}\n{STUCK}\n{'.' * 36}\n")
    assert (status, list(answers[2])) == (1, ["error"])
    assert answers[:2] == [{"moves": 2, "solution": ["B-1", "X+4"]}, {"moves": None, "solution": None}]


def test_solve_says_when_it_stops_at_its_limit(run):
    assert run("rush-hour solve - --json --limit 2", EASY) == (
        1,
        [{"error": "The search stopped at its limit of 2 positions."}],
    )


def test_levels_are_listed_easiest_first_and_can_be_piped_to_solve(run):
    status, levels = run("rush-hour levels --json")
    lengths = [level["moves"] for level in levels]
    assert (status, lengths, set(levels[0])) == (0, sorted(lengths), {"id", "grade", "moves", "setup"})
    _, answers = run("rush-hour solve - --json", "\n".join(map(json.dumps, levels[::100])))
    assert [answer["moves"] for answer in answers] == lengths[::100]
