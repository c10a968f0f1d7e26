"""A site that release 0.3.0 filled, with its rooms, opens whole after an upgrade, and its rounds go on.

`released_0008/site.sql` holds its rows. `released_0008/site.json` holds its browsers, what they were shown, and the
results that the release itself gave after `next_moves`. Never regenerate them.
"""

import json
from pathlib import Path

import pytest
from sqlalchemy import MetaData, select

from tests.classroom import Classroom
from tests.visitor import HTMX, MINUTE, Visitor
from webapp.matches import rebuilding
from webapp.matches.match import Match
from webapp.players.visitor import NOBODY
from webapp.store.models import Member, Round, RoundResult, SavedGame, Seat
from webapp.store.schema import migrate

FOLDER = Path(__file__).with_name("released_0008")
RELEASED = json.loads((FOLDER / "site.json").read_text("utf-8"))
NUMBERED_TABLES = ("player", "game", "contest", "room", "member", "round", "published_level", "act")


class ReleasedRoom(Classroom):
    """A room that is there already."""

    def __init__(self, app, site, clock, host, recorded):
        self._app, self._site, self._clock = app, site, clock
        self.host, self.url, self.code = host, f"/r/{recorded['id']}", recorded["code"]
        self.names = {}


@pytest.fixture
def old_database(empty_database):
    """The released site's rows, not yet upgraded."""
    migrate(empty_database, "0008")
    with empty_database.write() as session:
        execute = session.connection().exec_driver_sql
        for statement in (FOLDER / "site.sql").read_text("utf-8").split(";\n")[:-1]:
            execute(statement)
        if not empty_database.is_sqlite:
            for table in NUMBERED_TABLES:
                execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")
    return empty_database


@pytest.fixture
def database(old_database, tmp_path, clock):
    """The released site's rows, key and time, upgraded."""
    (tmp_path / "secret_key").write_text(RELEASED["secret_key"])
    clock.now = RELEASED["now"]
    migrate(old_database)
    return old_database


@pytest.fixture
def browsers(app):
    """Each of the released site's browsers by label, with its cookie."""
    visitors = {}
    for label, browser in RELEASED["browsers"].items():
        visitors[label] = Visitor(app.test_client())
        visitors[label].client.set_cookie(RELEASED["cookie_name"], browser["cookie"])
    return visitors


@pytest.fixture
def rooms(app, site, clock, browsers):
    """Each of the released site's rooms by label, with the host who made it."""
    recorded = RELEASED["rooms"].items()
    return {label: ReleasedRoom(app, site, clock, browsers[room["host"]], room) for label, room in recorded}


def url_of(label):
    return f"/g/{RELEASED['games'][label]}"


def post_from_open_page(browsers, label, url, headers=None, **fields):
    form = {"csrf_token": RELEASED["browsers"][label]["csrf_token"], **fields}
    return browsers[label].client.post(url, data=form, headers=headers)


def without_new_keys(shown, recorded):
    if isinstance(shown, dict) and isinstance(recorded, dict):
        return {key: without_new_keys(value, recorded[key]) for key, value in shown.items() if key in recorded}
    if isinstance(shown, list) and isinstance(recorded, list) and len(shown) == len(recorded):
        return list(map(without_new_keys, shown, recorded))
    return shown


def assert_is_shown(visitor, recorded, label):
    """The same player with the same made-up name, games, records and rooms."""
    assert without_new_keys(visitor.get("/my-data.json").json, recorded["my_data"]) == recorded["my_data"], label
    boards = {id: visitor.board(f"/g/{id}").attrs for id in recorded["boards"]}
    assert without_new_keys(boards, recorded["boards"]) == recorded["boards"], label
    for room in recorded["my_data"].get("rooms", []):
        assert visitor.get(f"/r/{room['id']}").status_code == (403 if room.get("removed") else 200), label


