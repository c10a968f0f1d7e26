import json
from io import BytesIO

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.samples import EASY, P1_WINS, row_clear, setup
from tests.visitor import record, soup, text_of
from webapp.games import records
from webapp.games.gozigen import rules as gozigen
from webapp.games.registry import GAMES
from webapp.games.rush_hour import rules as rush_hour
from webapp.matches import archive, moves, opening, playing, starting, undoing
from webapp.matches.transactions import reading
from webapp.players.visitor import Visitor


def random_move(match, rng):
    if match.game.name == "thud-and-tile":
        return "".join(rng.choices("LRCAD", k=rng.randrange(8))) + "H"
    if match.game.name == "gozigen":
        return str(rng.choice(list(gozigen.legal_moves(match.step.state))))
    return str(rng.choice(rush_hour.legal_moves(match.setup.level.at(match.step.state))))


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=12)
@given(rng=st.randoms(use_true_random=True))
def test_replaying_a_record_gives_the_stored_state(site, name, rng):
    game, player = GAMES[name], Visitor("someone")
    fields = {"opponent": rng.choice(["local", "beginner"]), "level": "gate-020"}
    slug = starting.start(site, player, game, opening.from_form(game, fields, site.rng))

    def change(action):
        playing.change(site, player, slug, lambda match: action(match, match.row.revision), lambda _: None)

    for _ in range(25):
        seen = playing.look(site, player, slug, lambda match: match)
        if seen.over:
            break
        if undoing.can_redo(seen) and rng.random() < 0.3:
            change(undoing.redo)
        elif seen.row.ply and rng.random() < 0.3:
            change(undoing.undo)
        else:
            moves.move(site, player, slug, moves.AskedMove(random_move(seen, rng), seen.row.revision))
    with reading(site, player, slug) as match:
        exported = msgspec.json.encode(archive.record_up_to(match, match.row.ply)).decode()
        stored = game.report(match.setup, match.history.between(0, match.row.ply))
    assert records.final_state(exported, GAMES) == stored


@pytest.mark.parametrize(
    "original",
    [
        record("rush-hour", setup(EASY), "B+2"),
        record("thud-and-tile", row_clear(eraseLine=True), "RRRH"),
        record("gozigen", {}, *P1_WINS),
        record("gozigen", {}, "L4") | {"ending": {"reason": "resignation", "winner": "P1"}},
    ],
)
def test_export_gives_back_what_was_imported(me, original):
    url = me.follow("/import", record=json.dumps(original))
    assert me.get(f"{url}/record.json").json == original
    assert "Not ranked: imported" in me.board(url).get_text()


def test_a_file_saved_on_windows_can_be_uploaded(me):
    data = "\ufeff" + json.dumps(record("gozigen", {}, "L4"), indent=1).replace("\n", "\r\n")
    assert me.moves(me.follow("/import", file=(BytesIO(data.encode()), "game.json"))) == ["L4"]


def test_an_imported_game_goes_on_step_by_step_with_fresh_bags(me):
    url = me.load("thud-and-tile", {"pieces": ["Tcmyc"]}, "H")
    assert me.board(me.play(url, "H")).select_one("#deal")["data-mode"] == "step"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the text is empty"),
        (json.dumps(setup(EASY)), "not the record of a game"),
        ("\n<b>", "not valid JSON"),
        ("[" * 100_000, "brackets inside each other. The limit is 16"),
        ("[" * 18 + "]" * 18, "brackets inside each other. The limit is 16"),
        (json.dumps({"format": 2}), "format 2"),
        (json.dumps(record("chess", {})), "no game called"),
        (json.dumps(record("gozigen", {}, "L4", "S4")), "Move 2 (S4): A piece can only cover"),
        (json.dumps(record("gozigen", {}, *["L4"] * 20_001)), "at most 20,000 moves"),
        (json.dumps(record("thud-and-tile", {"pieces": ["Tcmyc"]}, "H", "H")), "Move 2"),
        (json.dumps(record("gozigen", {}) | {"ending": {"reason": "time", "winner": "P3"}}), "P1, P2"),
    ],
    ids=range(11),
)
def test_a_bad_record_says_why_and_the_text_is_kept(me, text, cause):
    response = me.post("/import", record=text)
    assert response.status_code == 422
    assert (cause in text_of(response, ".problem")) is True
    assert soup(response).textarea.get_text() == "\n" + text
    assert not me.page("/games").select(".card")


def test_a_pasted_level_can_be_played_and_restarted(me):
    url = me.start("rush-hour", "B+2", "X+4", text=json.dumps(setup(EASY)))
    assert me.board(url)["data-status"] == "over"
    assert me.get(me.follow(f"{url}/restart") + "/record.json").json == record("rush-hour", setup(EASY))


@pytest.mark.parametrize(("ply", "pieces"), [("0", 0), ("3", 3), ("99", 5), ("-1", 0)])
def test_the_replay_shows_any_ply(me, ply, pieces):
    assert len(me.page(me.start("gozigen", *P1_WINS) + f"/replay?ply={ply}").select(".cell > .piece")) == pieces


def test_the_export_of_an_unfinished_game_is_a_file_to_save(me):
    url = me.start("rush-hour")
    assert (
        me.get(f"{url}/record.json").headers["Content-Disposition"] == f"attachment; filename=rush-hour-{url[3:]}.json"
    )


def test_an_imported_library_level_goes_by_its_name(me):
    setup = me.record(me.start("rush-hour", level="gate-002"))["setup"]
    assert me.board(me.load("rush-hour", setup)).h1.string == "Clear Gate 2"


@pytest.mark.parametrize("url", ["/import", "/rush-hour/new"])
def test_a_players_data_is_refused_as_what_it_is(me, other, url):
    me.clear()
    for player in (me, other):
        response = me.post(url, file=(BytesIO(player.get("/my-data.json").data), "my-data.json"))
        assert response.status_code == 422
        assert "copy of a player's data" in text_of(response, ".problem")
