"""`asobiba rush-hour solve` against another solver, each as a whole command on one core.

    python -m benchmarks.solver BOARDS BASELINE

BOARDS has a 6×6 board on each line, with A as the red car. BASELINE is a program that reads such boards from its
standard input and prints the length of each one's shortest solution.
"""

import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

from tests.server import ASOBIBA


def timed(command, boards):
    start = time.perf_counter()
    lines = subprocess.run(command, input=boards, text=True, capture_output=True, check=True).stdout.splitlines()
    return time.perf_counter() - start, lines


if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    found = re.findall(r"\b[A-Zo]{36}\b", Path(sys.argv[1]).read_text().replace(".", "o"))  # so no walls
    boards = "\n".join(found)
    runs = [
        (timed([sys.argv[2]], boards), timed([ASOBIBA, "rush-hour", "solve", "--json", "-"], boards)) for _ in range(3)
    ]
    (baseline, wanted), (ours, answers) = map(min, zip(*runs, strict=True))
    assert [json.loads(line)["moves"] for line in answers] == list(map(int, wanted))
    print(f"{len(found)} boards: {ours:.2f} s against {baseline:.2f} s, {ours / baseline:.2f}× (target 4×, goal 1×)")
