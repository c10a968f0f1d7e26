"""An arena through the site. `test_pairing.py` has the pairing rules over many players."""

import pytest

from tests.classroom import SECOND
from tests.samples import P1_WINS
from tests.visitor import MINUTE, text_of
from webapp.matches.site_time import GRACE
from webapp.players.visitor import NOBODY
from webapp.rooms import members
from webapp.rooms.room import reading

REMATCH = 10 * SECOND


@pytest.fixture
def table(room, ann, ben):
    room.start("gozigen")
    return room.table_of(ann, ben)


def next_table(room, one, other):
    room.wait(REMATCH, present=[one, other])
    return room.table_of(one, other)


def test_a_game_has_a_clock_even_if_the_host_names_none(room, table):
    assert table.first.board(table.url).select("[data-left]")


def test_a_win_is_two_points(room, table):
    table.let_first_win()
    room.wait(SECOND)
    assert room.scores() == {room.names[table.first]: 2, room.names[table.second]: 0}


def test_a_draw_is_one_point_and_the_place_is_shared(room, table):
    table.draw()
    room.wait(SECOND)
    assert room.scores() == {"Ann": 1, "Ben": 1}
    assert room.ranks() == {"Ann": 1, "Ben": 1}


def test_a_win_ranks_above_two_draws(room, ann, ben, table):
    table.draw()
    next_table(room, ann, ben).draw()
    next_table(room, ann, ben)
    cho, dai = room.join_all("Cho", "Dai")
    room.wait(SECOND)
    room.table_of(cho, dai).let_win(cho)
    room.wait(SECOND)
    assert room.ranks() == {"Cho": 1, "Ann": 2, "Ben": 2, "Dai": 4}


def test_two_who_have_just_met_wait_and_then_change_sides(room, ann, ben, table):
    table.let_first_win()
    room.wait(5 * SECOND, present=[ann, ben])
    assert room.game_of(ann) is None
    room.wait(5 * SECOND, present=[ann, ben])
    assert room.table_of(ann, ben).first is table.second


def test_a_latecomer_is_paired_with_the_odd_one_out_who_is_called_from_practice(room, ann):
    room.start("gozigen")
    practice = ann.play(ann.follow(f"{room.url}/practise"), "L4")
    late = room.join("Late")
    room.wait(2 * SECOND)
    assert ann.page(practice).select_one("#room-bar")["data-onward"] == f"{room.url}/play"
    assert room.table_of(ann, late)


def test_a_call_to_a_game_names_the_opponent_as_the_room_does(room, ann, ben):
    ben.follow("/name", name="Outside")
    room.start("gozigen")
    calls = ann.get("/calls").text
    assert room.game_of(ann) in calls
    assert ">Ben<" in calls
    assert "Outside" not in calls


def test_someone_who_is_away_is_paired_only_once_they_are_back(room, ann, ben):
    room.wait(20 * SECOND, present=[ann])
    room.start("gozigen")
    room.wait(2 * SECOND, present=[ann])
    assert room.game_of(ann) is None
    room.wait(2 * SECOND, present=[ann, ben])
    assert room.table_of(ann, ben)


def test_an_open_stream_shows_that_a_member_is_there_and_a_guessed_topic_does_not(room, site, ann, ben):
    anns, bens = (each.page(room.url).select_one("[data-topic^=member]")["data-topic"] for each in (ann, ben))
    site.streams.open({anns: 0})
    site.streams.open({bens.replace(room.url[3:], "x" * 12): 0, "member/x": 0})
    room.wait(20 * SECOND)
    room.start("gozigen")
    room.wait(2 * SECOND)
    with reading(site, NOBODY, room.url[3:]) as opened:
        assert [members.is_present(member, opened.now) for member in opened.members()] == [True, False]

    site.streams.open({bens: 0})
    room.wait(3 * SECOND)
    assert room.game_of(ann) == room.game_of(ben) is not None


@pytest.mark.parametrize("moves", [[], ["L4"]])
def test_no_first_move_in_30_seconds_loses_and_sits_out(room, ann, ben, table, moves):
    table.play(*moves)
    idle, waiting = (table.second, table.first) if moves else (table.first, table.second)
    room.wait(29 * SECOND)
    assert waiting.board(table.url)["data-status"] == "playing"
    room.wait(SECOND + GRACE)
    assert text_of(waiting.get(table.url), "#verdict").startswith("Player 1 Wins" if moves else "Player 2 Wins")
    room.wait(REMATCH + 2 * SECOND, present=[ann, ben])
    assert room.game_of(waiting) is None
    room.game_of(idle)
    room.wait(2 * SECOND)
    assert room.table_of(ann, ben)


