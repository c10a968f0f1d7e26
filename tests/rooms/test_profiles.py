"""Rooms when their people sign in, download their data or delete their account."""

from tests.samples import solution

PASSWORD = "correct horse"
SHORTEST = solution("gate-001")


def test_a_guest_who_signs_in_goes_on_with_the_same_seat_and_game(room, ann, me):
    me.sign_up("Account")
    room.start_race()
    room.play(ann, *SHORTEST)
    game = room.play(ann, "C-3")
    ann.sign_in("Account", merge="on")
    room.wait(1_000)
    assert room.game_of(ann) == game
    assert room.game_of(me) == game
    assert room.scores() == {"Ann": 3}


def test_a_host_who_signs_in_hosts_on_every_device(room, me):
    me.sign_up("Teacher")
    room.host.sign_in("Teacher", merge="on")
    assert me.get(f"{room.url}/controls").status_code == 200


def test_one_who_joined_both_as_an_account_and_as_a_guest_keeps_the_rounds_of_both(room, ann, ben):
    ann.sign_up("Account")
    for players in ([ann], [ben], [ann, ben]):
        room.start_race()
        for player in players:
            room.play(player, *SHORTEST)
        room.order("end")
    ben.sign_in("Account", merge="on")
    assert room.spreadsheet()[1:] == [["1", "Ann", "4", "1", "1", "2"]]


def test_signing_in_brings_a_guests_better_try_at_thud_and_tile(room, ann, ben, row_to_clear):
    ann.sign_up("Account")
    room.start("thud-and-tile", mode="step")
    room.play(ann, "H")
    room.play(ben, "RRRH")
    assert room.scores() == {"Ann": 0, "Ben": 480}
    ben.sign_in("Account", merge="on")
    room.wait(1_000)
    assert room.scores() == {"Ann": 480}


def test_a_round_goes_on_when_two_opponents_become_one_account(room, ann, ben):
    ann.sign_up("Account")
    room.start("gozigen")
    room.table_of(ann, ben).play("L4", "S0")
    ben.sign_in("Account", merge="on")
    room.wait(1_000)
    room.order("end")
    assert room.points() == {"Ann": 1}


def test_deleting_an_account_in_an_arena_gives_the_opponent_the_game(room, ann, ben):
    ann.sign_up("Account")
    room.start("gozigen")
    table = room.table_of(ann, ben)
    table.play("L4", "S0")
    room.wait(1_000)
    ann.follow("/erase", password=PASSWORD)
    room.wait(1_000)
    assert room.scores() == {"Ben": 2}
    assert ">Ann<" not in ben.get(table.url).text


def test_a_room_goes_with_its_last_host(room, ann, me):
    me.sign_up("Second").follow(room.host_link())
    room.host.sign_up("First").follow("/erase", password=PASSWORD)
    assert ann.get(room.url).status_code == 200
    me.follow("/erase", password=PASSWORD)
    assert ann.get(room.url).status_code == 404


def test_my_data_has_my_place_in_a_room_and_nobody_elses(room, ann, ben):
    room.start_race()
    room.play(ann, *SHORTEST)
    room.order("end")
    response = ann.get("/my-data.json")
    (own,) = response.json["rooms"]
    assert own["name"] == "Ann"
    assert own["host"] is False
    assert [result["score"] for result in own["results"]] == [3]
    assert '"Ben"' not in response.text


def test_my_data_has_the_rooms_that_i_host(room):
    assert [each["host"] for each in room.host.get("/my-data.json").json["rooms"]] == [True]


def test_my_data_has_what_a_room_keeps_after_removing_me(room, ann):
    room.order(room.member_path("Ann"), removed="on")
    assert [each["name"] for each in ann.get("/my-data.json").json["rooms"]] == ["Ann"]
