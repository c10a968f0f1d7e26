import json

import pytest

from tests.making.levels import (
    DETOUR,
    HUGE,
    ONE_MOVE,
    SHORTEST,
    THREE_MOVES,
    UNSOLVABLE,
    cleared_by,
    page_of,
    publish,
    titles,
)
from tests.samples import EASY, level, setup
from tests.visitor import soup, text_of
from webapp import quota
from webapp.admin import content, site_settings
from webapp.games.rush_hour import library
from webapp.games.rush_hour.editor import to_query
from webapp.games.rush_hour.publishing import problem_of
from webapp.players.visitor import NOBODY


def test_its_page_has_the_title_the_maker_the_length_a_link_and_a_code(me, other, id):
    me.follow("/name", name="Ann")
    page = other.page(page_of(id))
    assert page.select_one("#level-title").string == "Morning jam"
    assert page.select_one("#maker .name").string == "Ann"
    assert page.select_one("#shortest").string == "2"
    assert page.select_one(".copyable input")["value"].endswith(page_of(id))
    assert page.select(".qr svg path")


def test_the_editors_fields_keep_the_exit_and_its_rule(me):
    url = me.follow("/rush-hour/publish", title="Drawn", board=EASY, exit="right", keep="on")
    game = me.start("rush-hour", level=url.rpartition("/")[2])
    assert me.record(game)["setup"] == setup(EASY, keep_exit_clear=True)


def test_it_plays_like_a_library_level(me, other, id):
    slow, best = me.start("rush-hour", *DETOUR, level=id), other.start("rush-hour", *SHORTEST, level=id)
    board = other.board(best)
    assert board.h1.string == "Morning jam"
    assert board.select_one("#result .stars")["aria-label"] == "3 of 3 stars"
    assert other.ranking("rush-hour", level=id) == [best, slow]
    assert other.ranking("rush-hour", board=id) == [best, slow]
    assert [tag.string for tag in other.page(page_of(id)).select("[data-rank] .score + .tag")] == ["its maker"]


def test_a_restart_is_ranked_on_the_same_level(other, id):
    again = other.follow(other.start("rush-hour", "C+1", level=id) + "/restart")
    assert other.ranking("rush-hour", level=id) == []
    other.play(again, *SHORTEST)
    assert other.ranking("rush-hour", level=id) == [again]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": UNSOLVABLE}, "no solution"),
        ({"text": "", "board": UNSOLVABLE}, "no solution"),
        ({"text": HUGE}, "too large"),
        ({"text": ""}, "no level here"),
        ({"text": "", "board": "XX"}, "as many rows"),
        *(({"title": title}, "A title needs") for title in ("", " 　", "x" * 41, "a\nb", "\u202eabc")),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_title(me, fields, cause):
    fields = {"title": "Mine", "text": EASY, **fields}
    response = me.post("/rush-hour/publish", **fields)
    assert response.status_code == 422
    assert cause in text_of(response, ".problem")
    assert soup(response).select_one("main [name=title]")["value"] == fields["title"]
    assert titles(me) == []


def test_a_title_stays_text(me):
    id = publish(me, title="<b>{{7*7}} %s")
    assert titles(me) == ["<b>{{7*7}} %s"]
    assert me.board(me.start("rush-hour", level=id)).h1.string == "<b>{{7*7}} %s"


def test_a_long_car_id_becomes_a_letter(me):
    text = json.dumps(setup(EASY)).replace('"B"', '"a rude remark"')
    game = me.start("rush-hour", level=publish(me, text))
    assert [car["id"] for car in me.record(game)["setup"]["cars"]] == ["A", "C", "X"]


def test_publishing_it_again_only_changes_the_title(me, id):
    assert publish(me, EASY.replace("B", "Z"), "Evening jam") == id
    assert titles(me) == ["Evening jam"]


def test_a_late_repeat_leads_to_the_level_and_leaves_it_withdrawn(me):
    fields = {"title": "Once", "text": EASY, "request_id": "the-same-press"}
    url = me.follow("/rush-hour/publish", **fields)
    me.follow(f"{url}/withdraw")
    assert me.follow("/rush-hour/publish", **fields) == url
    assert titles(me) == []


def test_publishing_is_limited_for_each_visitor(me, other, id, monkeypatch):
    monkeypatch.setitem(quota.ALLOWANCES, "published levels", quota.per_hour(1, 600))
    publish(other, THREE_MOVES)
    response = other.post("/rush-hour/publish", title="More", text=ONE_MOVE)
    assert response.status_code == 429
    assert "Wait an hour" in text_of(response, ".problem")


def test_a_dailys_cars_are_refused(me):
    fields = to_query(library.daily_cards()[0].level)
    assert "daily challenge" in text_of(me.post("/rush-hour/publish", title="Leak", **fields), ".problem")


def test_the_name_of_a_problem_never_changes():
    assert problem_of(level(EASY)) == "cars-4cd0790d75de7a43625acf6d"


