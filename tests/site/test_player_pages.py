import pytest

from tests.samples import solution, there_and_back
from tests.visitor import MINUTE, soup, text_of

STARS = "/rush-hour/stars"


def star_ranking(visitor):
    rows = visitor.page(STARS).select("[data-rank]")
    return [(row.select_one(".name").get_text(), " ".join(row.select_one(".score").get_text().split())) for row in rows]


def page_of_leader(visitor):
    return visitor.page("/rush-hour/leaderboard?level=gate-001").select_one("[data-rank] a.player")["href"]


def facts(visitor, url, game):
    pairs = visitor.page(url).select(f".career.{game} .facts > div")
    return {pair.dt.get_text(): pair.dd.get_text() for pair in pairs}


@pytest.fixture
def aki(me):
    me.follow("/name", name="Aki")
    return me


@pytest.fixture
def ben(other):
    other.follow("/name", name="Ben")
    return other


def test_more_stars_come_first_and_then_whoever_had_them_first(aki, ben, clock):
    ben.clear("gate-001")
    clock.now += MINUTE
    aki.clear("gate-002")
    clock.now += MINUTE
    ben.clear("gate-001")
    assert star_ranking(aki) == [("Ben", "★ 3"), ("Aki", "★ 3")]
    aki.clear("gate-001")
    assert star_ranking(aki) == [("Aki", "★ 6"), ("Ben", "★ 3")]


def test_only_a_levels_best_stars_count_and_they_outlive_the_game(aki):
    aki.start("rush-hour", *there_and_back("gate-001"), *solution("gate-001"), level="gate-001")
    aki.follow(aki.clear("gate-001") + "/delete")
    assert star_ranking(aki) == [("Aki", "★ 3")]


def test_a_daily_earns_no_overall_stars(aki):
    aki.solve(aki.follow("/rush-hour/daily"))
    assert star_ranking(aki) == []


def test_a_guests_stars_are_brought_to_the_account(me, other):
    me.sign_up("Aki").clear("gate-001")
    other.clear("gate-001")
    other.clear("gate-002")
    other.sign_in("Aki", merge="on")
    assert star_ranking(me) == [("Aki", "★ 6")]


def test_a_player_below_the_top_sees_their_own_place(aki, ben, monkeypatch):
    monkeypatch.setattr("webapp.rankings.stars.SHOWN", 1)
    for level in ("gate-001", "gate-002"):
        ben.clear(level)
    aki.clear()
    assert aki.page(STARS).select_one("tr[aria-current]")["data-rank"] == "2"


def test_only_a_game_with_stars_has_the_ranking(me):
    assert me.get("/gozigen/stars").status_code == 404


def test_a_name_on_a_leaderboard_leads_to_that_players_bests(aki, ben):
    aki.clear()
    page = ben.get(page_of_leader(ben))
    assert text_of(page, "h1 .name") == "Aki"
    assert text_of(page, ".career.rush-hour .entry") == "Stars from all levels ★ 3 Rank 1"
    assert len(soup(page).select(".career.rush-hour .entry")) == 2


def test_a_player_who_hides_has_no_page_and_no_place(aki, ben):
    aki.clear()
    url = page_of_leader(ben)
    aki.follow("/hide", hidden="on")
    assert ben.get(url).status_code == 404
    assert "Aki" not in ben.get(url).text
    assert star_ranking(ben) == []
    assert "You are hidden" in text_of(aki.get("/profile"), ".career.rush-hour")
    aki.follow("/hide", hidden="off")
    assert ben.get(url).status_code == 200


def test_wins_and_losses_are_counted_from_each_side(me, other):
    me.sign_up("Aki").clear()
    other.sign_up("Ben")
    for loser in (other, other, me):
        loser.act(me.invite(other, "L4", "L0"), "resign")
    me.win(me.start("gozigen", opponent="beginner"))
    me.start("gozigen", "L0", "S3", "L1", "S4", "M2")  # both sides at one screen
    assert facts(other, page_of_leader(other), "gozigen") == {
        "Against people": "Won 2, lost 1, drew 0",
        "Against the CPU": "Won 1, lost 0, drew 0",
    }
    assert facts(other, "/profile", "gozigen") == {"Against people": "Won 1, lost 2, drew 0"}
    assert other.page(page_of_leader(other)).select_one(".career.gozigen .chart")


def test_a_name_stays_text_on_its_page(me, other):
    me.follow("/name", name="<b>&amp;")
    me.clear()
    page = other.page(page_of_leader(other))
    assert page.title.get_text() == "<b>&amp; · asobiba"


@pytest.mark.parametrize("environ", [{"ASOBIBA_NAMES": "generated"}])
def test_a_chosen_name_is_not_on_the_page_where_only_generated_names_are_shown(me, other):
    me.sign_up("Aki").clear()
    assert "Aki" not in other.get(page_of_leader(other)).text
