import pytest

from tests.samples import solution
from tests.teaching.work import LESSON, LEVEL, RIGHT, THUD_LESSON, WRONG, begin, do, id_of, miss, set_work
from tests.visitor import text_of


@pytest.fixture
def assignment(room):
    return set_work(room)


def press(visitor, url, label):
    button = next(each for each in visitor.page(url).select("main form button") if label in each.get_text())
    form = button.find_parent("form")
    fields = {field["name"]: field["value"] for field in form.select("input")}
    return visitor.follow(form["action"], **fields)


def how_far(visitor, assignment):
    return text_of(visitor.get(assignment), "#how-far")


def tries_of(visitor):
    return [each for room in visitor.get("/my-data.json").json["rooms"] for each in room["tasks"]]


def test_one_tap_starts_and_each_task_leads_to_the_next(ann, assignment):
    game = ann.play(press(ann, "/", "Start"), *RIGHT[LEVEL])
    assert "Task 1 of 3" in text_of(ann.get(game), "#heading")
    for task in (LESSON, THUD_LESSON):
        game = ann.play(press(ann, game, "Next task"), *RIGHT[task])
    assert ann.board(game).select_one("#result .primary")["href"] == assignment
    assert how_far(ann, assignment) == "3 of 3 done"
    assert begin(ann, assignment) == assignment
    assert not ann.page("/").select("#to-do")
    assert [(each["moves"], each["stars"]) for each in tries_of(ann)] == [(3, 3), (1, None), (1, None)]


def test_a_thud_and_tile_lesson_that_is_passed_in_an_assignment_is_ticked_in_the_list(ann, assignment):
    miss(ann, assignment, THUD_LESSON)
    assert text_of(ann.get("/thud-and-tile/lessons"), "#lessons-done") == "Cleared: 0 of 10"
    do(ann, assignment, THUD_LESSON)
    assert text_of(ann.get("/thud-and-tile/lessons"), "#lessons-done") == "Cleared: 1 of 10"


def test_a_fast_pupil_is_offered_what_comes_next_and_is_not_cleared(room, ann):
    assignment = set_work(room, LEVEL)
    ann.clear("gate-002")
    assert not ann.page(assignment).select("#more-to-play")
    do(ann, assignment, LEVEL)
    offered = ann.page(assignment).select("#more-to-play [name=level]")
    assert [field["value"] for field in offered] == ["gate-003", "gate-004", "gate-005"]


def test_playing_again_goes_on_with_the_same_game(ann, assignment):
    game = ann.play(begin(ann, assignment), RIGHT[LEVEL][0])
    assert begin(ann, assignment) == game
    restarted = ann.follow(f"{game}/restart")
    assert begin(ann, assignment, LEVEL) == restarted != game


@pytest.mark.parametrize("task", WRONG)
def test_a_miss_is_not_done_and_can_be_tried_again_undone_or_skipped(ann, assignment, task):
    missed = miss(ann, assignment, task)
    assert how_far(ann, assignment) == "0 of 3 done"
    assert press(ann, missed, "Skip it") != missed
    ann.play(ann.follow(f"{missed}/restart"), *WRONG[task])
    ann.play(ann.act(missed, "undo").headers["HX-Redirect"], *RIGHT[task])
    assert how_far(ann, assignment) == "1 of 3 done"
    assert [each["moves"] for each in tries_of(ann) if each["task"] == task] == [None, None, 1]


def test_only_games_begun_from_the_assignment_count(ann, assignment):
    ann.clear("gate-001")
    assert how_far(ann, assignment) == "0 of 3 done"


def test_its_games_earn_stars_and_lessons_but_no_rank(ann, assignment):
    game = do(ann, assignment, LEVEL)
    do(ann, assignment, LESSON)
    assert ann.ranking("rush-hour", level="gate-001") == []
    assert "Leaderboard" not in text_of(ann.get(game), "#board")
    assert "Cleared: 1 of" in text_of(ann.get("/rush-hour"))
    assert "Cleared: 1 of" in text_of(ann.get("/gozigen/lessons"))


def test_a_hint_is_counted_once_for_each_position_and_is_a_spoiler(ann, assignment):
    game = begin(ann, assignment)
    ann.act(game, "hint")
    ann.act(game, "hint")
    ann.play(game, solution("gate-001")[0])
    ann.act(game, "hint")
    assert [each["hints"] for each in tries_of(ann)] == [2]
    ann.clear("gate-001")
    assert ann.ranking("rush-hour", level="gate-001") == []


