"""A teacher's pages and a pupil's move, with 200 pupils and 50 assignments of 50 tasks."""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path
from statistics import median

from benchmarks.harness import BACK_AND_FORTH, LEVEL, Player, medians, shuffling
from benchmarks.scale import getting
from benchmarks.school.history import Plan, make_classes
from tests.server import OneWorker
from tests.teaching.history import add_assignments
from webapp.settings import Settings
from webapp.store.database import Database
from webapp.web.teaching.term import ASSIGNMENTS_ON_A_PAGE

PUPILS, ASSIGNMENTS, ROUNDS = 200, 50, 30
SIZES = (1, ASSIGNMENTS_ON_A_PAGE, ASSIGNMENTS)  # the assignments of each class


class SeededClass:
    def __init__(self, url, roster, size):
        self.path, self.newest = roster.path, f"{roster.path}/assignments/{size}"
        self.teacher, self.pupil = Player(url, roster.teachers_cookie), Player(url)
        self.pupil.post(next(iter(roster.cards.values())))
        self.pupil = Player(url, self.pupil.headers["Cookie"])
        grid = self.teacher.get(self.newest)
        assert grid.count("<td>") == PUPILS * 50
        self.term = f"{self.path}/progress/" + grid.partition('data-pupil="')[2].partition('"')[0]


def seed(folder):
    folder.mkdir()
    settings = Settings.read({"ASOBIBA_INSTANCE": str(folder)})
    database = Database(f"sqlite:///{folder / 'asobiba.sqlite'}")
    rosters = make_classes(settings, database, [Plan(PUPILS, ROUNDS)] * len(SIZES))
    for roster, size in zip(rosters, SIZES, strict=True):
        add_assignments(database, roster.path, range(1, size + 1), int(time.time() * 1000))
    database.engine.dispose()
    return rosters


def moving_in_a_task(large):
    large.teacher.post(f"{large.path}/assignments", tasks=f"rush-hour:{LEVEL}")
    large.pupil.post(f"{large.teacher.location}/play")
    game = large.pupil.location
    for revision in count():
        large.pupil.post(f"{game}/moves", move=BACK_AND_FORTH[revision % 2], revision=revision)
        yield large.pupil.seconds


def in_a_row(moves):
    """A move that follows a large page finds the processor's caches cold, which would flatter the page."""
    while True:
        yield median(next(moves) for _ in range(5))


def report_page(title, timers, solo):
    found = medians({"move": in_a_row(solo), **dict(zip(SIZES, timers, strict=True))}, 9)
    large = found[ASSIGNMENTS]
    against = ", ".join(f"{large / found[size]:.2f}× its time with {size}" for size in SIZES[:-1])
    print(f"{title}: {large * 1000:.0f} ms, {large / found['move']:.1f} moves' time; {against}")


def report_download(large, solo):
    quiet, meanwhile = median(next(solo) for _ in range(100)), []
    with ThreadPoolExecutor(1) as thread:
        download = thread.submit(large.teacher.get, f"{large.path}/progress.csv")
        while not download.done():
            meanwhile.append(next(solo) / quiet)
            time.sleep(0.05)
    rows = download.result().count("\n") - 1
    print(f"progress.csv: {rows:,} rows and {large.teacher.size / 1e6:.0f} MB in {large.teacher.seconds:.1f} s")
    print(f"A move meanwhile: {median(meanwhile):.1f} moves' time, and the slowest {max(meanwhile):.0f} (target 50)")


def main(folder):
    rosters = seed(folder)
    with OneWorker(folder, ASOBIBA_RATE_LIMITS="off") as server:
        classes = [SeededClass(server.url, roster, size) for roster, size in zip(rosters, SIZES, strict=True)]
        solo = shuffling(Player(server.url))
        pages = {
            "The grid (target 50)": lambda each: getting(each.teacher, each.newest),
            "The teacher's page for a pupil (target 50)": lambda each: getting(each.teacher, each.term),
            "The teacher's list of assignments": lambda each: getting(each.teacher, f"{each.path}/assignments"),
            "A pupil's own page of an assignment": lambda each: getting(each.pupil, each.newest),
            "A pupil's home page": lambda each: getting(each.pupil, "/"),
        }
        for title, timer_for in pages.items():
            report_page(title, map(timer_for, classes), solo)
        report_download(classes[-1], solo)
        found = medians({"task": moving_in_a_task(classes[-1]), "solo": solo}, 250)
        ratio = found["task"] / found["solo"]
        print(f"A pupil's move: {found['task'] * 1000:.2f} ms, {ratio:.2f}× a solo move (target 1.25×)")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name, "site"))
