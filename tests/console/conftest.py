import pytest
from click.testing import CliRunner

from tests.visitor import Visitor
from webapp.cli import main


@pytest.fixture
def environ():
    return {"ASOBIBA_RATE_LIMITS": "off"}


@pytest.fixture
def command(database_url, tmp_path):
    def command(*words):
        environ = {"ASOBIBA_DATABASE_URL": database_url, "ASOBIBA_INSTANCE": str(tmp_path)}
        return CliRunner(env=environ).invoke(main, ["admin", *words], catch_exceptions=False)

    return command


@pytest.fixture
def owner(app, command):
    owner = Visitor(app.test_client()).sign_up("Teacher")
    assert command("grant", "teacher").exit_code == 0
    return owner
