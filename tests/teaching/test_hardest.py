"""The tasks that a class found hard, and where it went wrong in them."""

import pytest

from tests.samples import solution
from tests.teaching.work import LESSON, LEVEL, RIGHT, THUD_LESSON, begin, do, id_of, miss, set_work
from tests.visitor import soup, text_of
from webapp.games.rush_hour import coach, library, rules
from webapp.teaching import mistakes

FORK = "gozigen:lesson-7"  # which goes L0 M2 M6


def wasted_moves_after(*moves):
    """Lists the moves of gate-001 that bring a clear no nearer."""
    level = library.cards()["gate-001"].level
    game = rules.new_game(level)
    for move in moves:
        game = rules.apply_move(game, rules.parse_move(level, move))
    to_go = coach.hint(level, game.position).value
    after = {str(move): rules.apply_move(game, move) for move in rules.legal_moves(level.at(game.position))}
    return [move for move, then in after.items() if coach.hint(level, then.position).value >= to_go]


@pytest.fixture
def pupils(room):
    return room.join_all("Ann", "Ben", "Cho", "Dai")


def test_the_tasks_that_most_found_hard_come_first(room, pupils):
    ann, ben, cho, _dai = pupils
    assignment = set_work(room)
    for pupil in (ann, ben, cho):
        do(pupil, assignment, LEVEL)
    begin(cho, assignment, LEVEL)
    assert not room.host.page(assignment).select("#hardest")
    miss(ann, assignment, LESSON)
    do(ben, assignment, LESSON)
    miss(ann, assignment, THUD_LESSON)
    ben.act(begin(ben, assignment, THUD_LESSON), "hint")
    links = room.host.page(assignment).select("#hardest a")
    assert [(link["href"], " ".join(link.small.get_text().split())) for link in links] == [
        (f"{assignment}/hardest/3", "Task 3 · 2 of 2 found it hard"),
        (f"{assignment}/hardest/2", "Task 2 · 1 of 2 found it hard"),
    ]
    first = room.host.page(links[0]["href"])
    assert not first.select("#went-wrong")
    assert first.select_one("#next-hardest")["href"] == links[1]["href"]
    assert not room.host.page(links[1]["href"]).select("#next-hardest")


def test_each_pupils_first_mistake_counts_once_and_nobody_is_named(room, pupils, monkeypatch):
    monkeypatch.setattr(mistakes, "_MEMBERS_AT_A_TIME", 3)
    ann, ben, cho, dai = pupils
    assignment, first = set_work(room, LEVEL, title="Secret title"), RIGHT[LEVEL][0]
    wrong = wasted_moves_after(first)[0]
    for _ in range(3):
        ann.follow(f"{ann.play(begin(ann, assignment), wasted_moves_after()[0])}/restart")
    ben.act(ben.play(begin(ben, assignment), first, wrong), "undo")
    do(cho, assignment, LEVEL)
    dai.play(dai.follow(f"{dai.play(begin(dai, assignment), first)}/restart"), first, wrong)

    asking = room.host.get(f"{assignment}/hardest/1")
    assert text_of(asking, "#went-wrong") == "2 pupils went wrong here, at move 2:"
    assert text_of(asking, "#played").endswith("×2")
    assert text_of(asking, "h1") == "Clear Gate 1 · 3 moves"
    assert not soup(asking).select(".hint")
    assert not {"Ann", "Ben", "Cho", "Dai", "Secret"} & set(text_of(asking).split())
    answered = room.host.get(soup(asking).select_one("#show-better")["href"])
    assert soup(answered).select(".stage .hint")
    assert text_of(answered, "#better").endswith("2 moves to go.")


def test_a_bots_reply_is_no_mistake_and_others_tries_do_not_count(room, pupils):
    ann, ben, cho, _dai = pupils
    assignment = set_work(room, FORK)
    ann.play(begin(ann, assignment), "L0", "S8")
    ben.play(begin(ben, assignment), "L0", "M6")
    cho.play(begin(cho, assignment), "S8")
    room.host.follow(f"{assignment}/settings", members=f"{id_of(room, 'Ann')} {id_of(room, 'Ben')}")
    page = room.host.get(f"{assignment}/hardest/1?answer=on")
    assert text_of(page, "#went-wrong") == "1 pupil went wrong here, at move 2:"
    assert text_of(page, "#better").startswith("Try ")


def test_it_is_a_spoiler_with_no_question_but_only_if_it_shows_a_position(room, pupils):
    def spoilers():
        return [each["level"] for each in room.host.get("/my-data.json").json["spoilers"]]

    assignment = set_work(room, LEVEL)
    assert "No wrong move" in text_of(room.host.get(f"{assignment}/hardest/1"), "#pitfall")
    assert spoilers() == []
    pupils[0].play(begin(pupils[0], assignment), wasted_moves_after()[0])
    assert room.host.page(f"{assignment}/hardest/1").select("#went-wrong")
    assert spoilers() == ["gate-001"]


def test_it_is_refused_while_the_host_races_on_that_level(room, pupils):
    assignment = set_work(room, LEVEL)
    pupils[0].play(begin(pupils[0], assignment), wasted_moves_after()[0])
    room.join("Sensei", room.host)
    room.start_race()
    room.play(room.host, solution("gate-001")[0])
    refused = room.host.get(f"{assignment}/hardest/1?answer=on")
    assert (refused.status_code, "in your room's race" in text_of(refused)) == (403, True)
    room.order("end")
    assert room.host.page(f"{assignment}/hardest/1").select("#went-wrong")


def test_it_is_refused_while_the_host_plays_someone_from_that_position(room, pupils, me):
    assignment = set_work(room, LESSON)
    miss(pupils[0], assignment, LESSON)
    room.host.invite(me, "L0", "S3", "L1", "S7")
    refused = room.host.get(f"{assignment}/hardest/1")
    assert (refused.status_code, "Finish that game first" in text_of(refused)) == (403, True)
