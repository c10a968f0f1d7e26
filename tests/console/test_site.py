"""Results, levels, rooms, settings, the overview and the backup."""

import sqlite3
import time
from contextlib import closing

import pytest

from tests.console.steps import log, page_of, shown_name
from tests.samples import EASY, solution
from tests.visitor import DAY, MINUTE, soup, text_of
from webapp.admin import overview
from webapp.choices import KEPT_FOR
from webapp.matches import seeks


def only_removal(owner, url, within="main"):
    """Its form is inside a question."""
    (form,) = owner.page(url).select(f"{within} .question form")
    return form["action"]


def test_a_result_is_removed_from_its_players_page(owner, me):
    removal = only_removal(owner, page_of(owner, me.clear()), "#results")
    owner.follow(removal)
    assert me.ranking("rush-hour") == []
    assert owner.post(removal).status_code == 422


def test_a_game_that_was_never_ranked_is_not_said_to_be_removed(me, command):
    assert "not ranked" in command("remove-result", me.start("gozigen", "L4")).stderr
    assert command("log").stdout == ""


def test_a_level_is_found_and_removed(owner, me):
    url = me.follow("/rush-hour/publish", title="rude", text=EASY)
    assert owner.page("/admin/levels?q=RUD").select_one("a.thing")["href"] == url
    owner.follow(only_removal(owner, f"/admin/levels?q={url}"))
    assert owner.get(url).status_code == 404


def test_a_room_is_removed_in_the_middle_of_a_round(owner, room, monkeypatch):
    monkeypatch.setattr("webapp.matches.queries._MOST_GAMES_DELETED", 1)
    players = room.join_all("Ann", "Ben")
    room.start_race()
    for player in players:
        room.play(player, solution("gate-001")[0])
    owner.follow(only_removal(owner, f"/admin/rooms?q={room.code}"))
    assert room.host.get(room.url).status_code == 404
    assert [player.games() for player in players] == [set(), set()]


def test_a_command_removes_a_room(room, command):
    assert command("remove-room", f"https://games.example{room.url}", "--yes").exit_code == 0
    assert room.host.get(room.url).status_code == 404


def test_the_title_is_text(owner, me):
    title = '<b>3-B</b> & "co" %s'
    owner.follow("/admin/settings/title", title=title)
    assert text_of(me.get("/"), ".brand") == title
    assert me.page("/games").title.string == f"My games · {title}"
    assert me.get("/manifest.webmanifest").json["name"] == title
    owner.follow("/admin/settings/title", title="")
    assert text_of(me.get("/"), ".brand") == "asobiba"


def test_another_process_is_followed_after_a_second(me, command, clock):
    me.follow("/name", name="rude")
    command("names", "generated")
    command("title", "3-B")
    assert shown_name(me) == "rude"  # no request has read the settings again
    clock.now += KEPT_FOR
    assert shown_name(me) != "rude"
    assert text_of(me.get("/"), ".brand") == "3-B"


def test_turning_pairing_off_stops_searches_at_once_in_every_process(me, other, command, site, clock):
    clock.start_afresh(site, int(time.time() * 1000))  # as the command's
    url = me.start("gozigen", opponent="anyone", clock="3+2")
    command("play-anyone", "off")
    seeks.tend(site)
    assert "turned off Play anyone" in text_of(me.get(url), "#board")
    assert other.post("/gozigen/new", opponent="anyone", clock="3+2").status_code == 403


@pytest.mark.parametrize("environ", [{"ASOBIBA_NAMES": "chosen", "ASOBIBA_PLAY_ANYONE": "on"}])
def test_the_environment_wins_and_the_console_says_so(owner, me, command):
    command("names", "generated")
    command("play-anyone", "off")
    assert "ASOBIBA_NAMES" in text_of(owner.get("/admin/settings"), "#names")
    assert owner.post("/admin/settings/play-anyone", play_anyone="off").status_code == 422
    assert me.post("/name", name="Ann").status_code == 303
    assert me.post("/gozigen/new", opponent="anyone", clock="3+2").status_code == 303


def test_the_time_zone_is_set(owner, me):
    owner.follow("/admin/settings/time-zone", zone="Asia/Tokyo")
    assert "00:00 JST" in me.get("/").text
    assert ("Set the time zone · Asia/Tokyo", "Teacher") in log(owner)


@pytest.mark.parametrize("most_rows", [1, overview.MOST_ROWS])
def test_games_a_day(owner, me, clock, monkeypatch, most_rows):
    monkeypatch.setattr(overview, "MOST_ROWS", most_rows)
    for count in (2, 0, 3, 1):
        clock.now += DAY
        for _ in range(count):
            me.start("gozigen", "L4")
    counts = [row.td.string for row in owner.page("/admin").select(".days tr")]
    assert counts[:5] == ["1", "3", "0", "2", "0"]


def test_who_is_on(owner, me, other, third, room, clock, monkeypatch):
    monkeypatch.setattr(overview, "MOST_ROWS", 1)
    old_game = me.sign_up("Ann").start("gozigen")
    other.sign_up("Ben").start("gozigen")
    clock.now += 6 * MINUTE
    me.act(old_game, "moves", move="L4", request_id="as-pages-send")
    third.sign_up("Cho").start("gozigen")
    room.join("Dai", room.stranger().sign_up("Dai"))
    assert [name.string for name in owner.page("/admin").select("#on-now .name")] == ["Ann", "Cho", "Dai"]


def test_recent_errors_are_shown_as_text(owner, command, monkeypatch):
    monkeypatch.setattr(overview, "recent_errors", lambda instance, limit: ["<b>It broke</b>"])
    assert text_of(owner.get("/admin"), "#errors li") == "<b>It broke</b>"
    assert "It broke" in command("status").stdout


def test_the_log_has_older_pages(owner, monkeypatch):
    monkeypatch.setattr("webapp.web.admin.views.LINES_ON_A_PAGE", 1)
    owner.follow("/admin/settings/title", title="3-B")
    older = owner.page("/admin/log").select_one("a[href*=before]")["href"]
    assert text_of(owner.get(older), "#log b") == "Made an owner"


def test_a_backup_needs_the_password_and_leaves_nothing_behind(owner, database, tmp_path):
    refused = owner.post("/admin/backup", password="wrong")
    if not database.is_sqlite:
        assert "PostgreSQL" in text_of(refused, "main")
        return
    assert soup(refused).select(".problem")
    for _ in range(2):
        with owner.post("/admin/backup", password="correct horse", request_id="the-same-page") as response:
            assert response.is_streamed
            (tmp_path / "saved").write_bytes(response.data)
    with closing(sqlite3.connect(tmp_path / "saved")) as saved:
        assert saved.execute("SELECT name FROM player").fetchall() == [("Teacher",)]
    assert list(tmp_path.glob(".download-*")) == []
    assert log(owner)[0] == ("Made a backup", "Teacher")


def test_a_room_is_listed_with_its_host_and_its_number_of_players(owner, room):
    room.host.follow("/name", name="Ms Sato")
    room.join_all("Ann", "Ben")
    listed = owner.page("/admin/rooms").select_one(".things li").get_text()
    assert "Ms Sato" in listed
    assert "2 players" in listed


def test_the_sites_own_title_heads_the_home_page(owner):
    owner.follow("/admin/settings/title", title="Class 4B")
    assert owner.page("/").h1.string == "Class 4B"


def test_a_wrong_password_where_no_name_is_typed_does_not_speak_of_one(owner):
    assert "That is not your password." in owner.post("/erase", password="wrong horse").text
