import math
import shutil
from functools import partial
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from werkzeug.security import generate_password_hash

from tests import speed
from tests.classroom import Classroom
from tests.visitor import Clock, Visitor
from webapp.clock import SteadyClock
from webapp.matches.site_time import OUTAGE
from webapp.matches.sweep import sweep
from webapp.players import passwords
from webapp.searches.asking import Searches
from webapp.settings import Settings
from webapp.site import Site
from webapp.store.database import Database
from webapp.store.schema import migrate
from webapp.web.app import create_app
from webapp.web.games.registry import PRESENTERS

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_generate_tests(metafunc):
    if "database_url" in metafunc.fixturenames:
        kinds = ["sqlite", "postgres"] if metafunc.config.getoption("postgres") else ["sqlite"]
        metafunc.parametrize("database_url", kinds, indirect=True)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """A long test that starts last keeps one worker busy when the others have nothing left to do."""
    items.sort(key=lambda item: not item.get_closest_marker("long"))


@pytest.fixture(scope="session", autouse=True)
def less_repeated_work():
    speed.collect_garbage_seldom()
    with pytest.MonkeyPatch.context() as monkeypatch:
        speed.share_url_builders(monkeypatch)
        yield


@pytest.fixture(autouse=True)
def cheap_passwords(request, monkeypatch):
    if not request.node.get_closest_marker("real_passwords"):
        cheap_hash = partial(generate_password_hash, method="pbkdf2:sha256:1")
        monkeypatch.setattr(passwords, "generate_password_hash", cheap_hash)


@pytest.fixture
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'asobiba.sqlite'}"
    return request.getfixturevalue("postgres").emptied()


@pytest.fixture(scope="session")
def compiled_statements():
    return speed.CompiledStatements()


@pytest.fixture
def empty_database(database_url, compiled_statements):
    database = Database(database_url)
    database.engine.update_execution_options(compiled_cache=compiled_statements)
    yield database
    database.engine.dispose()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "asobiba.sqlite"
    migrate(Database(f"sqlite:///{path}"))
    return path


@pytest.fixture(scope="session")
def migrated_template(postgres):
    migrate(Database(postgres.create("migrated")))
    return "migrated"


@pytest.fixture
def database(request, empty_database):
    """Gives a copy of a database that was migrated once, which is far quicker than migrating each."""
    if empty_database.is_sqlite:
        shutil.copyfile(request.getfixturevalue("migrated_file"), empty_database.url.database)
    else:
        request.getfixturevalue("postgres").replace_with_copy_of(request.getfixturevalue("migrated_template"))
    return empty_database


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def searches():
    searches = Searches(hold=math.inf)  # so that no test meets a waiting page by chance
    yield searches
    searches.close()


@pytest.fixture
def presenters():
    return PRESENTERS


@pytest.fixture
def site(database, presenters, clock, searches):
    games = {presenter.game.name: presenter.game for presenter in presenters}
    return Site(database, games, SteadyClock(clock, ticks=lambda: 0), Random(1), searches)


@pytest.fixture
def wait(site, clock):
    """Lets time pass on a site that is in service. Moving the clock alone is an outage."""

    def wait(milliseconds):
        until = clock.now + milliseconds
        sweep(site)
        while clock.now < until:
            clock.now = min(clock.now + OUTAGE, until)
            sweep(site)

    return wait


@pytest.fixture
def environ():
    """Override it to try a setting."""
    return {}


@pytest.fixture(scope="session")
def compiled_templates():
    return speed.CompiledTemplates()


@pytest.fixture
def app(site, presenters, tmp_path, environ, compiled_templates):
    app = create_app(Settings.read({"ASOBIBA_INSTANCE": str(tmp_path), **environ}), site, presenters)
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    return app


@pytest.fixture
def me(app):
    return Visitor(app.test_client())


@pytest.fixture
def other(app):
    return Visitor(app.test_client())


@pytest.fixture
def third(app):
    return Visitor(app.test_client())


@pytest.fixture
def room(app, site, clock):
    return Classroom(app, site, clock)
