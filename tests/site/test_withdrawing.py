import pytest

from tests.site.test_online import agree, offer_id


@pytest.mark.parametrize("kind", ["draw", "takeback", "rematch"])
def test_a_withdrawn_offer_cannot_be_accepted(me, other, kind):
    url = me.invite(other, "L4", "S0")
    if kind == "rematch":
        me.act(url, "resign")
    me.act(url, "offer", kind=kind)
    id = offer_id(me, url, kind)
    assert me.act(url, "withdraw", offer=id).status_code == 200
    assert other.board(url).select("[name=offer]") == []
    assert other.act(url, "answer", offer=id, accept="yes").status_code == 409


def test_only_its_maker_withdraws_an_offer(me, other, third):
    url = me.invite(other, "L4", "S0")
    me.act(url, "offer", kind="draw")
    id = offer_id(me, url, "draw")
    assert other.act(url, "withdraw", offer=id).status_code == 409
    assert third.act(url, "withdraw", offer=id).status_code == 403


@pytest.mark.parametrize("accept", ["yes", "no"])
def test_an_answered_offer_is_past_withdrawing(me, other, accept):
    url = me.invite(other, "L4", "S0")
    me.act(url, "offer", kind="draw")
    id = offer_id(me, url, "draw")
    agree(me, other, url, "draw", accept)
    assert me.act(url, "withdraw", offer=id).status_code == 409
