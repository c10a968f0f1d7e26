"""A command that lacks the server's database URL never acts on another database in its place."""

from click.testing import CliRunner

from tests.cli.test_backups import DATABASE, asobiba, make_site
from tests.server import OneWorker
from webapp.cli import main


def serve_once(folder, **environ):
    OneWorker(folder, **environ).kill()


def test_no_empty_site_is_made_in_its_place(database_url, tmp_path):
    folder = tmp_path / "site"
    serve_once(folder, ASOBIBA_DATABASE_URL=database_url)
    assert "Set ASOBIBA_DATABASE_URL" in asobiba(folder, "admin", "title", "Ours").stderr
    assert not (folder / DATABASE).exists()
    environ = {"ASOBIBA_INSTANCE": str(folder), "ASOBIBA_DATABASE_URL": database_url}
    assert CliRunner(env=environ).invoke(main, ["admin", "title", "Ours"]).exit_code == 0


def test_the_file_that_a_site_has_left_is_not_used_until_it_is_served_again(database_url, tmp_path):
    folder, backup = make_site(tmp_path / "site", "Ann"), tmp_path / "backup.sqlite"
    assert asobiba(folder, "backup", backup).exit_code == 0
    serve_once(folder, ASOBIBA_DATABASE_URL=database_url)
    for words in (
        ["admin", "remove-player", "Ann", "--yes"],
        ["backup", backup],
        ["restore", backup, "--yes"],
        ["copy-database", database_url],
    ):
        refused = asobiba(folder, *words)
        assert refused.exit_code == 1
        assert "last served from another database" in refused.stderr
    serve_once(folder)
    assert "Ann" in asobiba(folder, "admin", "find-player", "Ann").stdout
