import pytest

from tests.samples import row_clear
from tests.thud_games import bots_moves, good_then_careless
from tests.visitor import soup, text_of
from webapp.coaching import studies
from webapp.errors import Busy

GOOD = 12


@pytest.fixture
def finished(me):
    setup, moves = good_then_careless(GOOD)
    return me.load("thud-and-tile", setup, *moves)


@pytest.fixture
def searched(searches, monkeypatch):
    """The names of the searches that have been run."""
    names, run = [], searches.run

    def noting(asker, search, *arguments, **options):
        names.append(search.__name__)
        return run(asker, search, *arguments, **options)

    monkeypatch.setattr(searches, "run", noting)
    return names


def test_a_hint_asks_first_shows_a_placement_and_costs_the_ranking(me):
    url = me.start("thud-and-tile", "H", mode="step")
    assert "not ranked" in text_of(me.get(url), "#hint-cost")

    board = soup(me.act(url, "hint"))
    assert len(board.select(".target i")) == 4
    me.play(url, board.select_one("[data-hint]")["data-hint"])
    me.drop_until_over(url)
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


def test_a_long_review_shows_its_progress_and_is_worked_out_once(me, other, finished, searched, monkeypatch):
    monkeypatch.setattr(studies, "MOVES_AT_A_TIME", 6)
    progress = []
    while bar := me.page(f"{finished}/review").select_one("progress"):
        progress.append(bar["value"])
    assert progress == [str(done) for done in range(6, len(me.moves(finished)), 6)]
    assert len(progress) > 1

    searched.clear()
    assert other.page(f"{finished}/review?ply=3").select_one("#board")["data-ply"] == "3"
    assert searched == []


def test_a_review_waits_while_the_searches_are_busy(me, finished, searches, monkeypatch):
    def refuse(*_):
        raise Busy("The solver is busy. Try again in a moment.")

    monkeypatch.setattr(searches, "run", refuse)

    assert me.page(f"{finished}/review").select_one("[http-equiv=refresh]")["content"] == "2"


@pytest.mark.parametrize("page", ["review", "bot", "bot/score"])
def test_the_bot_says_nothing_of_a_game_under_way(me, page):
    assert me.get(f"{me.load('thud-and-tile', row_clear())}/{page}").status_code == 403


def test_the_bot_plays_the_same_pieces_and_goes_on_after_a_short_game(me, finished):
    dealt = good_then_careless(GOOD)[0]["pieces"]
    moves = bots_moves(dealt, len(dealt))

    def board_after(count):
        return me.board(me.load("thud-and-tile", {"pieces": dealt}, *moves[:count]))

    while me.page(f"{finished}/bot").select_one("progress"):
        pass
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
