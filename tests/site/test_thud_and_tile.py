import json

import pytest

from tests.samples import row_clear
from tests.thud_games import score_once
from tests.visitor import DAY, soup, text_of
from webapp.games.thud_and_tile.lessons import LESSONS
from webapp.games.thud_and_tile.preferences import PRESETS

SETTINGS = "/thud-and-tile/settings"


def controls(visitor):
    return json.loads(visitor.page(visitor.start("thud-and-tile")).select_one("#controls").string)


def keys(**changes):
    return {
        f"key-{action}-0": name for action, name in ({"L": "a", "R": "D", "C": "w", "H": "Space"} | changes).items()
    }


def test_settings_are_kept_for_each_player(me, other):
    me.follow(SETTINGS, delay="100", rate="10", patterns="on", **keys())
    mine = controls(me)
    assert mine["keys"]["R"] == ["d"]
    assert mine["delay"] == 100
    assert mine["rate"] == 10
    assert mine["patterns"] is True
    assert mine["sound"] is False
    assert controls(other) == {
        "keys": PRESETS["original"],
        "delay": 167,
        "rate": 33,
        "soft_drop": 33,
        "patterns": False,
        "foresight": "step",
        "sound": True,
        "volume": 100,
    }


def test_the_modern_preset_and_the_mute(me):
    me.follow(SETTINGS, preset="modern", sound="on")
    me.post("/thud-and-tile/sound", sound="false")
    found = controls(me)
    assert [found["keys"][input] for input in "CADH"] == [["ArrowUp", "x"], ["z"], ["ArrowDown"], ["Space"]]
    assert found["sound"] is False


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (keys(A="a"), "set twice"),
        (keys(A="</script>"), "not a key"),
        (keys(H=""), "need a key"),
        (keys() | {"rate": "201"}, "from 0 to 200"),
    ],
)
def test_bad_settings_say_why_and_are_kept_in_the_form(me, form, cause):
    response = me.post(SETTINGS, **form)
    assert response.status_code == 422
    assert (cause in text_of(response, ".problem")) is True
    assert soup(response).select_one("[name=key-L-0]")["value"] == "a"
    assert controls(me)["keys"] == PRESETS["original"]


@pytest.mark.parametrize("number", LESSONS)
def test_each_lesson_can_be_passed_and_failed(me, number):
    solution = LESSONS[number].moves
    for moves, verdict in ((solution, "Well done!"), (["H"] * len(solution), "Not quite")):
        assert text_of(me.get(me.start("thud-and-tile", *moves, lesson=number)), "#verdict") == verdict
    assert me.ranking("thud-and-tile", mode="step") == []


def test_a_cleared_row_shows_what_each_colour_earned_and_a_new_max_chain_is_marked(me):
    response = me.act(me.load("thud-and-tile", row_clear()), "moves", move="RRRH")
    assert [mark.string for mark in soup(response).select("mark")] == ["+210", "+120", "+150"]
    assert "Cyan 210, magenta 120, yellow 150" in text_of(response, "#say")
    assert (
        text_of(me.act(me.start("thud-and-tile", lesson=2), "moves", move="CCLLH"), ".m:has(mark)") == "MAGENTA: 5NEW"
    )


def test_game_over_shows_the_whole_result(me, clock):
    url = me.load("thud-and-tile", row_clear(), "RRRH")
    me.play(url, "H")
    clock.now += 42_000
    summary = text_of(me.get(me.drop_until_over(url)), ".summary")
    assert summary == (
        f"CYAN210 MAGENTA120 YELLOW150 MAX-CHAIN3 MAX-CHAIN2 MAX-CHAIN3 Pieces{len(me.moves(url))} Rows1 Time0:42"
    )


def test_the_daily_challenge_deals_everyone_the_same_pieces_and_keeps_them_secret(me, other, clock):
    def hand(visitor, url):
        return visitor.board(url).select_one("#deal")["data-hand"]

    mine = me.follow("/thud-and-tile/daily")
    today = hand(me, mine)
    me.drop_until_over(score_once(me, mine))
    assert {other.get(mine + path).status_code for path in ("", "/replay", "/record.json")} == {403}
    assert hand(other, other.follow("/thud-and-tile/daily")) == today
    assert other.get(f"{mine}/record.json").status_code == 403
    assert hand(me, me.follow(f"{mine}/restart")) == today
    assert len(me.page("/thud-and-tile/daily").select("[data-rank]")) == 1
    clock.now += DAY
    assert hand(me, me.follow("/thud-and-tile/daily")) != today


def test_the_title_screen_keeps_the_setting_past_a_lesson(me):
    me.start("thud-and-tile", erase_line="on")
    me.start("thud-and-tile", lesson=1)
    page = me.page("/thud-and-tile")
    assert [field["name"] + field.get("value", "") for field in page.select("[checked]")] == [
        "erase_line",
        "moderealtime",
    ]


def test_only_starting_a_game_changes_the_title_screens_settings(me, other):
    def settings():
        return [field.get("value", "on") for field in me.page("/thud-and-tile").select("[checked]")]

    earlier = me.start("thud-and-tile", mode="step")
    me.follow(me.start("thud-and-tile", erase_line="on") + "/delete")
    assert settings() == ["on", "realtime"]

    me.act(me.start("thud-and-tile", *LESSONS[1].moves, lesson=1), "undo")
    me.follow(SETTINGS, **keys())
    me.play(earlier, "H")
    me.follow("/thud-and-tile/daily")
    attempt = me.follow(other.drop_until_over(other.start("thud-and-tile", mode="step")) + "/challenge")
    for _ in range(6):
        attempt = me.follow(me.play(attempt, "H") + "/restart")
    assert settings() == ["on", "realtime"]

    me.start("thud-and-tile", mode="step")
    assert settings() == ["step"]


