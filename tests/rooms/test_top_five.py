"""Nobody is last in public, and no list shows a part of a tie."""

import pytest

from tests.rooms.test_results import SHORTEST, race
from webapp.rooms.standings import MOST_LISTED


@pytest.fixture(autouse=True)
def top_five_only(room):
    room.order("settings", top_five_only="on")


def names(page, selector="main"):
    return "".join(sorted({name.string for name in page.select(f"{selector} :is(li, [data-rank]) .name")}))


@pytest.mark.parametrize("path", ["", "/results", "/rounds/1"])
def test_every_page_shows_the_top_five_and_the_viewer(room, path):
    players = room.join_all(*"ABCDEFG")
    race(room, *players)
    seen = [names(viewer.page(room.url + path)) for viewer in (room.host, players[0], players[6])]
    assert seen == ["ABCDE", "ABCDE", "ABCDEG"]


def test_only_a_host_can_ask_for_everyones_replays(room):
    players = room.join_all(*"ABCDEFG")
    race(room, *players)
    url = f"{room.url}/rounds/1"
    url += room.host.page(url).select_one("#everyone")["href"]
    assert [names(viewer.page(url)) for viewer in (room.host, players[0])] == ["ABCDEFG", "ABCDE"]


def test_seven_joint_firsts_are_all_shown(room):
    players = room.join_all(*"ABCDEFGH")
    room.start("thud-and-tile")
    for player in players[:7]:
        room.play(player, "H")
    assert names(room.screen(), "#leaders") == "ABCDEFG"
    room.order("end")
    for viewer in (room.host, players[0]):
        page = viewer.page(room.url)
        assert names(page, ".podium") == names(page, ".totals") == "ABCDEFG"
        assert names(viewer.page(f"{room.url}/results")) == names(viewer.page(f"{room.url}/rounds/1")) == "ABCDEFG"


def test_those_who_have_scored_nothing_are_not_listed_behind_the_first(room, ann, ben, cho):
    room.start_race()
    room.play(ann, *SHORTEST)
    room.play(ben, SHORTEST[0])
    assert room.ranks() == {"Ann": 1}
    room.order("end")
    assert room.ranks() == {"Ann": 1}
    assert names(room.screen(), ".totals") == "AnnBen"


def test_a_tie_that_is_too_large_for_the_podium_is_counted_and_is_whole_in_all_results(room):
    players = room.join_all(*map(str, range(MOST_LISTED + 1)))
    room.start("thud-and-tile")
    for player in players:
        room.play(player, "H")
    room.order("end")
    page = players[0].page(room.url)
    assert page.select_one(".shared").string == "13 players share place 1."
    assert names(page) == "0"
    assert len(players[0].page(f"{room.url}/results").select(".totals li")) == len(players)
