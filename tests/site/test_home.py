from sqlalchemy import select

from tests.samples import P1_WINS, solution
from tests.school import SchoolClass
from tests.thud_games import score_once
from tests.visitor import text_of
from webapp.admin import owners
from webapp.games.rush_hour import library
from webapp.rankings import results
from webapp.store.models import Player


def next_steps(visitor):
    return [step.get_text() for step in visitor.page("/").select(".tile .next-step")]


def test_a_newcomer_is_shown_where_each_game_begins(me):
    assert next_steps(me) == [
        "Next: Clear Gate 1",
        "Next: the tutorial, or a first game",
        "Next: Lesson 1: Three in a row",
    ]


def test_the_next_step_follows_what_has_been_done(me):
    me.clear("gate-001")
    me.drop_until_over(score_once(me, me.start("thud-and-tile")))
    me.win(me.start("gozigen", opponent="beginner"))
    rush_hour, thud_and_tile, gozigen = next_steps(me)
    assert rush_hour == "Next: Clear Gate 2"
    assert thud_and_tile.startswith("Next: beat your best")
    assert gozigen == "Next: beat the CPU on Intermediate"


def test_the_next_level_is_continued_if_it_has_been_begun(me):
    url = me.start("rush-hour", solution("gate-001")[0], level="gate-001")
    assert me.page("/").select_one(".tile.rush-hour .primary")["href"] == url


def test_rush_hours_leaderboard_tab_is_the_overall_ranking_and_lists_no_levels(me):
    tab = me.page("/rush-hour").select_one(".heading .tabs a:-soup-contains('Leaderboard')")
    assert text_of(me.get(tab["href"]), "h2") == "Most stars"
    assert not me.page("/rush-hour/leaderboard?level=gate-002").select("select")


def test_a_game_that_pro_started_links_to_pros_leaderboard(me):
    board = me.board(me.start("gozigen", opponent="pro", first="opponent"))
    page = me.page(board.select_one("#links [href*=leaderboard]")["href"])
    assert page.select_one("option[selected]")["value"] == "pro/me"


def test_a_page_of_games_that_has_been_emptied_leads_to_the_last_one(me, monkeypatch):
    monkeypatch.setattr("webapp.web.pages.home.PER_PAGE", 1)
    first, _second = me.start("rush-hour"), me.start("gozigen")
    me.follow(f"{first}/delete")
    assert me.get("/games?page=2").location == "/games?page=1"


def test_whoever_has_beaten_pro_is_not_told_to_beat_it(me):
    me.win(me.start("gozigen", opponent="pro"))
    assert next_steps(me)[2] == "Next: beat the CPU on Pro in fewer moves"


def offered(visitor):
    return [each.get_text().strip() for each in visitor.page("/").select(".home > .heading .button, footer a")]


def test_a_family_is_not_led_by_making_a_class(me):
    assert offered(me) == ["Join a room", "Open a room", "For teachers: Make a class", "What this site stores"]
    assert "No sign-up" in text_of(me.get("/"), "main")


def test_a_teacher_and_a_pupil_each_see_what_is_theirs(app, site, clock):
    school = SchoolClass(app, site, clock, "Hanako")
    pupil = school.seat("Hanako")
    assert offered(school.host) == ["Join a room", "Open a room", "Make a class", "What this site stores"]
    assert offered(pupil) == ["Join a room", "What this site stores"]
    assert "No sign-up" not in text_of(pupil.get("/"), "main")
    assert not pupil.page("/games").select("a[href='/import']")


def test_only_an_owner_is_offered_the_console(me, other, site):
    me.sign_up("Ann")
    owners.grant(site, me.page("/profile").select_one("a[href^='/players/']")["href"].removeprefix("/players/"))
    assert "Owner's console" in offered(me)
    assert "Owner's console" not in offered(other.sign_up("Ben"))


def test_a_replay_names_the_seat_of_a_winner_who_has_gone(me, other):
    url = me.invite(other.sign_up("Ichiro"), *P1_WINS)
    me.follow(f"{url}/delete")
    assert text_of(other.get(f"{url}/replay"), ".board-head p").startswith("Former player · Ichiro · Player 1 Wins")


def test_whoever_has_cleared_every_level_is_led_to_training(me, site):
    me.clear()
    with site.database.write() as session:
        player = session.scalars(select(Player)).one()
        results.add_progress(site, session, player, site.games["rush-hour"], dict.fromkeys(library.cards(), 99))
    assert next_steps(me)[0] == "Next: raise your training rating"
    assert me.page("/").select_one(".tile.rush-hour .primary").parent["action"] == "/rush-hour/train"
