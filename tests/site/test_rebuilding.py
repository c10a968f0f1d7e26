"""The moves are the truth: every cached state can be worked out from them again."""

import pytest
from sqlalchemy import select, update

from tests.samples import row_clear
from webapp.matches import rebuilding
from webapp.store.models import Move


def cached(database):
    with database.read() as session:
        return session.execute(select(Move.state, Move.event).order_by(Move.game_id, Move.ply)).all()


@pytest.fixture
def games(me, other):
    drawn = me.start("gozigen", "L0", "L8", *["0-1", "8-7", "1-0", "7-8"] * 2)
    undone = me.start("thud-and-tile", "LH", "RH", "H")
    me.act(undone, "undo")
    return [
        drawn,
        undone,
        me.follow(f"{drawn}/undo", revision=10),
        me.clear(),
        me.win(me.start("gozigen", puzzle="puzzle-001")),
        me.play(me.load("thud-and-tile", row_clear(), "RRRH"), "H", "H", "H"),
        me.invite(other, "S4", "L4"),
    ]


def test_the_cached_states_agree_with_the_moves(site, games):
    assert list(rebuilding.rebuild_all(site)) == [0] * len(games)


def test_cached_states_that_are_lost_come_back(me, site, database, games):
    before = cached(database)
    with database.write() as session:
        session.execute(update(Move).values(state="lost", event="lost"))
    assert sum(rebuilding.rebuild_all(site)) == len(before)
    assert cached(database) == before
    assert [me.get(url).status_code for url in games] == [200] * len(games)
