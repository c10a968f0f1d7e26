import json

import pytest

from tests.samples import EASY, row_clear, setup
from tests.visitor import record

GOZIGEN = record("gozigen", {}, "L4")


def test_each_line_gets_an_answer_and_a_bad_one_does_not_stop_the_rest(run):
    lines = [record("rush-hour", setup(EASY), "B+2", "X+4"), [1], record("thud-and-tile", row_clear(), "RRRH")]
    status, (rush_hour, bad, thud) = run("replay -", "\n".join(map(json.dumps, lines)))
    assert status == 1
    assert list(bad) == ["error"]
    assert rush_hour["isCleared"] is True
    assert rush_hour["moveCount"] == 2
    assert rush_hour["history"][0] == {"carId": "B", "direction": "down", "steps": 2}
    assert thud["totalScore"] == 480
    assert thud["score"]["cyan"] == 210
    assert thud["over"] is False


@pytest.mark.parametrize("text", [json.dumps(GOZIGEN, indent=2), f"\ufeff\r\n{json.dumps(GOZIGEN)}\r\n\r\n"])
def test_one_record_may_be_saved_any_way(run, text):
    status, (state,) = run("replay -", text)
    assert status == 0
    assert state["turnCount"] == 1
    assert state["currentPlayer"] == "P2"


@pytest.mark.parametrize("data", [b"", b"\xff\xfe{\x00", json.dumps(GOZIGEN, indent=2)[:-1]])
def test_a_broken_file_gives_one_error(run, data):
    status, (answer,) = run("replay -", data)
    assert status == 1
    assert list(answer) == ["error"]


@pytest.mark.parametrize(("reason", "given", "winner"), [("time", "P2", "P2"), ("agreement", None, "draw")])
def test_an_ending_is_honoured(run, reason, given, winner):
    assert (
        run("replay -", json.dumps(GOZIGEN | {"ending": {"reason": reason, "winner": given}}))[1][0]["winner"] == winner
    )
