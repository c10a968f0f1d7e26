"""The start pages, and the first game that they lead to."""

import pytest

from tests.samples import solution, there_and_back
from tests.visitor import text_of


@pytest.mark.parametrize("game", ["rush-hour", "gozigen"])
def test_training_a_run_and_a_friend_come_first(me, game):
    actions = [form["action"] for form in me.page(f"/{game}").select(".welcome form")]
    assert actions == [f"/{game}/{path}" for path in ("new", "train", "run", "new")]


@pytest.mark.parametrize("listing", ["/rush-hour", "/rush-hour/made"])
def test_the_editor_and_files_are_linked_but_are_no_tabs(me, listing):
    page = me.page(listing)
    for path in ("/rush-hour/editor", "/rush-hour/open"):
        assert page.select(f"a[href='{path}']")
        assert not page.select(f"#game-tabs a[href='{path}']")


@pytest.mark.parametrize(
    ("level", "wastes_moves", "is_offered"),
    [("gate-001", False, True), ("gate-001", True, False), ("gate-040", False, False)],
)
def test_only_a_perfect_early_level_offers_training(me, level, wastes_moves, is_offered):
    detour = there_and_back(level) if wastes_moves else []
    url = me.start("rush-hour", *detour, *solution(level), level=level)
    assert bool(me.board(url).select("#result [action='/rush-hour/train']")) is is_offered


def test_a_first_hint_asks_calmly_but_a_dailys_warns(me):
    question = me.board(me.start("rush-hour", level="gate-001")).select_one("#hint-cost")
    assert "You can still win stars" in question.get_text()
    assert not question.select(".danger, .primary")
    assert me.board(me.follow("/rush-hour/daily")).select("#hint-cost .danger")


def test_new_game_stands_under_its_choices(me):
    assert me.page("/gozigen").select("#opponents form > :last-child")[0]["id"] == "new-game"


def test_play_anyone_is_folded_and_counts_nobody_until_someone_waits(me, other):
    folded = me.page("/gozigen").select_one("#play-anyone")
    assert not folded.has_attr("open")
    assert "waiting" not in folded.get_text()
    assert "every" not in folded["hx-trigger"]

    other.start("gozigen", opponent="anyone", clock="3+2")
    assert [count.string for count in me.page("/gozigen").select("#play-anyone[open] small")] == ["1 waiting"]


@pytest.mark.parametrize("first", ["me", "opponent"])
def test_a_first_turn_says_that_big_covers_small(me, first):
    url = me.start("gozigen", opponent="beginner", first=first)
    assert "A big piece can cover a smaller one" in text_of(me.get(url), "#say")
