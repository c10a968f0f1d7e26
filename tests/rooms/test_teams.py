"""A room's teams: how they are drawn and changed, and what they score."""

from collections import Counter

import pytest

from tests.classroom import SECOND
from tests.rooms.test_telling import Page
from tests.samples import solution

SHORTEST = solution("gate-001")


def teams_of(room):
    """Returns each member's team, as the spreadsheet names it."""
    heading, *rows = room.spreadsheet()
    assert heading[-1] == "team"
    return {row[1]: row[-1] for row in rows}


def move(room, team, *names):
    labels = room.host.page(f"{room.url}/teams").select(".team-cards label")
    ids = [label.input["value"] for label in labels if label.bdi.string in names]
    assert len(ids) == len(names)
    room.order("teams/move", team=team, member=ids)


def team_results(page):
    rows = page.select(".team-standings li")
    return [(int(row["data-rank"]), row.select_one(".team-name").string, row.b.string) for row in rows]


@pytest.fixture
def race(room, ann, ben, cho):
    """Ann, Ben and Dai are Hearts, and Cho is a Drop. Ann and Cho have 3 stars, Ben has none, and Dai has not moved."""
    room.join("Dai")
    room.order("teams", count=2)
    move(room, 1, "Ann", "Ben", "Dai")
    move(room, 2, "Cho")
    room.start_race()
    room.play(ann, *SHORTEST)
    room.play(ben, SHORTEST[0])
    room.play(cho, *SHORTEST)


DROPS_LEAD = [(1, "Drops", "3"), (2, "Hearts", "1.5")]


@pytest.mark.parametrize("count", range(2, 9))
def test_both_those_who_are_present_and_the_whole_class_are_divided_evenly(make_class, count):
    school = make_class(*(f"Pupil{number}" for number in range(21)))
    present = [f"Pupil{number}" for number in range(0, 18, 2)]
    for name in present:
        school.seat(name)
    school.order("teams", count=count)
    teams = teams_of(school)
    for sizes in (Counter(teams.values()), Counter(teams[name] for name in present)):
        assert len(sizes) == count
        assert max(sizes.values()) - min(sizes.values()) <= 1


def test_each_draw_is_new(make_class):
    school = make_class(*(f"Pupil{number}" for number in range(20)))
    school.order("teams", count=4)
    first = teams_of(school)
    school.order("teams", count=4)
    assert teams_of(school) != first


@pytest.mark.parametrize("count", ["", "1", "9", "-2", "two"])
def test_there_are_two_to_eight_teams(room, count):
    assert room.host.post(f"{room.url}/teams", count=count).status_code == 422


def test_only_a_host_sees_or_changes_the_teams(room, ann):
    room.order("teams", count=2)
    assert ann.get(f"{room.url}/teams").status_code == 403
    assert ann.post(f"{room.url}/teams", count=3).status_code == 403
    assert ann.post(f"{room.url}/teams/move", team=1).status_code == 403


def test_a_move_needs_a_team_and_a_member_of_this_room(room, ann, me):
    room.order("teams", count=2)
    anns_id = room.member_path("Ann").removeprefix("members/")
    assert room.host.post(f"{room.url}/teams/move", team=3, member=anns_id).status_code == 422
    another = me.follow("/rooms/new")
    me.follow(f"{another}/teams", count=2)
    me.follow(f"{another}/teams/move", team=2, member=anns_id)
    assert teams_of(room) == {"Ann": "Hearts"}


def test_the_spreadsheet_ends_with_the_team_only_while_there_are_teams(room, ann):
    room.order("teams", count=2)
    assert room.spreadsheet() == [["rank", "name", "points", "team"], ["1", "Ann", "0", "Hearts"]]
    assert "チーム\r\n1,Ann,0,ハート" in room.host.get(f"{room.url}/results.csv?language=ja").text
    room.order("teams", count=0)
    assert room.spreadsheet() == [["rank", "name", "points"], ["1", "Ann", "0"]]


