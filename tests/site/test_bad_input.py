"""Wrong, huge and odd values never give a 5xx, and never change a game."""

import json
import re
from itertools import product
from random import Random
from urllib.parse import quote

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.classroom import Classroom
from tests.samples import EASY, P1_WINS, row_clear, setup, solution
from tests.school import SchoolClass
from tests.visitor import HTMX, record, text_of
from webapp import quota
from webapp.games import records
from webapp.games.refusals import Refusal
from webapp.games.registry import GAMES
from webapp.games.rush_hour import library
from webapp.games.rush_hour.files import read_levels
from webapp.games.rush_hour.rules import legal_moves

ODD = [
    "",
    " ",
    "\0",
    "\ud800",
    "9" * 30,
    "-1",
    "0",
    "1",
    "1.5",
    "٣",
    "²",
    "NaN",
    "%s",
    "{0}",
    "<b>",
    "\r\n",
    "x" * 3000,
]
odd_text = st.sampled_from(ODD) | st.text(st.characters(), max_size=8)
odd_json = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 13) | st.just(10**30) | st.floats() | odd_text,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(odd_text, inner, max_size=2),
    max_leaves=4,
)
RECORDS = [
    record("rush-hour", setup(EASY.replace("C", "x")), "B+2"),
    record("thud-and-tile", row_clear(eraseLine=True, chainBonus=1), "RRRH"),
    record("gozigen", {"opening": ["L4", "S0"], "puzzle": "puzzle-001"}, "L8"),
    record("gozigen", {}, "L4") | {"ending": {"reason": "time", "winner": "P1"}},
]
# Every field that any route reads, with a value that gets past its first check.
FIELDS = {
    **{
        "level": "gate-001",
        "text": EASY,
        "main": "B",
        "size": "5",
        "number": "1",
        "series": "walls",
        "grade": "master",
    },
    **{
        "mode": "step",
        "erase_line": "on",
        "lesson": "1",
        "preset": "modern",
        "delay": "99",
        "rate": "9",
        "sound": "on",
    },
    **{"opponent": "friend", "first": "random", "clock": "1+1", "puzzle": "puzzle-001", "show_covered": "on"},
    **{"lesson": "lesson-1", "among": "missed", "after": "1", "kept": "L4 S0", "puzzles": "1", "answers": "on"},
    **{"move": "Z+9", "revision": "7", "draft": "L", "ply": "1", "kind": "draw", "offer": "1", "accept": "yes"},
    **{"name": "Ann", "password": "x", "new": "x", "language": "ja", "next": "/", "hidden": "on", "record": "{}"},
    **{"board": EASY, "exit": "right", "keep": "on", "tool": "wall", "side": "top", "rule": "on", "cell": "3"},
    **{"anchor": "9", "line": "L4 S0", "day": "2027-01-01", "page": "2", "since": "1", "key-L-0": "a"},
    **{"code": "123456", "title": "3-B", "game": "rush-hour", "seconds": "60", "levels": "gate-001", "stage": "2"},
    **{"round": "1", "at": "x", "view": "projector", "removed": "off", "locked": "on", "top_five_only": "on"},
    **{"generated_names_only": "on", "play_anyone": "off", "zone": "Asia/Tokyo", "q": "Ann", "before": "1"},
    **{"count": "2", "team": "1", "member": "1", "goal": "50", "everyone": "on"},
    **{"do": "undo", "grab": "9", "history": "x", "order": "hardest", "after": "1", "as": "record"},
}


@st.composite
def damaged(draw, value):
    """A JSON value with one part replaced."""
    if not isinstance(value, dict | list) or not value or draw(st.integers(0, 9)) == 0:
        return draw(odd_json)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = draw(damaged(value[key]))
    return copy


damaged_records = st.sampled_from(RECORDS).flatmap(damaged).map(json.dumps)


def send(visitor, method, path, fields, headers=()):
    body = "&".join(f"{name}={quote(value, errors='surrogatepass')}" for name, value in fields.items())
    if method == "GET":
        return visitor.client.get(path, query_string=body, headers=headers)
    body += f"&csrf_token={visitor.token}"
    return visitor.client.post(path, data=body, content_type="application/x-www-form-urlencoded", headers=headers)


