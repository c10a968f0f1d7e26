from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.samples import COVERED, P1_WINS
from tests.visitor import DAY, HTMX, MINUTE, Visitor, soup, text_of
from webapp.matches.site_time import GRACE
from webapp.matches.sweep import sweep
from webapp.rankings.glicko import Glicko, idle, rated


def status(visitor, url):
    return visitor.board(url)["data-status"]


def clocks(visitor, url):
    return [int(clock["data-left"]) for clock in visitor.board(url).select(".players .clock")]


def offer_id(visitor, url, kind):
    return visitor.board(url).select_one(f"[data-offer={kind}] [name=offer]")["value"]


def agree(asker, other, url, kind, accept="yes"):
    assert asker.act(url, "offer", kind=kind).status_code == 200
    assert other.act(url, "answer", offer=offer_id(other, url, kind), accept=accept).status_code == 200


def test_an_invitation_has_a_link_and_a_code_and_a_preview_leaves_the_seat_free(me, other):
    url = me.start("gozigen", opponent="friend")
    assert me.board(url).select_one(".copyable input")["value"] == f"http://localhost{url}"
    assert me.board(url).select(".qr svg path")
    assert other.page(url).select_one("meta[property='og:title']")["content"].startswith("You are invited")
    assert other.get(f"{url}/join").status_code == 405
    assert status(other, url) == "waiting"
    assert me.act(url, "moves", move="L4").status_code == 403
    assert me.act(url, "join").status_code == 403
    assert me.page("/").select(f".card a[href='{url}']")


def test_the_seat_is_taken_once_however_many_try(app, me):
    url = me.start("gozigen", opponent="friend", first="opponent")
    crowd = [visitor for _ in range(8) if (visitor := Visitor(app.test_client())).token]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda visitor: visitor.post(f"{url}/join", HTMX, revision=0), crowd))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert [visitor.board(url).has_attr("data-playing") for visitor in crowd] == [r.status_code == 200 for r in replies]


def test_only_the_mover_moves_and_the_title_says_who(me, other, third):
    url = me.invite(other)
    assert [visitor.page(url).title.string.split(" · ")[0] for visitor in (me, other, third)] == [
        "● Your move",
        "Your opponent's move",
        "You are watching.",
    ]
    assert [visitor.act(url, "moves", move="L4").status_code for visitor in (other, third, me)] == [403, 403, 200]
    assert {third.act(url, action, kind="draw").status_code for action in ("resign", "offer", "answer")} == {403}


def test_nobody_gets_help_or_covered_pieces_before_the_end(me, other, third):
    url = me.invite(other, *COVERED, show_covered="on")
    for visitor in (me, other, third):
        assert {visitor.get(url + path).status_code for path in ("/record.json", "/replay", "/review")} == {403}
        assert {visitor.act(url, action).status_code for action in ("hint", "undo", "redo", "reveal", "delete")} == {
            403
        }
        assert len(visitor.board(url).select(".cell .piece")) == 1
    assert me.get("/my-data.json").json["games"][0]["record"]["moves"] == []
    assert not me.page("/gozigen/analysis?line=S4+L4").select("[data-move]")
    me.act(url, "resign")
    assert third.get(f"{url}/record.json").json["ending"] == {"reason": "resignation", "winner": "P2"}


def test_a_takeback_goes_back_to_the_askers_turn(me, other):
    url = me.invite(other, "L4", "S0", "M8", "S1")
    agree(me, other, url, "takeback")
    assert me.board(url)["data-ply"] == "2"
    assert me.board(url).has_attr("data-playing") is True


def test_an_answer_names_its_offer_and_offers_leave_the_revision_alone(me, other):
    url = me.invite(other, "L4")
    me.act(url, "offer", kind="takeback")
    takeback = offer_id(other, url, "takeback")
    me.act(url, "offer", kind="draw")
    draw = offer_id(other, url, "draw")
    assert me.board(url)["data-revision"] == "1"
    assert me.act(url, "answer", offer=draw, accept="yes").status_code == 409
    other.act(url, "answer", offer=takeback, accept="yes")
    assert status(me, url) == "playing"
    assert me.board(url)["data-ply"] == "0"
    assert other.act(url, "answer", offer=draw, accept="yes").status_code == 409


