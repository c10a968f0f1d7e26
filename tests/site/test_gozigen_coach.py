import pytest

from tests.samples import COVERED, P1_WINS
from tests.visitor import soup, text_of
from webapp.games.gozigen import puzzles, table
from webapp.games.gozigen.lines import position_after


def moves_by_merit(visitor, url):
    record = visitor.get(f"{url}/record.json").json
    scores = table.scores(position_after(record["setup"].get("opening", []) + record["moves"]))
    return [(str(move), scores[move]) for move in sorted(scores, key=lambda move: -table.merit(scores[move]))]


def solve(visitor, url):
    """Always by the last of the equally quick moves."""
    while visitor.board(url)["data-status"] != "over":
        scored = moves_by_merit(visitor, url)
        visitor.play(url, [move for move, score in scored if score == scored[0][1]][-1])
    return url


def test_hints_beat_pro_and_cost_the_ranking(me):
    url = me.start("gozigen", opponent="pro")
    while me.board(url)["data-status"] != "over":
        me.play(url, soup(me.act(url, "hint")).select_one("[data-hint]")["data-hint"])
    assert me.board(url)["data-ply"] == "13"
    assert text_of(me.get(url), "#verdict") == "Player 1 Wins — 光が走る！"
    assert me.ranking("gozigen", opponent="pro") == []


def test_showing_covered_pieces_is_unranked(me):
    assert me.board(me.start("gozigen", *COVERED, show_covered="on")).select(".covered .P1.S")
    url = solve(me, me.start("gozigen", opponent="beginner", show_covered="on"))
    assert "Not ranked" in me.board(url).get_text()
    assert me.ranking("gozigen", opponent="beginner") == []


def test_a_review_grades_moves_and_shows_covered_pieces(me, other):
    url = me.start("gozigen", "M8", "L8", *P1_WINS)
    page = other.page(f"{url}/review?ply=2")
    assert [link["data-grade"] for link in page.select("[data-grade]")][::6] == ["blunder", "best"]
    assert page.select(".covered .P1.M") and page.select(".chart .blunder")
    whole_game = "/gozigen/analysis?line=M8+L8+" + "+".join(P1_WINS)
    assert other.get(f"/gozigen/analysis{url[2:]}?ply=2").location == whole_game + "&ply=2"
    assert "Not ranked" in other.board(other.follow(f"{url}/retry", ply=3)).get_text()


@pytest.mark.parametrize("path", ["{}/review", "{}/solution", "/gozigen/analysis/{}"])
def test_no_page_analyses_a_game_in_progress(me, path):
    url = me.start("gozigen", "L4", opponent="pro")
    assert me.get(path.format(url if path.startswith("{") else url[3:])).status_code in (403, 422)
    assert me.post(f"{url}/retry", ply=0).status_code == 403


def test_nor_does_typing_its_moves_into_the_analysis_board_or_importing_it(me, other):
    url = me.start("gozigen", "L4", opponent="pro")
    analysis = "/gozigen/analysis?line=" + "+".join(me.moves(url))
    assert other.page(analysis).select("[data-move]") and not me.page(analysis).select("[data-move]")
    assert me.act(me.load("gozigen", {}, *me.moves(url)), "hint").status_code == 403


def test_the_analysis_board_shows_each_legal_move_on_its_cell(me):
    page = me.page("/gozigen/analysis")
    assert [result.get_text() for result in page.select("#cell-4 [data-move]")] == ["L +7", "S +8", "M -6"]
    assert me.follow("/gozigen/analysis", line="L4", move="S0") == "/gozigen/analysis?line=L4+S0"
    assert me.get("/gozigen/analysis?line=L4+S4").status_code == 422


@pytest.mark.parametrize("id", ["puzzle-001", "puzzle-100", "puzzle-170", "puzzle-240"])
def test_a_puzzle_takes_any_quickest_win_and_is_remembered(me, id):
    url = solve(me, me.start("gozigen", puzzle=id))
    assert text_of(me.get(url), "#verdict") == "Solved!"
    assert len(me.moves(url)) == 2 * puzzles.puzzles()[id].moves - 1
    assert [button["value"] for button in me.page("/gozigen/puzzles").select(".solved")] == [id]
    assert me.board(me.follow("/import", record=me.get(f"{url}/record.json").text))["data-status"] == "over"


def test_any_other_move_ends_a_puzzle_unsolved(me):
    url = me.start("gozigen", puzzle="puzzle-100")
    assert text_of(me.act(url, "moves", move=moves_by_merit(me, url)[1][0]), "#verdict") == "Not the quickest win"
    assert not me.page("/gozigen/puzzles").select(".solved")


def test_a_puzzle_shows_every_piece(me):
    puzzle = next(p for p in puzzles.puzzles().values() if max(map(len, position_after(p.opening).stacks)) > 1)
    pieces = sum(map(len, position_after(puzzle.opening).stacks))
    assert len(me.board(me.start("gozigen", puzzle=puzzle.id)).select(".cell .piece")) == pieces


def test_the_daily_puzzle_is_ranked_by_time(me, clock):
    url = me.follow("/gozigen/daily")
    assert me.get(f"{url}/record.json").json["setup"]["puzzle"] in {each.id for each in puzzles.daily_puzzles()}
    clock.now += 95_000
    solve(me, url)
    assert "1:35.0" in text_of(me.get("/gozigen/daily"), "[data-rank]")


def test_a_hint_does_not_promise_a_win_by_a_move_that_repeats(me):
    line = "L0 M5 L7 S8 0-8 5-1 8-2 1-5 2-8 5-1 8-0 1-5"
    url = me.start("gozigen", *line.split(), opponent="local")
    hinted = soup(me.act(url, "hint")).select_one("[data-hint]")["data-hint"]
    assert me.board(me.play(url, hinted))["data-status"] == "playing"
