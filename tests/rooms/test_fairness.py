"""No help during a round, and nothing of a room outside it. Routes are enumerated, so a new one is covered too."""

import re

import msgspec
import pytest

from tests.samples import P1_WINS, solution
from tests.visitor import HTMX, crawl, soup
from webapp.games.rush_hour import library
from webapp.games.rush_hour.letters import write_letters

LEVEL = "gate-001"
SHORTEST = solution(LEVEL)
# They give nothing of a game: a stream has only version numbers, and these POSTs lead to the page that refuses.
EMPTY = {"live.game_events", "coach.accept"}
PLAYING = {"board.move", "board.undo", "board.redo", "board.restart", "board.stop_gravity"}
ENDING = {"online.resign", "online.offer", "online.answer"}


def routes_let_in(app, visitor, url, revision=0, besides=()):
    """Of all endpoints that take a game, those that let the visitor in or show a shut board with their refusal."""
    values = {"slug": url.removeprefix("/g/"), "page": "solution", "at": 0}
    fields = {"ply": 1, "revision": revision, "move": "H", "kind": "draw"}
    board_is_shut, let_in = visitor.get(url).status_code == 403, set()
    for rule in app.url_map.iter_rules():
        if "slug" not in rule.arguments or rule.endpoint in {*EMPTY, *besides}:
            continue
        for method in rule.methods & {"GET", "POST"}:
            path = app.url_map.bind("").build(rule.endpoint, {name: values[name] for name in rule.arguments}, method)
            response = visitor.get(f"{path}?ply=1") if method == "GET" else visitor.post(path, **fields)
            assert response.status_code < 500, path
            if response.status_code < 400 or (board_is_shut and 'id="board"' in response.text):
                let_in.add(rule.endpoint)
    return let_in


def play_a_game(room, kind, one, other, *, to_the_end):
    """Starts a round of that kind, and returns the first one's game in it."""
    room.start(kind, levels=LEVEL, mode="step")
    if kind == "gozigen":
        table = room.table_of(one, other)
        table.play(*P1_WINS[: None if to_the_end else 2])
        return table.url
    if kind == "rush-hour":
        return room.play(one, *SHORTEST[: None if to_the_end else 2])
    return one.drop_until_over(room.game_of(one)) if to_the_end else room.play(one, "H", "H")


KINDS = pytest.mark.parametrize("kind", ["rush-hour", "thud-and-tile", "gozigen"])


@KINDS
@pytest.mark.parametrize("to_the_end", [False, True])
def test_during_a_round_a_game_is_only_for_playing(app, room, ann, ben, cho, me, kind, to_the_end):
    url = play_a_game(room, kind, ann, ben, to_the_end=to_the_end)
    revision = ann.board(url)["data-revision"]
    assert routes_let_in(app, cho, url, revision) == set()
    assert routes_let_in(app, me, url, revision) == set()
    assert routes_let_in(app, room.host, url, revision) == ({"board.show"} if kind == "gozigen" else set())
    assert routes_let_in(app, ann, url, revision, besides=PLAYING | ENDING) == {"board.show", "board.start"}
    (downloaded,) = ann.get("/my-data.json").json["games"]
    assert downloaded["record"]["moves"] == []
    offered = [each.get("href") or each["action"] for each in ann.page(url).select("main a[href], main form[action]")]
    assert [link for link in offered if re.search("hint|solution|review|replay|record|analysis|level", link)] == []


def test_undo_makes_no_copy_of_a_cleared_level(room, ann, ben):
    url = play_a_game(room, "rush-hour", ann, ben, to_the_end=True)
    assert ann.act(url, "undo").status_code == 403


@KINDS
def test_after_a_round_its_games_open_to_the_room_alone(app, room, ann, ben, cho, me, kind):
    url = play_a_game(room, kind, ann, ben, to_the_end=True)
    room.order("end")
    assert routes_let_in(app, me, url, ann.board(url)["data-revision"]) == set()
    for viewer in (ann, cho, room.host):
        assert viewer.moves(url)
    links = room.host.page(f"{room.url}/rounds/1").select(f"main a[href^='{url}']")
    assert links
    assert room.host.get(links[0]["href"]).status_code == 200


