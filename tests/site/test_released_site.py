"""A site that the released version filled looks the same after an upgrade, and its games go on.

`released/site.sql` holds its rows, and `released/site.json` its browsers and what they were shown.
"""

import json
import re
from pathlib import Path

import pytest
from sqlalchemy import MetaData, Table, select, text

from tests.visitor import DAY, HTMX, MINUTE, Visitor, text_of
from webapp.contests import days
from webapp.games.registry import GAMES
from webapp.matches import rebuilding
from webapp.matches.site_time import GRACE
from webapp.rankings.leaderboards import game_progress
from webapp.store.models import Player, SavedGame, StarTotal
from webapp.store.schema import migrate

FOLDER = Path(__file__).with_name("released")
RELEASED = json.loads((FOLDER / "site.json").read_text("utf-8"))

# One account holds both seats of this game, so the released version could not show it.
BOTH_SEATS = "both seats"


def load_rows(database):
    migrate(database, "0002")
    with database.write() as session:
        for statement in (FOLDER / "site.sql").read_text("utf-8").split(";\n")[:-1]:
            session.connection().exec_driver_sql(statement)
        if not database.is_sqlite:
            for table in ("player", "game"):
                session.execute(text(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}"))


@pytest.fixture
def database(empty_database, tmp_path):
    """The released site's rows and key, upgraded."""
    (tmp_path / "secret_key").write_text(RELEASED["secret_key"])
    load_rows(empty_database)
    migrate(empty_database)
    return empty_database


@pytest.fixture
def browsers(app):
    """Each of the released site's browsers by name, with its cookie."""
    visitors = {}
    for name, browser in RELEASED["browsers"].items():
        visitors[name] = Visitor(app.test_client())
        visitors[name].client.set_cookie("asobiba", browser["cookie"])
    return visitors


def url_of(label):
    return f"/g/{RELEASED['games'][label]}"


def label_of(url):
    return next(label for label, game_id in RELEASED["games"].items() if game_id in url)


def as_released(subject):
    return {name: browser[subject] for name, browser in RELEASED["browsers"].items()}


def as_shown(browsers, read):
    return {name: read(visitor) for name, visitor in browsers.items()}


def read_identity(visitor):
    data = visitor.get("/my-data.json").json
    return {"name": data.get("name"), "account": data.get("account", False), "hidden": data.get("hidden", False)}


def read_language(visitor):
    return visitor.page("/").html["lang"]


def read_game_list(visitor):
    return [label_of(link["href"]) for link in visitor.page("/games").select(".card h3 a")]


def read_games(visitor):
    reasons = {game["id"]: game["unranked"] for game in visitor.get("/my-data.json").json["games"]}
    games = {}
    for game_id, reason in reasons.items():
        label = label_of(game_id)
        if label != BOTH_SEATS:
            board = visitor.board(url_of(label))
            games[label] = {
                "status": board["data-status"],
                "ply": int(board["data-ply"]),
                "revision": int(board["data-revision"]),
                "to_move": board.has_attr("data-playing"),
                "unranked": reason,
            }
    return games


def read_records(visitor):
    """None stands for a record that is not open yet."""
    records = {}
    for label in read_game_list(visitor):
        if label != BOTH_SEATS:
            if label.startswith("thud and tile"):
                visitor.post(f"{url_of(label)}/reveal")  # the released version kept no such record shut
            response = visitor.get(f"{url_of(label)}/record.json")
            records[label] = None if response.status_code == 403 else response.json
    return records


def read_ratings(visitor):
    return [round(entry["rating"], 3) for entry in visitor.get("/my-data.json").json.get("ratings", [])]


def read_stars(visitor):
    return int(re.search(r"★ (\d+)", text_of(visitor.get("/profile"), ".rush-hour .achievements"))[1])


def read_solved_puzzles(visitor):
    return [button["value"] for button in visitor.page("/gozigen/puzzles").select(".solved")]


def read_streaks(visitor):
    streaks = {}
    for game in ("rush-hour", "thud-and-tile", "gozigen"):
        page = text_of(visitor.get(f"/{game}/daily"), "#streak")
        streaks[game] = int(re.search(r"(\d+)", page)[1])
    return streaks


def read_controls(visitor):
    """The settings that the release had."""
    found = json.loads(visitor.page(visitor.start("thud-and-tile")).select_one("#controls").string)
    return {name: found[name] for name in ("keys", "delay", "rate", "patterns", "sound")}


READERS = {
    "identity": read_identity,
    "language": read_language,
    "game_list": read_game_list,
    "games": read_games,
    "records": read_records,
    "ratings": read_ratings,
    "stars": read_stars,
    "solved_puzzles": read_solved_puzzles,
    "streaks": read_streaks,
    "controls": read_controls,
}


def read_leaderboard(visitor, url):
    return [
        {"name": row.select_one(".name").string, "game": label_of(row.select_one("a[href$='/replay']")["href"])}
        for row in visitor.page(url).select("[data-rank]")
    ]


def read_daily_setup(visitor, game):
    url = visitor.follow(f"/{game}/daily")
    if game == "thud-and-tile":
        visitor.drop_until_over(url)  # the record lists only the pieces that were dealt
    return visitor.get(f"{url}/record.json").json["setup"]


def read_clocks(visitor, label):
    return [int(clock["data-left"]) for clock in visitor.board(url_of(label)).select(".players .clock")]


@pytest.mark.parametrize("subject", READERS)
def test_each_browser_is_shown_what_it_was(browsers, subject):
    assert as_shown(browsers, READERS[subject]) == as_released(subject)


def test_its_cached_states_agree_with_its_moves(site):
    assert list(rebuilding.rebuild_all(site)) == [0] * len(RELEASED["games"])


def test_finished_games_keep_their_winners(browsers):
    for label, result in RELEASED["results"].items():
        page = browsers[result["browser"]].get(url_of(label))
        assert text_of(page, "#verdict") == result["verdict"], label


def test_leaderboards_keep_their_order(me):
    shown = {url: read_leaderboard(me, url) for url in RELEASED["leaderboards"]}
    scored_nothing = {"thud and tile daily of yesterday", "thud and tile finished"}  # so they are no longer listed
    expected = {
        url: [entry for entry in entries if entry["game"] not in scored_nothing]
        for url, entries in RELEASED["leaderboards"].items()
    }
    assert shown == expected


@pytest.mark.parametrize("game", ["rush-hour", "thud-and-tile", "gozigen"])
@pytest.mark.parametrize(("day", "days_ago"), [("yesterday", 1), ("today", 0)])
def test_a_daily_is_the_one_that_the_released_version_dealt(me, clock, game, day, days_ago):
    clock.now -= days_ago * DAY
    assert read_daily_setup(me, game) == RELEASED["daily_setups"][day][game]


@pytest.mark.parametrize("page", ["reloaded", "left open"])
def test_games_under_way_can_be_played_on(browsers, page):
    for label, turn in RELEASED["next_moves"].items():
        visitor = browsers[turn["browser"]]
        browser = RELEASED["browsers"][turn["browser"]]
        before = browser["games"][label]
        token = browser["csrf_token"] if page == "left open" else visitor.token
        form = {"csrf_token": token, "revision": before["revision"], "move": turn["move"]}
        response = visitor.client.post(f"{url_of(label)}/moves", data=form, headers=HTMX)
        assert response.status_code == 200, label
        assert int(visitor.board(url_of(label))["data-ply"]) > before["ply"], label


def test_undone_moves_can_be_redone(browsers):
    guest, url = browsers["guest"], url_of("gozigen with undone moves")
    guest.act(url, "redo")
    guest.act(url, "redo")
    assert guest.board(url)["data-ply"] == "3"


def test_a_hint_still_shows_and_its_level_stays_spoiled(browsers):
    guest = browsers["guest"]
    assert guest.board(url_of("rush hour with a hint")).select("[data-hint]")
    url = guest.clear("gate-002")
    assert url not in guest.ranking("rush-hour", level="gate-002")


def test_a_daily_under_way_is_continued(browsers):
    assert browsers["guest"].follow("/thud-and-tile/daily") == url_of("thud and tile daily under way")


def test_a_running_clock_is_given_back_the_time_since_the_sites_last_change(browsers):
    stopped, running = RELEASED["clocks"]["rated and timed"]
    assert read_clocks(browsers["ann"], "rated and timed") == [stopped, running + 10_000]


def test_a_game_with_one_account_in_both_seats_opens_and_ends_unrated(browsers, wait):
    dan, url = browsers["dan"], url_of(BOTH_SEATS)
    assert dan.get(url).status_code == 200
    wait(MINUTE + GRACE)
    assert dan.board(url)["data-status"] == "over"
    assert "Not rated" in text_of(dan.get(url), ".board-head")
    assert read_ratings(dan) == []


def test_signing_out_of_an_old_cookie_ends_that_browsers_sign_in_alone(browsers):
    ann, elsewhere = (browsers[name] for name in browsers if name.startswith("ann"))
    ann.follow("/sign-out")
    ann.client.delete_cookie(ann.cookie_name)
    ann.client.set_cookie("asobiba", RELEASED["browsers"]["ann"]["cookie"])
    assert ann.games() == set()
    assert elsewhere.games()


def test_changing_the_password_ends_old_cookies_that_have_not_been_seen_yet(browsers):
    ann, elsewhere = (browsers[name] for name in browsers if name.startswith("ann"))
    ann.follow("/password", password=RELEASED["passwords"]["Ann"], new="a new password")
    assert "password was changed" in text_of(elsewhere.get("/"), ".flash")
    assert elsewhere.games() == set()


def test_a_rated_game_under_way_is_rated_when_it_ends(browsers):
    browsers["ben"].act(url_of("rated and timed"), "resign")
    assert len(read_ratings(browsers["ann"])) == len(RELEASED["browsers"]["ann"]["ratings"]) + 1


def test_a_finished_game_leads_to_its_rematch(browsers):
    link = browsers["ann"].board(url_of("rated")).select_one("#rematch-link")
    assert link["href"] == url_of("rated rematch")


def test_a_standing_draw_offer_can_be_accepted(browsers):
    ann, url = browsers["ann"], url_of("draw offered")
    offer = ann.board(url).select_one("[data-offer=draw] [name=offer]")["value"]
    ann.act(url, "answer", offer=offer, accept="yes")
    assert ann.get(f"{url}/record.json").json["ending"] == {"reason": "agreement", "winner": "draw"}


def test_a_waiting_invitation_can_be_taken(me):
    url = url_of("invitation")
    me.act(url, "join")
    assert me.board(url)["data-status"] == "playing"


@pytest.mark.parametrize("account", ["ann", "ben", "cho"])
def test_an_account_signs_in_with_its_password(me, account):
    browser = RELEASED["browsers"][account]
    name = browser["identity"]["name"]
    me.follow("/sign-in", name=name, password=RELEASED["passwords"][name])
    assert read_game_list(me) == browser["game_list"]


@pytest.mark.parametrize("name", ["ben, dead cookie", "cho, then a guest"])
def test_a_cookie_from_before_a_change_of_password_cannot_act_for_the_account(browsers, name):
    account = name.partition(",")[0]
    url = browsers[account].start("gozigen")
    assert browsers[name].act(url, "moves", move="L4").status_code == 403


def test_it_keeps_its_utc_days_on_a_machine_in_another_zone(database, monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "Asia/Tokyo")
    with database.write() as session:
        days.adopt_machines_time_zone(session)
        assert days.time_zone(session).key == "UTC"


def test_its_stars_are_in_the_overall_ranking(database):
    with database.read() as session:
        totals = {total.player_id: -total.sort_key for total in session.scalars(select(StarTotal))}
        progress = {id: game_progress(session, id, "rush-hour") for id in session.scalars(select(Player.id))}
    earned = {id: GAMES["rush-hour"].total_stars(scores) for id, scores in progress.items()}
    assert totals
    assert totals == {id: stars for id, stars in earned.items() if stars}


KINDS = {
    "casual": [
        "ann's clear",
        "cho's clear",
        "hidden guest's clear",
        "played after cho's cookie died",
        "rush hour finished",
        "rush hour under way",
        "rush hour with a hint",
        "rush hour custom level",
        "thud and tile finished",
        "thud and tile under way",
        "gozigen finished",
        "gozigen with undone moves",
        "gozigen won against the cpu",
        "gozigen against the cpu",
    ],
    "copy": ["rush hour copy"],
    "imported": ["thud and tile import"],
    "lesson": ["thud and tile lesson", "gozigen puzzle"],
    "daily": [label for label in RELEASED["games"] if "daily" in label],
    "friend": [
        "rated",
        "rated rematch",
        "rated and timed",
        "draw offered",
        "invitation",
        "before both seats",
        BOTH_SEATS,
        "timed with no move",
    ],
}


def test_each_old_match_has_its_kind(database):
    with database.read() as session:
        kinds = {label_of(slug): kind for slug, kind in session.execute(select(SavedGame.slug, SavedGame.kind))}
    assert kinds == {label: kind for kind, labels in KINDS.items() for label in labels}


def test_matches_of_the_kinds_that_this_site_lacks_get_theirs_too(empty_database):
    online, local = {"opponent": "anyone", "clock": "3+2"}, {"opponent": "local"}
    copy = {"copy_of": "original", "unranked": "copy"}
    cases = [
        # The kind, the match that the old row is like, and how it differs.
        ("anyone", "rated", {"options": online}),
        ("position", "gozigen finished", {"options": local | {"line": "L4 S0"}, "unranked": "practice"}),
        ("position", "gozigen finished", {"options": local | {"line": "L4 S0"}, **copy}),
        ("friend", "rated", {"options": {"opponent": "friend", "line": "L4 S0"}, "unranked": "practice"}),
        ("casual", "gozigen finished", {"options": local | {"line": ""}}),
        ("challenge", "thud and tile finished", {"rival": "original", "unranked": "challenge"}),
        ("challenge", "thud and tile daily of yesterday", {"rival": "original", "unranked": "challenge"}),
        ("daily", "gozigen daily of yesterday", copy),
        ("lesson", "gozigen puzzle", {"options": {"lesson": "lesson-1"}, "leaderboard": "lesson-1"}),
        ("lesson", "gozigen puzzle", copy),
        ("lesson", "thud and tile lesson", copy),
        ("imported", "gozigen puzzle", {"unranked": "imported", "leaderboard": None}),
        ("copy", "gozigen puzzle", {"leaderboard": None, **copy}),
        ("copy", "gozigen finished", copy),
    ]
    load_rows(empty_database)
    migrate(empty_database, "0015")
    game = Table("game", MetaData(), autoload_with=empty_database.engine)
    with empty_database.write() as session:
        for id, (_kind, like, changes) in enumerate(cases, 1_000):
            row = session.execute(select(game).filter_by(slug=RELEASED["games"][like])).one()._asdict()
            session.execute(game.insert().values(row | {"id": id, "slug": str(id)} | changes))
    migrate(empty_database)
    with empty_database.read() as session:
        kinds = session.scalars(select(SavedGame.kind).where(SavedGame.id >= 1_000).order_by(SavedGame.id)).all()
    assert kinds == [kind for kind, _like, _changes in cases]


def test_the_unfinished_games_that_count_keep_help_from_their_positions(browsers, database):
    with database.read() as session:
        protected = session.scalars(select(SavedGame.slug).where(SavedGame.position.is_not(None))).all()
    assert set(map(label_of, protected)) == {
        "gozigen against the cpu",
        "thud and tile under way",
        "thud and tile daily under way",
        "draw offered",
        "rated and timed",
        BOTH_SEATS,
    }
    ranked = browsers["guest"].page("/gozigen/analysis?line=L4+S3")
    assert ranked.select_one("#in-the-way")["href"] == url_of("gozigen against the cpu")
    assert ranked.select("#give-up")
    rated = browsers["ann"].page("/gozigen/analysis?line=L4+S0+M8")
    assert rated.select_one("#in-the-way")["href"] == url_of("rated and timed")
    assert not rated.select("#give-up, .results [data-move]")
