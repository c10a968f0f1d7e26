import shutil
from random import Random

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from tests.classroom import Classroom
from tests.visitor import Clock, Visitor
from webapp.clock import SteadyClock
from webapp.matches.site_time import OUTAGE
from webapp.matches.sweep import sweep
from webapp.searches import Searches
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


@pytest.fixture
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'asobiba.sqlite'}"
    return request.getfixturevalue("postgres").emptied()


@pytest.fixture
def empty_database(database_url):
    database = Database(database_url)
    yield database
    database.engine.dispose()


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "asobiba.sqlite"
    migrate(Database(f"sqlite:///{path}"))
    return path


@pytest.fixture
def database(empty_database, migrated_file):
    if empty_database.is_sqlite:
        shutil.copyfile(migrated_file, empty_database.url.database)  # far quicker than migrating
    else:
        migrate(empty_database)
    return empty_database


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture(scope="session")
def searches():
    searches = Searches()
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
def compiled_templates(tmp_path_factory):
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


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