def test_a_move_declines_an_offer_and_a_declined_one_cannot_be_pressed(me, other):
    url = me.invite(other)
    agree(me, other, url, "draw", accept="no")
    assert me.act(url, "offer", kind="draw").status_code == 422
    me.act(me.play(url, "L4"), "offer", kind="draw")
    draw = offer_id(other, url, "draw")
    other.play(url, "S0")
    assert other.act(url, "answer", offer=draw, accept="yes").status_code == 409
    agree(other, me, url, "draw")
    assert me.get(f"{url}/record.json").json["ending"] == {"reason": "agreement", "winner": "draw"}


def test_a_rematch_swaps_sides_and_happens_once(me, other):
    url = me.invite(other, *P1_WINS, clock="10+0")
    assert [visitor.act(url, "offer", kind="rematch").status_code for visitor in (me, me, other, me)] == [200] * 3 + [
        422
    ]
    again = me.board(url).select_one("#rematch-link")["href"]
    assert other.board(again).has_attr("data-playing") is True
    assert clocks(me, again) == [10 * MINUTE] * 2


def ratings(visitor):
    rows = visitor.page("/gozigen/leaderboard?board=rating").select("[data-rank]")
    return [(row.select_one(".name").string, row.select_one(".score").string) for row in rows]


def test_a_game_between_accounts_is_rated_exactly_once(me, other, site, clock, wait):
    url = me.sign_up("Ann").invite(other.sign_up("Ben"), "L4", "S0", clock="1+1")
    wait(MINUTE)
    clock.now += GRACE
    jobs = [lambda: sweep(site), lambda: me.get(url), lambda: me.post(f"{url}/resign")] * 2
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda job: job(), jobs))
    assert ratings(me) == [("Ben", "1742?"), ("Ann", "1258?")]
    assert "1258 (-242)" in text_of(me.get(url), ".players")
    assert len(me.get("/my-data.json").json["ratings"]) == 1
    assert me.page("/profile").select(".chart .curve")
    assert me.post(f"{url}/delete").status_code == 403


@pytest.mark.parametrize("why", ["guest", "takeback", "short"])
def test_what_is_not_rated(me, other, why):
    url = me.sign_up("Ann").invite(
        other if why == "guest" else other.sign_up("Ben"), *P1_WINS[: 1 if why == "short" else 4]
    )
    if why == "takeback":
        agree(other, me, url, "takeback")
    assert "Not rated" in text_of(me.act(url, "resign"), ".board-head")
    assert ratings(me) == []


@pytest.mark.parametrize(("away", "periods"), [(5 * DAY - 1, 0), (5 * DAY, 1), (104 * DAY, 20)])
def test_each_five_days_away_is_an_idle_rating_period(me, other, clock, away, periods):
    me.sign_up("Ann").invite(other.sign_up("Ben"), *P1_WINS)
    clock.now += away
    me.invite(other, *P1_WINS)
    winner, loser = (idle(rated(Glicko(), [(Glicko(), points)]), periods) for points in (1, 0))
    latest = me.get("/my-data.json").json["ratings"][0]
    assert latest["deviation"] == pytest.approx(rated(winner, [(loser, 1)]).deviation)


def test_deleting_an_online_game_leaves_it_to_the_opponent(me, other):
    url = me.invite(other, *P1_WINS)
    me.follow(f"{url}/delete")
    assert len(me.page("/games").select(".card")) == 0
    assert len(other.page("/games").select(".card")) == 1
    assert other.board(other.act(url, "undo").headers["HX-Redirect"]).select_one("h1").string == "Two players"


def test_joining_shows_the_new_player_in_the_masthead(me, other):
    url = me.start("gozigen", opponent="friend")
    who = soup(other.act(url, "join")).select_one("#who[hx-swap-oob]")
    assert who.bdi.string == other.page(url).select_one("#who bdi").string != "Guest"
