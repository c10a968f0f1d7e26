import pytest

from tests.visitor import soup, text_of
from webapp.games.gozigen.game import Setup
from webapp.games.gozigen.lessons import LESSONS
from webapp.games.gozigen.rules import legal_moves
from webapp.games.parts import Grade
from webapp.games.records import play_through
from webapp.games.registry import GAMES


def finish(visitor, id):
    return visitor.start("gozigen", *LESSONS[id].script[::2], lesson=id)


def done(visitor):
    return [field["value"] for field in visitor.page("/gozigen/lessons").select(".done [name=lesson]")]


def offered_at_home(visitor):
    return [field["value"] for field in visitor.page("/").select(".tile.gozigen :is([name=lesson], [name=puzzle])")]


@pytest.mark.parametrize("id", LESSONS)
def test_a_lesson_is_passed_and_ticked_off_even_if_its_game_is_deleted(me, id):
    url = finish(me, id)
    assert text_of(me.get(url), "#verdict") == "Well done!"
    assert me.get(f"{url}/review").status_code == 200
    assert text_of(me.get(me.follow("/import", record=me.get(f"{url}/record.json").text)), "#verdict") == "Well done!"
    me.follow(f"{url}/delete")
    assert done(me) == [id]


@pytest.mark.parametrize(
    ("id", "move", "why"),
    [
        ("lesson-1", "S4", "It misses three in a row on C1."),
        ("lesson-4", "7-1", "Lifting the piece on B3 uncovers Player 2's line."),
        ("lesson-6", "S2", "It lets Player 2 cover the piece on C1, which wins the game."),
        ("lesson-6", "S5", "It does not stop Player 2, who wins with"),
    ],
)
def test_a_wrong_move_is_explained_and_earns_no_tick(me, id, move, why):
    assert why in text_of(me.get(me.start("gozigen", move, lesson=id)), "#explanation")
    assert done(me) == []


def test_any_block_that_holds_passes(me):
    me.start("gozigen", "M2", lesson="lesson-6")
    assert done(me) == ["lesson-6"]


@pytest.mark.parametrize("id", LESSONS)
def test_following_the_hints_passes_a_lesson_and_its_review_marks_nothing(me, id):
    url = me.start("gozigen", lesson=id)
    for _move in LESSONS[id].script[::2]:
        me.play(url, soup(me.act(url, "hint")).select_one("[data-hint]")["data-hint"])
    assert text_of(me.get(url), "#verdict") == "Well done!"
    assert all(row.get_text().strip().endswith("best") for row in me.page(f"{url}/review").select(".remarks a"))


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_a_review_marks_just_those_last_moves_that_fail_the_lesson(lesson):
    game, setup = GAMES["gozigen"], Setup(lesson.opening, lesson=lesson.id)
    before = play_through(game, setup, lesson.script[:-1])
    for move in legal_moves(before[-1].state):
        last = game.play(setup, before[-1].state, str(move), lambda _: 0)
        grades = {remark.grade for remark in game.solver.review(setup, [*before, last]).remarks}
        assert (grades == {Grade.BEST}) == (not last.state.missed), move


def test_a_block_that_gives_the_win_away_passes_but_is_not_called_best(me):
    url = me.start("gozigen", "4-2", lesson="lesson-6")
    assert text_of(me.get(f"{url}/review"), ".remarks a").endswith("passes the lesson")
    assert "It stops Player 2" in text_of(me.get(f"/gozigen/why/{url.removeprefix('/g/')}/0"), "#board")


def test_the_memory_lesson_shows_covered_pieces_and_then_hides_them(me):
    url = me.start("gozigen", lesson="lesson-5")
    assert len(me.board(url).select(".covered")) == 2
    assert me.board(me.play(url, "M2")).select(".covered") == []


def test_a_guests_lessons_come_along_to_an_account(me, other):
    other.sign_up("Ann")
    finish(me, "lesson-1")
    me.sign_in("Ann", merge="on")
    assert done(other) == ["lesson-1"]


def test_lessons_puzzles_and_their_copies_leave_the_start_pages_choices(me):
    me.start("gozigen", opponent="advanced", first="random", show_covered="on")
    me.act(finish(me, "lesson-1"), "undo")
    me.start("gozigen", puzzle="puzzle-001")
    me.start("gozigen", opponent="anyone", clock="3+2")
    chosen = [field.get("value", "on") for field in me.page("/gozigen").select("[checked]")]
    assert chosen == ["advanced", "random", "none", "on"]


def test_an_unknown_lesson_is_refused(me):
    assert "There is no lesson called “9”" in text_of(me.post("/gozigen/new", lesson="9"))


def test_a_record_cannot_put_a_lesson_in_another_position(me):
    record = '{"format": 1, "game": "gozigen", "setup": {"lesson": "lesson-1"}, "moves": []}'
    assert me.post("/import", record=record).status_code == 422


def test_home_offers_the_next_lesson_then_a_puzzle_and_first_a_missed_one(me):
    assert offered_at_home(me) == ["lesson-1"]
    finish(me, "lesson-1")
    assert offered_at_home(me) == ["lesson-2"]
    for id in LESSONS:
        finish(me, id)
    assert offered_at_home(me) == ["puzzle-001"]
    me.start("gozigen", "S0", puzzle="puzzle-004")
    assert offered_at_home(me) == ["puzzle-004"]


def test_home_offers_a_missed_puzzle_to_whoever_skipped_the_lessons(me):
    me.start("gozigen", "S0", puzzle="puzzle-004")
    assert offered_at_home(me) == ["puzzle-004"]


def test_an_imported_lesson_goes_on_with_its_replies(me):
    url = me.load("gozigen", me.record(me.start("gozigen", lesson="lesson-5"))["setup"])
    assert text_of(me.get(me.play(url, "M2", "8-5")), "#verdict") == "Well done!"


def test_an_imported_puzzle_is_tried_again_as_that_puzzle(me):
    failed = me.record(me.start("gozigen", "S0", puzzle="puzzle-004"))
    again = me.follow(me.load("gozigen", failed["setup"], "S0") + "/restart")
    assert me.record(again)["setup"] == failed["setup"]
