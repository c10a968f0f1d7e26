"""Levels to publish, and what a visitor does with them."""

from unittest.mock import patch

from tests.samples import EASY
from webapp.errors import Busy
from webapp.making import dealing

SHORTEST = ("B+2", "X+4")  # of EASY
DETOUR = ("C+1", "C-1", *SHORTEST)
ONE_MOVE = "." * 12 + "XX" + "." * 22
THREE_MOVES = "..DD.." + "...B.." + "XX.B.." + "...B.." + "......" + "..CC.."
UNSOLVABLE = "." * 12 + "XX.BB." + "." * 18
HUGE = "XX.B..x....." + "...B........" + "".join(f"{c}{c}.{c.lower()}{c.lower()}......." for c in "CDEFGHIJKL")
GALLERY = "/rush-hour/made"


def publish(visitor, text=EASY, title="Morning jam"):
    return visitor.follow("/rush-hour/publish", title=title, text=text).removeprefix(f"{GALLERY}/")


def page_of(id):
    return f"{GALLERY}/{id}"


def titles(visitor, url=GALLERY):
    return [title.string for title in visitor.page(url).select(".made-levels b .name")]


def cleared_by(visitor, id):
    rows = visitor.page(page_of(id)).select("#cleared-by li")
    return [(" ".join(row.span.get_text().split()).removesuffix(" guest"), row.b.string) for row in rows]


def start_unmeasured(player, text):
    """Starts a level while the solver is busy, so that nobody knows yet whether it has a solution."""
    with patch.object(dealing, "shortest", side_effect=Busy("The solver is busy.")):
        return player.start("rush-hour", text=text)
