"""A player cannot take back a name that an owner has changed."""

import pytest

from tests.classroom import Classroom
from tests.console.steps import page_of, shown_name
from tests.visitor import text_of


def rename(owner, old, new):
    owner.follow(f"{page_of(owner, old)}/rename", name=new)


def is_barred(response):
    return response.status_code == 422 and "owner changed that name" in text_of(response)


@pytest.fixture
def renamed(owner, me):
    me.follow("/name", name="Rude ばか")
    rename(owner, "Rude", "Ann")
    return me


def test_the_name_and_its_lookalikes_are_refused(renamed):
    for name in ("Rude ばか", "ＲＵＤＥ　ばか", "Ru\u180bde ばか", "r.u.d.é バカ!", "rudeﾊﾞｶ"):
        assert is_barred(renamed.post("/name", name=name)), name
    assert shown_name(renamed) == "Ann"
    assert len(renamed.get("/my-data.json").json["barredNames"]) == 1


def test_it_stays_barred_after_another_name_and_a_sign_up(renamed):
    renamed.follow("/name", name="Anna")
    for keep in ("on", "off"):
        assert is_barred(renamed.post("/sign-up", name="Rude ばか", password="correct horse", keep=keep))
    assert is_barred(renamed.sign_up("Anna").post("/name", name="Rude ばか"))


def test_it_follows_a_guest_into_an_account(renamed, other):
    other.sign_up("Ben")
    assert renamed.sign_in("Ben", merge="on").status_code == 303
    assert is_barred(renamed.post("/name", name="Rude ばか"))


def test_it_is_refused_in_a_room(renamed, room):
    assert is_barred(renamed.post("/join", code=room.code, name="Rude ばか"))
    room.join("Ann", renamed)
    assert is_barred(renamed.post(f"{room.url}/name", name="Rude ばか"))
    assert room.people() == ["Ann"]


def test_a_name_that_was_only_in_a_room_is_barred_without_its_number(owner, room, app, site, clock):
    _, second = room.join_all("rude", "rude")
    rename(owner, "rude 2", "Ann")
    assert is_barred(second.post("/name", name="rude"))
    assert is_barred(second.post("/join", code=Classroom(app, site, clock).code, name="rude"))


def test_another_player_may_have_it(renamed, other):
    other.follow("/name", name="Rude ばか")


def test_an_owner_can_give_it_back(owner, renamed, room):
    rename(owner, "Ann", "Rude ばか")
    room.join("Rude ばか", renamed)
    assert room.people() == ["Rude ばか"]
