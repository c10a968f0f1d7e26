"""What a site on the open internet, or in a school, needs."""

import gzip
import re

import brotli
import pytest

from tests.samples import P1_WINS, solution
from tests.visitor import DAY, HTMX, crawl, soup, text_of
from webapp.admin import content, site_settings
from webapp.players.visitor import NOBODY
from webapp.web import assets

GZIP = {"Accept-Encoding": "gzip"}


def test_hiding_from_rankings_and_coming_back(me):
    url = me.clear()
    me.follow("/hide", hidden="on")
    me.clear()
    assert me.ranking("rush-hour") == []
    me.follow("/hide", hidden="off")
    assert me.ranking("rush-hour") == [url]


def test_a_new_player_on_this_device_starts_afresh(me):
    url = me.start("gozigen")
    me.follow("/who", player="new")
    assert me.page("/games").select(".card") == []
    assert me.act(url, "moves", move="L4").status_code == 403


def test_the_owner_can_allow_generated_names_only(site, me, other):
    me.follow("/name", name="rude")
    me.clear()
    site_settings.set_generated_names_only(site, NOBODY, True)
    url = other.sign_up("ruder").invite(me, *P1_WINS)
    assert me.post("/name", name="rudest").status_code == 403
    assert other.page(other.clear()).select(".rename") == []
    assert not any("rude" in me.get(path).text for path in ("/rush-hour/leaderboard", url, f"{url}/replay"))


@pytest.mark.parametrize("environ", [{"ASOBIBA_NAMES": "generated"}])
def test_that_is_a_setting(me):
    assert "a made-up name" in text_of(me.post("/name", name="x"))


def test_pruning_takes_only_the_unranked_games_of_guests_long_away(site, me, other, third, clock):
    gone = [me.start("gozigen", "L4"), me.start("gozigen", *P1_WINS), me.start("gozigen", opponent="friend")]
    kept = [me.clear(), other.sign_up("Ann").start("gozigen"), me.invite(other), third.start("gozigen")]
    clock.now += 100 * DAY
    third.start("gozigen")
    assert content.prune(site, NOBODY, 101) == 0
    assert len(content.abandoned_games(site, 99)) == 3
    assert me.get(gone[0]).status_code == 200
    content.prune(site, NOBODY, 99)
    assert [me.get(url).status_code for url in gone + kept] == [404] * 3 + [200] * 4


def test_static_files_are_compressed_and_kept_under_names_that_follow_their_content(me):
    address = me.page("/").select_one("[src*=htmx]")["src"]
    response = me.get(address, headers=GZIP)
    assert re.fullmatch("/static/[0-9a-f]{10}/vendor/htmx.min.js", address)
    assert response.content_encoding == "gzip"
    assert response.cache_control.immutable is True
    assert "Set-Cookie" not in response.headers
    assert me.get("/static/0000000000/vendor/htmx.min.js").cache_control.no_store


@pytest.mark.parametrize(
    ("accepted", "encoding", "decode"),
    [
        ("gzip, deflate, br, zstd", "br", brotli.decompress),
        ("gzip, deflate", "gzip", gzip.decompress),
        ("gzip, br;q=0", "gzip", gzip.decompress),
        ("identity", None, bytes),
        ("", None, bytes),
    ],
)
def test_a_static_file_comes_in_the_best_encoding_that_the_browser_takes(me, accepted, encoding, decode):
    response = me.get(me.page("/").select_one("[src*=htmx]")["src"], headers={"Accept-Encoding": accepted})
    assert response.content_encoding == encoding
    assert decode(response.data) == (assets.FOLDER / "vendor/htmx.min.js").read_bytes()


def test_a_reply_is_at_most_4_kb_even_for_four_rows_on_a_full_field(me):
    field = ["cmyycmmcy.", "ymccmyycm.", "mycmccymy.", "cyymcmcyc."] + ["ycmmy.ccym", "m.cyymmcyc", "cmy.cyymmc"] * 4
    setup = {"pieces": ["Icmyc"], "field": field, "eraseLine": True, "chainBonus": 9}
    for url, move in (
        (me.load("thud-and-tile", setup), "CRRRRH"),
        (me.start("rush-hour", level="classic-540"), solution("classic-540")[0]),
        (me.start("gozigen", opponent="pro"), "L4"),
    ):
        response = me.post(f"{url}/moves", HTMX | GZIP, move=move, revision=0)
        assert response.status_code == 200
        assert (len(response.data) <= 4000) is True


def test_there_is_a_manifest_with_icons_and_every_page_has_a_title_and_description(me):
    manifest = me.get(me.page("/").select_one("[rel=manifest]")["href"])
    assert [me.get(icon["src"]).mimetype for icon in manifest.json["icons"]] == ["image/png"] * 2
    for response in crawl(me).values():
        assert response.is_json or all(
            soup(response).select_one(f"[property='og:{p}']")["content"] for p in ("title", "description")
        )


def test_japanese_pages_have_no_english_but_the_games_own_words(me, other):
    quoted = """Rush Hour|Thud & Tile|Gozigen Gokigenz|TOTAL SCORE|NEW GAME|GAME OVER|Player . Wins|Solid|EraseLine
        |asobiba|ThinkFun|Player|SCORE|CHAIN|BONUS|MAX|NEXT|Enter|Space|Shift|Ctrl|Esc|Tab|Backspace|Cookie|JSON|CSV|CPU
        |OFF|UTC|CYAN|MAGENTA|YELLOW|--host|[A-Z][a-z]+-[0-9]{4}"""
    me.follow("/language", language="ja")
    me.clear(), me.start("gozigen", *P1_WINS), me.start("thud-and-tile", "H", lesson=1), me.invite(other, "L4")
    for url, response in crawl(me).items():
        page = soup(response)
        for exempt in page.select("[lang=en], pre, script, textarea"):
            exempt.extract()
        labels = [tag.get(name, "") for tag in page.find_all() for name in ("aria-label", "title", "alt")]
        text = re.sub("|".join(map(str.strip, quoted.split("|"))), "", " ".join([page.get_text(" "), *labels]))
        assert response.is_json or re.findall("[A-Za-z]{3,}", text) == [], url