@pytest.fixture
def environ():
    return {"ASOBIBA_RATE_LIMITS": "off"}


@settings(max_examples=400)
@given(damaged_records)
def test_the_record_reader(text):
    try:
        assert records.final_state(text, GAMES)
    except Refusal as refusal:
        assert str(refusal).encode()


@settings(max_examples=400)
@given(
    damaged(setup(EASY)).map(json.dumps)
    | st.lists(
        st.sampled_from(
            [EASY, "XX..", "....", "X,H,1,1,2", "car,orientation,col,row,length", '"', "[", "{", "\n", "\n", ","]
        )
        | odd_text
    ).map("".join)
)
def test_the_level_reader(text):
    try:
        found = list(read_levels(text))
    except Refusal as refusal:
        found = [refusal]
    assert found and all(str(each).encode() for each in found)


FIRST_MOVES = {
    "rush-hour": "|".join(re.escape(str(move)) for move in legal_moves(library.first_card().level)),
    "thud-and-tile": "[LRCAD]*H",
    "gozigen": "[SML][0-8]",
}


@pytest.mark.parametrize("name", GAMES)
@settings(max_examples=200)
@given(move=st.lists(odd_text | st.sampled_from("C+-1LHSD4"), max_size=3).map("".join))
@example(move="C-1")
@example(move="CH")
@example(move="L4")
def test_a_first_move_is_taken_just_if_it_is_legal(name, move):
    game = GAMES[name]
    setup = game.deal(game.options_type(), Random(0)).setup
    if re.fullmatch(FIRST_MOVES[name], move):
        start, after = records.play_through(game, setup, [move])
        assert after.state != start.state
    else:
        with pytest.raises(Refusal):
            records.play_through(game, setup, [move])


@settings(max_examples=80)
@given(text=damaged_records)
def test_whatever_can_be_imported_can_be_shown(me, text):
    response = send(me, "POST", "/import", {"record": text})
    assert response.status_code in (303, 422)
    for path in ("", "/replay?ply=1", "/review", "/record.json") if response.location else ():
        assert me.get(response.location + path).status_code < 500


def test_every_route(app, site, clock, me, other):
    room = Classroom(app, site, clock, host=me)
    room.join("Me", me)
    in_room = {"room_id": room.url.removeprefix("/r/"), "secret": "guess", "number": 1}
    in_room["member_id"] = room.member_path("Me").removeprefix("members/")
    in_room["run_id"] = "guess"
    in_room["duel_id"] = me.follow("/rush-hour/new", opponent="friend").removeprefix("/d/")
    room.start_race()
    room.play(me, *solution("gate-001"))
    room.order("end")
    room.start_race()
    games = [
        me.start("rush-hour", *solution("gate-001")),
        me.start("thud-and-tile", "H"),
        me.start("gozigen", *P1_WINS),
        me.invite(other, "L4"),
    ]

    level_id = me.follow("/rush-hour/publish", title="Mine", text=EASY).rpartition("/")[2]

    def state():
        return [(board["data-revision"], board["data-ply"]) for board in map(me.board, games)]

    before, token = state(), me.cookie
    # These need no field to do what they are for, so only a stranger sends them.
    fieldless = (
        "board.delete",
        "online.resign",
        "online.call_off",
        "account.erase",
        "account.sign_out",
        "account.sign_up",
        "rooms.host.delete",
        "rooms.host.discard_round",
        "rooms.joining.leave",
    )
    other_arguments = {
        "page": "review",
        "at": 0,
        "place": 1,
        "level_id": level_id,
        "id": "gate-001",
        "player_slug": "nobody",
        **in_room,
    }
    routes = [
        (
            method,
            app.url_map.bind("").build(rule.endpoint, values, method=method, append_unknown=False),
            rule.endpoint in fieldless,
        )
        for rule in app.url_map.iter_rules()
        for method in rule.methods & {"GET", "POST"}
        for slug in ([url[3:] for url in games] if "slug" in rule.arguments else [None])
        for game in (GAMES if "game" in rule.arguments else [None])
        if rule.endpoint != "static"
        for values in [{"slug": slug, "game": game, **other_arguments}]
    ]
    assert len(routes) > 100

    @settings(max_examples=12)
    @given(
        st.dictionaries(st.sampled_from(list(FIELDS)), odd_text, min_size=12),
        st.sets(st.sampled_from(list(FIELDS))),
        st.booleans(),
    )
    def attack(odd, plain, partial):
        fields = {name: FIELDS[name] for name in plain} | odd
        if fields.get("revision") in ("0", "1"):
            del fields["revision"]  # that would be an honest request
        for method, path, by_stranger in routes:
            visitor = type(me)(app.test_client()) if by_stranger else me
            with send(visitor, method, path, fields, HTMX if partial else ()) as response:
                assert response.status_code < 500, (method, path)
                assert not response.location or (response.location[:2] != "//" and response.location[0] == "/")

    attack()
    me.cookie = token
    assert state() == before
    assert room.spreadsheet()[1][3] == "1"  # the first round's point


