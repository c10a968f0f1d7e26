"""No page that a pupil sees has kanji, in its text, its spoken labels or what it hands to its scripts."""

import re
from functools import partial

import pytest
from flask import request, request_finished

from tests.kana import kanji_in
from tests.making.levels import UNSOLVABLE, publish
from tests.samples import P1_WINS, solution
from tests.visitor import DAY, HTMX, crawl
from webapp.games.registry import GAMES


@pytest.fixture(autouse=True)
def no_reply_has_kanji(app, school):
    """Reads every reply to everyone but the teacher, so a test has only to bring the pupils to each state."""
    school.order("settings", kana="on")
    found, languages = {}, set()

    def read_reply(_app, response):
        if request.headers["User-Agent"] == "pupil" and response.mimetype == "text/html":
            html = response.get_data(as_text=True)
            found.update(dict.fromkeys(kanji_in(html), request.full_path))
            languages.update(re.findall('<html lang="([^"]*)"', html))

    with request_finished.connected_to(read_reply, app):
        yield
    assert found == {}
    assert languages == {"ja-Hira"}


def watched(visitor):
    visitor.client.environ_base.update(HTTP_USER_AGENT="pupil", HTTP_ACCEPT_LANGUAGE="ja")
    return visitor


def seated(school, name):
    pupil = watched(school.seat(name))
    pupil.page(school.url)
    return pupil


@pytest.fixture
def hanako(school):
    return seated(school, "はなこ")


@pytest.fixture
def taro(school):
    return seated(school, "たろう")


def test_the_ways_into_a_class(school):
    card, tablet = school.cards()["はなこ"], school.stranger()
    tablet.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "ja"
    token = tablet.token
    post = partial(watched(tablet).client.post, follow_redirects=True)

    def join(path="/join", **fields):
        return post(path, data={"csrf_token": token, "code": school.code, "pupil": card.id, **fields}).status_code

    tablet.page(f"/join?code={school.code}")
    tablet.page(f"/join?code={school.code}&pupil={card.id}")
    assert join(first="1") == 200
    assert join(pictures=card.wrong_pictures()[0]) == 403
    assert join(code="000000") == 404
    assert join("/join/ask") == 200
    assert tablet.get("/card/lost").status_code == 404
    watched(school.stranger()).page(card.path)
    assert join(pictures=card.pictures) == 200
    school.order("close")
    assert tablet.page("/who").select(".flash")


def test_every_page_that_links_lead_to(hanako, taro, clock):
    for game in GAMES:
        hanako.follow(f"/{game}/daily")
    clock.now += DAY
    taro.clear()
    publish(taro, title="あさの みち")
    cleared, won = hanako.clear(), hanako.start("gozigen", *P1_WINS)
    hanako.follow(f"{cleared}/reveal")
    hanako.drop_until_over(hanako.start("thud-and-tile"))
    pages = crawl(hanako)
    assert {"/privacy", "/gozigen/puzzles", "/rush-hour/editor", "/rush-hour/daily", f"{won}/review"} < set(pages)
    manifest = hanako.get("/manifest.webmanifest").json
    assert (manifest["lang"], kanji_in(manifest["description"])) == ("ja-Hira", [])


@pytest.mark.parametrize(
    ("game", "options", "move"),
    [
        ("rush-hour", {"level": "gate-001"}, solution("gate-001")[0]),
        ("thud-and-tile", {"mode": "step"}, "H"),
        ("thud-and-tile", {"lesson": "1"}, "H"),
        ("gozigen", {"opponent": "beginner"}, "L4"),
        ("gozigen", {"lesson": "lesson-7"}, "S0"),
    ],
)
def test_moves_hints_and_refusals(hanako, game, options, move):
    url = hanako.start(game, **options)
    assert hanako.act(url, "moves", move="?").status_code == 422
    assert hanako.act(url, "hint").status_code == 200
    hanako.act(url, "moves", move=move)
    hanako.act(url, "undo")
    hanako.get(f"{url}/replay")


def test_what_a_pupil_may_not_do(hanako, taro, school):
    assert hanako.get("/nowhere").status_code == 404
    assert hanako.get(f"{school.url}/controls").status_code == 403
    assert hanako.get(f"{taro.clear()}/replay").status_code == 403
    assert hanako.post("/name", name="はな").status_code == 403
    assert hanako.post("/import", record="{").status_code == 422
    assert hanako.post("/rush-hour/new", text=UNSOLVABLE).status_code == 422
    assert hanako.client.post("/gozigen/new").status_code in (400, 403)


def test_an_assignment(hanako, school):
    tasks = "rush-hour:gate-001 gozigen:lesson-1 thud-and-tile:lesson-2"
    assignment = school.order("assignments", tasks=tasks, due="2027-03-05")
    hanako.page(hanako.play(hanako.follow(f"{assignment}/play"), *solution("gate-001")))
    hanako.page(hanako.follow(f"{assignment}/play"))
    hanako.page(assignment)
    crawl(hanako, within=(school.url, "/assignments"))


def test_a_worksheet(hanako):
    hanako.page("/rush-hour/worksheet?levels=gate-001")
    assert hanako.get("/rush-hour/worksheet?levels=gate-001&answers=on").status_code == 403


def test_a_game_with_a_friend(hanako, taro):
    url = hanako.invite(taro, "L4", "S0", clock="3+2")
    hanako.act(url, "offer", kind="draw")
    taro.page("/")
    taro.act(url, "resign")
    hanako.page(url)


def test_rounds_and_their_results(hanako, taro, school):
    def look():
        for pupil in (hanako, taro):
            pupil.page(school.url)
            pupil.get(f"{school.url}/bar", headers=HTMX)
            pupil.get(f"{school.url}/play", follow_redirects=True)

    look()
    school.order("teams", count=8)
    school.start_race()
    school.play(hanako, *solution("gate-001"))
    look()
    school.order("pause")
    look()
    school.order("resume")
    school.order("end")
    look()
    school.start_race(goal=12)
    look()
    school.order("end")
    school.start("thud-and-tile")
    look()
    school.play(taro, "H")
    school.order("end")
    school.start("gozigen")
    school.wait(2_000, present=(hanako, taro))
    school.table_of(hanako, taro).let_first_win()
    look()
    school.order("end")
    assert f"{school.url}/rounds/3" in crawl(hanako, within=(school.url, "/g/"))
    school.start_race(goal=3)
    school.play(hanako, *solution("gate-001"))
    look()
    school.order("end")
    look()
    taro.page(f"{school.url}/rounds/4")
