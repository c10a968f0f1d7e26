"""Worksheets, and choosing a race's levels."""

from e2e.layout.measuring import Stop
from e2e.layout.rooms import HOSTS_SCREENS
from e2e.layout.steps import at
from e2e.play import post
from tests.samples import EASY


def tour(visit):
    page = visit()
    made = post(page, "/rush-hour/publish", title="WM" * 20, text=EASY).rpartition("/")[2]
    sheets = [
        ("rush-hour", f"levels={made}+gate-1+classic-500+walls-3+exits-1+sizes-26+gate-2", "classic-500"),
        ("gozigen", "puzzles=1+10+240", "puzzle-010"),
    ]
    for game, query, id in sheets:
        yield at(page, f"/{game}/worksheet/choose?{query}", f"choosing for a worksheet of {game}")
        yield at(page, f"/{game}/worksheet?{query}", f"a worksheet of {game}")
        yield at(page, f"/{game}/worksheet?{query}&answers=on", f"the question before {game} answers", status=403)
        page.locator("#accept").click()
        page.wait_for_selector(".answers")
        yield Stop(f"an answer sheet of {game}", page)
        yield at(page, f"/{game}/play/{id}", f"a scanned code of {game}", keep_clear=".stage")

    room = post(page, "/rooms/new")
    picker = f"/rush-hour/race-levels/{room.removeprefix('/r/')}"
    yield at(page, f"{picker}?levels={made}+gate-1+gate-999", "choosing a race's levels")
    yield at(page, f"{room}?levels=gate-001+gate-002", "a room with levels chosen", screens=HOSTS_SCREENS)
