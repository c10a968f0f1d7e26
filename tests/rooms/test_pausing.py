"""A host's pause covers every screen and stops every clock."""

import pytest

from tests.classroom import SECOND
from tests.samples import solution
from tests.visitor import HTMX, MINUTE, board_says, soup
from webapp.assembly import tidy
from webapp.rooms import pausing

SHORTEST = solution("gate-001")
ANYTHING_OF_A_BOARD = ".lot, .car, .cell, .piece, .well, #deal"
LONG = 2 * MINUTE


def is_covered(visitor, url):
    cover = visitor.page(url).select_one("#cover")
    return cover is not None and "Eyes on the teacher" in cover.text


def pause_for(room, milliseconds, present=()):
    room.order("pause")
    room.wait(milliseconds, present)
    room.order("resume")


def stuck(room):
    return [each.string for each in room.screen().select(".stuck .name")]


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile", "gozigen"])
def test_no_page_shows_a_board_until_the_host_resumes(room, ann, ben, game):
    room.start(game, levels="gate-001")
    url = room.game_of(ann)
    if game == "gozigen":
        room.table_of(ann, ben).play("L4")
    else:
        ann.play(url, "H" if game == "thud-and-tile" else SHORTEST[0])
    assert ann.board(url).select(ANYTHING_OF_A_BOARD)
    room.order("pause")
    assert is_covered(ann, url)
    for reply in (ann.get(url), ann.get(url, headers=HTMX), ann.get(f"{url}/start", headers=HTMX)):
        assert board_says(reply, "status") == "waiting"
        assert not soup(reply).select(ANYTHING_OF_A_BOARD)
    for visitor, path in ((ann, "/games"), (ann, f"{url}/replay"), (room.host, url), (room.host, room.url)):
        assert not soup(visitor.get(path)).select(ANYTHING_OF_A_BOARD), path
    room.order("resume")
    assert not is_covered(ann, url)
    assert ann.board(url).select(ANYTHING_OF_A_BOARD)


def test_a_finished_level_is_covered_too(room, ann):
    room.start_race()
    url = room.play(ann, *SHORTEST)
    room.order("pause")
    assert ann.board(url)["data-status"] == "waiting"


def test_the_rounds_clock_stands_still_past_its_bell_and_through_an_outage(room, ann, clock):
    room.start_race(seconds=30)
    room.play(ann, SHORTEST[0])
    left = room.time_left()
    room.order("pause")
    room.wait(MINUTE)
    clock.now += MINUTE
    room.wait(SECOND)
    assert (room.phase(), room.time_left()) == ("playing", left)
    assert not room.screen().select("[data-running]")
    room.order("resume")
    room.wait(SECOND)
    assert room.time_left() == left - SECOND


def test_pausing_or_resuming_twice_does_nothing_more(room, ann):
    room.start_race()
    left = room.time_left()
    room.order("resume")
    for action in ("pause", "pause", "resume"):
        room.order(action)
        room.wait(5 * SECOND)
    room.order("resume")
    assert room.time_left() == left - 5 * SECOND


def test_a_second_host_resumes_what_the_first_has_paused(room, ann, me):
    me.follow(room.host_link())
    room.order("pause")
    assert me.page(room.url).select_one("#resume-room")
    me.follow(f"{room.url}/resume")
    assert not is_covered(ann, room.url)


def test_a_pause_in_the_countdown_holds_the_start(room, ann):
    room.order("rounds", game="rush-hour", seconds=60)
    url = room.game_of(ann)
    room.wait(SECOND)
    pause_for(room, 10 * SECOND)
    assert (room.phase(), room.time_left()) == ("countdown", 2 * SECOND)
    assert ann.board(url).select_one(".countdown")
    room.wait(2 * SECOND)
    assert (ann.board(url)["data-status"], room.time_left()) == ("playing", MINUTE)


