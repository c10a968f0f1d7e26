import re

import pytest
from sqlalchemy import func, select

from tests.samples import solution
from tests.visitor import DAY, HTMX, crawl, soup, text_of
from webapp.games.registry import GAMES
from webapp.matches import playing
from webapp.store.models import Base
from webapp.web.pages import home


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_link_works_and_stays_on_the_site(me, language):
    me.follow("/language", language=language)
    cleared = me.start("rush-hour", *solution("gate-001"))
    me.start("gozigen", "L4")
    me.drop_until_over(me.start("thud-and-tile"))
    pages = crawl(me)
    assert {f"/{game}/rules" for game in GAMES} < set(pages)
    assert {"/rush-hour/stars", "/thud-and-tile/leaderboard", "/gozigen/leaderboard"} < set(pages)
    for url, response in pages.items():
        assert response.status_code == (403 if url in (f"{cleared}/solution", f"{cleared}/review") else 200), url
        assert response.headers["Content-Security-Policy"].startswith("default-src 'self'")
        assert not re.search(r'(src|href|action)="(https?:)?//| style=', response.text), url


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_link_in_a_room_works_and_stays_on_the_site(room, language):
    host, pupil = room.host, room.join("Ann")
    host.follow("/language", language=language)
    room.start_race()
    game = room.play(pupil, *solution("gate-001"))
    room.order("end")
    host.follow(f"{game}/compare")
    pages = crawl(host, within=(room.url, game, "/join"))
    assert {room.url + path for path in ("", "/controls", f"/results.csv?language={language}", "/rounds/1")} < set(
        pages
    )
    for url, response in pages.items():
        assert response.status_code == 200, url
        assert not re.search(r'(src|href|action)="(https?:)?//| style=', response.text), url


def test_a_visitor_who_only_reads_creates_no_rows(me, database):
    def rows():
        with database.read() as session:
            return sum(session.scalar(select(func.count()).select_from(t)) for t in Base.metadata.tables.values())

    before = rows()
    crawl(me)
    assert rows() == before


def test_home_offers_a_guests_game_a_month_later(me, other, clock):
    url = me.start("gozigen", "L4")
    clock.now += 31 * DAY
    cookie = me.client.get_cookie(me.cookie_name)
    assert cookie.http_only is True
    assert cookie.same_site == "Lax"
    assert (cookie.expires - cookie.expires.now(cookie.expires.tzinfo)).days == 399
    assert me.page("/").select(f".card a[href='{url}']")
    assert not other.page("/").select(".card")


def test_the_list_of_games_has_pages(me, clock, monkeypatch):
    monkeypatch.setattr(home, "PER_PAGE", 2)
    urls = [me.start("gozigen") for _ in range(3)]
    listed = [link["href"] for page in (1, 2) for link in me.page(f"/games?page={page}").select(".card h3 a")]
    assert listed == urls[::-1]


@pytest.mark.parametrize(
    ("header", "language"), [("ja-JP,en;q=0.5", "ja"), ("fr,ja;q=0.8", "ja"), ("en-GB,ja;q=0.9", "en"), ("fr", "en")]
)
def test_the_language_follows_the_browser(me, header, language):
    assert soup(me.get("/", headers={"Accept-Language": header})).html["lang"] == language


def test_the_switch_overrides_the_browser_and_refusals_are_translated(me):
    assert me.follow("/language", language="ja", next="/gozigen") == "/gozigen"
    assert (
        text_of(me.act(me.start("gozigen", "L4"), "moves", move="S4"), "#say")
        == "かぶせられるのは、より小さい駒の上だけです。"
    )


@pytest.mark.parametrize("next", ["//example.org", "https://example.org", "/\\example.org", "/\t/example.org", "x"])
def test_no_redirect_leaves_the_site(me, next):
    assert me.follow("/language", language="en", next=next) == "/"


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", "やまだ", "👩‍👩‍👧 {{7*7}} %s"])
def test_a_name_shows_as_typed(me, name):
    me.start("rush-hour", *solution("gate-001"))
    me.follow("/name", name=name)
    assert me.page("/rush-hour/leaderboard").select_one("[data-rank] .name").string == name


@pytest.mark.parametrize("name", ["", " 　", "x" * 25, "a\nb", "a\x00", "\u202eabc", "\u200d"])
def test_a_bad_name_is_refused(me, name):
    response = me.post("/name", name=name)
    assert response.status_code == 422
    assert ("name" in text_of(response, ".problem")) is True


@pytest.mark.parametrize("url", ["/chess", "/g/nope", "/g/AAAAAAAAAAAA/replay", "/rush-hour/leaderboard?level=x"])
def test_a_missing_page_is_designed(me, url):
    response = me.get(url)
    assert response.status_code == 404
    assert text_of(response, "h1") == "A dead end"


def test_a_fault_gets_a_designed_page_and_never_replaces_the_board(app, me, monkeypatch):
    url = me.start("gozigen")
    app.testing = False
    monkeypatch.setattr(playing, "look", None)
    assert text_of(me.get(url), "h1") == "A breakdown"
    assert me.get(url, headers=HTMX).headers["HX-Retarget"] == "#notice"


def test_going_back_gets_a_whole_page(me):
    assert soup(me.get(me.start("gozigen"), headers=HTMX | {"HX-History-Restore-Request": "true"})).html


def test_an_unknown_option_says_what_there_is(me):
    assert "realtime, step" in text_of(me.post("/thud-and-tile/new", mode="fast"), ".problem")