def kept_columns(table):
    """A match's kind has replaced its policy, and a round's count reads the other two from its matches."""
    dropped = ("game.policy", "round_result.moved_at", "round_result.playing")
    return [column for column in table.c if str(column) not in dropped]


def read_rows(database, tables):
    with database.read() as session:
        return {table.name: session.execute(select(*kept_columns(table))).all() for table in tables}


def without_start_settings(player):
    """The upgrade adds these to the preferences that a player had."""
    earlier = {name: value for name, value in player.preferences.items() if not name.endswith("/start")}
    return tuple((player._asdict() | {"preferences": earlier}).values())


def test_each_old_row_keeps_its_values(old_database):
    old = MetaData()
    old.reflect(old_database.engine, only=lambda name, _: name != "alembic_version")
    before = read_rows(old_database, old.tables.values())
    migrate(old_database)
    after = read_rows(old_database, old.tables.values())
    before["best"] = [row for row in before["best"] if row.score]  # a score of 0 leaves its leaderboard
    after["player"] = list(map(without_start_settings, after["player"]))
    assert [(table, row) for table, rows in before.items() for row in rows if row not in after[table]] == []


def test_the_upgrade_stores_the_standings_that_left_out_a_removed_member(old_database):
    with old_database.write() as session:
        execute = session.connection().exec_driver_sql
        execute("UPDATE member SET removed = (id = 2)")
        execute("DELETE FROM round_result")
        first, second = 3, 4  # the last two finished rounds of these members' room
        scores = [(first, 1, 9), (first, 2, 5), (first, 3, 1), (first, 4, 1), (second, 3, 7), (second, 2, 0)]
        for round_id, member_id, score in scores:
            execute(f"INSERT INTO round_result VALUES ({round_id}, {member_id}, {score}, 0, 0, FALSE, FALSE)")
    migrate(old_database)
    with old_database.read() as session:
        places = select(RoundResult.rank, RoundResult.points).order_by(RoundResult.round_id, RoundResult.member_id)
        totals = select(Member.rank, Member.points).where(Member.id <= 4).order_by(Member.id)
        assert session.execute(places).all() == [(1, 3), (2, 3), (2, 1), (2, 1), (2, 1), (1, 1)]
        assert session.execute(totals).all() == [(1, 3), (1, 4), (2, 2), (3, 1)]
        assert [session.get(Round, id).entrants for id in (first, second)] == [3, 1]


def test_each_old_seat_is_online_if_its_game_is(database):
    with database.read() as session:
        assert set(session.execute(select(Seat.online, SavedGame.online).join(SavedGame))) == {
            (True, True),
            (False, False),
        }


def assert_has_the_moves_that_were_withheld(visitor, recorded):
    """Release 0.3.0 shut a removed member out of their own games."""
    (old,), data = recorded["my_data"]["games"], visitor.get("/my-data.json").json
    moves = data["games"][0]["record"]["moves"]
    assert len(moves) == old["movesWithheld"] > 0
    expected = recorded["my_data"] | {"games": [old | {"movesWithheld": 0, "record": old["record"] | {"moves": moves}}]}
    assert without_new_keys(data, expected) == expected


def test_each_browser_and_room_shows_what_it_did(browsers, rooms, site):
    for label, recorded in RELEASED["browsers"].items():
        if label == "removed member":
            assert_has_the_moves_that_were_withheld(browsers[label], recorded)
        else:
            assert_is_shown(browsers[label], recorded, label)
    for label, recorded in RELEASED["rooms"].items():
        assert rooms[label].spreadsheet() == recorded["results"], label
        assert rooms[label].shown_code() == recorded["code"], label
    assert browsers["second host"].get(f"{rooms['race'].url}/results.csv").status_code == 200
    assert browsers["teacher"].get("/admin").status_code == 200
    assert set(rebuilding.rebuild_all(site)) == {0}, "the cached states agree with the moves"