def test_the_maker_alone_sees_who_cleared_it_and_a_hidden_player_is_not_named(me, other, third, id, clock):
    other.follow("/name", name="Ben")
    other.start("rush-hour", *DETOUR, level=id)
    other.start("rush-hour", *SHORTEST, level=id)
    clock.now += 1
    third.follow("/hide", hidden="on")
    third.start("rush-hour", *DETOUR, level=id)
    assert cleared_by(me, id) == [("A hidden player", "4 moves"), ("Ben", "2 moves")]
    assert cleared_by(other, id) == []
    assert me.page(page_of(id)).select_one("#clears").string == "2"


def test_a_hidden_maker_is_not_named(me, other, id):
    me.follow("/name", name="Annabel")
    me.follow("/hide", hidden="on")
    assert "Annabel" not in other.get(page_of(id)).text
    assert "Annabel" not in other.get("/rush-hour/made").text


def test_only_its_maker_withdraws_it(other, id):
    assert other.post(f"{page_of(id)}/withdraw").status_code == 403
    assert titles(other) == ["Morning jam"]


@pytest.mark.parametrize("how", ["withdrawn", "removed", "erased"])
def test_a_level_that_is_taken_down_is_gone_but_its_games_go_on(site, me, other, id, how):
    done, begun = other.start("rush-hour", *SHORTEST, level=id), other.start("rush-hour", "B+2", level=id)
    if how == "removed":
        content.remove_level(site, NOBODY, f"https://games.example{page_of(id)}")
    else:
        me.follow(f"{page_of(id)}/withdraw" if how == "withdrawn" else "/erase")
    assert titles(other) == []
    assert other.get(page_of(id)).status_code == 404
    assert other.get(f"/rush-hour/leaderboard?level={id}").status_code == 404
    assert other.post("/rush-hour/new", level=id).status_code == 422
    assert other.board(done).h1.string == "A withdrawn level"
    assert other.board(other.play(begun, "X+4")).select_one("#result .stars")["aria-label"] == "3 of 3 stars"
    assert other.board(other.follow(f"{done}/restart")).h1.string == "Your own level"


def test_a_withdrawn_level_comes_back_with_its_leaderboard(me, other, id):
    game = other.start("rush-hour", *SHORTEST, level=id)
    me.follow(f"{page_of(id)}/withdraw")
    assert titles(me, "/rush-hour/made?order=mine") == ["Morning jam"]
    assert publish(me) == id
    assert other.ranking("rush-hour", level=id) == [game]


def test_a_removed_level_cannot_come_back(site, me, id):
    content.remove_level(site, NOBODY, id)
    assert me.post("/rush-hour/publish", title="Again", text=EASY).status_code == 422
    assert "Morning jam" not in me.get(page_of(id)).text


def test_no_title_is_shown_on_a_site_of_generated_names(site, other, id):
    game = other.start("rush-hour", *SHORTEST, level=id)
    site_settings.set_generated_names_only(site, NOBODY, True)
    pages = ("/rush-hour/made", page_of(id), f"/rush-hour/leaderboard?level={id}", game, "/games", "/profile")
    assert [url for url in pages if "Morning jam" in other.get(url).text] == []
    assert other.post("/rush-hour/publish", text=ONE_MOVE).status_code == 303


def test_a_guests_levels_and_clears_are_brought_to_an_account(me, other, third, id):
    other.sign_up("Ben").start("rush-hour", *DETOUR, level=id)
    third.start("rush-hour", *SHORTEST, level=id)
    own = publish(third, ONE_MOVE, "As a guest")
    third.sign_in("Ben", merge="on")
    assert cleared_by(me, id) == [("Ben", "2 moves")]
    assert [count.string for count in me.page(page_of(id)).select("#players, #clears")] == ["1", "1"]
    assert other.page(page_of(own)).select("#withdraw")


def test_of_two_twins_that_a_maker_has_brought_together_the_listed_one_is_changed(site, me, other, id):
    me.sign_up("Ann").follow(f"{page_of(id)}/withdraw")
    twin = publish(other)
    other.sign_in("Ann", merge="on")
    assert publish(me, title="New title") == twin
    content.remove_level(site, NOBODY, twin)
    assert me.post("/rush-hour/publish", title="Again", text=EASY).status_code == 422


def test_the_download_has_levels_and_plays(me, id, clock):
    me.start("rush-hour", *SHORTEST, level=id)
    data = me.get("/my-data.json").json
    assert [(each["id"], each["title"]) for each in data["publishedLevels"]] == [(id, "Morning jam")]
    assert data["publishedLevelsPlayed"] == [{"id": id, "fewestMoves": 2, "clearedAt": clock.now}]


def test_another_makers_level_cannot_be_published_while_it_is_listed(me, other):
    id = publish(me)
    refused = other.post("/rush-hour/publish", title="Mine", text=EASY.replace("B", "Q"))
    assert refused.status_code == 422
    assert "Someone else has already published" in text_of(refused, ".problem")

    me.follow(f"{page_of(id)}/withdraw")
    assert publish(other) != id
