import pytest

from tests.samples import row_clear
from tests.thud_games import score_once
from tests.visitor import DAY, Visitor, soup, text_of


def hand(visitor, url):
    return visitor.board(url).select_one("#deal")["data-hand"]


def tries(visitor, url):
    return [" ".join(row.get_text().split()) for row in visitor.page(f"{url}/challenge").select("#tries tbody tr")]


@pytest.fixture
def rival(me):
    """It scores 480 with its first piece."""
    return me.drop_until_over(me.load("thud-and-tile", row_clear(), "RRRH"))


def test_a_challenge_has_the_same_pieces_and_settings_and_no_leaderboard(me, other):
    url = me.start("thud-and-tile", mode="step", erase_line="on")
    dealt = hand(me, url)
    me.drop_until_over(score_once(me, url))

    attempt = other.follow(f"{url}/challenge")
    assert hand(other, attempt) == dealt
    assert other.board(attempt).select_one("#deal")["data-mode"] == "step"
    other.drop_until_over(score_once(other, attempt))
    assert other.record(attempt) == me.record(url)
    assert other.ranking("thud-and-tile", mode="step", erase_line="on") == [url]


def test_the_rival_s_score_at_the_same_piece_is_beside_one_s_own(other, rival):
    attempt = other.follow(f"{rival}/challenge")
    assert text_of(other.get(attempt), "#rival") == "Rival 0 +0"

    assert text_of(other.act(attempt, "moves", move="H"), "#rival") == "Rival 480 −480"


def test_everyone_who_has_tried_is_listed_once_by_their_best(app, me, other, rival):
    other.sign_up("Ben")
    first = other.drop_until_over(other.follow(f"{rival}/challenge"))
    other.drop_until_over(other.play(other.follow(f"{first}/restart"), "RRRH"))
    Visitor(app.test_client()).sign_up("Cy").follow(f"{rival}/challenge")

    assert tries(me, rival) == ["Ben 480", "Cy Still being played"]
    assert "does not beat" in text_of(other.get(first), "#rival-verdict")


def test_someone_who_hides_is_listed_only_to_themself(me, other, rival):
    other.follow(f"{rival}/challenge")
    other.follow("/hide", hidden="on")

    assert tries(me, rival) == []
    assert len(tries(other, rival)) == 1


def test_asking_twice_makes_one_game(other, rival):
    assert other.follow(f"{rival}/challenge") == other.follow(f"{rival}/challenge")


def test_a_try_goes_on_when_its_rival_is_deleted(me, other, rival):
    attempt = other.follow(f"{rival}/challenge")
    me.follow(f"{rival}/delete")

    assert other.board(other.play(attempt, "H")).select_one("#rival") is None


def test_only_a_finished_game_with_a_running_score_can_be_challenged(me):
    assert me.post(f"{me.load('thud-and-tile', row_clear())}/challenge").status_code == 403
    assert me.post(f"{me.clear()}/challenge").status_code == 422


def test_a_challenge_never_opens_a_daily_early(me, other, clock):
    daily = me.drop_until_over(score_once(me, me.follow("/thud-and-tile/daily")))
    own_try = me.drop_until_over(me.follow(f"{daily}/challenge"))
    second_hand = me.follow(f"{own_try}/challenge")

    for url in (daily, own_try, second_hand):
        assert other.post(f"{url}/challenge").status_code == 403
        for page in ("", "/challenge", "/record.json", "/review", "/bot"):
            assert other.get(url + page).status_code == 403
    assert me.daily_ranking("thud-and-tile") == [daily]

    clock.now += DAY
    assert other.post(f"{daily}/challenge").status_code == 303


@pytest.mark.parametrize("action", ["undo", "hint"])
def test_a_try_has_no_help(other, rival, action):
    attempt = other.play(other.follow(f"{rival}/challenge"), "H")

    assert other.board(attempt).select_one(f"#{action}") is None
    assert other.act(attempt, action).status_code == 403


def test_a_real_time_dare_that_is_played_without_javascript_is_marked(me, other, third):
    url = me.drop_until_over(me.start("thud-and-tile", mode="realtime"))
    third.drop_until_over(third.follow(f"{url}/challenge"))
    plain = other.follow(f"{url}/challenge")
    other.follow(f"{plain}/moves", move="H", revision=0)
    other.drop_until_over(plain)
    assert ["Step by step" in row for row in tries(me, url)] == [False, True]


def test_a_dare_of_todays_daily_leads_to_the_daily(me, other):
    url = me.drop_until_over(me.follow("/thud-and-tile/daily"))
    assert [link["href"] for link in soup(other.get(f"{url}/challenge")).select("main a")] == ["/thud-and-tile/daily"]
