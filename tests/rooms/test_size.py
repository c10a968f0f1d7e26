"""A room's pages ask the database for no more after many rounds, and a pupil's for no more among many pupils."""

from contextlib import contextmanager

import pytest
from sqlalchemy import event, func, insert, literal, select, update

from tests.samples import solution
from tests.visitor import HTMX
from webapp.rooms.members import MOST_MEMBERS
from webapp.rooms.rounds import MOST_ROUNDS
from webapp.store.database import Database
from webapp.store.models import Contest, Member, Phase, Room, Round, RoundResult, SavedGame, Seat


def add_rounds(database, room, numbers):
    """Stores finished rounds, in each of which the members finished in the reverse of the order that they joined."""
    slug = room.url.removeprefix("/r/")
    with database.write() as session:
        room_id = session.scalar(select(Room.id).filter_by(slug=slug))
        first, last = session.execute(select(func.min(Member.id), func.max(Member.id)).filter_by(room_id=room_id)).one()
        contest = {"kind": "race", "game_name": "rush-hour", "seed": "a", "opens_at": 0, "closes_at": 0}
        contests = [contest | {"label": f"{slug}/{number}"} for number in numbers]
        ids = session.scalars(insert(Contest).returning(Contest.id), contests).all()
        round = {"room_id": room_id, "phase": Phase.OVER, "starts_at": 0, "ends_at": 0, "entrants": last - first + 1}
        rounds = [round | {"number": number, "contest_id": id} for number, id in zip(numbers, ids, strict=True)]
        session.execute(insert(Round), rounds)
        points, rank = Member.id - first + 1, last - Member.id + 1
        results = select(Round.id, Member.id, points, literal(0), literal(False), rank, points)
        results = results.where(Round.room_id == Member.room_id, Round.contest_id.in_(ids))
        columns = ["round_id", "member_id", "score", "tiebreak", "without_gravity", "rank", "points"]
        session.execute(insert(RoundResult).from_select(columns, results))
        totals = update(Member).filter_by(room_id=room_id)
        session.execute(totals.values(points=Member.points + points * len(numbers), rank=rank))


@contextmanager
def rows_of_statements(database):
    """Gives a list that gets, for each statement, the number of rows that it read or changed."""
    rows = []

    def note(_connection, cursor, statement, parameters, *_):
        is_read = statement.startswith("SELECT")
        rows.append(len(cursor.connection.execute(statement, parameters).fetchall()) if is_read else cursor.rowcount)

    event.listen(database.engine, "after_cursor_execute", note)
    yield rows
    event.remove(database.engine, "after_cursor_execute", note)


@pytest.fixture
def cost(database):
    """Gives a function that returns how many statements a page takes, and how many rows they read."""

    def cost(visitor, path, headers=None):
        visitor.get(path, headers=headers)  # so that what is kept between requests is fresh
        with rows_of_statements(database) as rows:
            assert visitor.get(path, headers=headers).status_code == 200
        return len(rows), sum(max(0, count) for count in rows)

    return cost


def class_of(make_class, size):
    school = make_class("Ann")
    ann = school.seat("Ann")
    school.order("pupils", names="\n".join(f"Pupil{number}" for number in range(size - 1)))
    return school, ann


def test_a_pupils_pages_cost_the_same_among_200_in_the_last_round_as_among_five_after_one(make_class, database, cost):
    found = []
    for size, rounds in ((5, 1), (MOST_MEMBERS, MOST_ROUNDS - 1)):
        school, ann = class_of(make_class, size)
        add_rounds(database, school, range(1, rounds + 1))
        assert f"Place {size} of {size}" in ann.get(school.url).text
        costs = {"lobby": cost(ann, school.url), "its partial": cost(ann, school.url, HTMX)}
        school.start_race()
        game = school.play(ann, solution("gate-001")[0])
        costs |= {"game": cost(ann, game), "bar": cost(ann, f"{school.url}/bar?at={game[3:]}", HTMX)}
        found.append(costs)
    assert found[0] == found[1]
    assert max(rows for _statements, rows in found[1].values()) < 30

    school.order("end")
    assert school.host.post(f"{school.url}/rounds", game="gozigen").status_code == 422
    assert school.spreadsheet()[-1] == ["200", "Ann", "1000", *["1"] * 1000]


def test_the_hosts_pages_cost_no_more_after_many_rounds(make_class, database, cost):
    school, _ann = class_of(make_class, 5)
    paths = ["/", *(school.url + path for path in ("", "/controls", "/pupils", "/results", "/rounds/1"))]
    found = []
    for numbers in (range(1, 61), range(61, MOST_ROUNDS + 1)):
        add_rounds(database, school, numbers)
        found.append({path: cost(school.host, path) for path in paths})
    assert found[0] == found[1]


def test_the_list_of_replays_leads_back_to_the_first_round(room, ann, database):
    add_rounds(database, room, range(1, 121))
    listed, link = [], {"href": f"{room.url}/results"}
    while link:
        page = ann.page(link["href"].partition("#")[0])
        listed += [each["href"] for each in page.select("main a[href*='/rounds/']")]
        link = page.select_one("#earlier")
    assert listed == [f"{room.url}/rounds/{number}" for number in range(120, 0, -1)]


def test_a_room_is_deleted_a_few_rounds_at_a_time(room, ann, database):
    add_rounds(database, room, range(1, 41))
    with rows_of_statements(database) as rows:
        room.order("delete")
    assert max(rows) == 10
    with database.read() as session:
        assert session.scalar(select(func.count()).select_from(RoundResult)) == 0


class TestOnSqliteWhichCountsItsSteps:
    @pytest.fixture
    def empty_database(self, tmp_path):
        database = Database(f"sqlite:///{tmp_path / 'asobiba.sqlite'}")
        yield database
        database.engine.dispose()

    def test_a_racers_pages_read_none_of_their_earlier_games(self, room, ann, database):
        def steps():
            counted = []
            with database.engine.connect() as only_connection:
                only_connection.connection.set_progress_handler(lambda: counted.append(1), 1)
            for path in (room.url, f"{room.url}/play", game):
                ann.get(path)
            return len(counted)

        earlier = ann.start("rush-hour")
        with database.write() as session:
            row = session.execute(select(SavedGame.__table__).filter_by(slug=earlier[3:])).one()._asdict()
            session.execute(insert(SavedGame), [row | {"id": id, "slug": str(id)} for id in range(100, 1_100)])
        room.start_race()
        game = room.play(ann, solution("gate-001")[0])
        database.engine.dispose()
        steps()  # in which the new connection reads the schema
        before = steps()
        with database.write() as session:
            player_id = session.scalar(select(Member.player_id))
            session.execute(
                insert(Seat), [{"game_id": id, "side": "P1", "player_id": player_id} for id in range(100, 1_100)]
            )
        assert 0 < steps() < before + 1_000
