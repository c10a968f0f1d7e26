"""Who gets the solver, and when."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from webapp import searches as module
from webapp.errors import Busy
from webapp.players.visitor import Visitor
from webapp.searches import Searches

ANN, BEN, CAT = Visitor("ann"), Visitor("ben"), Visitor("cat")


def wait_for(gate, log, name):
    """A search that notes its start, and ends once the gate exists."""
    with log.open("a") as file:
        print(name, file=file)
    while not gate.exists():
        time.sleep(0.01)
    return name


def until(condition):
    while not condition():
        time.sleep(0.01)


class Queue:
    def __init__(self, folder, pool):
        self.searches, self.pool = Searches(), pool
        self.gate, self.log = folder / "gate", folder / "log"
        self.log.touch()

    def ask(self, visitor, name, **options):
        """Returns once it has started, or joined the queue."""
        answer = self.pool.submit(self.searches.run, visitor, wait_for, self.gate, self.log, name, **options)
        waiting = self.searches._slow._waiting
        until(lambda: answer.done() or name in self.started or any(name in each.arguments for each in waiting.copy()))
        return answer

    @property
    def started(self):
        return self.log.read_text().split()


@pytest.fixture
def queue(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "RETRY_WITHIN", 0)
    with ThreadPoolExecutor(120) as pool:
        queue = Queue(tmp_path, pool)
        yield queue
        queue.gate.touch()
    queue.searches.close()


def test_a_player_who_has_had_the_solver_waits_for_those_who_have_not(queue):
    answers = [queue.ask(*each) for each in ((ANN, "a1"), (ANN, "a2"), (ANN, "a3"), (BEN, "b1"), (CAT, "c1"))]
    queue.gate.touch()
    assert [answer.result() for answer in answers] == ["a1", "a2", "a3", "b1", "c1"]
    assert queue.started == ["a1", "b1", "c1", "a2", "a3"]


def test_a_hundred_players_at_once_are_all_answered(queue):
    answers = [queue.ask(Visitor(str(number)), f"n{number}") for number in range(100)]
    queue.gate.touch()
    assert [answer.result() for answer in answers] == [f"n{number}" for number in range(100)]


def test_one_player_cannot_fill_the_queue(queue):
    *_, one_too_many = [queue.ask(ANN, f"a{number}") for number in range(module.MOST_FOR_ONE_PLAYER + 1)]
    bens = queue.ask(BEN, "b")
    queue.gate.touch()
    assert isinstance(one_too_many.exception(), Busy)
    assert bens.result() == "b"


def test_a_search_whose_asker_has_left_never_starts(queue):
    left = threading.Event()
    queue.ask(ANN, "a")
    abandoned, last = queue.ask(Visitor("ben", has_left=left.is_set), "b"), queue.ask(CAT, "c")
    left.set()
    queue.gate.touch()
    last.result()
    assert isinstance(abandoned.exception(), Busy)
    assert queue.started == ["a", "c"]


def test_a_newer_drawing_stops_the_search_of_an_older_one(queue):
    older, newer = queue.ask(ANN, "older", supersedes=True), queue.ask(ANN, "newer", supersedes=True)
    assert isinstance(older.exception(), Busy)
    queue.gate.touch()
    assert newer.result() == "newer"


def test_a_process_that_dies_is_replaced(queue):
    with pytest.raises(Busy):
        queue.searches.run(ANN, os._exit, 1)
    assert queue.searches.run(ANN, abs, -2) == 2