def test_the_solution_counts_as_a_hint(ann, assignment):
    ann.follow(f"{begin(ann, assignment)}/solution")
    assert [each["hints"] for each in tries_of(ann)] == [1]


def test_deleting_a_game_keeps_its_try(ann, assignment, clock):
    ann.follow(f"{do(ann, assignment, LESSON)}/delete")
    game = ann.play(begin(ann, assignment), RIGHT[LEVEL][0])
    clock.now += 7_000
    ann.play(game, RIGHT[LEVEL][1])
    ann.follow(f"{game}/delete")
    assert [(each["game"], each["time"], each["moves"]) for each in tries_of(ann)] == [
        (None, 0, 1),
        (None, 7_000, None),
    ]
    assert begin(ann, assignment) != game


def test_it_is_open_at_home_while_the_class_is_closed(school):
    assignment = set_work(school)
    school.order("close")
    at_home = school.stranger()
    at_home.follow(school.cards()["はなこ"].path, own_device="on")
    do(at_home, assignment, LEVEL)
    assert how_far(at_home, assignment) == "1 of 3 done"


def test_a_removed_member_and_a_stranger_cannot_play(room, ann, assignment):
    game = begin(ann, assignment)
    room.order(room.member_path("Ann"), removed="on")
    assert ann.post(f"{assignment}/play").status_code == room.stranger().post(f"{assignment}/play").status_code == 403
    assert not ann.page("/").select("#to-do")
    ann.follow(f"{game}/restart")
    assert len(tries_of(ann)) == 1


def test_a_task_of_another_assignment_is_refused(ann, assignment):
    assert "no task called" in text_of(ann.post(f"{assignment}/play", task="rush-hour:gate-002"))


def test_a_hosts_retry_is_no_try_of_the_pupils(room, ann, assignment):
    room.host.play(room.host.follow(f"{miss(ann, assignment, LESSON)}/retry", ply=0), *RIGHT[LESSON])
    assert how_far(ann, assignment) == "0 of 3 done"


def test_the_work_follows_a_guest_into_an_account_with_a_seat_of_its_own(room, ann):
    room.join("Ann at home", room.stranger().sign_up("Annie"))
    assignment = set_work(room, members=id_of(room, "Ann"))
    do(ann, assignment, LEVEL)
    assert ann.sign_in("Annie", merge="on").status_code == 303
    assert how_far(ann, assignment) == "1 of 3 done"


def test_the_work_can_be_given_to_a_pupil(make_class):
    school = make_class()
    earlier, assignment = school.join("Hana"), set_work(school)
    seat = id_of(school, "Hana")
    do(earlier, assignment, LEVEL)
    left = begin(earlier, assignment)
    school.order("pupils", names="はなこ")
    school.change("はなこ", points_from=seat)
    pupil = school.seat("はなこ")
    assert how_far(pupil, assignment) == "1 of 3 done"
    assert begin(pupil, assignment) != left


def test_a_host_sees_a_pupils_game_unasked_although_it_is_a_spoiler(room, ann, assignment):
    game = do(ann, assignment, LEVEL)
    assert "Ann · Task 1 of 3" in text_of(room.host.get(game), "#heading")
    assert room.host.get(f"{game}/review").status_code == 200
    room.host.clear("gate-001")
    assert ann.ranking("rush-hour", level="gate-001") == []


@pytest.mark.parametrize(("looks_for", "counted"), [(20_000, 20_000), (600_000, 60_000)])
def test_up_to_a_minute_before_the_first_move_counts(ann, assignment, clock, looks_for, counted):
    game = begin(ann, assignment, LESSON)
    clock.now += looks_for
    ann.play(game, *RIGHT[LESSON])
    assert [each["time"] for each in tries_of(ann)] == [counted]


def test_a_review_names_the_pupil_and_leads_back_to_the_grid(room, ann, assignment):
    review = room.host.page(f"{do(ann, assignment, LEVEL)}/review")
    assert review.select_one(".board-head .name").string == "Ann"
    assert review.select_one(".controls a")["href"] == assignment


def test_work_that_is_begun_stays_in_sight_behind_the_newest(room, ann, assignment):
    do(ann, assignment, LEVEL)
    for _ in range(3):
        set_work(room)
    assert [link.get_text() for link in ann.page("/").select("#to-do h3")] == [f"Assignment {n}" for n in (4, 1, 3)]
