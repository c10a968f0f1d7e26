"""No wrong or leaked result."""

import json

import pytest
from sqlalchemy import update

from tests.samples import COVERED, P1_WINS
from tests.thud_games import score_once
from tests.visitor import DAY, MINUTE, Visitor
from webapp.store.models import Contest, Setting


@pytest.mark.parametrize("mode", ["realtime", "step"])
@pytest.mark.parametrize("path", ["/replay?ply=1", "/record.json"])
def test_a_ranked_thud_and_tile_game_is_shut_until_its_player_gives_up_the_ranking(me, other, mode, path):
    url = me.start("thud-and-tile", "H", mode=mode)
    assert me.get(url + path).status_code == 403
    assert other.get(url + path).status_code == 403
    assert other.post(f"{url}/reveal").status_code == 403
    me.follow(f"{url}/reveal")
    assert me.get(url + path).status_code == 200
    me.drop_until_over(score_once(me, url))
    assert me.ranking("thud-and-tile", mode=mode) == []


@pytest.mark.parametrize(("mode", "shown"), [("realtime", False), ("step", True)])
def test_a_ranked_real_time_field_is_on_no_card_and_no_watchers_page(me, other, mode, shown):
    url = me.start("thud-and-tile", "H", mode=mode)
    assert bool(me.page("/games").select(".terminal i")) is shown
    assert bool(other.board(url).select(".terminal i")) is shown


def drop_by_plain_forms(visitor, url):
    while (board := visitor.board(url))["data-status"] != "over":
        visitor.follow(f"{url}/moves", move="H", revision=board["data-revision"])
    return url


def test_real_time_without_javascript_is_ranked_as_step_by_step(me):
    url = drop_by_plain_forms(me, score_once(me, me.start("thud-and-tile", mode="realtime")))
    assert me.ranking("thud-and-tile", mode="realtime") == []
    assert me.ranking("thud-and-tile", mode="step") == [url]


def test_in_a_daily_it_is_marked_as_such(me, other):
    plain = drop_by_plain_forms(me, score_once(me, me.follow("/thud-and-tile/daily")))
    other.drop_until_over(score_once(other, other.follow("/thud-and-tile/daily")))
    rows = me.page("/thud-and-tile/daily").select("[data-rank]")
    marked = [row.select_one(".button")["href"] for row in rows if "Step by step" in row.get_text()]
    assert len(rows) == 2
    assert marked == [f"{plain}/replay"]


def test_without_javascript_a_real_time_game_goes_on_only_after_a_question(me, other):
    url = me.start("thud-and-tile", "H")
    action = me.board(url).select_one("noscript .question form")["action"]
    assert other.post(action).status_code == 403
    me.follow(action)
    assert me.board(url).select_one("#deal")["data-mode"] == "step"


@pytest.mark.parametrize("copied", [("L4", "S0"), ("L4", "S8")], ids=["as it is", "turned round"])
def test_no_hint_on_a_copy_of_ones_own_online_game(me, other, copied):
    online = me.invite(other, "L4", "S0")
    copy = me.start("gozigen", *copied)
    assert me.act(copy, "hint").status_code == 403
    assert not me.page(f"/gozigen/analysis?line={'+'.join(copied)}").select("[data-move]")
    me.act(online, "resign")
    assert me.act(copy, "hint").status_code == 200


def test_nor_on_a_game_against_the_cpu_that_has_reached_it(me, other):
    url = me.start("gozigen", opponent="beginner", first="opponent")
    me.invite(other, *me.moves(url))
    assert me.act(url, "hint").status_code == 403


def test_nor_a_review_of_a_copy_that_was_played_out(me, other):
    me.invite(other, *P1_WINS[:2])
    assert me.get(me.start("gozigen", *P1_WINS) + "/review").status_code == 403


@pytest.mark.parametrize("game", ["rush-hour", "gozigen"])
def test_the_sites_secret_chooses_the_dailies_and_none_comes_twice(app, database, clock, game):
    def coming_days():
        setups = []
        for _ in range(5):
            visitor = Visitor(app.test_client())
            setups.append(json.dumps(visitor.record(visitor.follow(f"/{game}/daily"))["setup"]))
            clock.now += DAY
        clock.now -= 5 * DAY
        return setups

    ours = coming_days()
    assert len(set(ours)) == 5
    assert coming_days() == ours
    with database.write() as session:
        session.merge(Setting(name="daily_secret", value="another site's"))
        session.execute(update(Contest).values(picked=None))
    assert set(coming_days()).isdisjoint(ours)


def test_the_download_has_move_times_scores_and_records_that_import(me, other, clock):
    began = clock.now
    cleared = me.clear()
    clock.now += MINUTE
    shut = [me.start("gozigen", *COVERED), me.start("thud-and-tile", "H"), me.invite(other, "L4")]
    me.act(me.start("rush-hour", level="gate-002"), "hint")
    me.follow("/gozigen/daily")
    data = me.get("/my-data.json").json
    games = {f"/g/{game['id']}": game for game in data["games"]}
    assert games[cleared]["score"] == 3
    assert games[cleared]["moveTimes"] == [began] * 3
    assert [games[url]["movesWithheld"] for url in shut] == [2, 1, 1]
    assert [spoiler["level"] for spoiler in data["spoilers"]] == ["gate-002"]
    assert [contest["label"] for contest in data["contests"]] == ["2027-03-01"]
    for game in games.values():
        assert other.post("/import", record=json.dumps(game["record"])).status_code == 303
