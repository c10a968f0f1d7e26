"""Migrations convert what earlier releases stored, so that the site reads each thing in one way."""

from datetime import date

import pytest
from sqlalchemy import select, text

from tests.site.test_released_site import load_rows
from tests.thud_games import pieces
from tests.visitor import DAY
from webapp.games.records import play_through
from webapp.games.registry import GAMES
from webapp.games.thud_and_tile.bot.search import play_on
from webapp.games.thud_and_tile.lessons import LESSONS
from webapp.games.thud_and_tile.rules import Setup
from webapp.matches import rebuilding
from webapp.matches.history import encode, move_row
from webapp.site import Site
from webapp.store.models import Contest, Move, Player, Setting
from webapp.store.schema import migrate

THUD = GAMES["thud-and-tile"]


@pytest.fixture
def old(empty_database):
    """The first release's site, as release 0.4 left it."""
    load_rows(empty_database)
    migrate(empty_database, "0011")
    return empty_database


def run(database, statement, values=None):
    with database.write() as session:
        session.execute(text(statement), values)


def test_steps_stored_as_json_are_packed_and_packed_ones_stay(old):
    setup = Setup(tuple(pieces(30)), erase_line=True, field=("cmycmy....", "#" * 10), chain_bonus=1)
    steps = play_through(THUD, setup, [move for move, _state in play_on(setup, THUD.start(setup))])
    assert any(step.event.erased for step in steps[1:])
    steps += steps[1:] * 60  # more than one batch
    packed = [move_row(THUD, ply, step, 0) for ply, step in enumerate(steps)]
    rows = [{"ply": ply, "state": encode(step.state), "event": encode(step.event)} for ply, step in enumerate(steps)]
    rows[-1] |= {"state": packed[-1].state, "event": packed[-1].event}
    with old.read() as session:
        game_id = session.scalar(text("SELECT min(id) FROM game WHERE game_name = 'thud-and-tile'"))
    run(old, f"DELETE FROM move WHERE game_id = {game_id}")
    columns = "game_id, ply, text, state, event, played_at"
    run(old, f"INSERT INTO move ({columns}) VALUES ({game_id}, :ply, '', :state, :event, 0)", rows)

    migrate(old)

    with old.read() as session:
        stored = session.execute(select(Move.state, Move.event).filter_by(game_id=game_id).order_by(Move.ply)).all()
    assert stored == [(row.state, row.event) for row in packed]


def test_a_damaged_step_does_not_stop_the_upgrade(old):
    run(old, "UPDATE move SET state = '{\"field' WHERE ply = 1")

    migrate(old)

    assert sum(rebuilding.rebuild_all(Site(old, GAMES))) > 0


def test_only_the_dailies_that_went_by_the_date_are_given_its_pick(old):
    run(old, "UPDATE setting SET value = '2027-03-01' WHERE name = 'dailies_by_date_until'")
    run(old, "UPDATE setting SET value = 'Asia/Tokyo' WHERE name = 'time_zone'")
    for label, entered_at in (("2027-02-01", DAY), ("2027-03-02", 0)):  # one entered late, and one after the upgrade
        columns = "kind, game_name, label, seed, opens_at, closes_at"
        run(old, f"INSERT INTO contest ({columns}) VALUES ('daily', 'rush-hour', '{label}', 'a', 0, {DAY})")
        columns = "player_id, contest_id, entered_at"
        run(old, f"INSERT INTO entrant ({columns}) SELECT 1, id, {entered_at} FROM contest WHERE label = '{label}'")

    migrate(old)

    with old.read() as session:
        picks = session.execute(select(Contest.label, Contest.picked).filter_by(game_name="rush-hour")).all()
        added = session.scalars(select(Contest).filter_by(game_name="gozigen", label="2027-03-01")).one()
        assert session.get(Setting, "dailies_by_date_until") is None
    by_date = date(2027, 3, 1).toordinal() % 730
    assert dict(picks) == {"2027-02-01": None, "2027-02-28": by_date - 1, "2027-03-01": by_date, "2027-03-02": None}
    midnight_in_tokyo = 1_803_826_800_000
    assert (added.picked, added.opens_at, added.closes_at) == (by_date, midnight_in_tokyo, midnight_in_tokyo + DAY)


def test_a_lessons_stored_review_is_dropped_and_a_games_is_kept(old):
    with old.read() as session:
        lesson, game, *_ = session.scalars(text("SELECT id FROM game WHERE game_name = 'thud-and-tile' ORDER BY id"))
    run(old, "UPDATE game SET setup = :setup WHERE id = :id", {"setup": encode(LESSONS[8].setup), "id": lesson})
    run(old, "UPDATE game SET setup = :setup WHERE id = :id", {"setup": encode(Setup(seed="a")), "id": game})
    run(
        old, "INSERT INTO study (game_id, kind, findings) VALUES (:id, 'remarks', '[]')", [{"id": lesson}, {"id": game}]
    )

    migrate(old)

    with old.read() as session:
        assert session.scalars(text("SELECT game_id FROM study")).all() == [game]


def test_a_player_keeps_the_settings_of_the_last_game_that_they_chose(old):
    run(old, "DELETE FROM seat")
    run(old, "DELETE FROM move")
    run(old, "UPDATE player SET preferences = :saved WHERE id = 1", {"saved": '{"thud-and-tile": {"rate": 5}}'})
    chosen, against_cpu = {"mode": "step", "erase_line": "on"}, {"opponent": "pro", "first": "me"}
    played = [
        ("thud-and-tile", {"mode": "realtime"}, None),
        ("thud-and-tile", chosen, "undo"),
        ("thud-and-tile", {"mode": "step", "lesson": "1"}, "practice"),
        ("thud-and-tile", {"mode": "step"}, "imported"),
        ("gozigen", against_cpu, None),
        ("gozigen", {"opponent": "anyone"}, None),
    ]
    for id, (name, options, unranked) in enumerate(played, 1):
        changes = "game_name = :name, options = :options, unranked = :unranked, contest_id = NULL, copy_of = NULL"
        values = {"id": id, "name": name, "options": encode(options), "unranked": unranked}
        run(old, f"UPDATE game SET {changes} WHERE id = :id", values)
        run(old, f"INSERT INTO seat (game_id, side, player_id) VALUES ({id}, 'P1', 1)")

    migrate(old)

    with old.read() as session:
        preferences = session.scalar(select(Player.preferences).filter_by(id=1))
    assert preferences == {"thud-and-tile": {"rate": 5}, "thud-and-tile/start": chosen, "gozigen/start": against_cpu}


def test_the_latest_weeks_dailies_are_counted(old):
    for label in ("2030-01-06", "2030-01-07", "2030-01-09"):  # a Sunday, and then Monday and Wednesday
        columns = "kind, game_name, label, seed, opens_at, closes_at"
        run(old, f"INSERT INTO contest ({columns}) VALUES ('daily', 'rush-hour', '{label}', 'a', 0, 1)")
        columns = "player_id, contest_id, entered_at, completed_at"
        run(old, f"INSERT INTO entrant ({columns}) SELECT 1, id, 0, 5 FROM contest WHERE label = '{label}'")

    migrate(old)

    with old.read() as session:
        assert session.execute(text("SELECT player_id, week, sort_key FROM week_total")).all() == [
            (1, "2030-01-07", -2)
        ]
