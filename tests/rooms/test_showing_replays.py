"""A host shows a race's games to the class."""

import pytest

from tests.samples import solution
from tests.visitor import soup

LEVEL = "gate-001"
PAGES = ["", "/replay", "/compare", "/review", "/solution"]


@pytest.fixture
def game(room, ann):
    room.start_race()
    url = room.play(ann, *solution(LEVEL))
    room.order("end")
    return url


def is_ranked_for(player):
    return player.clear(LEVEL) in player.ranking("rush-hour", level=LEVEL)


@pytest.mark.parametrize("page", [*PAGES, "/record.json"])
def test_a_host_who_did_not_play_is_not_asked_though_it_is_a_spoiler(room, game, page):
    assert room.host.get(game + page).status_code == 200
    assert not is_ranked_for(room.host)


def test_a_retry_from_a_pupils_game_is_a_spoiler_too(room, game):
    room.host.follow(f"{game}/retry", ply=2)
    assert not is_ranked_for(room.host)


def test_the_list_of_games_spoils_nothing(room, game):
    room.host.page(f"{room.url}/rounds/1")
    assert is_ranked_for(room.host)


@pytest.mark.parametrize("page", PAGES)
def test_every_page_leads_back_to_the_room(room, game, page):
    assert room.host.page(game + page).select(f"main a[href='{room.url}']")


@pytest.mark.parametrize(("moves", "status"), [(solution(LEVEL)[:1], 403), ((), 200)])
def test_a_host_with_a_seat_is_asked_only_if_they_moved(room, ann, moves, status):
    room.join("Teacher", room.host)
    room.start_race()
    url = room.play(ann, *solution(LEVEL))
    room.play(room.host, *moves)
    room.order("end")
    assert room.host.get(f"{url}/compare").status_code == status


@pytest.mark.parametrize("page", PAGES)
def test_a_classmate_is_asked_and_can_go_back_to_the_room(room, game, ben, page):
    asked = ben.get(game + page)
    assert asked.status_code == 403
    assert soup(asked).select(f"main a[href='{room.url}']")
    assert is_ranked_for(ben)
