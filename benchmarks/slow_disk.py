"""Moves in the time of one sync, with 30 players flat out on a disk whose syncs take 20 ms. It needs Linux and `cc`."""

import subprocess
import tempfile
from pathlib import Path

from benchmarks.harness import GAMES, Player
from benchmarks.throughput import PLAYERS, moves_a_second
from tests.server import Server

SYNC_MS = 20  # as on a Mac or an SD card


def main(folder):
    source, library = Path(__file__).with_suffix(".c"), folder / "slow_disk.so"
    subprocess.run(["cc", "-shared", "-fPIC", f"-DSYNC_MS={SYNC_MS}", "-o", library, source, "-ldl"], check=True)
    with Server(folder / "site", LD_PRELOAD=str(library)) as server:
        for game, moves in GAMES.items():
            players = [moves(Player(server.url)) for _ in range(PLAYERS)]
            moves_a_second(players, 2)  # to warm it up
            rate = moves_a_second(players, 8)
            print(f"{game}: {rate:.0f} moves a second, {rate * SYNC_MS / 1000:.1f} in the time of a sync (target 3)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
