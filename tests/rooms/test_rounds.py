"""A round's start and end, which the server keeps."""

import pytest
from sqlalchemy import select

from tests.classroom import SECOND
from tests.samples import solution
from tests.visitor import HTMX, MINUTE
from webapp.matches.site_time import GRACE
from webapp.rooms.running import tick
from webapp.store.models import Topic

SHORTEST = solution("gate-001")


def test_one_round_at_a_time(room):
    room.start_race()
    assert room.host.post(f"{room.url}/rounds", game="gozigen").status_code == 422


def test_a_round_that_cannot_be_played_does_not_start(room):
    for fields in (
        {"game": "chess"},
        {"game": "rush-hour", "levels": "gate-001 gate-999"},
        {"game": "rush-hour", "seconds": "0"},
        {"game": "gozigen", "clock": "none"},
    ):
        assert room.host.post(f"{room.url}/rounds", **fields).status_code == 422, fields
    assert room.phase() == "lobby"


def test_the_bell_ends_a_race(room, ann):
    room.start_race(seconds=5)
    game = room.game_of(ann)
    room.wait(5 * SECOND - 1)
    ann.play(game, *SHORTEST[:-1])
    room.wait(1)
    assert ann.act(game, "moves", move=SHORTEST[-1]).status_code == 403
    room.wait(GRACE)
    assert room.phase() == "lobby"
    assert room.scores() == {"Ann": 0}
    assert room.game_of(ann) is None


def test_a_move_just_before_the_host_ends_the_round_counts(room, ann):
    room.start_race()
    ann.play(room.game_of(ann), *SHORTEST)
    room.order("end")
    assert room.scores() == {"Ann": 3}


def test_a_finished_round_cannot_be_played_on(room, ann):
    room.start_race()
    game = room.play(ann, *SHORTEST)
    room.order("end")
    assert ann.post(f"{game}/restart").status_code == 403
    assert ann.follow(f"{room.url}/play", stage=2) == room.url


def test_a_result_outlives_its_game(room, ann):
    room.start_race()
    game = room.play(ann, *SHORTEST)
    room.order("end")
    ann.follow(f"{game}/delete")
    assert room.scores() == {"Ann": 3}


def test_the_host_adds_a_minute(room):
    room.start_race(seconds=2)
    room.order("more-time")
    room.wait(3 * SECOND)
    assert room.time_left() == MINUTE - SECOND


def test_a_late_press_does_not_end_the_next_round(room):
    room.start_race(seconds=1)
    room.wait(SECOND + GRACE)
    room.start_race()
    assert room.host.post(f"{room.url}/end", round=1).status_code == 409
    assert room.phase() == "playing"


def test_a_latecomer_joins_the_round_with_the_time_that_is_left(room):
    room.start_race(seconds=10)
    room.wait(4 * SECOND)
    late = room.join("Late")
    assert late.page(room.game_of(late)).select_one("#room-bar [role=timer]")["data-left"] == "6000"
    room.play(late, *SHORTEST)
    assert room.scores() == {"Late": 3}


def test_an_outage_costs_a_round_no_time(room, ann, site, clock):
    room.start_race(seconds=10)
    game = room.play(ann, SHORTEST[0])
    before = room.time_left()
    clock.now += 10 * MINUTE
    assert room.time_left() == before
    tick(site)
    assert room.time_left() == before
    assert room.game_of(ann) == game


@pytest.mark.parametrize(("game", "moves"), [("rush-hour", SHORTEST), ("thud-and-tile", ["H"]), ("gozigen", ["L4"])])
def test_a_move_reaches_the_projector_and_no_other_members_page(room, ann, ben, cho, database, game, moves):
    def versions():
        with database.read() as session:
            return dict(session.execute(select(Topic.name, Topic.version)).all())

    def topic_of(visitor):
        return visitor.page(room.url).select_one("#room")["data-topic"]

    room.start(game, levels="gate-001")
    mover = room.table_of(ann, ben).first if game == "gozigen" else ann
    others = {topic_of(member) for member in (ann, ben, cho) if member is not mover}
    before = versions()
    room.play(mover, *moves)
    changed = {name for name, version in versions().items() if version != before.get(name)}
    assert topic_of(room.host) in changed
    assert changed & others == set()


def test_an_open_page_is_led_to_the_game_and_on_to_the_result(room, ann):
    room.start_race()
    assert ann.page(room.url).select_one("[data-onward]")["data-onward"] == f"{room.url}/play"
    bar = ann.page(room.game_of(ann)).select_one("#room-bar")
    assert not bar.has_attr("data-onward")
    room.order("end")
    assert f'data-onward="{room.url}"' in ann.get(bar["hx-get"], headers=HTMX).text
