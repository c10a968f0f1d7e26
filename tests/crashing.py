"""Kills a server under load, again and again, and checks every game against what its player was told."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random

from tests.samples import there_and_back
from tests.server import Client, Server

MOVES = there_and_back("gate-001")


def play_until_cut_off(client, game, ply):
    """Returns how many moves have been answered."""
    try:
        while True:
            assert client.move(game, ply, MOVES[ply % 2]) == 200
            ply += 1
    except (OSError, HTTPException):
        return ply


def crash_repeatedly(folder, database_url, times, players=8):
    """Returns how many moves were answered in all."""
    rng, seats, answered = Random(1), [], [0] * players
    for crashes in range(times + 1):
        with Server(folder, ASOBIBA_DATABASE_URL=database_url) as server, ThreadPoolExecutor(players) as pool:
            seats = seats or [(client := Client(server.url), client.start("rush-hour")) for _ in range(players)]
            plies = []
            for (client, game), told in zip(seats, answered, strict=True):
                client.url = server.url
                moves = json.loads(client.get(f"{game}/record.json"))["moves"]
                # One more may have been committed whose reply never came.
                assert told <= len(moves) <= told + 1
                assert moves == [MOVES[ply % 2] for ply in range(len(moves))]
                plies.append(len(moves))
            if crashes < times:
                jobs = [pool.submit(play_until_cut_off, *seat, ply) for seat, ply in zip(seats, plies, strict=True)]
                time.sleep(rng.uniform(1, 1.5))
                server.kill()
                answered = [job.result() for job in jobs]
    return sum(answered)