def test_a_game_cannot_be_called_off_taken_back_or_played_again(table):
    table.play("L4")
    assert table.second.act(table.url, "call-off").status_code == 403
    assert table.first.act(table.url, "offer", kind="takeback").status_code == 403
    table.second.act(table.url, "resign")
    assert table.first.act(table.url, "offer", kind="rematch").status_code == 422
    assert table.first.post(f"{table.url}/restart").status_code == 403


def test_games_under_way_at_the_bell_are_played_out_and_no_more_start(room, ann, ben):
    room.start("gozigen", seconds=2)
    table = room.table_of(ann, ben)
    room.wait(2 * SECOND)
    late, _later = room.join_all("Late", "Later")
    room.wait(2 * SECOND)
    assert room.game_of(late) is None
    assert room.host.post(f"{room.url}/more-time").status_code == 422
    table.play(*P1_WINS)
    room.wait(SECOND)
    assert room.phase() == "lobby"
    assert room.scores() == {room.names[table.first]: 2, room.names[table.second]: 0}


def test_games_under_way_are_drawn_when_the_host_ends_the_round(room, table):
    table.play("L4", "S0")
    room.order("end")
    assert table.first.board(table.url)["data-status"] == "over"
    assert room.scores() == {"Ann": 1, "Ben": 1}


def test_removing_a_player_gives_their_opponent_the_game(room, ann, ben):
    place = room.member_path("Ann")
    room.start("gozigen")
    room.table_of(ann, ben).play("L4", "S0")
    room.order(place, removed="on")
    room.wait(REMATCH, present=[ann, ben])
    assert room.scores() == {"Ben": 2}
    assert room.game_of(ben) is None


def test_an_outage_loses_nobody_a_game(room, table, clock):
    clock.now += 10 * MINUTE
    room.wait(2 * SECOND)
    table.let_first_win()


def test_among_four_two_who_have_just_met_practise_until_the_other_table_finishes(room):
    players = ann, ben, cho, dai = room.join_all("Ann", "Ben", "Cho", "Dai")
    room.start("gozigen")
    room.table_of(ann, ben).let_win(ann)
    (slower := room.table_of(cho, dai)).play("L4", "S0")
    practice = ann.play(ann.follow(f"{room.url}/practise"), "L4")
    room.wait(15 * SECOND, present=players)
    cho.act(slower.url, "resign")
    room.wait(SECOND, present=players)
    assert ann.page(practice).select_one("#room-bar")["data-onward"] == f"{room.url}/play"
    assert room.game_of(ann) in (room.game_of(cho), room.game_of(dai))
    assert room.game_of(ann) is not None


def test_among_four_two_who_have_just_met_meet_again_within_45_seconds(room):
    players = ann, ben, cho, dai = room.join_all("Ann", "Ben", "Cho", "Dai")
    room.start("gozigen")
    room.table_of(ann, ben).let_win(ann)
    room.table_of(cho, dai).play("L4", "S0")
    room.wait(43 * SECOND, present=players)
    assert room.game_of(ann) is None
    room.wait(2 * SECOND, present=players)
    assert room.table_of(ann, ben)


def test_a_win_because_the_other_never_moved_is_taking_part(room, table):
    winner, idle = room.names[table.second], room.names[table.first]
    room.wait(30 * SECOND + GRACE)
    room.order("end")
    assert room.scores() == {winner: 2}
    assert room.points() == {winner: 1, idle: 0}


def test_no_move_for_a_minute_names_only_one_whose_turn_it_is(room, ann, ben, table):
    unpaired = room.join("Cho")
    table.play("L4", "S0", "L0")
    room.wait(MINUTE + SECOND, present=[ann, ben, unpaired])
    assert [name.string for name in room.screen().select(".stuck .name")] == [room.names[table.second]]


@pytest.mark.parametrize(("moves", "each_gets"), [((), 0), (("L4",), 1)])
def test_a_game_that_the_host_ends_is_a_draw_for_both_or_for_neither(room, ann, ben, moves, each_gets):
    room.start("gozigen")
    room.table_of(ann, ben).let_win(ann)
    cho = room.join("Cho")
    room.wait(SECOND, present=[ann, ben, cho])
    friend = ann if room.game_of(ann) == room.game_of(cho) else ben
    room.table_of(friend, cho).play(*moves)
    room.order("end")
    scores = {"Ann": 2, "Ben": 0, "Cho": 0}
    for name in (room.names[friend], "Cho"):
        scores[name] += each_gets
    assert {"Cho": 0} | room.scores() == scores
