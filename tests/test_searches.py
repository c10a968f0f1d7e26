"""Who gets the solver, and when."""

import os
import pickle
import sys
from contextlib import closing
from functools import partial

import pytest

from tests.gates import Gates, gated
from webapp.errors import Busy
from webapp.games.refusals import Illegal
from webapp.players.visitor import Visitor
from webapp.searches import line as module
from webapp.searches.asking import Queued, Searches
from webapp.searches.line import Line, Urgency
from webapp.searches.processes import pack
from webapp.searches.sharing import RemoteLine, shared

ANN = Visitor("ann")


@pytest.fixture
def gates(tmp_path):
    return Gates(tmp_path)


@pytest.fixture
def seconds():
    return [0]


@pytest.fixture
def line(seconds):
    with closing(Line(slow_processes=1, now=lambda: seconds[0])) as line:
        yield line


@pytest.fixture
def ask(line, gates):
    def join(token, name, **options):
        line.join(request := gates.request(token, name, **options))
        return request

    return join


def answers(line, request):
    while (outcomes := line.wait(request, 1).outcomes) is None:
        pass
    return [pickle.loads(each) for each in outcomes]


def places(line, *requests):
    return [line.join(request).place for request in requests]


def test_long_searches_finish_one_by_one_and_each_knows_its_place(line, ask, gates):
    ann, ben, cat = (ask(name, name, pieces=2) for name in "abc")
    assert places(line, ann, ben, cat) == [0, 1, 2]

    gates.open("a.1")
    gates.wait_for_start("a.2")
    assert line.join(ann).pieces_done == 1
    gates.open("a.2")
    assert answers(line, ann) == [["a.1"], ["a.2"]]
    assert places(line, ben, cat) == [0, 1]

    gates.open()
    answers(line, cat)
    assert gates.started == ["a.1", "a.2", "b.1", "b.2", "c.1", "c.2"]


def test_a_hint_waits_only_for_the_piece_in_hand_and_what_nobody_asked_for_goes_last(line, ask, gates):
    ask("ann", "a", pieces=2)
    extra = ask("ben", "extra", urgency=Urgency.UNASKED)
    ask("cat", "c")
    ask("dan", "hint", urgency=Urgency.HINT)
    gates.open()
    answers(line, extra)
    assert gates.started == ["a.1", "hint", "a.2", "c", "extra"]


def test_a_quick_search_waits_for_no_slow_one(line, ask):
    ask("ann", "a")
    assert Searches(line).run(ANN, abs, -2, quick=True) == 2


def test_each_process_takes_a_search_of_its_own(gates):
    with closing(Line(slow_processes=2, now=lambda: 0)) as line:
        assert places(line, *(gates.request(name, name, pieces=2) for name in "abcd")) == [0, 0, 1, 2]


def test_a_player_who_has_had_the_solver_waits_for_those_who_have_not(line, ask, gates):
    requests = [ask(name[0], name) for name in ("a1", "a2", "a3", "b1", "c1")]
    assert places(line, *requests) == [0, 3, 4, 1, 2]
    gates.open()
    answers(line, requests[2])
    assert gates.started == ["a1", "b1", "c1", "a2", "a3"]


def test_a_hundred_players_at_once_are_all_answered(line, ask, gates):
    requests = {name: ask(name, name) for name in map(str, range(100))}
    gates.open()
    assert all(answers(line, request) == [name] for name, request in requests.items())


def test_one_player_cannot_fill_the_line(line, ask):
    for number in range(module.MOST_FOR_ONE_PLAYER):
        ask("ann", f"a{number}")
    with pytest.raises(Busy):
        ask("ann", "more")
    assert places(line, ask("ben", "b")) == [1]


def test_a_full_line_still_takes_a_hint(line, ask, monkeypatch):
    monkeypatch.setattr(module, "MOST_WAITING", 2)
    ask("ann", "a")
    ask("ben", "b")
    with pytest.raises(Busy):
        ask("cat", "c")
    assert places(line, ask("cat", "hint", urgency=Urgency.HINT)) == [1]


