import pytest
from msgspec.structs import replace
from sqlalchemy import update

from tests.samples import row_clear
from tests.thud_games import bots_moves, good_then_careless, score_once
from tests.visitor import soup, text_of
from webapp.coaching import studies
from webapp.games.thud_and_tile import notation, rules
from webapp.games.thud_and_tile.lessons import LESSONS
from webapp.games.thud_and_tile.steering import steer
from webapp.matches.history import encode
from webapp.matches.transactions import reading
from webapp.players.visitor import NOBODY
from webapp.store.models import Study

GOOD = 12


@pytest.fixture
def finished(me):
    setup, moves = good_then_careless(GOOD)
    return me.load("thud-and-tile", setup, *moves)


def test_a_hint_asks_first_shows_a_placement_and_costs_the_ranking(me):
    url = me.start("thud-and-tile", "H", mode="step")
    assert "not ranked" in text_of(me.get(url), "#hint-cost")

    board = soup(me.act(url, "hint"))
    assert len(board.select(".target i")) == 4
    me.play(url, board.select_one("[data-hint]")["data-hint"])
    me.drop_until_over(score_once(me, url))
    assert me.ranking("thud-and-tile", mode="step") == []


def test_a_hint_says_why(me):
    url = me.load("thud-and-tile", {"pieces": ["Tmcyc", "Ocmyc"], "field": ["mmmm.mmmm."], "maxChain": {"magenta": 4}})

    assert "Grows the magenta chain to 9, a new MAX-CHAIN. Leaves no hole." in text_of(me.act(url, "hint"), "#say")


def test_no_hint_is_given_for_a_copy_of_where_a_ranked_game_stands(me):
    ranked = me.start("thud-and-tile", "LLH", mode="step")
    deal = me.board(ranked).select_one("#deal")
    copy = me.load("thud-and-tile", {"pieces": deal["data-hand"].split()[:2], "field": deal["data-field"].split()})

    assert me.act(copy, "hint").status_code == 403


def test_the_review_marks_a_few_careless_pieces_and_no_good_one(me, finished):
    page = me.page(f"{finished}/review")
    marked = [int(link.span.string) for link in page.select(".remarks a")]

    assert len(marked) == studies.MOST_MARKED
    assert min(marked) > GOOD
    assert page.select_one("#board")["data-ply"] == str(marked[0] - 1)
    assert "opinion, and it can be wrong" in page.select_one(".board-head").get_text()
    played, better = page.select(".side-by-side .target")
    assert played != better


def test_one_can_play_on_from_a_marked_piece(me, other, finished):
    copy = other.follow(f"{finished}/retry", ply=GOOD)

    assert other.board(copy)["data-ply"] == str(GOOD)
    assert other.board(copy)["data-status"] == "playing"


def test_a_review_in_pieces_is_the_tutors_own_and_is_stored(me, other, site):
    setup, moves = good_then_careless(studies.MOVES_AT_A_TIME + 5)
    slug = me.load("thud-and-tile", setup, *moves).rpartition("/")[2]
    with reading(site, NOBODY, slug) as match:
        expected = match.game.tutor.remarks_on(match.setup, match.history.between(0, len(moves)))

    assert studies.remarks(site, NOBODY, slug) == expected

    site.searches = None
    assert other.page(f"/g/{slug}/review?ply=3").select_one("#board")["data-ply"] == "3"


def test_a_review_that_an_earlier_version_left_half_done_is_finished(me, finished, site):
    slug = finished.rpartition("/")[2]
    whole = studies.remarks(site, NOBODY, slug)
    with site.database.write() as session:
        session.execute(update(Study).values(findings=encode(whole[:5])))

    assert studies.remarks(site, NOBODY, slug) == whole


@pytest.mark.parametrize("page", ["review", "bot", "bot/score"])
def test_the_bot_says_nothing_of_a_game_under_way(me, page):
    assert me.get(f"{me.load('thud-and-tile', row_clear())}/{page}").status_code == 403


