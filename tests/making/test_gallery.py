import re

import pytest
from flask import render_template_string
from sqlalchemy import event

from tests.making.levels import GALLERY, ONE_MOVE, THREE_MOVES, page_of, publish, titles
from tests.samples import EASY
from webapp.making import gallery


def plans_of(database, statements):
    with database.engine.connect() as connection:
        if not database.is_sqlite:  # on so few rows it would rightly ignore the indexes
            for shortcut in ("seqscan", "bitmapscan", "sort"):
                connection.exec_driver_sql(f"SET LOCAL enable_{shortcut} = off")
        explain = "EXPLAIN QUERY PLAN" if database.is_sqlite else "EXPLAIN"
        return [row[-1] for sql, values in statements for row in connection.exec_driver_sql(f"{explain} {sql}", values)]


@pytest.fixture
def ids(me, other, third):
    ids = [publish(me, *each) for each in ((THREE_MOVES, "hard"), (ONE_MOVE, "popular"), (EASY, "new"))]
    for visitor, id in ((other, ids[1]), (third, ids[1]), (other, ids[0]), (other, ids[0]), (other, ids[0])):
        visitor.start("rush-hour", level=id)
    return ids


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ("newest", ["new", "popular", "hard"]),
        ("most-played", ["popular", "hard", "new"]),
        ("hardest", ["hard", "new", "popular"]),
        ("mine", ["new", "popular", "hard"]),
    ],
)
def test_each_order_runs_on_over_its_pages(me, ids, monkeypatch, order, expected):
    monkeypatch.setattr(gallery, "PER_PAGE", 2)
    first = f"{GALLERY}?order={order}"
    second = me.page(first).select_one("#next-page")["href"]
    assert titles(me, first) + titles(me, second) == expected
    assert me.page(second).select("#next-page") == []


def test_no_page_sorts_or_scans(me, ids, database):
    statements = []

    def note(_connection, _cursor, statement, parameters, *_rest):
        if "FROM published_level" in statement or "FROM level_play" in statement:
            statements.append((statement, parameters))

    event.listen(database.engine, "before_cursor_execute", note)
    for order in ("newest", "most-played", "hardest", "mine"):
        me.page(f"{GALLERY}?order={order}")
        me.page(f"{GALLERY}?order={order}&at=2&after=2")
    me.page(page_of(ids[0]))
    event.remove(database.engine, "before_cursor_execute", note)
    assert len(statements) == 10
    assert [step for step in plans_of(database, statements) if re.search("SCAN|TEMP B-TREE|Seq Scan|Sort", step)] == []


def test_a_players_listed_levels_can_be_shown_on_any_page(app, me, ids):
    me.follow(f"{page_of(ids[2])}/withdraw")
    source = '{% from "rush-hour/level_cards.html" import level_cards %}{{ level_cards(published_level_cards(1, 1)) }}'
    with app.test_request_context():
        html = render_template_string(source)
    assert [id for id in ids if id in html] == [ids[1]]


def test_a_makers_name_leads_to_their_page_with_the_levels_that_are_listed(me, other, ids):
    me.follow(f"{page_of(ids[1])}/withdraw")
    assert titles(other, other.page(page_of(ids[0])).select_one("#maker a")["href"]) == ["new", "hard"]


def test_a_maker_is_told_that_a_level_is_already_published(me, other, id):
    form = f"/rush-hour/publish?board={EASY}"
    assert me.page(form).select_one("#published-before")
    assert me.page(form).select_one("[name=title]")["value"] == "Morning jam"
    assert not other.page(form).select_one("#published-before")


def test_a_guest_who_has_published_keeps_the_level_when_a_new_player_starts(me, id):
    maker = me.page("/who").select_one("[data-player]")["data-player"]
    me.follow("/who", player="new")
    assert me.post(f"/rush-hour/made/{id}/withdraw").status_code == 403
    me.follow("/who", player=maker)
    assert "1 published level" in me.page("/sign-up").select_one("legend").get_text()
    me.follow(f"/rush-hour/made/{id}/withdraw")
