import logging
import re
import subprocess
import sys
import threading
import time

import pytest
from flask import request
from sqlalchemy.exc import IntegrityError

from webapp import logs
from webapp.jobs import Job, each_despite_errors
from webapp.store.database import Unavailable
from webapp.web import request_log
from webapp.web.context import RECEIVED

log = logging.getLogger(__name__)


@pytest.fixture
def lines(tmp_path):
    handler = logs.SharedFile(tmp_path)
    handler.setFormatter(logs.OneLine())
    logging.getLogger().addHandler(handler)
    yield lambda: (tmp_path / "site.log").read_text("utf-8").splitlines()
    logging.getLogger().removeHandler(handler)


@pytest.mark.parametrize(("kind", "status"), [(ValueError, 500), (Unavailable, 503)])
def test_a_failed_request_is_one_line_with_nothing_that_the_player_sent(app, lines, kind, status):
    @app.get("/broken/<secret>")
    def broken(secret):
        raise kind(f"{request.path}\n{request.args['code']} {request.cookies['c']} {request.form['password']!r}")

    app.testing = False
    client = app.test_client()
    client.set_cookie("c", "SECRET-cookie")
    assert client.get("/broken/SECRET-link?code=SECRET-code", data={"password": "SECRET\\word"}).status_code == status
    (line,) = lines()
    assert " ERROR GET /broken/<secret> failed | " in line
    assert f"{kind.__name__}: /broken/[hidden] [hidden] [hidden] '[hidden]' at {__name__}.broken:" in line
    assert "SECRET" not in line


def test_a_slow_request_is_logged_at_once_and_those_that_follow_in_a_line_a_minute(app, lines, monkeypatch):
    minute = threading.Barrier(2, timeout=30)  # passed as a minute begins, and again as it ends
    monkeypatch.setattr(request_log, "_wait_a_minute", lambda: (minute.wait(), minute.wait()))

    def get(path, waited):
        app.test_client().get(path, environ_base={RECEIVED: time.monotonic() - waited})

    for _ in range(2):
        get("/privacy", waited=-3_600)
        get("/healthz?a=SECRET", waited=1_000)
        minute.wait()
        (summing_up,) = [thread for thread in threading.enumerate() if thread.name == "slow requests"]
        assert re.search(r" WARNING Slow requests: 1 \(1 GET /healthz\)\. The slowest took 1...\.. s", lines()[-1])
        for path, waited in [("/ping", 5_000), ("/g/SECRET", 2), ("/g/SECRET", 2)]:
            get(path, waited)
        minute.wait()
        minute.wait()
        assert re.search(r": 3 \(2 GET /g/<slug>, 1 GET /ping\)\. The slowest took 5...\.. s: GET /ping$", lines()[-1])
        minute.wait()
        summing_up.join()
    assert len(lines()) == 4
    assert "SECRET" not in "".join(lines())


@pytest.mark.parametrize(
    ("error", "private"),
    [
        (IntegrityError("INSERT INTO account VALUES (?)", ["hunter22"], Exception("not unique")), "hunter22"),
        (Exception("duplicate key\nDETAIL:  Key (token)=(hunter22) already exists."), "hunter22"),
        (Exception("cannot use postgresql://me:hun/t@er22@db/asobiba"), "er22"),
        (Exception("host=db password='a hunter22' failed"), "hunter22"),
        (Exception("no page /join?code=123456"), "123456"),
        (Exception("reset by 203.0.113.9:4000"), "203.0.113.9"),
        (Exception("reset by [2001:db8::7]:4000"), "db8"),
        (Exception("reset by 2001:db8:1:2:3:4:5:6"), "db8"),
        (Exception("a title\x1b[2J\u2028\ud800"), "\x1b"),
    ],
)
def test_what_an_error_quotes_is_hidden(error, private):
    # Not through a logger: pytest would capture the lone surrogate too, and its workers cannot send one.
    record = logging.makeLogRecord({"msg": "Failed: %s", "args": (error,), "exc_info": (type(error), error, None)})
    (line,) = logs.OneLine().format(record).encode().decode().splitlines()
    assert "Failed: " in line
    assert private not in line


def test_a_jobs_line_has_the_cause_and_only_the_start_of_a_games_address(lines):
    Job("sweep", lambda: each_despite_errors(["abcdefghij"], lambda slug: 1 / 0), every=0).run_once()
    (line,) = lines()
    assert "ZeroDivisionError: division by zero in abcd... at " in line


def test_recent_errors_are_newest_first_across_both_files_without_warnings(lines, tmp_path, monkeypatch):
    monkeypatch.setattr(logs, "MOST_BYTES", 200)
    for number in range(4):
        log.error("error %d", number)
        log.warning("slow")
    assert [line.split(" ", 1)[1] for line in logs.recent_errors(tmp_path, 3)] == [
        "ERROR error 3",
        "ERROR error 2",
        "ERROR error 1",
    ]


def test_a_site_with_no_log_has_no_errors(tmp_path):
    assert logs.recent_errors(tmp_path, 10) == []


WORKER = """
import logging, pathlib, sys
from webapp import logs
logs.MOST_BYTES = 20_000
logs.start(pathlib.Path(sys.argv[1]))
for _ in range(500):
    logging.error("x" * 100)
"""


def test_workers_share_a_file_of_limited_size_without_mixing_lines(tmp_path):
    workers = [subprocess.Popen([sys.executable, "-c", WORKER, tmp_path], stderr=subprocess.DEVNULL) for _ in range(2)]
    assert [worker.wait() for worker in workers] == [0, 0]
    kept = "".join(path.read_text() for path in tmp_path.glob("site.log*"))
    assert {line.split(" ", 1)[1] for line in kept.splitlines()} == {f"ERROR {'x' * 100}"}
    assert 20_000 <= len(kept) < 110_000  # of 128,000 written; one may write on while the other is moving the file
