"""A class asks for reviews all at once, and then asks the editor about boards that are too large to solve.

    python -m benchmarks.reviews [OPTIONS FOR SERVE]

Every answer is checked against one that is worked out directly.
"""

import html
import json
import re
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

import msgspec
from sqlalchemy import select

from benchmarks.harness import Player
from tests.server import Server
from tests.thud_games import pieces
from tests.visitor import record
from webapp.coaching.studies import marked
from webapp.games.parts import Remark
from webapp.games.records import play_through
from webapp.games.registry import GAMES
from webapp.games.rush_hour import editor
from webapp.games.rush_hour.solver import SITE_LIMIT, LimitReached, solve_all
from webapp.games.thud_and_tile import rules
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.store.database import Database
from webapp.store.files import sqlite_url
from webapp.store.models import SavedGame, Study

CLASS, LONE_REVIEWS, PIECES, BOARDS = 35, 4, 295, 7
CAREFUL = 287  # pieces, after which straight drops end the game


class Game(NamedTuple):
    record: str
    remarks: list[Remark]


class Wait(NamedTuple):
    answer: str
    seconds: float
    places: list[int]  # as the page showed them
    requests: int


def reviewed_game(number):
    """The player is the bot without its look at NEXT, so the tutor often disagrees."""
    moves, attempts = [], count()
    while abs(len(moves) - PIECES) > 5:
        setup = rules.Setup(tuple(pieces(PIECES + 30, f"reviews/{number}/{next(attempts)}")), erase_line=True)
        played = list(islice(play_on(setup, rules.start(setup), breadth=0), CAREFUL))
        moves, state = [move for move, _state in played], played[-1][1]
        while state.falling:
            state, _lock = rules.play(setup, state, "H")
            moves.append("H")
    game = GAMES["thud-and-tile"]
    text = json.dumps(record(game.name, {"pieces": setup.pieces, "eraseLine": True}, *moves))
    return Game(text, game.tutor.remarks_on(setup, play_through(game, setup, moves)))


def large_board(number):
    """A wall shuts the red car in, and ten cars have a row each."""
    board = "XX.B" + "." * number + "x" + "." * (7 - number) + "...B........"
    board += "".join((car * 2).ljust(12, ".") for car in "CDEFGHIJKL")
    (found,) = solve_all([editor.from_query({"board": board})], SITE_LIMIT)
    assert isinstance(found, LimitReached)
    return board


def wait_for(player, path, is_page):
    """Asks as a page with JavaScript does. Each request has a new connection, so that it may reach any worker."""
    began, places, requests = time.perf_counter(), [], 0

    def get(path, partial):
        nonlocal requests
        requests += 1
        player.connection.close()
        player.connection.connect()
        return player.get(path, partial)

    answer = get(path, partial=not is_page)
    while poll := re.search(r'hx-get="([^"]+)" hx-trigger="load"', answer):
        places += map(int, re.findall(r"You are number (\d+)", answer))
        answer = get(html.unescape(poll[1]), partial=True)
    if 'http-equiv="refresh"' in answer:
        answer = get(path, partial=False)
    return Wait(answer, time.perf_counter() - began, places, requests)


def review(owner):
    player, url, game = owner
    wait = wait_for(player, f"{url}/review", is_page=True)
    assert f'data-ply="{marked(game.remarks)[0]}"' in wait.answer
    return wait


def verdict(player, board):
    wait = wait_for(player, f"/rush-hour/verdict?board={board}", is_page=False)
    assert "too large to solve" in wait.answer
    return wait


def hint_times(player):
    """Each hint is in a new game, so none is remembered."""
    while True:
        player.post(f"{player.start('thud-and-tile', mode='step')}/hint", revision=0)
        yield player.seconds
        time.sleep(0.5)


def at_once(ask, hints, *arguments):
    """Returns the waits from shortest to longest, and the times of the hints that were asked for meanwhile."""
    with ThreadPoolExecutor(CLASS) as pool:
        waits, times = [pool.submit(ask, *each) for each in zip(*arguments, strict=True)], []
        while not all(wait.done() for wait in waits):
            times.append(next(hints))
    return sorted((wait.result() for wait in waits), key=lambda wait: wait.seconds), times


def report(name, waits, hints, lone):
    first, last = waits[0].seconds, waits[-1].seconds
    told, rose = (
        sum(bool(each.places) for each in waits),
        sum(each.places != sorted(each.places)[::-1] for each in waits),
    )
    print(
        f"{name}: the first after {first:.2f} s, {first / lone:.1f}×; the last after {last:.1f} s, {last / lone:.1f}×"
    )
    print(f"  {told} pages showed a place, of which {rose} ever moved back")
    print(f"  {sum(each.requests for each in waits) / last:.0f} requests a second")
    print(f"  a hint meanwhile: {median(hints) * 1000:.0f} ms, and at most {max(hints) * 1000:.0f} ms", flush=True)


def check_stored(folder, owners):
    with Database(sqlite_url(folder / "asobiba.sqlite")).read() as session:
        stored = dict(session.execute(select(SavedGame.slug, Study.findings).join(Study)).all())
    for _player, url, game in owners:
        assert msgspec.json.decode(stored[url.removeprefix("/g/")], type=list[Remark]) == game.remarks


def main(*options):
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(reviewed_game, range(1 + LONE_REVIEWS + CLASS)))
        boards = list(pool.map(large_board, range(BOARDS + 1)))
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data"), *options) as server:
        owners = []
        for game in games:
            player = Player(server.url)
            player.post("/import", record=game.record)
            owners.append((player, player.location, game))
        hints = hint_times(Player(server.url))
        print(f"A hint on a quiet site: {median(islice(hints, 7)) * 1000:.0f} ms")

        review(owners[0])  # which starts a process
        lone = mean(review(owner).seconds for owner in owners[1:-CLASS])
        print(f"A lone review: {lone:.2f} s. The targets are 2× for the first of {CLASS}, and {CLASS}× for the last.")
        report(f"{CLASS} reviews", *at_once(review, hints, owners[-CLASS:]), lone)
        check_stored(Path(folder, "data"), owners)

        players = [player for player, _url, _game in owners[-CLASS:]]
        lone = verdict(players[0], boards.pop()).seconds
        print(f"A lone search of a 12×12 board: {lone:.2f} s")
        report(f"{CLASS} ask about one board", *at_once(verdict, hints, players, [boards.pop()] * CLASS), lone)
        asked = [boards[number % len(boards)] for number in range(CLASS)]
        report(f"{CLASS} ask about {len(boards)} boards", *at_once(verdict, hints, players, asked), lone)
        print(f"Asking again: {median(verdict(players[0], board).seconds for board in boards) * 1000:.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
