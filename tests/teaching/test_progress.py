"""The grid, a pupil's term and the spreadsheet."""

import csv
import io
from datetime import UTC, datetime

import pytest

from tests.making.levels import SHORTEST, page_of, publish
from tests.rooms.test_size import add_rounds
from tests.samples import solution, there_and_back
from tests.teaching.work import LESSON, LEVEL, RIGHT, THUD_LESSON, begin, do, id_of, miss, set_work
from tests.visitor import DAY, HTMX, MINUTE, soup, text_of

DETOUR = there_and_back("gate-001")


@pytest.fixture
def assignment(room, ann, ben):
    return set_work(room)


def cells(room, assignment, name):
    return room.host.page(assignment).select(f"tr[data-pupil='{id_of(room, name)}'] td")


def marks(room, assignment, name="Ann"):
    return [cell.select_one("[role=img]")["aria-label"] for cell in cells(room, assignment, name)]


def opened(room, assignment, place, name="Ann"):
    return room.host.get(cells(room, assignment, name)[place - 1].a["href"]).location


def rows(room, query=""):
    data = room.host.get(f"{room.url}/progress.csv{query}").data
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def term_url(room, name="Ann"):
    return f"{room.url}/progress/{id_of(room, name)}"


def test_the_grid_shows_each_state_by_a_sign_of_its_own(room, ann, assignment):
    game = begin(ann, assignment, LEVEL)
    ann.act(game, "hint")
    ann.play(game, *RIGHT[LEVEL])
    miss(ann, assignment, LESSON)
    miss(ann, assignment, LESSON)
    miss(ann, assignment, THUD_LESSON)
    assert marks(room, assignment) == ["Done, 3 of 3 stars, 1 hint", "Stuck", "Trying"]
    assert [cell.get_text().strip() for cell in cells(room, assignment, "Ann")] == ["★★★?1", "!", "…"]
    assert marks(room, assignment, "Ben") == ["Not begun"] * 3
    assert text_of(room.host.get(assignment), "#stuck") == "Stuck: 1 Ann"
    do(ann, assignment, LESSON)
    do(ann, assignment, THUD_LESSON)
    assert marks(room, assignment)[1:] == ["Done", "Done"]
    assert text_of(room.host.get(assignment), "#finished") == "1 of 2 finished"
    assert "1 of 2 finished" in text_of(room.host.get(f"{room.url}/assignments"), "#assignments")


def test_a_long_time_at_a_task_is_stuck_until_the_pupil_leaves(room, ann, assignment, clock):
    ann.play(begin(ann, assignment, LEVEL), DETOUR[0])
    seen = []
    for minutes in (2, 1, 6, 1):
        clock.now += minutes * MINUTE
        seen.append(marks(room, assignment)[0])
    assert seen == ["Trying", "Stuck", "Stuck", "Trying"]


def test_a_pupil_who_goes_on_to_another_task_is_no_longer_stuck(room, ann, assignment, clock):
    game = begin(ann, assignment, LEVEL)
    for move in DETOUR * 2:
        clock.now += MINUTE
        ann.play(game, move)
    assert marks(room, assignment)[0] == "Stuck"
    clock.now += 1_000
    begin(ann, assignment, LESSON)
    assert marks(room, assignment)[:2] == ["Trying", "Trying"]


def test_a_third_try_is_stuck_on_later_days_too(room, ann, assignment, clock):
    game = ann.follow(f"{ann.play(begin(ann, assignment, LEVEL), DETOUR[0])}/restart")
    assert marks(room, assignment)[0] == "Trying"
    ann.follow(f"{ann.play(game, DETOUR[0])}/restart")
    clock.now += DAY
    assert marks(room, assignment)[0] == "Stuck"


def test_the_grid_follows_tries_but_not_moves_and_has_a_timer_only_while_one_is_unfinished(room, ann, assignment):
    def refreshed():
        grid = soup(room.host.get(assignment, headers=HTMX)).find()
        return int(grid["data-pulse"]), bool(grid.select("#grid-timer"))

    at_first, game = refreshed(), begin(ann, assignment, LEVEL)
    begun = refreshed()
    ann.play(game, *RIGHT[LEVEL][:-1])
    assert refreshed() == begun
    ann.play(game, RIGHT[LEVEL][-1])
    done = refreshed()
    assert at_first[0] < begun[0] < done[0]
    assert (at_first[1], begun[1], done[1]) == (False, True, False)