def test_every_route_of_a_class(app, site, clock):
    school = SchoolClass(app, site, clock, "はなこ")
    card = school.cards()["はなこ"]
    plain = {"code": school.code, "pupil": card.id, "names": "Ann", "name": "Ann", "player": "new", "face": "neko"}
    forms = {
        "/who": ("player", "name", "face"),
        "/face": ("face",),
        "/classes/new": ("names", "title", "preview"),
        "/join": ("code", "pupil", "pictures", "first", "as"),
        "/join/ask": ("code", "pupil"),
        card.path: ("own_device",),
        f"{school.url}/pupils": ("names", "title", "preview"),
        f"{school.url}/pupils/{card.id}": ("name", "number", "reading", "released", "points_from"),
        f"{school.url}/pupils/{card.id}/let-in": ("number",),
        f"{school.url}/cards": ("pupil",),
    }
    for path, names in forms.items():
        for name, value in product(names, ODD):
            visitor = school.host if path.startswith(("/r/", "/classes")) else school.stranger()
            fields = {each: plain[each] for each in names if each in plain} | {name: value}
            assert send(visitor, "POST", path, fields).status_code < 500, (path, name, value)


@pytest.mark.parametrize(
    "path",
    [
        "/g/%00",
        "/r/%00",
        "/r/%ED%A0%80/play",
        "/g/%ED%A0%80/replay",
        "/%00",
        "/static/x/%2e%2e/app.py",
        "/g/" + "9" * 5000,
    ],
)
def test_an_odd_address_is_not_found(me, path):
    assert me.get(path).status_code == 404


def test_a_request_past_1_mb_is_refused(me):
    response = me.post("/import", record="x" * 1_000_001)
    assert response.status_code == 413
    assert ("1 MB" in text_of(response)) is True


def test_a_game_stops_at_its_move_limit(me, monkeypatch):
    monkeypatch.setattr(records, "MAX_MOVES", 1)
    assert "at most 1 moves" in text_of(me.act(me.start("gozigen", "L4"), "moves", move="S0"), "#say")


class TestRateLimits:
    @pytest.fixture
    def environ(self, monkeypatch):
        for name in ("new games", "imports", "searches", "sign-ins", "settings", "offers"):
            monkeypatch.setitem(quota.ALLOWANCES, name, quota.per_minute(2, 4))
        return {}

    @pytest.mark.parametrize("path", ["/gozigen/new", "/import", "/g/none/hint", "/sign-in", "/name"])
    def test_each_visitor_has_an_allowance_and_their_address_a_larger_one(self, me, other, third, path):
        refused = [visitor.post(path).status_code == 429 for visitor in (me, me, me, other, other, third)]
        assert refused == [False, False, True, False, False, True]
        assert "Wait a minute" in text_of(me.post(path))

    def test_moves_and_pages_are_never_limited(self, me):
        assert me.board(me.start("gozigen", *P1_WINS))["data-status"] == "over"