def test_a_repeat_time_of_zero_a_restart_key_and_punctuation_are_kept(me):
    me.follow(SETTINGS, rate="0", soft_drop="0", volume="0", foresight="always", **keys(restart="r", A="'"))
    mine = controls(me)

    assert mine["rate"] == mine["soft_drop"] == mine["volume"] == 0
    assert mine["foresight"] == "always"
    assert mine["keys"]["restart"] == ["r"]
    assert mine["keys"]["A"] == ["'"]


def test_saving_names_the_actions_that_are_left_with_no_key(me):
    me.follow(SETTINGS, **keys(D="s", A="q", pause="p"))

    assert "These have no key: Title screen, Mute." in me.get(SETTINGS).text


def test_how_to_play_lists_the_player_s_own_keys(me):
    me.follow(SETTINGS, **keys())

    assert text_of(me.get("/thud-and-tile/rules"), "#own-keys").startswith("Move left A Move right D Hard drop Space")


def test_the_title_screen_keeps_the_saved_game_and_shows_the_best_past_every_lesson(me):
    me.drop_until_over(score_once(me, me.start("thud-and-tile", mode="step")))
    saved = me.start("thud-and-tile", "H", erase_line="on")
    for number, lesson in LESSONS.items():
        me.start("thud-and-tile", *lesson.moves, lesson=number)
    page = me.page("/thud-and-tile")

    assert page.select_one("[data-key=c]")["href"] == saved
    assert page.select_one("[name=erase_line]").has_attr("checked")
    assert page.select_one(".own-best").get_text().endswith("0 Step by step · EraseLine OFF")


def test_the_title_screen_says_that_its_best_scores_need_not_be_ranked(me):
    url = me.start("thud-and-tile", "H", mode="step")
    me.act(url, "undo")
    score = text_of(me.get(me.drop_until_over(score_once(me, url))), ".final-score").split()[-1]

    assert text_of(me.get("/thud-and-tile"), ".own-bests").startswith(f"Your best scores, ranked or not {score} ")


def imported_again(me, url):
    return me.follow("/import", record=me.get(f"{url}/record.json").text)


def test_an_imported_game_claims_no_mode(me):
    url = imported_again(me, me.drop_until_over(me.start("thud-and-tile")))

    assert text_of(me.get(url), "h1") == "Imported game"
    assert text_of(me.get(f"{url}/replay"), "h1") == "Replay: Imported game"


def test_an_imported_game_still_claims_no_mode_after_an_undo_and_a_hint(me):
    url = me.load("thud-and-tile", row_clear(), "H")
    me.act(url, "undo")

    assert text_of(me.act(url, "hint"), "h1") == "Imported game"


@pytest.mark.parametrize("number", LESSONS)
def test_a_finished_lesson_is_imported_as_that_lesson_finished(me, number):
    original = me.start("thud-and-tile", *LESSONS[number].moves, lesson=number)
    page = me.get(imported_again(me, original))

    assert text_of(page, "h1") == text_of(me.get(original), "h1")
    assert text_of(page, "#verdict") == "Well done!"


def test_the_time_leaves_out_pauses_and_cannot_be_stretched(me, clock):
    url = me.start("thud-and-tile", "H")
    for passed, took in ((40_000, 2_000), (3_000, 50_000)):
        clock.now += passed
        me.act(url, "moves", move="H", took=took)
    me.drop_until_over(url)

    assert "Time0:05" in text_of(me.get(url), ".summary")


def test_a_row_s_sum_matches_its_score_and_stays_to_be_read(me):
    url = me.load("thud-and-tile", row_clear())
    expected = "CYAN (3+3+1) × 3 × 10 = 210 MAGENTA (1+1+2+2) × 2 × 10 = 120 YELLOW (3+1+1) × 3 × 10 = 150 +480"

    assert text_of(me.act(url, "moves", move="RRRH"), "#last-sum").endswith(expected)
    assert soup(me.act(url, "moves", move="H")).select_one("#last-sum").has_attr("data-unchanged")
    assert text_of(me.get(url), "#last-sum").endswith(expected)
    me.act(url, "undo")
    assert "+480" not in text_of(me.act(url, "undo"), "#last-sum")


def test_a_row_worth_nothing_says_why(me):
    url = me.load("thud-and-tile", {"pieces": ["Icmyc"], "field": ["ymy....mym"]})
    response = me.act(url, "moves", move="H")

    assert "MAX-CHAIN is still 0" in text_of(response, "#say")
    assert "MAX-CHAIN is still 0" in text_of(response, "#last-sum")


def test_the_pace_counts_from_the_first_piece(me, clock):
    url = me.start("thud-and-tile")
    while me.board(url)["data-status"] != "over":
        clock.now += 2_000
        me.play(url, "H")

    assert text_of(me.get(url), ".summary .wide") == "Pieces a second0.50"


def test_without_a_script_the_ghost_shows_its_chains_and_points_unless_that_is_turned_off(me):
    url = me.load("thud-and-tile", row_clear()) + "?draft=RRR"
    assert text_of(me.get(url), ".foreseen") == "+480"
    assert [block.string for block in me.page(url).select(".ghost")] == ["2", "::", "2", "::"]

    me.follow(SETTINGS, foresight="never", **keys())
    assert text_of(me.get(url), ".foreseen") == ""
