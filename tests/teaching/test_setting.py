import pytest

from tests.making.levels import page_of, publish
from tests.teaching.work import LESSON, LEVEL, begin, do, id_of, set_work
from tests.visitor import HTMX, soup, text_of
from webapp.teaching import assignments
from webapp.web.teaching.course import HOURS


def titles_to_do(visitor, url="/"):
    return [link.get_text() for link in visitor.page(url).select("#to-do h3 a")]


def tasks_in(visitor, assignment):
    return [button["value"] for button in visitor.page(assignment).select("button[name=task]")]


def test_an_assignment_is_first_on_the_home_page_and_in_the_room(room, ann):
    assert set_work(room, title="<b>Week 1</b>", due="2027-03-05") == f"{room.url}/assignments/1"
    set_work(room)
    assert ann.page("/").select_one("main > *")["id"] == "to-do"
    assert titles_to_do(ann) == titles_to_do(ann, room.url) == ["Assignment 2", "<b>Week 1</b>"]
    assert "0 of 3 done · Due Mar 5, 2027" in text_of(ann.get("/"), "#to-do")
    assert titles_to_do(room.host) == titles_to_do(room.stranger()) == []


def test_a_waiting_page_is_told_of_a_new_assignment(room, ann):
    before = soup(ann.get(room.url, headers=HTMX)).select_one("[data-pulse]")["data-pulse"]
    set_work(room)
    assert soup(ann.get(room.url, headers=HTMX)).select_one("[data-pulse]")["data-pulse"] != before


def test_tasks_are_read_as_people_type_them(room, ann):
    assignment = set_work(room, " Rush-Hour:GATE-001,\r\nｇｏｚｉｇｅｎ：lesson-1、", LEVEL)
    assert tasks_in(ann, assignment) == [LEVEL, LESSON]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"tasks": ""}, "at least one task"),
        ({"tasks": "gate-001"}, "no task called “gate-001”"),
        ({"tasks": "rush-hour:daily-001"}, "no task called"),
        ({"tasks": "gozigen:daily-001"}, "no task called"),
        ({"tasks": "thud-and-tile:lesson-11"}, "no task called"),
        ({"tasks": "rush-hour:"}, "no task called"),
        ({"tasks": "rush-hour:bcdfghj"}, "no level called"),
        ({"tasks": " ".join(f"rush-hour:gate-{number:03}" for number in range(1, 52))}, "at most 50 tasks"),
        ({"tasks": LEVEL, "due": "2027-02-30"}, "is not a date"),
        ({"tasks": LEVEL, "due": "9999-12-31"}, "is not a date"),
        ({"tasks": LEVEL, "title": "x" * 41}, "40"),
        ({"tasks": LEVEL, "members": "999"}, "no longer in this room"),
        ({"tasks": LEVEL, "members": "Ann"}, "whole number"),
        ({"hour": "11"}, "whole number"),
    ],
)
def test_a_bad_assignment_is_refused_with_its_cause(room, ann, fields, cause):
    response = room.host.post(f"{room.url}/assignments", **fields)
    assert response.status_code == 422
    assert cause in text_of(response, "main")
    assert titles_to_do(ann) == []


def test_a_refused_form_keeps_what_was_typed(room, ann, ben):
    response = room.host.post(
        f"{room.url}/assignments", tasks=LEVEL, title="Cars", due="soon", members=id_of(room, "Ben")
    )
    form = soup(response).select_one("[data-typed]")
    assert [form.select_one(f"[name={name}]")["value"] for name in ("tasks", "title")] == [LEVEL, "Cars"]
    assert [box["value"] for box in form.select("[checked]")] == [id_of(room, "Ben")]


def test_fifty_tasks_fit(room, ann):
    assignment = set_work(room, *(f"rush-hour:gate-{number:03}" for number in range(1, 51)))
    assert len(tasks_in(ann, assignment)) == 50


def test_a_room_holds_a_limited_number(room, monkeypatch):
    monkeypatch.setattr(assignments, "MOST_ASSIGNMENTS", 1)
    set_work(room)
    assert "at most 1 assignments" in text_of(room.host.post(f"{room.url}/assignments", tasks=LEVEL))


def test_only_a_host_sets_changes_or_deletes(room, ann):
    assignment = set_work(room)
    for visitor in (ann, room.stranger()):
        for url in (f"{room.url}/assignments", f"{assignment}/settings", f"{assignment}/delete"):
            assert visitor.post(url, tasks=LEVEL).status_code == 403
        for url in (f"{room.url}/assignments/choose", f"{room.url}/assignments/new", f"{assignment}/settings"):
            assert visitor.get(url).status_code == 403