class TestARacesLevelOutsideTheRace:
    def test_it_gets_no_help_until_the_round_ends(self, app, room, ann, me):
        cleared, someone_elses = ann.clear(LEVEL), me.clear(LEVEL)
        ann.follow(f"{cleared}/solution")
        room.start_race()
        under_way = ann.start("rush-hour", SHORTEST[0], level=LEVEL)
        own = {"board.show", "board.delete", *PLAYING}
        assert routes_let_in(app, ann, cleared, len(SHORTEST), besides=own) == set()
        assert routes_let_in(app, ann, under_way, 1, besides=own) == set()
        assert routes_let_in(app, ann, someone_elses) == set()
        room.order("end")
        assert ann.get(f"{under_way}/solution").status_code == 200

    def test_nor_does_a_pasted_copy(self, room, ann):
        room.start_race()
        pasted = ann.start("rush-hour", text=msgspec.json.encode(library.cards()[LEVEL].level).decode())
        assert ann.act(pasted, "hint").status_code == 403

    def test_the_editor_does_not_say_how_far_it_is_from_solved(self, room, ann, me):
        level = library.cards()[LEVEL].level
        verdict = f"/rush-hour/verdict?board={write_letters(level)}&exit={level.exit}&keep=on"
        room.start_race()
        assert "Solvable in 3 moves" in me.get(verdict).text
        assert ann.get(verdict).status_code == 403

    def test_other_levels_keep_their_help(self, room, ann):
        room.start_race()
        assert ann.act(ann.start("rush-hour", level="gate-005"), "hint").status_code == 200


class TestAnArenasPositionOutsideTheArena:
    @pytest.fixture
    def table(self, room, ann, ben, cho):
        room.start("gozigen")
        table = room.table_of(ann, ben)
        table.play("L4", "S0")
        return table

    def test_the_analysis_board_is_shut_until_the_round_ends(self, room, table, me):
        one_move_on = "/gozigen/analysis?line=L4 S0 L8"
        assert table.first.get(one_move_on).status_code == 403
        assert table.first.post("/gozigen/analysis", HTMX, line="L4 S0", move="L8").status_code == 403
        assert me.get(one_move_on).status_code == 200
        room.order("end")
        assert table.first.get(one_move_on).status_code == 200

    @pytest.mark.parametrize("moves", [("L4", "S0"), ("L4", "S0", "L8")])
    def test_a_game_on_the_side_gets_no_hint(self, table, moves):
        assert table.first.act(table.first.start("gozigen", *moves), "hint").status_code == 403

    def test_the_odd_one_out_has_hints_in_practice(self, room, table, cho):
        assert cho.act(cho.follow(f"{room.url}/practise"), "hint").status_code == 200


def test_a_host_who_plays_cannot_open_a_rivals_game(room, ann, ben):
    room.wait(10)
    room.join("Teacher", room.host)
    room.start("gozigen")
    table = room.table_of(ann, ben)
    table.play("L4")
    assert room.host.get(table.url).status_code == 403


@pytest.mark.parametrize("kind", ["rush-hour", "thud-and-tile"])
def test_the_projector_shows_no_board_of_a_race(room, ann, ben, kind):
    url = play_a_game(room, kind, ann, ben, to_the_end=False)
    assert ann.page(url).select(".stage")
    projector = room.host.get(room.url)
    assert not soup(projector).select(".stage, .terminal, #deal")
    assert url.removeprefix("/g/") not in projector.text


def test_the_projector_shows_an_arenas_games(room, ann, ben):
    play_a_game(room, "gozigen", ann, ben, to_the_end=False)
    assert room.screen().select(".stage")


def test_a_rooms_games_and_names_are_nowhere_else_on_the_site(room, me):
    one, other = room.join_all("ひみつ", "ないしょ")
    one.sign_up("One")
    other.sign_up("Other")
    games = []
    for kind in ("gozigen", "rush-hour", "thud-and-tile"):
        games.append(play_a_game(room, kind, one, other, to_the_end=True))
        room.order("end")
    assert me.ranking("rush-hour", level=LEVEL) == []
    assert me.ranking("thud-and-tile", mode="step") == []
    assert one.get("/my-data.json").json["ratings"] == []
    secrets = re.compile("|".join(["ひみつ", "ないしょ", room.url, *games]))
    assert [url for url, response in crawl(me).items() if secrets.search(response.text)] == []
