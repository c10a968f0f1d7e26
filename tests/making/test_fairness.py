"""Spoilers and rooms treat a published level as they do a library level."""

import pytest

from tests.making.levels import SHORTEST, cleared_by, page_of, publish
from tests.samples import EASY, solution
from tests.visitor import HTMX
from webapp.games.rush_hour import library
from webapp.games.rush_hour.letters import write_letters


def test_a_hint_asks_first_and_ends_ranking(other, id):
    url = other.start("rush-hour", level=id)
    assert "not be ranked" in other.board(url).select_one("#hint-cost").get_text()
    other.act(url, "hint")
    other.start("rush-hour", *SHORTEST, level=id)
    assert other.ranking("rush-hour", level=id) == []


def test_another_players_game_is_a_spoiler(other, third, id):
    assert third.get(other.start("rush-hour", *SHORTEST, level=id) + "/replay").status_code == 403


def test_the_solution_of_a_pasted_copy_asks_first(other, id):
    assert other.get(other.start("rush-hour", text=EASY.replace("B", "Z")) + "/solution").status_code == 403


@pytest.mark.parametrize("page", ["solution", "review"])
def test_help_from_before_it_was_published_counts(me, page):
    me.page(me.start("rush-hour", *SHORTEST, text=EASY) + f"/{page}")
    id = publish(me)
    me.start("rush-hour", *SHORTEST, level=id)
    assert me.ranking("rush-hour", level=id) == []


def test_a_published_library_level_shares_its_spoilers_and_not_its_ranking(me, other):
    card = library.cards()["classic-020"]
    id = publish(me, write_letters(card.level))
    me.start("rush-hour", *solution(card.id), level=id)
    other.act(other.start("rush-hour", level=id), "hint")
    other.clear(card.id)
    assert me.ranking("rush-hour", level=card.id) == []


def test_a_race_gives_stars_and_outlives_a_withdrawal(room, me, id):
    ann = room.join("Ann")
    room.start_race(levels=f"gate-1 http://localhost{page_of(id)}")
    me.follow(f"{page_of(id)}/withdraw")
    room.play(ann, *SHORTEST)
    assert room.scores() == {"Ann": 3}
    assert cleared_by(me, id) == []
    assert me.page(page_of(id)).select_one("#players").string == "0"


def test_a_withdrawn_level_cannot_be_picked(room, me, id):
    me.follow(f"{page_of(id)}/withdraw")
    assert room.host.post(f"{room.url}/rounds", game="rush-hour", levels=id).status_code == 422


def test_a_host_cannot_slip_in_a_level_of_their_own_writing(room):
    room.start_race(levels="gate-001", published="not JSON")
    assert room.phase() == "playing"


def test_a_host_is_offered_the_levels_of_the_room_and_a_race_on_any(room, me, id):
    room.join("Ann", me)
    picker = room.host.page(room.host.page(room.url).select_one("#choose-levels")["href"])
    assert [box["value"] for box in picker.select("#made-here input")] == [id]
    assert room.host.page(page_of(id)).select(f"form[action='{room.url}/rounds'] [name=levels][value='{id}']")


def test_the_field_picked_that_older_rounds_store_names_a_level(room, me, id):
    room.join("Ann", me)
    room.start_race(levels="", picked=id)
    assert me.board(room.game_of(me)).h1.string == "Round 1 · Morning jam"


def test_a_room_of_generated_names_shows_no_title(room, me, id):
    room.join("Ann", me)
    room.order("settings", generated_names_only="on")
    assert "Morning jam" not in room.host.get(room.url).text
    room.start_race(levels=id)
    assert me.board(room.game_of(me)).h1.string == f"Round 1 · Level {id}"


def test_a_racer_gets_no_help_with_its_cars(room, id):
    ann = room.join("Ann")
    room.start_race(levels=id)
    copy = ann.start("rush-hour", text=EASY)
    assert ann.board(copy).select("#shortest") == []
    assert ann.act(copy, "hint").status_code == 403
    assert ann.post("/rush-hour/publish", title="Peek", text=EASY).status_code == 403
    assert "in your room" in ann.get(f"/rush-hour/editor?board={EASY}&do=harder", headers=HTMX).text
