"""`kill -9` under load, 20 times over. An argument names the folder with PostgreSQL's programs, to try that too."""

import sys
import tempfile
from pathlib import Path

from tests.crashing import crash_repeatedly
from tests.postgres import Postgres


def report(label, folder, url):
    print(f"{label}: {crash_repeatedly(folder, url, times=20)} answered moves, none lost and none doubled")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        report("SQLite", Path(folder, "sqlite"), "")
        for programs in sys.argv[1:]:
            with Postgres(programs) as postgres:
                report("PostgreSQL", Path(folder, "postgres"), postgres.url)