def test_a_latecomer_joins_the_team_with_the_fewest_present(room, ann, ben, cho):
    room.order("teams", count=2)
    move(room, 1, "Ann")
    move(room, 2, "Ben", "Cho")
    room.wait(20 * SECOND, present=[ann])
    room.join("Dai")
    assert teams_of(room)["Dai"] == "Drops"


def test_pupils_who_are_added_together_are_spread_over_the_teams(school):
    school.order("teams", count=3)
    school.order("pupils", names="Ann\nBen\nCho")
    assert list(Counter(teams_of(school).values()).values()) == [2, 2, 2]


def test_one_who_is_let_back_after_a_draw_gets_one_of_the_new_teams(room, ann, ben):
    bens_seat = room.member_path("Ben")
    room.order("teams", count=8)
    move(room, 8, "Ben")
    room.order(bens_seat, removed="on")
    room.order("teams", count=2)
    room.order(bens_seat, removed="off")
    assert teams_of(room) == {"Ann": "Hearts", "Ben": "Drops"}


def test_a_members_open_page_names_their_team(room, site, ann):
    lobby = Page(site, ann, room.url)
    room.order("teams", count=2)
    assert lobby.texts("#own-team .team-name") == ["Hearts"]
    move(room, 2, "Ann")
    assert lobby.texts("#own-team .team-name") == ["Drops"]
    assert ann.get("/my-data.json").json["rooms"][0]["team"] == 2


def test_a_teams_result_is_the_mean_of_those_who_took_part(room, ann, race):
    assert team_results(room.screen()) == DROPS_LEAD
    room.order("end")
    assert team_results(room.screen()) == team_results(ann.page(room.url)) == DROPS_LEAD
    assert [mark["aria-label"] for mark in room.screen().select(".podium .team-mark")] == ["Hearts", "Drops", "Hearts"]


def test_during_a_round_a_score_goes_with_its_player(room, race):
    move(room, 2, "Ben")
    assert team_results(room.screen()) == [(1, "Hearts", "3"), (2, "Drops", "1.5")]
    room.order("members/2", removed="on")
    assert team_results(room.screen()) == [(1, "Hearts", "3"), (1, "Drops", "3")]


@pytest.mark.parametrize("change", ["moved", "drawn again", "no teams", "removed", "deleted"])
def test_a_finished_rounds_team_results_never_change(room, ann, ben, race, change):
    room.order("end")
    if change == "moved":
        move(room, 2, "Ann", "Ben")
    elif change == "removed":
        room.order("members/2", removed="on")
    elif change == "deleted":
        ben.follow("/erase")
    else:
        room.order("teams", count=5 if change == "drawn again" else 0)
    page = ann.page(room.url)
    assert team_results(page) == DROPS_LEAD
    assert page.select_one(".team-standings [aria-current] .team-name").string == "Hearts"


def test_an_arena_has_team_results_and_a_team_that_took_no_part_is_last(room, ann, ben):
    room.order("teams", count=3)
    move(room, 2, "Ann")
    move(room, 3, "Ben")
    room.start("gozigen")
    room.table_of(ann, ben).let_win(ben)
    room.order("end")
    assert team_results(room.screen()) == [(1, "Leaves", "2"), (2, "Drops", "0"), (3, "Hearts", "–")]


def test_the_top_five_only_holds_for_teams_whose_hidden_members_still_reach_the_projector(room, site):
    players = room.join_all(*"ABCDEFG")
    room.order("teams", count=6)
    for team, names in enumerate(("A", "B", "C", "D", "EG", "F"), 1):
        move(room, team, *names)
    room.order("settings", top_five_only="on")
    room.start_race()
    for player in players[:5]:
        room.play(player, *SHORTEST)
    room.play(players[5], SHORTEST[0])
    screen = Page(site, room.host, room.url)
    room.play(players[6], SHORTEST[0])
    assert screen.texts(".team-standings .score") == ["3", "3", "3", "3", "1.5"]
    room.order("end")
    assert len(team_results(players[0].page(room.url))) == 5
    assert team_results(players[5].page(room.url))[-1] == (6, "Mountains", "0")