def test_the_bot_plays_the_same_pieces_and_goes_on_after_a_short_game(me, finished):
    dealt = good_then_careless(GOOD)[0]["pieces"]
    moves = bots_moves(dealt, len(dealt))

    def board_after(count):
        return me.board(me.load("thud-and-tile", {"pieces": dealt}, *moves[:count]))

    assert me.page(f"{finished}/bot?ply=30").select_one(".field") == board_after(30).select_one(".field")
    level = int(board_after(len(me.moves(finished))).select_one(".total b").string)
    said = text_of(me.get(f"{finished}/bot/score"), "p")
    assert said.startswith(f"The bot scores {level:,} with the same pieces. Playing on, the bot reaches ")


def test_a_game_that_has_been_reviewed_can_be_deleted(me, finished):
    me.page(f"{finished}/review")
    me.follow(f"{finished}/delete")

    assert me.get(f"{finished}/review").status_code == 404


def test_the_result_has_the_best_row_the_chains_and_a_chart(me):
    url = me.drop_until_over(me.load("thud-and-tile", row_clear(), "RRRH"))
    result = me.page(url).select_one("#figures")

    assert result.select_one(".best-row h2").string == "Best row: +480"
    assert result.select_one(".chart")
    assert result.get_text().count("MAX-CHAIN") >= 3


def hinted(response):
    return soup(response).select_one("[data-hint]")["data-hint"]


def review_of(visitor, url):
    return visitor.page(f"{url}/review").select_one("#board")


@pytest.mark.parametrize("number", LESSONS)
def test_a_lessons_hints_follow_its_outline_and_pass_it_and_its_review_agrees(me, number):
    url = me.start("thud-and-tile", lesson=number)
    for _move in LESSONS[number].moves:
        outline = me.board(url).select_one(".target")
        reply = me.act(url, "hint")
        assert soup(reply).select_one(".target") == outline
        me.play(url, hinted(reply))

    assert text_of(me.get(url), "#verdict") == "Well done!"
    assert review_of(me, url).select(".remarks a") == []
    assert "It agrees." in review_of(me, url).get_text()
    bots_end = me.page(f"{url}/bot?ply={len(LESSONS[number].moves)}")
    assert bots_end.select_one(".field") == me.board(url).select_one(".field")


def test_a_lesson_that_is_passed_off_its_outline_has_a_hint_and_no_marked_move(me):
    url = me.start("thud-and-tile", "CLLLLH", lesson=8)
    me.play(url, hinted(me.act(url, "hint")))

    assert text_of(me.get(url), "#verdict") == "Well done!"
    assert review_of(me, url).select(".remarks a") == []


def test_a_failed_lessons_review_points_to_its_outline(me):
    outline = me.board(me.start("thud-and-tile", lesson=6)).select_one(".target")
    url = me.start("thud-and-tile", "CRRRRH", lesson=6)
    assert "can no longer be passed" in text_of(me.act(url, "hint"), "#say")

    review = review_of(me, me.play(url, "H"))
    assert review["data-ply"] == "0"
    assert review.select(".side-by-side .target")[1] == outline


def test_a_hint_is_a_place_that_a_low_piece_can_still_reach(me):
    wall = ["....y.....", "....m....."] * 3
    url = me.load("thud-and-tile", {"pieces": ["Tmcyc", "Ocmyc"], "field": [*wall, "cc..y.mmmm"]})
    setup = notation.read_setup(me.record(url)["setup"])
    state = rules.start(setup)

    for draft, columns in (("LLL" + "D" * 15, range(4)), ("RRRR" + "D" * 15, range(5, 10))):
        move = hinted(me.act(url, "hint", draft=draft))
        assert move.startswith(draft)
        assert all(x in columns for x, _y in steer(state.field, state.falling, move).blocks)


def test_a_piece_with_one_place_left_gets_no_hint_and_the_game_stays_ranked(me, monkeypatch):
    shaft = ("y.y.......", "m.m.......") * 4
    monkeypatch.setattr(rules, "start", lambda setup, start=rules.start: start(replace(setup, field=shaft)))
    monkeypatch.setattr(rules, "bag", lambda *_: ("Icmyc",) * 7)
    url = me.start("thud-and-tile", mode="step")

    refused = me.act(url, "hint", draft="CLLLL" + "D" * 15)

    assert refused.status_code == 422
    assert "only one place left" in text_of(refused, "#say")
    assert "Not ranked" not in text_of(me.get(url), "#heading")
    assert me.board(url).select_one("#hint-cost")  # there is still a ranking to lose
