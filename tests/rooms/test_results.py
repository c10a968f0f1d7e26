"""A room's points, and its spreadsheet."""

import codecs

import pytest

from tests.samples import solution
from webapp.rooms.spreadsheet import as_text

SHORTEST = solution("gate-001")


def race(room, *finishers, only_moving=()):
    room.start_race()
    for player in finishers:
        room.play(player, *SHORTEST)
    for player in only_moving:
        room.play(player, SHORTEST[0])
    room.order("end")


def test_a_round_gives_one_point_and_one_for_each_who_ranks_below(room, ann, ben, cho):
    race(room, cho, only_moving=[ann, ben])
    assert room.points() == {"Cho": 3, "Ann": 1, "Ben": 1}


def test_looking_at_a_game_is_not_taking_part(room, ann, ben):
    room.start_race()
    room.game_of(ben)
    room.play(ann, *SHORTEST)
    room.order("end")
    assert room.points() == {"Ann": 1, "Ben": 0}


def test_a_move_that_is_undone_is_taking_part(room, ann):
    room.start_race()
    ann.act(ann.play(room.game_of(ann), SHORTEST[0]), "undo")
    room.order("end")
    assert room.points() == {"Ann": 1}


def test_the_rooms_order_is_the_sum_and_then_the_last_round(room, ann, ben, cho):
    race(room, ann, ben, cho)
    race(room, ben, ann)
    assert room.spreadsheet()[1:] == [
        ["1", "Ben", "4", "2", "2"],
        ["2", "Ann", "4", "3", "1"],
        ["3", "Cho", "1", "1", ""],
    ]
    assert [name.string for name in ann.page(room.url).select("[id^=total-] .name")] == ["Ben", "Ann", "Cho"]


@pytest.mark.parametrize("how", ["removed", "leaves", "deleted"])
def test_a_player_who_goes_changes_nobody_elses_earlier_points(room, ann, ben, cho, how):
    bens_seat = room.member_path("Ben")
    race(room, ann, ben, cho)
    if how == "removed":
        room.order(bens_seat, removed="on")
    else:
        ben.follow(f"{room.url}/leave" if how == "leaves" else "/erase")
    assert room.spreadsheet()[1:] == [["1", "Ann", "3", "3"], ["2", "Cho", "1", "1"]]
    assert room.ranks() == {"Ann": 1, "Cho": 2}


def test_one_who_is_removed_during_a_round_gives_nobody_a_point_and_has_their_own_when_let_back(room, ann, ben, cho):
    bens_seat = room.member_path("Ben")
    room.start_race()
    for player in (ann, ben, cho):
        room.play(player, *SHORTEST)
    room.order(bens_seat, removed="on")
    assert room.ranks() == {"Ann": 1, "Cho": 2}
    assert "Place 2 of 2" in cho.get(room.url).text
    room.order("end")
    assert room.points() == {"Ann": 2, "Cho": 1}
    room.order(bens_seat, removed="off")
    assert room.spreadsheet()[1:] == [["1", "Ann", "2", "2"], ["2", "Ben", "2", "2"], ["3", "Cho", "1", "1"]]


def test_a_newcomer_shares_the_place_of_those_with_no_points(room, ann, ben):
    race(room, ann)
    room.join("Cho")
    assert [row[:2] for row in room.spreadsheet()[1:]] == [["1", "Ann"], ["2", "Ben"], ["2", "Cho"]]


@pytest.mark.parametrize("top_five_only", ["off", "on"])
def test_a_members_page_has_the_first_totals_and_their_own_and_leads_to_the_rest(room, top_five_only):
    def totals(page):
        return [int(name.string) for name in page.select(".totals .name")]

    players = room.join_all(*"1234567")
    room.order("settings", top_five_only=top_five_only)
    race(room, *players)
    lobby = players[-1].page(room.url)
    assert totals(lobby) == [1, 2, 3, 4, 5, 7]
    everything = players[-1].page(lobby.find("a", href=f"{room.url}/results")["href"])
    assert totals(everything) == ([1, 2, 3, 4, 5, 7] if top_five_only == "on" else [1, 2, 3, 4, 5, 6, 7])


def test_a_round_under_way_gives_no_points_yet(room, ann):
    room.start_race()
    room.play(ann, *SHORTEST)
    assert room.points() == {"Ann": 0}


def test_the_spreadsheet_is_one_that_excel_reads_in_japanese(room):
    race(room, room.join('たろう, "T"'), room.join("=1+1"))
    room.host.follow("/language", language="ja")
    response = room.host.get(f"{room.url}/results.csv")
    assert response.data.startswith(codecs.BOM_UTF8)
    assert response.mimetype == "text/csv"
    heading, *rows = room.spreadsheet()
    assert heading[:3] == ["rank", "name", "points"]
    assert len(heading) == 4
    assert [row[1] for row in rows] == ['たろう, "T"', "'=1+1"]


@pytest.mark.parametrize(
    "name",
    [
        *("=A1", "+1", "-1", "@SUM(A1)", "＝1＋1", "-_-", "TRUE", "#N/A", "#DIV/0!"),
        *("007", "１２", "1E5", "(1)", "50%", "¥100", "1,000", "1 1/2"),
        *("1-2", "Mar 3", "2 May", "March 2", "R5.4.1", "3月4日", "令和5年4月1日", "12:30", "3 pm"),
    ],
)
def test_a_name_that_a_spreadsheet_would_interpret_stays_text(name):
    assert as_text(name) == f"'{name}"


@pytest.mark.parametrize(
    "name",
    [
        *("たろう", "たろう 2", "Ann", "May", "Tanuki-1234", "a=b", "Trueman", "12 さとう", "3組たろう", "Mark 2"),
        *("Julia 2", "3年1組", "3-A", "2pac", "(^_^)", "#1 fan", "$am", "...", "a;b"),
    ],
)
def test_an_ordinary_name_is_written_as_it_is(name):
    assert as_text(name) == name


@pytest.mark.parametrize(("name", "written"), [("a;=1+1", "a;'=1+1"), ('a; "@b;-1', "a;' \"@b;'-1")])
def test_no_formula_starts_where_a_spreadsheet_splits_at_semicolons(name, written):
    assert as_text(name) == written
