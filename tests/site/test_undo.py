from tests.samples import P1_WINS, solution
from tests.visitor import soup


def test_undo_and_redo_move_a_cursor_and_raise_the_revision(me):
    url = me.start("gozigen", "L0", "S1")
    boards = [soup(me.act(url, action)).find() for action in ("undo", "undo", "redo")]
    assert [(board["data-ply"], board["data-revision"]) for board in boards] == [("1", "3"), ("0", "4"), ("1", "5")]
    assert me.moves(url) == ["L0"]


def test_a_new_move_replaces_what_was_undone(me):
    url = me.start("gozigen", "L0", "S1", "S2")
    me.act(url, "undo")
    me.act(url, "undo")
    me.play(url, "M5")
    assert me.act(url, "redo").status_code == 422
    assert me.moves(url) == ["L0", "M5"]


def test_there_is_nothing_to_undo_at_the_start(me):
    assert me.act(me.start("rush-hour"), "undo").status_code == 422
    assert me.act(me.start("gozigen", opponent="beginner", first="opponent"), "undo").status_code == 422


def test_a_doubled_undo_is_stale(me):
    url = me.start("gozigen", "L0", "S1")
    assert [me.act(url, "undo", revision=2).status_code for _ in range(2)] == [200, 409]


def test_undo_against_the_cpu_takes_back_both_moves(me):
    url = me.start("gozigen", "L4", opponent="beginner")
    board = soup(me.act(url, "undo")).find()
    assert board["data-ply"] == "0"
    assert board.has_attr("data-playing") is True
    assert "a move was undone" in board.get_text()
    assert soup(me.act(url, "redo")).find()["data-ply"] == "2"


def test_undo_deals_the_same_pieces_again(me):
    url = me.start("thud-and-tile")
    hand = me.board(url).select_one("#deal")["data-hand"]
    me.act(me.play(url, "H"), "undo")
    assert me.board(url).select_one("#deal")["data-hand"] == hand


def test_undo_on_a_finished_game_starts_an_unranked_copy(me):
    moves = solution("gate-001")
    url = me.start("rush-hour", *moves, level="gate-001")
    copy = me.act(url, "undo").headers["HX-Redirect"]
    assert me.board(url)["data-status"] == "over"
    assert me.moves(copy) == moves[:-1]
    assert soup(me.act(copy, "redo")).find()["data-status"] == "over"
    me.follow(f"{url}/delete")
    assert me.ranking("rush-hour", level="gate-001") == []
    assert me.moves(copy) == moves


def test_restart_starts_a_new_game_with_the_same_options_and_a_new_seed(me):
    url = me.start("thud-and-tile", "H", mode="step", erase_line="on")
    again = me.follow(f"{url}/restart")
    old, new = (me.record(each) for each in (url, me.play(again, "H")))
    assert old["moves"] == ["H"]
    assert new["setup"]["eraseLine"] is True
    assert old["setup"]["pieces"] != new["setup"]["pieces"]
    assert me.board(again).select_one("#deal")["data-mode"] == "step"


def test_restart_puts_every_piece_back(me):
    board = me.board(me.follow(me.start("gozigen", *P1_WINS) + "/restart"))
    assert len(board.select(".reserve .piece:not(.spent)")) == 12
    assert board.select(".cell .piece, .winning-line") == []