def test_a_move_in_a_pause_is_refused_and_the_same_request_counts_afterwards(room, ann):
    room.start_race()
    url = room.game_of(ann)
    fields = {"move": SHORTEST[0], "revision": 0, "request_id": "the-same-id"}
    room.order("pause")
    refused = ann.post(f"{url}/moves", HTMX, **fields)
    assert (refused.status_code, refused.headers["Asobiba-Paused"]) == (409, "true")
    assert not soup(refused).select(ANYTHING_OF_A_BOARD)
    assert ann.post(f"{url}/undo", HTMX, revision=0).status_code == 409
    assert ann.post(f"{url}/restart").status_code == 409
    room.order("resume")
    assert board_says(ann.post(f"{url}/moves", HTMX, **fields), "ply") == "1"


def test_the_repeat_of_a_move_that_counted_is_not_refused_and_shows_no_board(room, ann):
    room.start_race()
    url = room.game_of(ann)
    fields = {"move": SHORTEST[0], "revision": 0, "request_id": "the-same-id"}
    ann.post(f"{url}/moves", HTMX, **fields)
    room.order("pause")
    repeat = ann.post(f"{url}/moves", HTMX, **fields)
    assert (board_says(repeat, "status"), board_says(repeat, "ply")) == ("waiting", "1")


def test_a_page_without_javascript_keeps_the_move_that_was_refused(room, ann):
    room.start_race()
    url = room.game_of(ann)
    room.order("pause")
    page = soup(ann.post(f"{url}/moves", move=SHORTEST[0], revision=0))
    assert not page.select("[http-equiv=refresh]")
    form = page.select_one("#cover form")
    room.order("resume")
    ann.follow(form["action"], **{field["name"]: field["value"] for field in form.select("input")})
    assert ann.board(url)["data-ply"] == "1"


def test_a_rush_hour_games_time_leaves_the_pause_out(room, ann):
    room.start_race()
    url = ann.play(room.game_of(ann), SHORTEST[0])
    room.wait(2 * SECOND)
    pause_for(room, 30 * SECOND)
    room.wait(SECOND)
    ann.play(url, SHORTEST[1])
    assert ann.board(url).select_one("#stopwatch")["data-time"] == "3000"


def test_a_racer_goes_on_from_the_same_level_after_a_pause(room, ann):
    room.start_race()
    room.play(ann, SHORTEST[0])
    ann.follow(f"{room.url}/play", stage=2)
    room.play(ann, *solution("gate-002"))
    pause_for(room, 10 * SECOND)
    assert "Gate 4" in ann.board(room.game_of(ann)).h1.text


def test_nobody_is_stuck_for_having_looked_at_the_teacher(room, ann, ben):
    room.start_race()
    room.play(ann, SHORTEST[0])
    room.order("pause")
    everyone = [ann, ben, room.join("Cho")]
    room.wait(LONG, everyone)
    assert stuck(room) == []
    room.order("resume")
    room.wait(50 * SECOND, everyone)
    assert stuck(room) == []
    room.wait(11 * SECOND, everyone)
    assert stuck(room) == ["Ann", "Ben", "Cho"]


def test_an_arenas_clocks_stand_still(room, ann, ben):
    room.start("gozigen", clock="3+2")
    table = room.table_of(ann, ben)
    table.play("L4", "S0")
    room.wait(10 * SECOND)

    def clocks():
        return [clock["data-left"] for clock in ann.board(table.url).select(".clock")]

    before = clocks()
    pause_for(room, 4 * MINUTE)
    assert clocks() == before
    assert "170000" in before


def test_the_time_for_a_first_move_stands_still(room, ann, ben):
    room.start("gozigen")
    url = room.table_of(ann, ben).url
    room.wait(20 * SECOND)
    pause_for(room, MINUTE)
    room.wait(9 * SECOND)
    assert ann.board(url)["data-status"] == "playing"
    room.wait(3 * SECOND)
    assert ann.board(url)["data-status"] == "over"


