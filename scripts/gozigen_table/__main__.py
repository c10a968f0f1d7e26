"""Builds the Gozigen table. Needs a C compiler with OpenMP, 2 GB of memory and a few minutes."""

import lzma
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rich.progress import track

from webapp.games.gozigen.table import BLOCK, FILE, FILTERS, OFFSET

UNUSED = -128


def pack(block: NDArray[np.int8]) -> bytes:
    """Where nobody will look, the value before is repeated, because runs compress best."""
    latest_used = np.maximum.accumulate(np.where(block == UNUSED, 0, np.arange(len(block))))
    return lzma.compress(block[latest_used].tobytes(), lzma.FORMAT_RAW, filters=FILTERS)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "solve")
        subprocess.run(["cc", "-O3", "-fopenmp", "-o", program, Path(__file__).with_name("solve.c")], check=True)
        if sys.argv[1:] == ["count"]:
            sys.exit(subprocess.run([program, "count"]).returncode)
        values = np.frombuffer(subprocess.run([program], stdout=subprocess.PIPE, check=True).stdout, np.int8)
    blocks = [values[start : start + BLOCK] for start in range(0, len(values), BLOCK)]
    with ThreadPoolExecutor() as pool:
        packed = list(track(pool.map(pack, blocks), "Compressing", len(blocks)))
    offsets = accumulate(map(len, packed), initial=OFFSET.size * (len(packed) + 1))
    FILE.write_bytes(b"".join([*map(OFFSET.pack, offsets), *packed]))
    print(f"{FILE}: {FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
