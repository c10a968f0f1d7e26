"""A move in each game, in this checkout against another, such as the last release's.

    python -m benchmarks.against FOLDER

Both run on this environment's packages.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.harness import GAMES, Player, medians
from benchmarks.moves import answered
from tests.server import Server

ROUNDS = 600
MOVES = {
    **GAMES,
    "Gozigen with beginner's reply": lambda player: answered(player, "beginner"),
    "Gozigen with pro's reply": lambda player: answered(player, "pro"),
}


def serving(checkout, instance):
    if not (checkout / "webapp").is_dir():
        sys.exit(f"{checkout} is not a checkout of this project.")
    return Server(instance, PYTHONPATH=str(checkout.resolve()), PYTHONDONTWRITEBYTECODE="1", ASOBIBA_RATE_LIMITS="off")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(__file__).parents[1], Path(folder, "this")) as this,
        serving(Path(sys.argv[1]), Path(folder, "other")) as other,
    ):
        for name, moves in MOVES.items():
            found = medians({"this": moves(Player(this.url)), "other": moves(Player(other.url))}, ROUNDS)
            ours, theirs = found["this"] * 1000, found["other"] * 1000
            print(f"{name}: {ours:.2f} ms against {theirs:.2f} ms, {ours / theirs:.2f}× (target 1×)")