def test_a_repeated_form_sets_one_assignment(room, ann):
    for _ in range(2):
        assert set_work(room, request_id="a" * 32).startswith(f"{room.url}/assignments")
    assert len(titles_to_do(ann)) == 1


def test_the_class_does_not_see_an_assignment_for_a_few(room, ann, ben):
    assignment = set_work(room, title="Easier", members=id_of(room, "Ann"))
    game = do(ann, assignment, LESSON)
    assert titles_to_do(ann) == ["Easier"]
    assert not any("Easier" in ben.get(url).text for url in ("/", "/assignments", room.url, game))
    assert "Easier" not in room.host.get(room.url).text
    assert ben.get(assignment).status_code == ben.post(f"{assignment}/play").status_code == 404
    assert ben.get(game).status_code == ben.get(f"{game}/record.json").status_code == 403


def test_the_terms_can_be_changed(room, ann, ben):
    assignment = set_work(room, title="Old", due="2027-03-05", members=id_of(room, "Ann"))
    room.host.follow(f"{assignment}/settings", title="New", due="", members=id_of(room, "Ben"))
    assert (titles_to_do(ann), titles_to_do(ben)) == ([], ["New"])
    assert "Due" not in text_of(ben.get("/"), "#to-do")


def test_a_deleted_assignment_leaves_games_as_practice_and_its_number_unused(room, ann):
    assignment = set_work(room)
    game = begin(ann, assignment, LESSON)
    room.host.follow(f"{assignment}/delete")
    ann.play(game, "M2")
    ann.play(ann.follow(f"{game}/restart"), "M2")
    assert room.host.get(game).status_code == 403
    assert set_work(room) == f"{room.url}/assignments/2"
    assert ann.get(assignment).status_code == 404


def test_a_room_is_deleted_with_its_assignments(room, ann):
    game = do(ann, set_work(room), LEVEL)
    room.order("delete")
    assert titles_to_do(ann) == []
    assert ann.board(game)["data-status"] == "over"


def test_the_picker_keeps_what_was_chosen_from_other_sets(room):
    page = room.host.page(f"{room.url}/assignments/choose?tasks={LEVEL}&tasks={LESSON}&set=gozigen/0")
    assert [box["value"] for box in page.select("[name=tasks][checked]")] == [LEVEL, LESSON]
    assert [box["value"] for box in page.select("[name=tasks]:not([checked])")] == [
        f"gozigen:lesson-{number}" for number in range(2, 9)
    ]


def test_a_host_who_has_tapped_too_many_can_take_some_back(room):
    too_many = " ".join(f"rush-hour:gate-{number:03}" for number in range(1, 52))
    page = room.host.page(f"{room.url}/assignments/new?tasks={too_many}")
    assert "at most 50" in page.select_one(".problem").get_text()
    assert len(page.select("[name=tasks][checked]")) == 51


def test_every_set_has_pictures(room):
    url = f"{room.url}/assignments/choose"
    for option in room.host.page(url).select("#set option"):
        assert 'class="stage thumbnail' in room.host.get(f"{url}?set={option['value']}").text


def test_the_course_repeats_no_task_and_is_named_in_each_readers_language(room, ann):
    every_task = [task for hour in HOURS for task in tasks_in(ann, room.order("assignments", hour=hour))]
    assert len(every_task) == len(set(every_task)) >= 8 * len(HOURS)
    assert titles_to_do(ann)[0] == "Block and fork"
    ann.follow("/language", language="ja")
    assert titles_to_do(ann)[0] == "止めながらダブルリーチ"
    assert len(ann.page("/assignments").select(".card")) == len(HOURS)


def test_a_level_made_in_the_room_can_be_set_and_outlives_its_withdrawal(room, ann, ben):
    level = publish(ann)
    assert "Made here" in room.host.get(f"{room.url}/assignments/choose").text
    assignment = set_work(room, f"rush-hour:{level}")
    ann.follow(f"{page_of(level)}/withdraw")
    ben.solve(begin(ben, assignment))
    assert "1 of 1 done" in text_of(ben.get(assignment))
    assert "A withdrawn level" in text_of(ben.get(assignment))


def test_the_form_says_if_the_same_tasks_have_been_set(room):
    url = f"{room.url}/assignments/new?hour=1"
    assert not room.host.page(url).select("#twin")
    assignment = room.order("assignments", hour=1)
    assert room.host.page(url).select_one("#twin a")["href"] == assignment
