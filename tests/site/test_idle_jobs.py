"""Background jobs run several times a second, so they must cost the same on a site of any size."""

from sqlalchemy import event

from tests.classroom import Classroom
from webapp.assembly import open_site, tidy
from webapp.matches import seeks, sweep
from webapp.rooms import running
from webapp.settings import Settings
from webapp.store.schema import migrate
from webapp.web.app import create_app

GROW_WITH_PLAY = {"game", "move", "seat", "player", "member", "round", "round_result", "contest", "receipt", "topic"}


def test_no_job_reads_the_whole_of_a_table_that_grows_with_play(tmp_path):
    settings = Settings.read({"ASOBIBA_INSTANCE": str(tmp_path)})
    site = open_site(settings)
    migrate(site.database)
    room = Classroom(create_app(settings, site), site, clock=None)
    room.order("rounds", game="thud-and-tile")
    room.game_of(room.join("Ann"))
    room.stranger().start("gozigen", opponent="anyone", clock="3+2")
    scanned = set()

    @event.listens_for(site.database.engine, "before_cursor_execute")
    def note_scans(_connection, cursor, statement, parameters, _context, is_many):
        plan = [] if is_many else cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
        scanned.update(step.split()[1] for *_ids, step in plan if step.startswith("SCAN"))

    for job in (sweep.sweep, running.tick, seeks.tend, tidy):
        job(site)
    assert "uptime" in scanned  # which has one row
    assert not scanned & GROW_WITH_PLAY
