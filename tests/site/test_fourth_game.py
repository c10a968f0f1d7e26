"""A game from outside `webapp` gets all that is shared, with no change to shared code."""

import pytest

from tests.nim import sprint
from tests.nim.game import Nim, NimSolver
from tests.nim.presenter import NimPresenter
from tests.visitor import MINUTE, crawl, record, text_of
from webapp.matches.site_time import GRACE
from webapp.web.games.registry import PRESENTERS


@pytest.fixture
def presenters():
    return (*PRESENTERS, NimPresenter(Nim()))


def sticks(response):
    return len(text_of(response, ".sticks"))


def beat_the_bot(visitor, url):
    while left := sticks(visitor.get(url)):
        visitor.play(url, str(left if left <= 3 else min(3, left - 2)))
    return url


def test_saving_undo_and_redo(me):
    url = me.start("nim", "3", "1")
    assert me.act(url, "moves", move="4").status_code == 422
    assert sticks(me.act(url, "undo")) == 4
    assert text_of(me.act(url, "redo"), "#say") == "Took 1."
    assert me.page("/").select(f".card a[href='{url}']")


def test_replay_export_and_import(me):
    url = me.start("nim", "3", "1")
    assert sticks(me.get(f"{url}/replay?ply=1")) == 4
    exported = me.get(f"{url}/record.json")
    assert exported.json == record("nim", 7, "3", "1")
    assert me.moves(me.follow("/import", record=exported.text)) == ["3", "1"]


def test_a_leaderboard(me, other):
    slow = me.start("nim", "1", "1", "3", opponent="timid")
    quick = other.start("nim", "3", "3", opponent="timid")
    assert me.ranking("nim") == [quick, slow]


def test_online_play_with_a_clock_and_a_rating(me, other, wait):
    url = me.sign_up("Ann").start("nim", opponent="friend", clock="1+1")
    other.sign_up("Ben").act(url, "join")
    me.play(url, "3")
    assert me.act(url, "moves", move="1").status_code == 403
    other.play(url, "1")
    wait(MINUTE + GRACE)
    assert text_of(me.get(url), "#verdict") == "Blue wins"
    assert text_of(me.get(url), "#outcome") == "You lost"
    assert text_of(other.get(url), "#how") == "Against Ann. Your opponent ran out of time."
    names = me.page("/nim/leaderboard?board=rating").select("[data-rank] .name")
    assert [name.string for name in names] == ["Ben", "Ann"]


def test_a_daily(me, other):
    mine, theirs = me.follow("/nim/daily"), other.follow("/nim/daily")
    assert sticks(me.get(mine)) == sticks(other.get(theirs)) > 7
    beat_the_bot(me, mine)
    beat_the_bot(me, me.follow("/nim/daily"))
    assert me.daily_ranking("nim") == [mine]
    assert "Streak: 1 day" in text_of(me.get("/nim/daily"))
    assert other.get(mine).status_code == 403


def test_an_arena_in_a_room(room):
    ann, ben = room.join_all("Ann", "Ben")
    assert room.host.page(room.url).select("[name=game][value=nim]")
    room.start("nim")
    table = room.table_of(ann, ben)
    table.play("3", "1")
    assert len(text_of(room.host.get(room.url), ".stage")) == 3
    table.first.play(table.url, "3")
    room.order("end")
    assert room.scores() == {room.names[table.first]: 2, room.names[table.second]: 0}
    assert room.host.page(f"{room.url}/rounds/1").select(f"a[href='{table.url}/replay']")


def test_every_page_that_links_lead_to(me):
    beat_the_bot(me, me.start("nim", opponent="timid"))
    pages = crawl(me)
    assert {"/nim", "/nim/rules", "/nim/leaderboard", "/nim/daily"} <= pages.keys()
    assert {response.status_code for response in pages.values()} == {200}


def test_a_presenter_need_not_word_its_games_ranking(me, monkeypatch):
    for method in ("leaderboard_title", "play_for", "result", "share_line"):
        monkeypatch.delattr(NimPresenter, method)
    url = me.start("nim", "3", "3", opponent="timid")
    daily = beat_the_bot(me, me.follow("/nim/daily"))

    assert me.ranking("nim") == [url]
    assert me.daily_ranking("nim") == [daily]
    assert me.get(daily).status_code == 200


def test_a_solver_gives_hints_and_a_review_in_the_presenters_default_words(me, monkeypatch):
    monkeypatch.setattr(Nim, "solver", NimSolver())
    url = me.start("nim")
    assert text_of(me.act(url, "hint"), "#say") == "3"

    me.play(url, "1", "2", "1", "3")
    assert "1: blunder" in text_of(me.get(f"{url}/review?ply=0"))


def test_a_whole_number_is_an_option(me):
    assert sticks(me.get(me.start("nim", heap=12))) == 12


def test_an_online_board_has_the_sides_in_order_and_says_whose_move_it_is(me, other):
    url = me.start("nim", opponent="friend")
    other.act(url, "join")

    assert [seat["class"] for seat in me.board(url).select(".players li")] == [["Red"], ["Blue"]]
    assert text_of(me.get(url), "#say") == "● Your move"
    assert text_of(other.get(url), "#say") == "Your opponent's move"


def test_a_new_kind_of_match_is_one_file(app, me):
    app.register_blueprint(sprint.pages)
    first = me.play(me.follow("/nim/sprint"), "1")
    assert not me.board(first).select("#undo")
    assert me.act(first, "undo").status_code == 403

    again = me.play(me.follow(f"{first}/restart"), "3")
    assert me.act(again, "undo").status_code == 403
    me.play(again, "3")
    assert me.ranking("nim") == [again]
    assert me.games() == {first, again}

    copy = me.follow(f"{again}/undo", revision=2)
    assert sticks(me.act(copy, "undo")) == 7
    assert {response.status_code for response in crawl(me, within="/g").values()} == {200}
