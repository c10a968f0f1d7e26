"""A site goes on working when its owner takes out a game that people were playing."""

import pytest

from tests.nim.game import Nim
from tests.nim.presenter import NimPresenter
from tests.visitor import MINUTE, crawl
from webapp.matches import seeks
from webapp.matches.site_time import GRACE
from webapp.settings import Settings
from webapp.web.app import create_app
from webapp.web.games.registry import PRESENTERS


@pytest.fixture
def presenters():
    return (*PRESENTERS, NimPresenter(Nim()))


@pytest.fixture
def take_out_nim(app, site, tmp_path):
    """Starts the site again without Nim, and carries these visitors' cookies over to it."""

    def take_out_nim(*visitors):
        del site.games["nim"]
        smaller = create_app(Settings.read({"ASOBIBA_INSTANCE": str(tmp_path)}), site, PRESENTERS)
        smaller.testing = True
        smaller.jinja_env.bytecode_cache = app.jinja_env.bytecode_cache
        for visitor in visitors:
            cookie = visitor.cookie
            visitor.__init__(smaller.test_client())
            visitor.cookie = cookie

    return take_out_nim


def broken_pages(visitor, within="/"):
    return {url: page.status_code for url, page in crawl(visitor, within).items() if page.status_code >= 400}


def test_its_players_can_open_every_page(me, other, site, wait, take_out_nim):
    me.sign_up("Ann").start("nim", "3", "3", opponent="timid")
    me.follow("/nim/daily")
    other.sign_up("Ben")
    rated, running = (me.start("nim", opponent="friend", clock="1+1") for _ in range(2))
    for url in (rated, running):
        other.act(url, "join")
        other.play(me.play(url, "1"), "1")
    other.act(rated, "resign")
    invitation = me.start("nim", opponent="friend")
    me.start("nim", opponent="anyone", clock="3+2")
    take_out_nim(me)

    assert broken_pages(me) == {}
    assert me.get("/my-data.json").status_code == 200
    assert me.get(invitation).status_code == 404
    wait(MINUTE + 2 * GRACE)
    seeks.tend(site)
    assert me.board(me.start("gozigen", opponent="anyone", clock="3+2"))["data-status"] == "waiting"


def test_a_live_round_of_it_ends_and_the_room_keeps_its_points(room, take_out_nim):
    ann, ben = room.join_all("Ann", "Ben")
    room.start("nim")
    room.table_of(ann, ben).play("3", "1", "3")
    room.order("end")
    points = room.points()
    room.start("nim")
    room.table_of(ann, ben).play("3", "1")
    take_out_nim(room.host, ann)
    room.wait(1)

    for visitor in (room.host, ann):
        assert visitor.get(room.url).status_code == 200
        assert broken_pages(visitor, within="/r") == {}
    assert room.host.get(f"{room.url}/rounds/1").status_code == 404
    assert room.points() == points
    room.start_race()
    assert ann.get(room.game_of(ann)).status_code == 200
