"""A site with an owner. It has a server of its own, since what an owner sets holds for every visitor."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from e2e.play import PASSWORD, post, send
from tests.samples import EASY, solution
from tests.server import ASOBIBA, OneWorker


@contextmanager
def owned_site(visit, owner_name, pupil_name, **owners_options):
    """The pages of its owner, and of a pupil who has a result, a published level and a room."""
    with TemporaryDirectory() as folder, OneWorker(data := Path(folder, "data"), ASOBIBA_RATE_LIMITS="off") as server:
        owner, pupil = visit(base_url=server.url, **owners_options), visit(base_url=server.url)
        post(owner, "/sign-up", name=owner_name, password=PASSWORD)
        environ = {name: value for name, value in os.environ.items() if not name.startswith("ASOBIBA_")}
        subprocess.run([ASOBIBA, "admin", "grant", owner_name], env=environ | {"ASOBIBA_INSTANCE": data}, check=True)

        post(pupil, "/sign-up", name=pupil_name, password=PASSWORD)
        game = post(pupil, "/rush-hour/new", level="gate-001")
        for move in solution("gate-001"):
            send(pupil, game, "moves", move=move)
        post(pupil, "/rush-hour/publish", title=pupil_name, text=EASY)
        post(pupil, "/rooms/new", title=pupil_name)
        yield owner, pupil
        for page in (owner, pupil):
            page.close()  # before its server goes
