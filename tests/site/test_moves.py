import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select

from tests.samples import COVERED, P1_WINS, there_and_back
from tests.visitor import DAY, HTMX, soup, text_of
from webapp.games.gozigen import cpu
from webapp.store.models import SavedGame

FIRST_MOVES = [("rush-hour", there_and_back("gate-001")[0]), ("thud-and-tile", "CLH"), ("gozigen", "L4")]


@pytest.mark.parametrize(("game", "move"), FIRST_MOVES)
def test_a_move_answers_with_the_board_partial(me, game, move):
    response = me.act(me.start(game), "moves", move=move)
    root = soup(response).find()
    assert root["id"] == "board"
    assert root["data-ply"] == "1"
    assert root["data-revision"] == "1"
    assert root["data-status"] == "playing"
    assert text_of(response, "#say")
    assert "HX-Request" in response.vary


def lasting_html(element):
    """Leaves out what a script puts in each form as it sends it."""
    for field in element.select("[name=revision], [name=request_id]"):
        field.decompose()
    return str(element)


THERE, BACK = there_and_back("gate-001")


@pytest.mark.parametrize(
    ("start", "fields", "actions"),
    [
        ("/rush-hour/new", {"level": "gate-001"}, f"{THERE} undo {THERE} {BACK} undo {BACK} hint {THERE} {BACK}"),
        ("/thud-and-tile/new", {"mode": "step"}, "LLH RRH undo RRH hint H LLH"),
        ("/thud-and-tile/new", {"mode": "realtime"}, "LLH RRH H"),
        ("/thud-and-tile/daily", {}, "LLH RRH H"),
        ("/gozigen/new", {"opponent": "local"}, "L0 L8 undo undo L0 L8 hint M1 M7"),
    ],
)
def test_what_a_reply_leaves_out_is_still_true_on_the_page(me, start, fields, actions):
    url = me.follow(start, **fields)
    shown = me.board(url)
    for action in actions.split():
        response = me.act(url, action) if action in ("undo", "hint") else me.act(url, "moves", move=action)
        assert response.status_code == 200
        reply, whole = soup(response), me.board(url)
        left_out = [f"#{element['id']}" for element in reply.select("[data-unchanged]")]
        for selector in left_out:
            assert lasting_html(shown.select_one(selector)) == lasting_html(whole.select_one(selector)), action
            reply.select_one(selector).replace_with(shown.select_one(selector))
        shown = reply
    assert "#board-controls" in left_out


@pytest.mark.parametrize(("game", "move"), FIRST_MOVES)
def test_a_plain_form_leads_back_to_the_game(me, game, move):
    url = me.start(game)
    assert me.follow(f"{url}/moves", move=move, revision=0) == url
    assert me.moves(url) == [move]


def test_an_illegal_move_changes_nothing_and_says_why(me):
    url = me.start("gozigen", "L4")
    response = me.act(url, "moves", move="S4")
    assert response.status_code == 422
    assert text_of(response, "#say") == "A piece can only cover a smaller one."
    assert me.board(url)["data-revision"] == soup(response).find()["data-revision"] == "1"


@pytest.mark.parametrize("revision", ["0", "2", "", "x", "9" * 30])
def test_a_stale_move_gets_the_current_board(me, revision):
    url = me.start("gozigen", "L4")
    response = me.act(url, "moves", move="S0", revision=revision)
    assert response.status_code == 409
    assert soup(response).find()["data-ply"] == "1"
    assert "another tab" in text_of(response, "#say")


@pytest.mark.parametrize("opponent", ["local", "beginner"])
def test_a_doubled_move_is_played_once(me, opponent):
    url = me.start("gozigen", "L4", opponent=opponent)
    before = me.board(url)["data-ply"]
    response = me.act(url, "moves", move="L4", revision=0)
    assert response.status_code == 409
    assert me.board(url)["data-ply"] == before


def test_of_many_moves_at_once_one_wins(me):
    url = me.start("thud-and-tile")
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: me.post(f"{url}/moves", HTMX, move="H", revision=0), range(8)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * 7
    assert me.moves(url) == ["H"]


