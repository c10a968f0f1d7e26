"""A pupil's name is seen by the class, its hosts and the site's owner, and by nobody else."""

import logging

import pytest

from tests.samples import P1_WINS, solution
from tests.school import playing
from tests.visitor import DAY, crawl, text_of
from webapp.admin import content, owners
from webapp.logs import OneLine
from webapp.rooms import pupils


@pytest.fixture
def owner(site, third):
    page = third.sign_up("Owner").page("/profile").select_one("a[href^='/players/']")["href"]
    owners.grant(site, page.removeprefix("/players/"))
    return third


def test_a_stranger_meets_only_a_made_up_name_wherever_a_pupil_has_played(school, me):
    hanako = school.seat("はなこ")
    games = [hanako.clear(), hanako.invite(me, *P1_WINS), hanako.follow("/thud-and-tile/daily")]
    school.start_race()
    games.append(school.play(hanako, *solution("gate-001")))
    school.order("end")
    made_up = hanako.get("/my-data.json").json["generatedName"]
    pages = crawl(me) | {url: me.get(url) for game in games for url in (game, f"{game}/replay", f"{game}/record.json")}
    assert [url for url, response in pages.items() if "はなこ".encode() in response.data] == []
    assert made_up in pages["/rush-hour/stars"].text


def test_a_pupil_sees_their_own_name_and_is_never_invited_to_publish_it(school):
    hanako = school.seat("はなこ")
    game = hanako.clear()
    assert text_of(hanako.get("/profile"), "h1") == "はなこ"
    for url in (game, "/profile", "/rush-hour/leaderboard?level=gate-001"):
        assert not hanako.page(url).select("[href^='/name'], [action^='/name']")
    school.change("はなこ", released="on")
    assert hanako.page("/sign-up").select_one("main [name=name]")["value"] != "はなこ"


@pytest.mark.parametrize("environ", [{"ASOBIBA_NAMES": "generated"}])
def test_a_site_of_made_up_names_still_shows_a_class_its_roster(school):
    assert (playing(school.seat("はなこ")), school.yet_to_come()) == ("はなこ", ["たろう", "ゆい"])


def test_an_error_that_quotes_a_name_does_not_put_it_in_the_log(school, app, monkeypatch, caplog):
    def fail(_room, entries):
        raise KeyError(entries[1].name)

    monkeypatch.setattr(pupils, "add", fail)
    app.config["PROPAGATE_EXCEPTIONS"] = False
    with caplog.at_level(logging.ERROR):
        assert school.host.post(f"{school.url}/pupils", names="1,けん\n2,りお").status_code == 500
    (line,) = map(OneLine().format, caplog.records)
    assert "KeyError" in line
    assert "りお" not in line


def test_a_pupils_download_has_their_own_data_and_no_way_in(school):
    response = school.seat("はなこ").get("/my-data.json")
    assert response.json["pupil"] == {"class": school.url[3:], "name": "はなこ", "released": False, "wrongTriesAt": []}
    assert response.json["rooms"][0]["onRoster"]
    for secret in ("たろう", school.cards()["はなこ"].path.removeprefix("/card/")):
        assert secret not in response.text
    (room,) = school.host.get("/my-data.json").json["rooms"]
    assert (room["class"], room["pupils"]) == (True, 3)


def test_the_owner_finds_renames_and_removes_a_pupil_and_the_log_has_no_name(school, owner):
    hanako = school.seat("はなこ")
    (link,) = owner.page("/admin/players?q=ハナコ").select("a.player")
    assert "(はなこ) pupil" in " ".join(link.get_text().split())
    owner.follow(f"{link['href']}/rename", name="花子")
    assert playing(hanako) == "花子"
    assert "花子" not in hanako.get("/my-data.json").json["name"]
    owner.follow(f"{link['href']}/remove")
    assert list(school.cards()) == ["たろう", "ゆい"]
    log = owner.get("/admin/log").text
    assert "はなこ" not in log
    assert "花子" not in log


def test_the_owner_who_removes_a_class_is_told_of_its_pupils(school, owner):
    hanako = school.seat("はなこ")
    assert "3 pupils who have no account" in text_of(owner.get("/admin/rooms"), ".question")
    owner.follow(f"/admin/rooms/{school.url[3:]}/remove")
    assert playing(hanako) == "Guest"


def test_the_last_owner_is_warned_before_deleting_their_account(owner, me):
    assert "last owner" in text_of(owner.get("/profile"), "#erase-cost")
    assert "last owner" not in text_of(me.sign_up("Ann").get("/profile"), "#erase-cost")


def test_pruning_guests_games_leaves_a_pupils(school, site, clock):
    school.seat("はなこ").start("gozigen")
    clock.now += 500 * DAY
    assert content.abandoned_games(site, days=400) == []
