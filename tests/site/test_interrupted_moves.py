"""A move is judged without a lock, so another request may change its match before the move is saved."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.samples import P1_WINS, solution
from tests.visitor import HTMX, soup
from webapp.matches import rebuilding


@pytest.fixture
def move_around(database, monkeypatch):
    """Makes a move, and runs `meanwhile` after the move has been judged and before it is saved."""

    def move_around(visitor, url, move, meanwhile):
        revision, write, results = visitor.board(url)["data-revision"], database.write, []

        def write_after_the_other():
            monkeypatch.setattr(database, "write", write)
            with ThreadPoolExecutor(1) as another_request:
                results.append(another_request.submit(meanwhile).result(timeout=60))
            return write()

        monkeypatch.setattr(database, "write", write_after_the_other)
        reply = visitor.post(f"{url}/moves", HTMX, move=move, revision=revision)
        return reply, results[0]

    return move_around


@pytest.fixture(autouse=True)
def stored_states_agree_with_their_moves(site):
    yield
    assert set(rebuilding.rebuild_all(site)) <= {0}


@pytest.mark.parametrize(
    ("late", "early"),
    [("M6", "M8"), ("M2", "M8"), ("M8", "M2"), ("M2", "S2")],
    ids=["neither wins", "the late one would win", "the early one wins", "both win"],
)
def test_of_two_moves_judged_at_one_revision_only_the_first_saved_counts(me, move_around, late, early):
    url = me.start("gozigen", *P1_WINS[:4])
    refused, saved = move_around(me, url, late, lambda: me.act(url, "moves", move=early))
    assert (saved.status_code, refused.status_code) == (200, 409)
    assert me.moves(url) == [*P1_WINS[:4], early]
    for board in (soup(refused).find(), me.board(url)):
        assert board["data-revision"] == "5"
        assert board["data-status"] == ("playing" if early == "M8" else "over")


def test_the_cpus_reply_to_a_move_that_lost_the_race_is_not_saved_either(me, move_around):
    url = me.start("gozigen", opponent="beginner")
    refused, _ = move_around(me, url, "L0", lambda: me.act(url, "moves", move="L4"))
    assert refused.status_code == 409
    first, _reply = me.moves(url)
    assert first == "L4"


def test_a_move_that_lost_the_race_leaves_the_undone_moves_to_be_redone(me, move_around):
    url = me.start("gozigen", *P1_WINS[:3])
    me.act(url, "undo")
    refused, _ = move_around(me, url, "M8", lambda: me.act(url, "undo"))
    assert refused.status_code == 409
    me.act(url, "redo")
    me.act(url, "redo")
    assert me.moves(url) == list(P1_WINS[:3])


def test_a_hint_that_comes_between_costs_the_ranking_and_is_not_shown_after_the_move(me, move_around):
    url = me.start("gozigen", opponent="beginner")
    moved, hinted = move_around(me, url, "L4", lambda: me.act(url, "hint"))
    assert (moved.status_code, hinted.status_code) == (200, 200)
    assert "Not ranked" in me.board(url).get_text()
    assert not me.board(url).select("[data-hint]")


@pytest.mark.parametrize("move", ["M8", "M2"], ids=["any move", "a winning move"])
def test_a_game_that_is_deleted_meanwhile_stays_deleted(me, move_around, move):
    url = me.start("gozigen", *P1_WINS[:4])
    reply, _ = move_around(me, url, move, lambda: me.follow(f"{url}/delete"))
    assert reply.status_code == 404
    assert me.games() == set()


@pytest.mark.parametrize("kind", ["draw", "takeback"])
def test_a_move_answers_an_offer_that_comes_between(me, other, move_around, kind):
    url = me.invite(other, "L4", "S0")
    moved, offered = move_around(me, url, "L8", lambda: other.act(url, "offer", kind=kind))
    assert (moved.status_code, offered.status_code) == (200, 200)
    assert not me.board(url).select("[name=offer]")


def test_a_draw_that_is_accepted_meanwhile_stands(me, other, move_around):
    url = me.invite(other, *P1_WINS[:4])
    me.act(url, "offer", kind="draw")
    offer = other.board(url).select_one("[name=offer]")["value"]
    refused, _ = move_around(me, url, P1_WINS[4], lambda: other.act(url, "answer", offer=offer, accept="yes"))
    assert refused.status_code == 409
    assert me.moves(url) == list(P1_WINS[:4])
    assert me.record(url)["ending"] == {"reason": "agreement", "winner": "draw"}


@pytest.mark.parametrize(("plies", "status"), [(1, 409), (3, 403)], ids=["a first move", "a clear"])
def test_a_move_is_refused_whole_if_the_round_ends_before_it_is_saved(room, move_around, plies, status):
    ann, ben = room.join_all("Ann", "Ben")
    room.start_race()
    *earlier, last = solution("gate-001")[:plies]
    room.play(ben, *solution("gate-001"))
    url = room.play(ann, *earlier)
    refused, _ = move_around(ann, url, last, lambda: room.order("end"))
    assert refused.status_code == status
    assert ann.moves(url) == earlier
    assert room.scores().get("Ann", 0) == 0


def test_a_clear_that_races_the_bell_counts_on_the_board_and_in_the_round(room, move_around):
    (ann,) = room.join_all("Ann")
    room.start_race(seconds=5)
    *earlier, last = solution("gate-001")
    url = room.play(ann, *earlier)
    room.wait(room.time_left() - 10)
    reply, _ = move_around(ann, url, last, lambda: room.wait(100))
    room.wait(5_000)
    assert (reply.status_code, ann.moves(url), room.scores()) == (200, [*earlier, last], {"Ann": 3})
