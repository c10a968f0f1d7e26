"""A teacher's week: homework that is set, done at home and followed, and then a team race with a pause."""

import csv
import io
from pathlib import Path

from playwright.sync_api import expect

from e2e.classes import as_teacher, cards_of, path_of, post_class, post_pictures, post_start
from e2e.play import expect_board, pick_and_place, slide
from e2e.rooms import clear, end_round, start_round, wait_for_game
from tests.samples import solution


def sign_in_at_home(page, card):
    page.goto(card.path)
    page.locator("[name=own_device][value=on]").click()
    expect(page.locator("#to-do")).to_be_visible()
    return page


def set_homework(teacher, room):
    teacher.goto(room)
    teacher.get_by_role("link", name="Assignments").click()
    teacher.get_by_role("link", name="Choose tasks").click()
    teacher.locator("[value='rush-hour:classic-004']").check()
    teacher.locator("#set").select_option("gozigen/0")
    teacher.locator("[value='gozigen:lesson-1']").check()
    teacher.locator("#chosen-next").click()
    teacher.get_by_label("Title").fill("Homework")
    teacher.locator("#set-it").click()
    expect(teacher.locator("#grid")).to_be_visible()


def expect_marks(teacher, card, *labels):
    marks = teacher.locator(f"[data-pupil='{card.pupil}'] td [role=img]")
    for index, label in enumerate(labels):
        expect(marks.nth(index)).to_have_attribute("aria-label", label, timeout=15_000)


def downloaded_rows(teacher):
    with teacher.expect_download() as download:
        teacher.locator("#progress-csv").click()
    text = Path(download.value.path()).read_text("utf-8-sig")
    return [
        (row["name"], row["task"], row["state"], row["stars"], row["hints"])
        for row in csv.DictReader(io.StringIO(text))
    ]


def test_homework_is_set_done_and_followed_and_then_teams_race_through_a_pause(page, visit):
    teacher = as_teacher(page)
    room = post_class(teacher, ["Hana", "Taro"])
    cards = cards_of(teacher, room)
    set_homework(teacher, room)
    expect_marks(teacher, cards["Hana"], "Not begun", "Not begun")

    hana = sign_in_at_home(visit("phone"), cards["Hana"])
    hana.locator("#to-do").get_by_role("button", name="Start").click()
    expect(hana.locator("#heading")).to_contain_text("Task 1 of 2")
    hana.wait_for_load_state()
    hana.locator("#hint").click()
    expect(hana.locator("[data-hint]")).to_be_visible()
    for move in solution("classic-004"):
        slide(hana, move, "phone")
    hana.get_by_role("button", name="Next task").click()
    expect(hana.locator("#heading")).to_contain_text("Task 2 of 2")
    hana.wait_for_load_state()
    pick_and_place(hana, "M2")
    hana.get_by_role("link", name="All done!").click()
    expect(hana.locator("#more-to-play button").first).to_be_visible()

    taro = sign_in_at_home(visit(), cards["Taro"])
    taro.locator("#to-do").get_by_role("button", name="Start").click()
    expect_board(taro, ply=0)
    taro.wait_for_load_state()
    slide(taro, solution("classic-004")[0])
    taro.goto("/")

    expect_marks(teacher, cards["Hana"], "Done, 3 of 3 stars, 1 hint", "Done")
    expect_marks(teacher, cards["Taro"], "Trying", "Not begun")
    assert downloaded_rows(teacher) == [
        ("Hana", "rush-hour:classic-004", "done", "3", "1"),
        ("Hana", "gozigen:lesson-1", "done", "", "0"),
        ("Taro", "rush-hour:classic-004", "begun", "", "0"),
        ("Taro", "gozigen:lesson-1", "not-begun", "", ""),
    ]
    teacher.locator(f"[data-pupil='{cards['Hana'].pupil}'] td a").first.click()
    expect(teacher.locator("#board h1")).to_contain_text("Review")

    race_in_teams(teacher, room, cards, [visit(), visit()])


def race_in_teams(teacher, room, cards, tablets):
    code = post_start(teacher, room)
    for tablet, card in zip(tablets, cards.values(), strict=True):
        post_pictures(tablet, code, card)
        tablet.goto(room)
    teacher.locator("#to-teams").click()
    teacher.get_by_role("button", name="2", exact=True).click()
    hana, taro = tablets
    hanas_team = hana.locator("#own-team .team-name").inner_text()
    expect(teacher.locator("#draw-again")).to_be_visible()
    teacher.get_by_role("link", name="Back to the room").click()
    start_round(teacher, "rush-hour", levels="gate-001 gate-002")
    for tablet in tablets:
        wait_for_game(tablet, "Round 1")
        slide(tablet, solution("gate-001")[0])

    teacher.locator("#pause-room").click()
    for tablet in tablets:
        expect(tablet.get_by_text("Eyes on the teacher")).to_be_visible()
        expect_board(tablet, status="waiting")
    teacher.locator("#resume-room").click()
    for tablet in tablets:
        expect(tablet.locator("#cover")).to_have_count(0)
        expect_board(tablet, status="playing", ply=1)

    clear(hana, "gate-001")
    wait_for_game(hana, "Clear Gate 2")
    end_round(teacher)
    for page in (teacher, taro):
        expect(page.locator(".team-standings [data-rank='1'] .team-name")).to_have_text([hanas_team], timeout=15_000)
    assert path_of(taro) == room