def test_a_page_that_has_gone_gives_up_its_place(line, ask, gates, seconds):
    _begun, _gone, last = ask("ann", "a", pieces=2), ask("ben", "b"), ask("cat", "c")
    seconds[0] += module.PLACE_KEPT_FOR
    assert places(line, last) == [2]
    seconds[0] += 1
    assert places(line, last) == [1]

    gates.open()
    answers(line, last)
    assert gates.started == ["a.1", "c"]
    assert answers(line, ask("ann", "a", pieces=2)) == [["a.1"], ["a.2"]]
    assert gates.started == ["a.1", "c", "a.2"]


def test_a_request_whose_asker_has_left_stops_waiting(line, gates):
    with pytest.raises(Busy):
        Searches(line).run(Visitor("ann", has_left=lambda: True), gated, str(gates.folder), "a")


def test_all_who_ask_the_same_share_one_search_then_and_later(line, ask, gates):
    ask("ann", "a")
    requests = [ask(str(number), "same") for number in range(35)]
    assert set(places(line, *requests)) == {1}
    gates.open()
    assert all(answers(line, request) == ["same"] for request in requests)
    assert line.join(gates.request("late", "same")).outcomes
    assert gates.started == ["a", "same"]


def test_those_who_want_more_or_fewer_pieces_share_them(line, ask, gates):
    fewer, more = ask("ann", "a", pieces=1), ask("ben", "a", pieces=3)
    gates.open()
    assert len(answers(line, more)) == 3
    assert answers(line, fewer) == [["a.1"]]
    assert gates.started == ["a.1", "a.2", "a.3"]


def test_equal_arguments_make_the_same_search_whether_or_not_they_are_one_object():
    one = [1, 2]
    assert pack(partial(max, one, one)) == pack(partial(max, one, [1, 2]))


def refuse(folder):
    raise Illegal("No %(name)s.", name=gated(folder, "way"))


def test_a_refusal_is_remembered(line, gates):
    gates.open()
    for _ in range(2):
        with pytest.raises(Illegal, match="No way"):
            Searches(line).run(ANN, refuse, str(gates.folder))
    assert gates.started == ["way"]


def test_only_so_many_searches_are_remembered(line, ask, gates, monkeypatch):
    monkeypatch.setattr(module, "MOST_REMEMBERED", 2)
    gates.open()
    for name in "abacab":
        answers(line, ask("ann", name))
    assert gates.started == list("abcb")


def test_a_newer_drawing_takes_the_place_of_an_older_one_unless_that_has_had_its_turn(line, ask, gates):
    ask("ann", "a1", supersedes="drawing")
    older = ask("ben", "b1", supersedes="drawing")
    ask("cat", "c")
    anns, bens = ask("ann", "a2", supersedes="drawing"), ask("ben", "b2", supersedes="drawing")

    assert places(line, bens, anns) == [1, 3]
    with pytest.raises(Busy):
        line.wait(older, 0)
    gates.open()
    answers(line, anns)
    assert gates.started == ["a1", "b2", "c", "a2"]


def test_a_process_that_dies_is_replaced(line):
    with pytest.raises(Busy):
        Searches(line).run(ANN, os._exit, 1)
    assert Searches(line).run(ANN, abs, -2) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has only one worker")
def test_workers_stand_in_one_line(line, ask, gates):
    ask("ann", "a")
    with shared(line) as address:
        workers = [Searches(RemoteLine(address), hold=0) for _ in range(2)]

        def place(worker, name):
            with pytest.raises(Queued) as queued:
                workers[worker].run(Visitor(name, shows_place=True), gated, str(gates.folder), name)
            return queued.value.place

        assert [place(0, "b"), place(1, "c"), place(1, "b"), place(0, "c")] == [1, 2, 1, 2]
        gates.open()
        assert [worker.run(ANN, gated, str(gates.folder), "c") for worker in workers] == ["c", "c"]
        assert gates.started == ["a", "b", "c"]
    with pytest.raises(Busy):
        workers[0].run(ANN, abs, -2)
