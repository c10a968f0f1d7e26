import pytest

from tests.samples import COVERED, P1_WINS
from tests.visitor import HTMX, text_of

BOARD = "/gozigen/analysis"


def test_the_board_steps_both_ways_and_each_move_is_a_link(me):
    page = me.page(f"{BOARD}?line=L4+S0+M0&ply=1")
    assert page.select_one("#back")["href"] == f"{BOARD}?line=L4+S0+M0&ply=0"
    assert page.select_one("#forward")["href"] == f"{BOARD}?line=L4+S0+M0&ply=2"
    assert me.page(page.select_one("#ply-3")["href"]).select("#cell-0 .covered .P2.S")


def test_the_link_and_the_address_name_the_place(me):
    place = f"{BOARD}?line=L4+S0&ply=1"
    assert me.page(place).select_one("#link")["value"] == f"http://localhost{place}"
    assert me.get(place, headers=HTMX).headers["HX-Replace-Url"] == place


def test_playing_the_lines_own_move_keeps_the_rest(me):
    assert me.follow(BOARD, line="L4 S0 M0", ply=1, move="S0") == f"{BOARD}?line=L4+S0+M0&ply=2"


def test_a_branch_keeps_the_line_that_it_leaves(me):
    branch = me.follow(BOARD, line="L4 S0 M0", ply=1, move="S8")
    assert branch == f"{BOARD}?line=L4+S8&kept=L4+S0+M0"
    assert me.page(branch).select_one("#kept")["href"] == f"{BOARD}?line=L4+S0+M0&ply=1"


@pytest.mark.parametrize("query", ["line=L4+S4&ply=1", "line=L4&kept=nonsense"])
def test_a_line_that_cannot_be_played_is_refused(me, query):
    assert me.get(f"{BOARD}?{query}").status_code == 422


@pytest.mark.parametrize("line", ["L4 S0", "L4"])
def test_play_from_here_gives_the_player_the_move(me, line):
    fields = {field["name"]: field["value"] for field in me.page(f"{BOARD}?line={line}").select("#play-on-form input")}
    url = me.follow("/gozigen/new", opponent="pro", **fields)
    assert me.board(url).has_attr("data-playing")
    assert me.record(url)["setup"]["opening"] == line.split()
    assert me.moves(url) == []


def test_a_win_from_a_line_counts_for_nothing(me):
    url = me.start("gozigen", P1_WINS[-1], opponent="pro", line=" ".join(P1_WINS[:-1]))
    assert "Not ranked" in text_of(me.get(url), ".board-head")
    assert me.ranking("gozigen", opponent="pro") == []
    assert me.get("/my-data.json").json["bestScores"] == {}


def test_restart_goes_back_to_the_line(me):
    url = me.follow(me.start("gozigen", "L0", line=" ".join(COVERED)) + "/restart")
    assert me.record(url)["setup"]["opening"] == list(COVERED)


def test_a_friend_plays_on_unrated_and_a_stranger_not_at_all(me, other):
    url = me.sign_up("Ann").invite(other.sign_up("Ben"), line="L4 S0")
    assert "Not ranked" in text_of(me.get(url), ".board-head")
    assert me.post("/gozigen/new", opponent="anyone", line="L4 S0").status_code == 422


@pytest.mark.parametrize("line", ["L4 L4", "hello", " ".join(P1_WINS), "L0 L8" + " 0-1 8-7 1-0 7-8" * 2])
def test_a_line_that_cannot_go_on_starts_no_game(me, line):
    assert me.post("/gozigen/new", line=line).status_code == 422


def test_the_cpu_cannot_be_asked_about_ones_own_online_game(me, other):
    me.invite(other, "L4", "S0")
    assert me.post("/gozigen/new", opponent="pro", first="opponent", line="L4 S0").status_code == 403
    one_move_before = me.start("gozigen", opponent="pro", first="opponent", line="L4")
    assert me.act(one_move_before, "moves", move="S0").status_code == 403


def test_a_line_is_shut_to_an_arenas_players_until_it_ends(room, me):
    players = room.join_all("Ann", "Ben", "Cho")
    room.start("gozigen")
    assert [each.post("/gozigen/new", line="L4 S0").status_code for each in (*players, me)] == [403, 403, 403, 303]
    room.order("end")
    assert players[0].post("/gozigen/new", line="L4 S0").status_code == 303


def test_a_game_from_a_line_is_held_up_by_an_arena_that_starts_later(room, me):
    url = me.start("gozigen", opponent="pro", line="L4 S0")
    room.join("Ann", me)
    room.start("gozigen")
    assert me.act(url, "moves", move="L8").status_code == 403
    room.order("end")
    assert me.act(url, "moves", move="L8").status_code == 200


def test_playing_on_from_a_line_does_not_choose_the_next_games_settings(me):
    me.start("gozigen", opponent="pro", first="opponent", line="L4", show_covered="on")
    assert me.page("/gozigen").select("[name=show_covered][checked], [value=pro][checked]") == []


def test_a_move_that_both_lines_share_keeps_them_both(me):
    place = me.follow(BOARD, line="L4 S8 M1", kept="L4 S0 M0", ply=0, move="L4")
    assert place == f"{BOARD}?line=L4+S8+M1&ply=1&kept=L4+S0+M0"


def test_a_game_that_is_too_long_for_the_board_opens_as_far_as_it_can(me, monkeypatch):
    monkeypatch.setattr("webapp.web.games.gozigen.analysis.LONGEST_LINE", 2)
    slug = me.start("gozigen", *P1_WINS).removeprefix("/g/")
    assert me.get(f"{BOARD}/{slug}?ply=4").location == f"{BOARD}?line={'+'.join(P1_WINS[:2])}"


REPEATED = ["L0", "L8", *["0-1", "8-7", "1-0", "7-8"] * 2]


def test_a_line_that_ends_in_a_repetition_is_a_draw(me):
    slug = me.start("gozigen", *REPEATED).removeprefix("/g/")
    page = me.page(me.get(f"{BOARD}/{slug}?ply=10").location)
    assert page.select_one(".banner").string == "Draw"
    assert page.select_one("#say").get_text().strip() == "The same position came up three times."
    assert page.select("#play-on, [data-playing], [data-move]") == []
    assert me.post(BOARD, line=" ".join(REPEATED), move="0-1").status_code == 422


def test_a_move_that_would_repeat_is_worth_a_draw(me):
    def figure(moves):
        return me.page(f"{BOARD}?line={'+'.join(moves)}").select_one("[data-move='7-8'] b").string

    assert figure(REPEATED[:5]).startswith("-")
    assert figure(REPEATED[:9]) == "="


def test_a_match_that_went_on_past_its_lines_draw_opens_up_to_that_draw(me):
    url = me.start("gozigen", *REPEATED[2:], line=" ".join(REPEATED[:6]))
    address = me.get(f"{BOARD}/{url.removeprefix('/g/')}?ply=8").location
    assert address == f"{BOARD}?line={'+'.join(REPEATED)}"
    assert me.get(address).status_code == 200