@pytest.mark.parametrize("action", ["moves", "undo", "redo", "restart", "delete", "reveal"])
def test_a_stranger_may_look_but_not_change(me, other, action):
    url = me.start("gozigen", *COVERED)
    assert other.act(url, action, move="L0").status_code == 403
    assert me.board(url)["data-revision"] == "2"


def test_a_finished_game_takes_no_move(me):
    assert me.act(me.start("gozigen", *P1_WINS), "moves", move="L8").status_code == 422


def test_a_form_needs_its_token(me):
    url = me.start("gozigen")
    assert me.client.post(f"{url}/moves", data={"move": "L4", "revision": 0}).status_code == 400


def test_a_token_from_a_month_ago_still_works(me, monkeypatch):
    url = me.start("gozigen")
    token, later = me.token, time.time() + 30 * DAY / 1000
    monkeypatch.setattr(time, "time", lambda: later)  # the clock that tokens are stamped by
    assert me.post(f"{url}/moves", HTMX, move="L4", revision=0, csrf_token=token).status_code == 200


def test_an_overlong_move_is_refused(me):
    url = me.start("thud-and-tile")
    assert "2,000 characters" in text_of(me.act(url, "moves", move="L" * 2000 + "H"), "#say")
    assert me.act(url, "moves", move="L" * 1999 + "H").status_code == 200


def test_a_draw_by_repetition_counts_only_the_moves_that_stand(me):
    url = me.start("gozigen", "L0", "L8", "0-1", "8-7", "1-0", "7-8")
    me.act(url, "undo")
    me.play(url, "7-8", "0-1", "8-7", "1-0")
    assert me.board(url)["data-status"] == "playing"
    assert text_of(me.act(url, "moves", move="7-8"), "#verdict") == "Draw"


def test_the_cpu_replies_with_the_move_and_a_reload_changes_nothing(me, clock):
    url = me.start("gozigen", "L4", opponent="intermediate")
    assert me.board(url).select(".before-reply")
    clock.now += 2000
    board = me.board(url)
    assert board["data-ply"] == "2"
    assert board.select(".before-reply") == []


def test_the_cpu_can_start(me):
    board = me.board(me.start("gozigen", opponent="beginner", first="opponent"))
    assert board["data-ply"] == "1"
    assert board.has_attr("data-playing") is True


def test_the_cpu_thinks_while_others_can_write(me, other, monkeypatch):
    url, elsewhere = me.start("gozigen", opponent="beginner"), other.start("gozigen")
    choose, meanwhile = cpu.choose, []

    def choose_while_another_moves(*arguments):
        with ThreadPoolExecutor(1) as pool:
            meanwhile.append(pool.submit(other.act, elsewhere, "moves", move="L4").result(timeout=10).status_code)
        return choose(*arguments)

    monkeypatch.setattr(cpu, "choose", choose_while_another_moves)
    assert me.board(me.play(url, "L4"))["data-ply"] == "2"
    assert meanwhile == [200]


def test_a_move_and_the_cpus_reply_are_saved_together_or_not_at_all(me, monkeypatch):
    url = me.start("gozigen", opponent="beginner")
    with monkeypatch.context() as patched, pytest.raises(TypeError):
        patched.setattr(cpu, "choose", None)
        me.act(url, "moves", move="L4")
    assert me.board(url)["data-ply"] == "0"
    board = me.board(me.play(url, "L4"))
    assert (board["data-ply"], board["data-revision"]) == ("2", "1")


def test_a_cpu_that_was_cut_off_while_thinking_replies_at_the_next_look(me, site, monkeypatch):
    with monkeypatch.context() as patched, pytest.raises(TypeError):
        patched.setattr(cpu, "choose", None)
        me.start("gozigen", opponent="beginner", first="opponent")
    with site.database.read() as session:
        slug = session.scalars(select(SavedGame.slug)).one()
    board = me.board(f"/g/{slug}")
    assert (board["data-ply"], board["data-revision"]) == ("1", "0")


def test_a_reply_leaves_out_the_links_until_the_game_ends(me):
    url = me.start("gozigen", *P1_WINS[:3])
    assert not soup(me.act(url, "moves", move=P1_WINS[3])).select("#links a")
    assert soup(me.act(url, "moves", move=P1_WINS[4])).select("#links a[href$='/review']")
