"""Each Gozigen CPU level against the one below it, and what the table costs to read."""

import statistics
import time
import tracemalloc
from collections import Counter
from itertools import pairwise
from random import Random

from webapp.games.gozigen import cpu, table
from webapp.games.gozigen.game import Gozigen, Setup

GAMES = 200  # for each pair; each level starts half of them


def play(levels, rng, visited):
    game, setup, seen = Gozigen(), Setup(), Counter()
    state = game.start(setup)
    while not (outcome := game.outcome(setup, state)):
        seen[state] += 1
        visited.append(state)
        state = game.play(setup, state, game.bot.reply(setup, state, levels[state.mover], rng), seen.__getitem__).state
    return dict(zip(game.sides, levels, strict=True)).get(outcome.winner)


if __name__ == "__main__":
    rng, visited = Random(1), []
    print("| Level | Against | Won | Drawn | Lost |\n| --- | --- | --- | --- | --- |")
    for lower, higher in pairwise(cpu.LEVELS):
        wins = Counter(play((higher, lower) if n % 2 else (lower, higher), rng, visited) for n in range(GAMES))
        print(f"| `{higher}` | `{lower}` | {wins[higher]} | {wins[None]} | {wins[lower]} |")

    times = []
    for position in rng.sample(visited, 1000):
        start = time.perf_counter()
        table.scores(position)
        times.append(time.perf_counter() - start)
    table._packed.cache_clear()
    table._block.cache_clear()
    tracemalloc.start()
    for position in visited[:1000]:
        table.scores(position)
    peak = tracemalloc.get_traced_memory()[1]
    print(f"All moves of a position: median {statistics.median(times) * 1000:.1f} ms. Memory: {peak / 1e6:.0f} MB.")