def test_an_arena_pairs_nobody_in_a_pause(room, ann):
    room.start("gozigen")
    room.order("pause")
    ben = room.join("Ben")
    room.wait(2 * SECOND, [ann, ben])
    assert room.game_of(ben) is None
    room.order("resume")
    room.wait(SECOND, [ann, ben])
    assert room.table_of(ann, ben)


def test_a_late_joiner_sees_the_level_no_sooner_than_the_others(room, ann):
    room.start_race()
    room.order("pause")
    ben = room.join("Ben")
    url = room.game_of(ben)
    assert ben.board(url)["data-status"] == "waiting"
    room.order("resume")
    ben.play(url, SHORTEST[0])


def test_one_more_minute_leaves_the_round_paused(room, ann):
    room.start_race(seconds=60)
    room.order("pause")
    room.order("more-time")
    room.wait(5 * SECOND)
    assert room.time_left() == 2 * MINUTE
    assert is_covered(ann, room.url)


def test_ending_a_paused_round_keeps_the_scores_and_shows_the_podium(room, ann):
    room.start_race()
    room.play(ann, *SHORTEST)
    room.order("pause")
    room.order("end")
    assert room.scores() == {"Ann": 3}
    assert not is_covered(ann, room.url)


def test_a_room_with_no_round_is_covered_until_one_starts(room, ann):
    room.order("pause")
    assert is_covered(ann, room.url)
    room.start_race()
    assert ann.board(room.game_of(ann))["data-status"] == "playing"


def test_closing_the_room_ends_its_pause_and_a_closed_room_takes_none(room, ann):
    for action in ("pause", "close", "pause"):
        room.order(action)
    assert not is_covered(ann, room.url)
    room.order("reopen")
    assert not is_covered(ann, room.url)


def test_a_forgotten_pause_ends_by_itself(room, ann, site, clock):
    room.start_race()
    room.order("pause")
    clock.now += pausing.LONGEST - 1
    tidy(site)
    assert is_covered(ann, room.url)
    clock.now += 1
    tidy(site)
    assert ann.board(room.game_of(ann))["data-status"] == "playing"


def test_a_class_is_covered_on_every_page_but_those_that_change_the_player(school):
    pupil = school.seat("ゆい")
    own_game = pupil.start("rush-hour", level="gate-001")
    school.order("pause")
    assert all(is_covered(pupil, url) for url in ("/", own_game, "/rush-hour/editor", school.url))
    assert not is_covered(pupil, "/who")
    assert not is_covered(school.host, "/")


def test_a_plain_room_covers_its_pages_and_assignments_and_elsewhere_only_announces_the_pause(room, ann):
    assignment = room.order("assignments", tasks="rush-hour:gate-001")
    task = ann.follow(f"{assignment}/play")
    refreshes = [ann.page(url).select_one("#calls")["hx-get"] for url in (assignment, task)]
    room.order("pause")
    assert all(is_covered(ann, url) for url in (assignment, task, f"{room.url}/results", *refreshes))
    assert not is_covered(ann, "/")
    assert "Eyes on the teacher" in ann.page("/").select_one("#calls a").text


def test_a_host_who_plays_has_the_controls_above_their_board_and_on_its_cover(room, ann):
    room.join("Teacher", room.host)
    room.start_race()
    url = room.game_of(room.host)

    def buttons(visitor, url, within):
        return [button["id"] for button in visitor.page(url).select(f"{within} button[id]")]

    assert buttons(room.host, url, "#host-controls") == ["pause-room", "add-time", "end-round"]
    assert buttons(ann, room.game_of(ann), "#host-controls") == []
    room.order("pause")
    assert buttons(room.host, url, "#cover") == ["resume-room", "add-time", "end-round"]
    assert buttons(ann, room.game_of(ann), "#cover") == []


def test_the_projectors_buttons_lead_back_to_the_projector(room):
    room.join("Teacher", room.host)
    room.start_race()
    projector = f"{room.url}?view=projector"
    page = room.host.page(projector)
    for name in ("pause-room", "add-time", "end-round"):
        assert page.select_one(f"#{name}-form [name=next]")["value"] == projector
