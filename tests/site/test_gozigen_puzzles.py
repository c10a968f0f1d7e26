import pytest

from tests.visitor import text_of
from webapp.games.gozigen import table
from webapp.games.gozigen.lines import position_after
from webapp.games.gozigen.puzzles import puzzles


def miss(visitor, id, wanted=lambda score: score < 0, **options):
    scores = table.scores(position_after(puzzles()[id].opening))
    move = next(move for move, score in scores.items() if wanted(score))
    return visitor.start("gozigen", str(move), puzzle=id, **options)


def listed(visitor, selector="button", among=""):
    return [
        button["value"] for button in visitor.page(f"/gozigen/puzzles?among={among}").select(f".puzzles {selector}")
    ]


@pytest.mark.parametrize(
    ("wanted", "verdict"),
    [(lambda score: score < 0, "That move loses"), (lambda score: score > 3, "Not the quickest win")],
)
def test_a_miss_is_called_what_it_is_and_is_not_in_a_winners_colour(me, wanted, verdict):
    url = miss(me, "puzzle-004", wanted)
    assert text_of(me.get(url), "#verdict .missed") == verdict
    assert text_of(me.get(url), ".banner.missed") == verdict


def test_a_miss_is_explained_and_played_out_to_the_loss(me):
    url = miss(me, "puzzle-004")
    why = me.board(url).select_one("#why")["href"]
    assert text_of(me.get(url), "#explanation").split(". ")[0] in text_of(me.get(why), "#say")
    assert me.page(f"{why}?ply=99").select(".winning-line.P2")


def test_a_tried_puzzle_is_marked_until_it_is_solved(me):
    me.follow(miss(me, "puzzle-004") + "/delete")
    assert listed(me, ".tried") == ["puzzle-004"]
    me.win(me.start("gozigen", puzzle="puzzle-004"))
    assert listed(me, ".tried") == []


def test_someone_elses_miss_marks_nothing_when_imported(me, other):
    me.follow("/import", record=other.get(miss(other, "puzzle-004") + "/record.json").text)
    assert listed(me, ".tried") == []


def test_a_guests_misses_come_along_to_an_account(me, other):
    other.sign_up("Ann")
    miss(me, "puzzle-004")
    me.sign_in("Ann", merge="on")
    assert listed(other, among="missed") == ["puzzle-004"]


def test_the_missed_ones_are_gone_through_in_turn(me):
    for id in ("puzzle-004", "puzzle-100"):
        miss(me, id)
    url = me.win(me.start("gozigen", puzzle="puzzle-100", among="missed"))
    fields = {field["name"]: field["value"] for field in me.board(url).select("[action$='/next'] input")}
    url = me.win(me.follow("/gozigen/puzzles/next", **fields))
    assert text_of(me.get(url), "h1").startswith("Puzzle 4 ")
    assert me.follow("/gozigen/puzzles/next", among="missed", after=4) == "/gozigen/puzzles"
    assert "No missed puzzles" in text_of(me.get("/gozigen/puzzles?among=missed"))


def test_a_theme_lists_its_puzzles(me):
    assert listed(me, among="pins") == [id for id, puzzle in puzzles().items() if "pins" in puzzle.themes]


def test_an_unknown_theme_is_refused(me):
    assert me.get("/gozigen/puzzles?among=other").status_code == 404
    assert me.post("/gozigen/puzzles/next", among="other").status_code == 422
    assert me.post("/gozigen/new", puzzle="puzzle-001", among="other").status_code == 422
