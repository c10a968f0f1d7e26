import pytest

from tests.duelling import Friends
from tests.training.puzzles import GAMES, right_move, solve, standing, wrong_move
from tests.visitor import DAY, HTMX, MINUTE, soup, text_of

SECOND = 1_000


@pytest.fixture
def wait(app, site, clock, me, other):
    return Friends(app, site, clock, me, other).wait


def present(visitor, run):
    return visitor.get(f"{run}/play").location


def points(visitor, url):
    return int(visitor.page(url).select_one("[data-points]")["data-points"])


def time_left(visitor, run):
    return int(visitor.page(present(visitor, run)).select_one("#run-bar [data-left]")["data-left"])


def finished_run(visitor, wait, solved, game_name="gozigen"):
    run = visitor.follow(f"/{game_name}/run")
    for _ in range(solved):
        solve(visitor, present(visitor, run))
    wait(3 * MINUTE + SECOND)
    return run


def listed(visitor, url="/gozigen/run"):
    return [row.select_one(".score").string for row in visitor.page(url).select("[data-rank]")]


@pytest.mark.parametrize(("game_name", "each"), [("rush-hour", 3), ("gozigen", 1)])
def test_the_last_move_leads_straight_to_the_next_puzzle_until_the_bell(me, wait, game_name, each):
    run = me.follow(f"/{game_name}/run")
    assert me.follow(f"/{game_name}/run") == run
    first = present(me, run)
    assert solve(me, first).headers["HX-Redirect"] == present(me, run) != first
    assert points(me, run) == each
    last = present(me, run)
    wait(3 * MINUTE)
    assert me.act(last, "moves", move=right_move(me, last)).status_code in (403, 409)
    wait(SECOND)
    assert (present(me, run), points(me, run)) == (run, each)
    assert soup(me.get(f"{run}/bar?at={last[3:]}", headers=HTMX)).select("[data-onward]")
    assert "Your best run!" in text_of(me.get(run), "#bests")


def test_skipping_is_free_and_climbs_the_ladder(me):
    run, lengths = me.follow("/rush-hour/run"), []
    for _ in range(9):
        lengths.append(standing(me, game := present(me, run))[0].shortest)
        me.act(game, "resign")
    assert lengths == [1, 2, 2, 2, 3, 3, 3, 4, 4]
    assert (time_left(me, run), points(me, run)) == (3 * MINUTE, 0)


def test_a_wrong_move_costs_ten_seconds_and_can_end_the_run(me, wait):
    run = me.follow("/gozigen/run")
    me.act(game := present(me, run), "moves", move=wrong_move(me, game))
    assert time_left(me, run) == 170 * SECOND
    wait(165 * SECOND)
    game = present(me, run)
    assert me.act(game, "moves", move=wrong_move(me, game)).headers["HX-Redirect"] == run
    assert listed(me) == []


@pytest.mark.parametrize("game_name", GAMES)
def test_no_help_opens_until_the_end_and_then_each_puzzle_does(me, other, wait, game_name):
    run = me.follow(f"/{game_name}/run")
    solve(me, first := present(me, run))
    game = present(me, run)
    assert me.act(game, "hint").status_code == 403
    for url in (first, game):
        assert {me.get(url + path).status_code for path in ("/record.json", "/review", "/replay")} == {403}
        assert me.post(f"{url}/delete").status_code == other.get(url).status_code == 403
    assert me.post(f"{first}/restart").status_code == 403
    assert other.get(run).status_code == other.get(f"{run}/play").status_code == 403

    wait(3 * MINUTE + SECOND)
    end = me.page(run)
    assert me.get(end.select_one("#rungs a")["href"]).status_code == 200
    for form in end.select("#rungs form"):
        solve(me, me.follow(form["action"]))
    me.follow(f"{first}/delete")
    assert (len(me.page(run).select("#rungs form")), points(me, run)) == (
        1,
        int(end.select_one("[data-points]")["data-points"]),
    )


def test_the_puzzle_is_shut_on_the_analysis_board(me):
    game = present(me, me.follow("/gozigen/run"))
    assert "Finish that game first" in me.get("/gozigen/analysis?line=" + "+".join(standing(me, game)[0].opening)).text


def test_a_stop_of_the_site_costs_no_time(me, wait, clock):
    run = me.follow("/rush-hour/run")
    clock.now += 30 * MINUTE
    wait(SECOND)
    assert time_left(me, run) == 3 * MINUTE


def test_each_players_best_is_listed_for_the_week_and_for_all_time(me, other, wait, clock):
    finished_run(me, wait, 3)
    clock.now += 7 * DAY
    finished_run(other, wait, 2)
    run = finished_run(me, wait, 1)
    assert text_of(me.get(run), "#bests").startswith("Your best: 3 solved This week's best: 2 solved")
    assert (listed(me), listed(me, "/gozigen/run?period=all")) == (["2 solved", "1 solved"], ["3 solved", "2 solved"])
    other.follow("/hide", hidden="on")
    assert listed(me) == ["1 solved"]


def test_runs_follow_a_guest_into_an_account_and_go_with_their_player(me, other, wait):
    finished_run(other.sign_up("Ann"), wait, 1)
    run = finished_run(me, wait, 2)
    me.sign_in("Ann", merge="on")
    assert (listed(me), points(me, run)) == (["2 solved"], 2)
    me.follow("/rush-hour/run")
    me.follow("/erase", password="correct horse")
    wait(3 * MINUTE + SECOND)
    assert listed(me) == []


def test_a_run_can_be_found_again_and_its_retries_lead_back_to_it(me, wait):
    run = finished_run(me, wait, 0)
    assert me.page("/gozigen/run").select_one("a[href^='/runs/']")["href"] == run
    solve(me, retry := me.follow(me.page(run).select_one("#rungs form")["action"]))
    assert me.board(retry).select_one("#result .primary")["href"] == run


def test_others_see_a_run_on_their_home_page_unless_its_player_hides(me, other, wait):
    finished_run(me, wait, 1)
    assert "3-minute run" in text_of(other.get("/"), "#today")
    me.follow("/hide", hidden="on")
    assert not other.page("/").select("#today")