def test_games_and_rounds_under_way_go_on_from_pages_left_open(browsers, rooms, clock):
    clock.now += 10 * MINUTE  # the upgrade, which outlasts both rounds
    for turn in RELEASED["next_moves"]:
        url, form = f"{url_of(turn['game'])}/moves", {"revision": turn["revision"], "move": turn["move"]}
        assert post_from_open_page(browsers, turn["browser"], url, HTMX, **form).status_code == 200, turn
        rooms["race"].wait(10)
    rooms["race"].wait(MINUTE)
    for label in ("race", "arena"):
        assert rooms[label].spreadsheet() == RELEASED["rooms"][label]["results_after_the_bell"], label


def test_the_closed_room_reopens_for_its_members_and_a_new_one(browsers, rooms):
    room = rooms["closed"]
    assert post_from_open_page(browsers, "guest host", f"{room.url}/reopen").status_code == 303
    room.code = room.shown_code()
    room.join("はなちゃん", browsers["hanako"])
    room.join("さくら", browsers["newcomer"])
    assert room.spreadsheet() == [*RELEASED["rooms"]["closed"]["results"], ["3", "さくら", "0", ""]]
    room.start_race()
    assert room.game_of(browsers["named guest"])


def test_the_guest_who_was_set_aside_is_back_after_signing_out(browsers, rooms):
    assert post_from_open_page(browsers, "ann over a guest", "/sign-out").status_code == 303
    assert_is_shown(browsers["ann over a guest"], RELEASED["set_aside_guest"], "the guest")
    assert_is_shown(browsers["ann"], RELEASED["browsers"]["ann"], "ann, at her own browser")
    assert rooms["race"].game_of(browsers["ann over a guest"])


def test_a_guest_who_was_set_aside_is_on_the_list_and_stays_on_it(browsers):
    browser = browsers["ann over a guest"]
    tag = browser.page("/who").select_one("[data-player]")["data-player"]
    browser.follow("/who", player="new")
    browser.follow("/who", player=tag)
    assert_is_shown(browser, RELEASED["set_aside_guest"], "the guest")


def test_an_old_room_becomes_a_class_during_its_round(browsers, rooms):
    room = rooms["race"]
    before = room.points()
    room.order("pupils", names="さくら")
    assert room.points() == before | {"さくら": 0}
    assert room.game_of(browsers["hanako"])


def test_each_old_match_has_its_kind(database):
    # The matches of rounds that had ended have no labels.
    races = "f3348h9mcBND X2i0xneZeYMI cqSxv2rkoguW bjna4vq1kOeW 4r07kLLFHgdd eSd3czJB9s9Z ajpnoGTSVVSq"
    races += " rgWkjawXqM5a pQ5FFUpySomY PndTLwmU6YtY"
    not_casual = {
        "rated": "friend",
        "named guest's daily": "daily",
        "arena under way": "arena",
        "hanako's race under way": "race",
        "hanako 2's race under way": "race",
        "ben's race under way": "race",
    }
    expected = {slug: not_casual.get(label, "casual") for label, slug in RELEASED["games"].items()}
    expected |= dict.fromkeys(races.split(), "race") | dict.fromkeys(["EbW9TOxzk2Y6", "oXdZ9o4iix8J"], "arena")
    with database.read() as session:
        assert dict(session.execute(select(SavedGame.slug, SavedGame.kind)).all()) == expected


def test_the_unfinished_games_that_count_have_the_positions_that_a_move_would_store(site):
    with site.database.read() as session:
        rows = session.scalars(select(SavedGame)).unique().all()
        stored = {row.slug: row.position for row in rows if row.position}
        for row in rows:
            Match(site, session, row, NOBODY).note_position()
        assert stored == {row.slug: row.position for row in rows if row.position}
    counting = ("ann's thud and tile under way", "named guest's thud and tile under way", "arena under way")
    assert stored.keys() == {RELEASED["games"][label] for label in counting}
