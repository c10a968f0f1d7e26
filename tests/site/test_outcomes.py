"""A result says whether you won, against whom and how: on the board, on a card and at the end of a replay."""

import pytest

from tests.samples import P1_WINS
from tests.visitor import MINUTE, text_of
from webapp.matches.site_time import GRACE

P1_UNCOVERS = ("S6", "S0", "L0", "S1", "S7", "M2", "0-3")


@pytest.fixture
def ann(me):
    me.follow("/name", name="Ann")
    return me


@pytest.fixture
def ben(other):
    other.follow("/name", name="Ben")
    return other


@pytest.fixture
def lost_on_time(ann, ben, wait):
    """By Ann, who is Player 1."""
    url = ann.invite(ben, "L4", "S0", clock="1+1")
    wait(MINUTE + GRACE)
    return url


def told(visitor, url):
    page = visitor.get(url)
    return text_of(page, "#result h2"), text_of(page, "#how")


def test_each_viewer_is_told_of_three_in_a_row_in_their_own_words(ann, ben, third):
    url = ann.invite(ben, *P1_WINS)
    assert told(ann, url) == ("You won!", "Against Ben. You made three in a row.")
    assert told(ben, url) == ("You lost", "Against Ann. Your opponent made three in a row.")
    assert told(third, url) == ("Player 1 Wins — 光が走る！", "Ann beat Ben. Player 1 made three in a row.")
    assert text_of(ben.get(url), "#verdict") == "Player 1 Wins — 光が走る！"
    assert text_of(ben.get(url), ".banner") == "Player 1 Wins — 光が走る！"


def test_a_loss_by_uncovering_a_line(ann, ben):
    url = ann.invite(ben, *P1_UNCOVERS)
    assert told(ann, url) == ("You lost", "Against Ben. You lifted a piece and uncovered the other side's line.")


def test_a_resignation(ann, ben, third):
    url = ann.invite(ben, "L4", "S0")
    ann.act(url, "resign")
    assert told(ann, url) == ("You lost", "Against Ben. You resigned.")
    assert told(ben, url) == ("You won!", "Against Ann. Your opponent resigned.")
    assert told(third, url)[1] == "Ben beat Ann. Player 1 resigned."


def test_an_agreed_draw(ann, ben, third):
    url = ann.invite(ben, "L4", "S0")
    ann.act(url, "offer", kind="draw")
    ben.act(url, "answer", offer=ben.board(url).select_one("[name=offer]")["value"], accept="yes")
    assert told(ann, url) == ("Draw", "Against Ben. Both players agreed to a draw.")
    assert told(third, url) == ("Draw", "Ann played Ben. Both players agreed to a draw.")


def test_a_win_against_the_cpu(me):
    url = me.start("gozigen", "M2", opponent="pro", line=" ".join(P1_WINS[:-1]))
    assert told(me, url) == ("You won!", "Against CPU (Pro). You made three in a row.")


def test_two_players_at_one_screen_are_told_which_side_won(me, other):
    url = me.start("gozigen", *P1_WINS)
    assert told(me, url) == ("Player 1 Wins — 光が走る！", "Player 1 made three in a row.")
    assert told(other, url) == told(me, url)


def test_a_lesson_has_no_opponent(me):
    url = me.start("gozigen", "M2", lesson="lesson-1")
    assert text_of(me.get(url), "#result h2") == "Well done!"
    assert me.board(url).select("#how") == []


def test_a_card_says_the_same(ann, ben, lost_on_time):
    assert text_of(ann.get("/games"), ".card .state") == "You lost Against Ben. You ran out of time."
    assert text_of(ben.get("/games"), ".card .state") == "You won! Against Ann. Your opponent ran out of time."


def test_the_card_of_a_game_under_way_names_the_opponent(ann, ben):
    ann.invite(ben)
    assert text_of(ann.get("/games"), ".card .state") == "Your move Against Ben."


@pytest.mark.parametrize("viewer", ["replay", "review"])
def test_a_loss_on_time_is_replayed_to_its_result(ann, lost_on_time, viewer):
    end = ann.get(f"{lost_on_time}/{viewer}?ply=2")
    assert text_of(end, ".banner.P2") == "Player 2 Wins — 緑の支配！"
    assert text_of(end, "#say").endswith("You ran out of time.")
    assert "to-move" not in end.text
    assert text_of(ann.get(f"{lost_on_time}/{viewer}?ply=1"), ".banner") == "Player 2 to move"


def test_an_opponent_who_has_left_is_called_a_former_player(ann, ben):
    url = ann.invite(ben, *P1_WINS)
    ben.follow(f"{url}/delete")
    assert text_of(ann.get(url), ".players .P2 .who") == "Former player"
    assert told(ann, url)[1] == "Against Former player. You made three in a row."


def test_a_seat_that_nobody_has_taken_is_free(ann):
    assert text_of(ann.get(ann.start("gozigen", opponent="friend")), ".players .P2 .who") == "Free seat"


def test_a_name_stays_text(me, other):
    other.follow("/name", name="<i>%(name)s")
    url = me.invite(other, *P1_WINS)
    assert told(me, url)[1] == "Against <i>%(name)s. You made three in a row."


@pytest.mark.parametrize("path", ["", "/replay"])
def test_the_viewers_own_reserve_is_the_near_one(ann, ben, third, path):
    url = ann.invite(ben, *P1_WINS)
    near = [visitor.page(url + path).select_one(".reserve.near")["class"][1] for visitor in (ann, ben, third)]
    assert near == ["P1", "P2", "P1"]