def test_a_cell_opens_the_board_and_then_the_review_of_the_best_clear(room, ann, assignment):
    best = ann.play(begin(ann, assignment, LEVEL), RIGHT[LEVEL][0])
    assert opened(room, assignment, 1) == best
    ann.play(best, *RIGHT[LEVEL][1:])
    ann.play(begin(ann, assignment, LEVEL), *DETOUR, *RIGHT[LEVEL])
    assert opened(room, assignment, 1) == f"{best}/review"
    missed = miss(ann, assignment, LESSON)
    begin(ann, assignment, LESSON)
    assert opened(room, assignment, 2) == f"{missed}/review"
    do(ann, assignment, THUD_LESSON)
    for place in (1, 2, 3):
        assert room.host.get(opened(room, assignment, place)).status_code == 200


def test_a_deleted_game_keeps_its_mark(room, ann, assignment):
    ann.follow(f"{do(ann, assignment, LEVEL)}/delete")
    assert marks(room, assignment)[0] == "Done, 3 of 3 stars"
    assert room.host.get(cells(room, assignment, "Ann")[0].a["href"]).status_code == 404


def test_only_those_whom_it_is_for_are_listed(room, ann, ben):
    assignment = set_work(room, LEVEL, members=id_of(room, "Ben"))
    assert [each.string for each in room.host.page(assignment).select("tbody .name")] == ["Ben"]
    assert [row[1] for row in rows(room)[1:]] == ["Ben"]
    assert not room.host.page(term_url(room)).select(".term-work")
    room.order(room.member_path("Ben"), removed="on")
    assert "Nobody has this assignment" in text_of(room.host.get(assignment), "#grid")


def test_only_hosts_see_progress(room, ann, me, assignment):
    do(ann, assignment, LEVEL)
    own_game = f"{assignment}/games/{id_of(room, 'Ann')}/1"
    for path in (term_url(room), f"{room.url}/progress.csv", own_game, f"{assignment}/hardest/1"):
        assert [visitor.get(path).status_code for visitor in (ann, me)] == [403, 403]
    assert not ann.page(assignment).select("#grid")
    assert room.host.get(f"{assignment}/hardest/4").status_code == 404


def test_a_host_sees_no_member_of_another_room(room, assignment, school):
    assert school.host.get(f"{school.url}/progress/{id_of(room, 'Ann')}").status_code == 422


def test_a_host_who_plays_has_a_way_to_their_own_tasks(room, assignment):
    assert not room.host.page(assignment).select("#own-tasks")
    room.join("Sensei", room.host)
    own_tasks = room.host.page(assignment).select_one("#own-tasks")["href"]
    assert text_of(room.host.get(own_tasks), "#how-far") == "0 of 3 done"


def test_the_grid_leads_to_worksheets_of_its_levels_and_puzzles(room):
    assignment = set_work(room, LEVEL, LESSON, "gozigen:puzzle-002", THUD_LESSON, "rush-hour:gate-002")
    links = [link["href"] for link in room.host.page(assignment).select("a[href*=worksheet]")]
    assert links == ["/rush-hour/worksheet?levels=gate-001+gate-002", "/gozigen/worksheet?puzzles=puzzle-002"]
    assert [room.host.get(link).status_code for link in links] == [200, 200]


def test_a_withdrawn_level_stays_in_the_progress_but_is_left_off_the_worksheet(room, ann):
    level = publish(ann)
    assignment = set_work(room, f"rush-hour:{level}", LEVEL)
    ann.play(begin(ann, assignment), "C+1", "C-1", *SHORTEST)
    assert level in room.host.page(assignment).select_one("a[href*=worksheet]")["href"]
    ann.follow(f"{page_of(level)}/withdraw")
    assert room.host.page(assignment).select_one("a[href*=worksheet]")["href"].endswith("levels=gate-001")
    assert text_of(room.host.get(f"{assignment}/hardest/1"), "#played") == "C→1 ×1"
    assert "A withdrawn level" in text_of(room.host.get(term_url(room)), ".task-tiles")
    assert rows(room)[1][3:5] == [f"rush-hour:{level}", "done"]


def test_the_spreadsheet_has_the_best_clear_and_sums_every_try(room, ann, ben, clock):
    assignment = set_work(room, LEVEL, LESSON, title="Week 1")
    for moves in ([*DETOUR, *RIGHT[LEVEL]], RIGHT[LEVEL], DETOUR):
        game = begin(ann, assignment, LEVEL)
        ann.act(game, "hint")
        for move in moves:
            clock.now += 2_000
            ann.play(game, move)
    miss(ben, assignment, LESSON)
    assert rows(room) == [
        ["number", "name", "activity", "task", "state", "stars", "moves", "hints", "seconds", "date"],
        ["", "Ann", "Week 1", LEVEL, "done", "3", "3", "3", str(10 + 6 + 2), "2027-03-01"],
        ["", "Ann", "Week 1", LESSON, "not-begun", "", "", "", "", ""],
        ["", "Ben", "Week 1", LEVEL, "not-begun", "", "", "", "", ""],
        ["", "Ben", "Week 1", LESSON, "begun", "", "", "0", "0", "2027-03-01"],
    ]


