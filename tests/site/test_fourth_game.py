import pytest

from tests import nim
from tests.visitor import crawl, record, text_of


@pytest.fixture
def site(site):
    site.games = {**site.games, "nim": nim.Nim()}
    return site


@pytest.fixture
def app(app):
    app.register_blueprint(nim.templates)
    return app


def test_a_game_from_outside_gets_everything_that_is_shared(me, other):
    url = me.start("nim", "3", "1")
    assert me.act(url, "moves", move="4").status_code == 422
    assert text_of(me.act(url, "undo"), ".sticks") == "||||"
    assert text_of(me.act(url, "redo"), "#say") == "Took 1."
    assert me.page("/").select(f".card a[href='{url}']")

    slow, quick = me.start("nim", "2", "2", "2", "1"), other.start("nim", "3", "3", "1")
    assert me.ranking("nim") == [quick, slow]
    assert text_of(me.get(f"{quick}/replay?ply=2"), ".sticks") == "|"
    exported = me.get(f"{url}/record.json")
    assert exported.json == record("nim", 7, "3", "1")
    assert me.moves(me.follow("/import", record=exported.text)) == ["3", "1"]
    assert {response.status_code for response in crawl(me).values()} == {200}
