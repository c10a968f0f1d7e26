"""What a newcomer to Thud & Tile is told, and what the site remembers of their lessons and scores."""

import pytest

from tests.samples import row_clear
from tests.thud_games import good_then_careless, score_once
from tests.visitor import text_of
from webapp.games.thud_and_tile.lessons import LESSONS

TITLE = "/thud-and-tile"


def passed(visitor):
    return [int(button["value"]) for button in visitor.page(f"{TITLE}/lessons").select("button:has([role=img])")]


def pass_lesson(visitor, number):
    return visitor.start("thud-and-tile", *LESSONS[number].moves, lesson=number)


def test_the_list_ticks_passed_lessons_even_once_their_games_are_deleted(me, other):
    me.follow(pass_lesson(me, 1) + "/delete")
    me.start("thud-and-tile", "H", lesson=2)
    pass_lesson(me, 7)

    assert passed(me) == [1, 7]
    assert me.page(f"{TITLE}/lessons").select_one("main .primary")["value"] == "2"
    assert passed(other) == []


def test_a_lesson_counts_if_it_is_passed_after_an_undo_but_not_if_it_is_imported(me, other):
    failed = me.start("thud-and-tile", "H", lesson=1)
    again = me.follow(f"{failed}/undo", revision=1)
    me.play(again, *LESSONS[1].moves)
    other.follow("/import", record=me.get(f"{again}/record.json").text)

    assert passed(me) == [1]
    assert passed(other) == []


def test_the_title_leads_a_newcomer_to_the_tutorial_and_a_learner_to_the_list(me):
    assert text_of(me.get(TITLE), ".first-screen .row > *") == "New here? Two-minute tutorial T"
    pass_lesson(me, 1)
    assert text_of(me.get(TITLE), ".first-screen .row > *") == "Lessons 1/10 L"


def test_the_tutorial_names_the_players_own_key_for_a_hard_drop(me):
    assert text_of(me.get(me.start("thud-and-tile", lesson=1)), ".how-to-drop") == "Hard drop: Shift+↓"
    me.follow(f"{TITLE}/settings", preset="modern")
    assert text_of(me.get(me.start("thud-and-tile", lesson=1)), ".how-to-drop") == "Hard drop: Space"


def test_a_game_with_no_score_says_how_to_score_and_nothing_of_the_bot_a_rank_or_a_best(me, other):
    url = me.drop_until_over(me.start("thud-and-tile"))
    result = me.page(url).select_one("#result")

    assert "Only full rows score." in result.get_text()
    assert result.select_one("form:has(.primary) [name=lesson]")["value"] == "3"
    assert result.select_one("[data-key~=Enter]")["href"] == TITLE
    assert not any(word in result.get_text() for word in ("bot", "Rank", "best"))
    assert "learn to score" in text_of(me.get("/"), ".tile.thud-and-tile")
    assert not me.page(TITLE).select(".own-best")
    assert not other.page(url).select("#how-to-score")


def test_a_game_with_a_score_is_compared_with_the_bots(me):
    result = me.page(me.drop_until_over(me.load("thud-and-tile", row_clear(), "RRRH"))).select_one("#result")

    assert result.select("#bots-score")
    assert not result.select("#how-to-score")


@pytest.mark.parametrize("title", ["Daily", "A friend's dare"])
def test_the_best_scores_include_dailies_and_dares(me, other, title):
    if title == "Daily":
        url = me.follow(f"{TITLE}/daily")
    else:
        url = me.follow(other.drop_until_over(other.start("thud-and-tile")) + "/challenge")
    score = text_of(me.get(me.drop_until_over(score_once(me, url))), ".final-score").split()[-1]

    assert text_of(me.get(TITLE), ".own-best") == f"{score} {title}"
    assert f"beat your best of {score}" in text_of(me.get("/"), ".tile.thud-and-tile")


def test_the_bots_game_plays_as_it_opens(me):
    url = me.drop_until_over(me.load("thud-and-tile", row_clear()))

    assert me.board(f"{url}/bot").has_attr("data-autoplay")


def test_a_marked_move_is_headed_with_its_own_number(me):
    setup, moves = good_then_careless(4)
    review = me.board(me.load("thud-and-tile", setup, *moves) + "/review")
    marked = review.select_one(".remarks [aria-current] span").string

    assert review.select_one(".figures dd").get_text() == f"{marked}/{len(moves)}"
