"""A race in which the whole class collects stars together."""

import pytest

from tests.classroom import LEVELS, SECOND
from tests.rooms.test_telling import Page
from tests.samples import solution
from tests.visitor import HTMX, text_of

FIRST, SECOND_LEVEL, _THIRD = map(solution, LEVELS)


@pytest.fixture
def race(room, ann, ben, cho):
    """Of the 12 stars, Ann has 6 and Ben 3. Cho has only moved."""
    room.order("teams", count=2)
    room.start_race(goal=12)
    room.play(ann, *FIRST)
    room.play(ann, *SECOND_LEVEL)
    room.play(ben, *FIRST)
    room.play(cho, FIRST[0])


def bar_of(page):
    bar = page.select_one("#goal progress")
    return int(bar["value"]), int(bar["max"])


def test_everyones_stars_fill_one_bar_and_the_race_goes_on_when_it_is_full(room, site, cho, race):
    screen = Page(site, room.host, room.url)
    assert bar_of(room.screen()) == (9, 12)
    room.play(cho, *FIRST[1:])
    assert screen.texts("#goal [role=status]") == ["We did it!"]
    room.play(cho, *SECOND_LEVEL)
    room.order("end")
    assert bar_of(room.screen()) == bar_of(cho.page(room.url)) == (15, 12)


def test_a_racer_sees_the_classs_stars_and_their_own(room, cho, race):
    game = room.game_of(cho)
    reply = cho.post(f"{game}/moves", HTMX, move=FIRST[1], revision=1)
    assert text_of(reply, "#place") == text_of(cho.get(game), "#place") == "Together ★ 9 of 12 · You ★ 0"


def test_one_who_has_finished_follows_the_classs_stars(room, site, ann, ben):
    room.start_race(levels=LEVELS[0], goal=10)
    room.play(ann, *FIRST)
    room.play(ben, FIRST[0])
    lobby = Page(site, ann, room.url)
    room.play(ben, *FIRST[1:])
    assert lobby.texts(".own-place") == ["Together ★ 6 of 10 · You ★ 3"]


def test_no_page_shows_a_place_and_the_points_give_none_away(room, cho, race):
    def shows_places(page):
        return bool(page.select("[data-rank]")) or "Place " in page.get_text()

    assert not any(map(shows_places, (room.screen(), cho.page(room.url), cho.page(room.game_of(cho)))))
    room.order("end")
    assert not any(map(shows_places, (room.screen(), cho.page(room.url))))
    assert sorted(row[:4] for row in room.spreadsheet()[1:]) == [
        ["1", name, "1", "1"] for name in ("Ann", "Ben", "Cho")
    ]
    assert [name.string for name in cho.page(f"{room.url}/rounds/1").select(".member-list .name")] == ["Cho"]
    assert not room.host.page(f"{room.url}/rounds/1").select(".member-list .name")


def test_a_removed_players_stars_leave_the_bar_only_while_the_round_lasts(room, race):
    room.order("members/2", removed="on")
    room.wait(SECOND)
    assert bar_of(room.screen()) == (6, 12)
    room.order("end")
    room.order("members/1", removed="on")
    assert bar_of(room.screen()) == (6, 12)


@pytest.mark.parametrize(
    ("game", "goal"), [("gozigen", 5), ("thud-and-tile", 5), ("rush-hour", "x"), ("rush-hour", -1)]
)
def test_a_goal_is_a_number_of_stars(room, game, goal):
    assert room.host.post(f"{room.url}/rounds", game=game, goal=goal).status_code == 422