def test_late_work_is_marked_but_doing_a_task_again_is_not_late(room, ann, ben, clock):
    assignment = set_work(room, LESSON, title="Week 1", due="2027-03-01")
    clock.now = int(datetime(2027, 3, 2, tzinfo=UTC).timestamp() * 1000) - 1
    do(ann, assignment, LESSON)
    clock.now += 1
    do(ann, assignment, LESSON)
    do(ben, assignment, LESSON)
    assert marks(room, assignment) + marks(room, assignment, "Ben") == ["Done", "Done, late"]
    assert [(row[2], row[4], row[9]) for row in rows(room)[1:]] == [
        ("Week 1", "done", "2027-03-01"),
        ("Week 1 (late)", "done", "2027-03-02"),
    ]


def test_a_races_levels_are_tasks_and_other_rounds_have_none(room, ann, ben):
    for game in ("thud-and-tile", "gozigen"):
        room.start(game)
        room.order("end")
    room.start_race(levels="gate-001 gate-002")
    room.play(ann, *solution("gate-001"))
    room.play(ann, solution("gate-002")[0])
    room.game_of(ben)
    assert len(rows(room)) == 1
    room.order("end")
    found = rows(room)[1:]
    assert all(row[2].endswith(": Rush Hour race") for row in found)
    assert [[row[1], *row[3:8]] for row in found] == [
        ["Ann", "rush-hour:gate-001", "done", "3", "3", "0"],
        ["Ann", "rush-hour:gate-002", "begun", "", "", "0"],
        ["Ben", "rush-hour:gate-001", "not-begun", "", "", ""],
        ["Ben", "rush-hour:gate-002", "not-begun", "", "", ""],
    ]


def test_the_spreadsheet_keeps_text_as_text_and_translates_only_its_words(make_class):
    school = make_class("7\t=1+1", "8\tはなこ")
    for title in ("3-1", "宿題", "宿題"):
        set_work(school, LESSON, title=title)
    headings, *found = rows(school, "?language=ja")
    assert headings == ["番号", "名前", "活動", "問題", "状態", "星", "手数", "ヒント", "秒", "日付"]
    assert found[0][:5] == ["7", "'=1+1", "'3-1", LESSON, "not-begun"]
    assert [row[2] for row in found[1::2]] == ["'3-1", "宿題 #2", "宿題 #3"]
    assert school.host.get(f"{school.url}/progress.csv?language=xx").status_code == 422


def test_a_pupils_page_has_their_tasks_rounds_and_charts(school):
    assignment, pupil = set_work(school), school.seat("ゆい")
    missed = miss(pupil, assignment, LESSON)
    do(pupil, assignment, LESSON)
    do(pupil, assignment, LEVEL)
    school.start_race()
    school.play(pupil, *solution("gate-001"))
    school.order("end")
    url = school.host.page(f"{school.url}/pupils/{school.cards()['ゆい'].id}").select_one("#term")["href"]
    assert school.host.page(assignment).select("tbody th a")[2]["href"] == url
    assert school.host.page(f"{school.url}/assignments").select("#each-pupil a")[2]["href"] == url
    page = school.host.get(url)
    assert text_of(page, ".term-work .heading") == "Assignment 1 2 of 3 done · ★ 3"
    assert [each["aria-label"] for each in soup(page).select(".task-tiles [role=img]")] == [
        *("Done, 3 of 3 stars", "Done", "Not begun")
    ]
    (first_try,) = soup(page).select(".first-try")
    assert school.host.get(first_try["href"]).location == f"{missed}/review"
    assert text_of(page, "#rounds li") == "Round 1: Rush Hour race Place 1 of 1 · ★ 3"
    assert text_of(page, "#tasks-chart figcaption") == "Tasks done, over time 2"
    assert text_of(page, "#points-chart figcaption") == "Points, round by round 1 point"


def test_a_pupils_page_leads_back_to_their_first_assignment_and_round(room, ann, database):
    url, assignments = term_url(room), [set_work(room, LESSON) for _ in range(14)]
    add_rounds(database, room, range(1, 46))

    def listed(selector, earlier):
        found, link = [], {"href": url}
        while link:
            page = room.host.page(link["href"].partition("#")[0])
            found += [each["href"] for each in page.select(selector)]
            link = page.select_one(earlier)
        return found[::-1]

    assert listed(".term-work h2 a", "#earlier-assignments") == assignments
    assert listed("#rounds li a", "#earlier-rounds") == [f"{room.url}/rounds/{number}" for number in range(1, 46)]


def test_a_pupil_whom_a_round_has_called_away_is_not_stuck(room, ann, assignment, clock):
    begin(ann, assignment, LEVEL)
    room.start_race()
    clock.now += 4 * MINUTE
    assert room.host.page(assignment).select_one("td a [role=img]")["aria-label"] == "Trying"
