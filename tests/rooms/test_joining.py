"""Getting into a room by its code."""

import re

import pytest

from tests.visitor import text_of
from webapp import quota
from webapp.players.visitor import Visitor, new_token
from webapp.rooms import joining

FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
GENERATED = re.compile(r"[A-Z][a-z]+-\d{4}")


def try_code(visitor, code, name="Eve"):
    return visitor.post("/join", code=code, name=name).status_code


def wrong_code(room, offset=1):
    return f"{(int(room.code) + offset) % 1_000_000:06}"


def test_a_new_room_has_a_code_of_six_digits_and_no_players(room):
    assert re.fullmatch("[0-9]{6}", room.code)
    assert room.people() == []


def test_a_code_is_read_in_any_width_and_with_gaps(room):
    left, right = room.code[:3], room.code[3:]
    for typed in (room.code.translate(FULL_WIDTH), f" {left} {right} ", f"{left}-{right}", f"{left}　{right}"):
        assert room.stranger().follow("/join", code=typed, name="") == room.url


def test_what_is_not_six_digits_is_refused_and_the_name_is_kept(room, me):
    for typed in ("", room.code[:5], room.code + "0", "abcdef"):
        response = me.post("/join", code=typed, name="たろう")
        assert response.status_code == 422
        assert 'value="たろう"' in response.text


def test_a_name_that_is_taken_gets_a_number(room):
    room.join_all("たろう", "たろう", "たろう", "Ann", "ＡＮＮ")
    assert room.people() == ["たろう", "たろう 2", "たろう 3", "Ann", "ＡＮＮ 2"]


def test_joining_again_changes_nothing(room, ann):
    room.join("ＡＮＮ", ann)
    room.join("", ann)
    assert room.people() == ["Ann"]


def test_no_name_means_a_generated_one(room):
    room.join(" ")
    assert GENERATED.fullmatch(room.people()[0])


def test_generated_names_only_hides_the_names_from_before_too(room, ann):
    room.order("settings", generated_names_only="on")
    room.join("Rude")
    assert [bool(GENERATED.fullmatch(name)) for name in room.people()] == [True, True]
    assert set(room.points()) == set(room.people())
    room.order("settings", generated_names_only="off")
    assert "Rude" not in room.people()


@pytest.mark.parametrize("environ", [{"ASOBIBA_NAMES": "generated"}])
def test_a_site_with_generated_names_has_them_in_its_rooms(room, ann):
    assert GENERATED.fullmatch(room.people()[0])


def test_a_room_holds_200(room, site, ann, me, other):
    for number in range(198):
        joining.join(site, Visitor(new_token()), room.code, f"Pupil {number}")
    assert try_code(me, room.code) == 303
    assert "full" in text_of(other.post("/join", code=room.code), ".problem")
    anns_place = room.member_path("Ann")
    room.order(anns_place, removed="on")
    assert try_code(other, room.code) == 303
    assert room.host.post(f"{room.url}/{anns_place}", removed="off").status_code == 422


def test_a_locked_room_lets_in_only_those_who_belong(room, ann, me):
    room.order("settings", locked="on")
    assert try_code(me, room.code) == 403
    assert try_code(ann, room.code, "Ann") == 303
    room.order("settings", locked="off")
    assert try_code(me, room.code) == 303


def test_a_guesser_is_stopped_even_at_the_right_code(room, me, other):
    answers = [try_code(me, wrong_code(room, offset)) for offset in range(1, 13)]
    assert answers == [404] * 10 + [429] * 2
    assert try_code(me, room.code) == 429
    assert try_code(other, room.code) == 303


def test_a_guesser_who_drops_their_cookie_is_stopped_by_their_address(room, monkeypatch):
    monkeypatch.setitem(quota.ALLOWANCES, "wrong codes", quota.per_hour(10, 3))
    assert [try_code(room.stranger(), wrong_code(room)) for _ in range(4)] == [404, 404, 404, 429]


def test_a_class_of_40_behind_one_address_gets_in_although_each_mistypes(room):
    for _ in range(40):
        pupil = room.stranger()
        assert try_code(pupil, wrong_code(room, 1)) == 404
        assert try_code(pupil, wrong_code(room, 2)) == 404
        assert try_code(pupil, room.code) == 303


def test_a_wrong_code_counts_when_it_is_only_looked_at(room, me):
    answers = [me.get(f"/join?code={wrong_code(room, offset)}").status_code for offset in range(1, 12)]
    assert answers == [404] * 10 + [429]
    assert try_code(me, room.code) == 429
