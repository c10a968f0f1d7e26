"""A round that is discarded leaves the results as if it had not been played."""

import pytest

from tests.classroom import SECOND
from tests.rooms.test_results import SHORTEST, race
from tests.rooms.test_telling import Page


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile", "gozigen"])
def test_a_round_in_which_nobody_took_part_changes_no_tie_and_has_no_column(room, ann, ben, game):
    race(room, ann, ben)
    race(room, ben, ann)
    before = room.spreadsheet()
    room.start(game)
    opened = room.game_of(ann)
    room.order("end")
    assert room.spreadsheet() == before
    assert room.ranks() == {"Ben": 1, "Ann": 2}
    assert ann.get(f"{room.url}/rounds/3").status_code == 404
    assert ann.board(opened)["data-status"] == "over"


def test_an_empty_round_is_discarded_at_the_bell_too(room, ann):
    room.start_race(seconds=1)
    room.wait(3 * SECOND)
    assert room.people() == ["Ann"]
    assert room.spreadsheet()[0] == ["rank", "name", "points"]


def test_the_host_discards_the_last_round_and_the_one_before_breaks_ties_again(room, site, ann, ben, cho):
    race(room, ann, ben)
    race(room, ben, ann)
    before = room.spreadsheet()
    race(room, cho, ann, ben)
    lobby = Page(site, ann, room.url)
    assert room.order("rounds/3/discard") == room.url
    assert room.spreadsheet() == before
    assert lobby.texts(".podium .name") == ["Ben", "Ann"]


def test_an_earlier_round_is_discarded_during_a_later_one(room, ann, ben):
    race(room, ann, ben)
    room.start_race()
    room.play(ben, *SHORTEST)
    room.order("rounds/1/discard")
    room.order("end")
    assert room.spreadsheet()[1:] == [["1", "Ben", "1", "1"], ["2", "Ann", "0", ""]]


def test_one_who_was_removed_meanwhile_loses_the_points_too(room, ann, ben):
    race(room, ann, ben)
    room.order("members/1", removed="on")
    room.order("rounds/1/discard")
    room.order("members/1", removed="off")
    assert room.points() == {"Ann": 0, "Ben": 0}


def test_only_a_host_discards_and_only_a_finished_round_and_only_once(room, ann):
    url = f"{room.url}/rounds/1/discard"
    room.start_race()
    room.play(ann, *SHORTEST)
    assert room.host.post(url).status_code == 409
    room.order("end")
    assert ann.post(url).status_code == 403
    assert not ann.page(f"{room.url}/rounds/1").select("#discard")
    room.host.follow(url)
    race(room, ann)
    assert room.host.post(url).status_code == 409
    assert room.points() == {"Ann": 1}
